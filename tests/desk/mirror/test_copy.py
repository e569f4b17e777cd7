"""What the host shows, and what the laptop sends."""

import zlib

import msgspec
import pytest

from judgedesk._events.running import Announce, EditEvent, Finish, Freeze, UseRulebook
from judgedesk._games.mafia.event.evening import SeatGame
from judgedesk._games.mafia.event.logs import Leftover, TableLog, game_key
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.state import Settings
from judgedesk._games.swiss.event.decks import SaveDeck
from tests.support.desk.laptops import BOSS
from tests.support.events import confidential, hidden
from tests.support.events.table import Evening, Swiss
from tests.support.slips import EXAMPLES

GAME = msgspec.json.decode((EXAMPLES / "game.json").read_bytes(), type=steps.Log)


def logs_of(running):
    """Of round 1, which is confirmed, and of round 2, which is not."""
    taken = [*GAME.steps, steps.Note("SECRET note"), steps.Concede("red"), steps.Undo()]
    settings, late = Settings.of(running.view.book.settings), Leftover("phone2", "SECRET", 3, GAME.steps[4:6])
    return [
        TableLog(game_key(running.event, number, 1), settings, taken, ("phone1",), (late,))
        for number in (1, 2)
    ]


def write(both, command):
    from judgedesk._desk.service.writing import submit

    assert submit(both.stored, BOSS, command).is_saved


def last_push(both):
    return zlib.decompress(both.sent[-1][1])


def evening():
    running = Evening(12)
    running.do(UseRulebook((EXAMPLES / "club.toml").read_text("utf-8")))
    running.play()
    running.do(SeatGame())
    return running


def closed_cut():
    running = confidential.top_cut(lambda number: (20, 50) if number % 2 else (50, 20))
    for command in (SaveDeck(1, "12 Arquero"), Announce(), Finish()):
        running.do(command)
    return running


@pytest.mark.parametrize("made", [confidential.mafia, confidential.swiss, evening, closed_cut])
def test_the_mirrors_pages_equal_the_laptops_with_the_standings_shown_or_hidden(mirrored, made):
    running = made()
    both = mirrored(running, logs_of(running) if running.event.game == "mafia" else ())
    for is_hidden in (False, True):
        write(both, Freeze(is_hidden))
        both.renew().assert_equal()
        assert b"SECRET" not in last_push(both)
        assert both.row.event.game_logs.count() == (running.event.game == "mafia" and not is_hidden)


def test_a_confirmed_games_story_is_sent_once_and_a_game_in_play_never(desk, mirrored):
    running = confidential.mafia()
    both = mirrored(running, logs_of(running)).renew()
    assert last_push(both).count(b'"do":"deal"') == 1
    assert b"phone1" not in last_push(both)
    assert "The sheriff checks" in desk.client().get(both.url + "rounds/1/1/").text
    write(both, EditEvent("Owl Cup"))
    assert b'"do":"deal"' not in last_push(both.renew())
    assert "The sheriff checks" in desk.client().get(both.url + "rounds/1/1/").text
    before = len(both.sent)
    write(both, running.protocol(2, result="black", confirmed=False))
    assert len(both.renew().sent) == before


@pytest.mark.parametrize("made", hidden.EITHER_WAY)
def test_the_pushes_are_the_same_whatever_the_secret_results(mirrored, made):
    one, other = (mirrored(made(is_other)).renew() for is_other in (False, True))
    assert last_push(one) == last_push(other)
    assert [body for _, body in one.sent] == [body for _, body in other.sent]
    other.assert_equal()


def test_an_event_made_private_or_deleted_is_erased_at_the_host_and_comes_back(desk, mirrored):
    from judgedesk._desk.backup import backups
    from judgedesk._desk.clubs import deleting

    running = Swiss(4)
    running.add("Kestrel")
    both = mirrored(running).renew()
    address, stored = both.url, both.stored
    ways = [
        (lambda: write(both, EditEvent("Open", public=False)), lambda: write(both, EditEvent("Open"))),
        (lambda: deleting.hide(stored, BOSS), lambda: deleting.unhide(stored, BOSS)),
    ]
    for hide, show in ways:
        hide()
        both.renew()
        assert {each.get(address).status_code for each in (desk.client(), both.host, both.owner)} == {404}
        assert b"Kestrel" not in backups.contents([both.row.event])
        assert "there is no copy" in both.host.get("/mirrors/").text
        show()
        both.renew()
        assert "Kestrel" in desk.client().get(address + "players/").text


def test_the_copy_takes_no_writes_and_joins_no_club(desk, mirrored):
    from judgedesk._core.problems import RefusedError
    from judgedesk._desk.clubs import club_events
    from judgedesk._desk.service import transfer, writing

    running = Swiss(4)
    running.do(EditEvent("Kestrel Open", signup_open=True))
    both = mirrored(running).renew()
    copy = both.row.event
    for browser in (both.host, both.owner):
        paths = ("desk/", "desk/mirror/", "desk/delete/", "desk/export/json/", "do/edit_event/")
        assert {browser.post(both.url + each, {"name": "Mine"}).status_code for each in paths} == {403}
    assert "sign_up" not in desk.client().get(both.url).text
    assert desk.client().post(both.url + "do/sign_up/", {"name": "Gatecrasher"}).status_code == 422
    for attempt in (
        lambda: writing.submit(copy, BOSS, Freeze(True)),
        lambda: transfer.exported(copy, "json"),
    ):
        with pytest.raises(RefusedError) as error:
            attempt()
        assert error.value.faults[0].code == "mirror"
    assert copy.log.count() == 1
    club = club_events.create_club("Kestrels", "swiss", both.user)
    both.host.post(f"/c/{club.slug}/manage/events/", {"adopt": "1", "events": copy.pk})
    assert "Kestrel Open" not in both.host.get(f"/c/{club.slug}/manage/events/").text
    assert not club.events.exists()


def test_a_hidden_copy_survives_the_hosts_backup_and_check_and_no_revoked_link_revives(laptop, mirrored):
    from judgedesk._desk.backup import backup_file, checking
    from judgedesk._desk.restore.incoming import Choices

    running = closed_cut()
    running.do(Freeze(True))
    both = mirrored(running).renew()
    data = laptop.backups.contents()
    assert both.link.partition("#")[2].encode() not in data
    assert [each.verdict for each in checking.of_events(backup_file.read_backup(data, ""))] == ["ok"]
    laptop.wipe()
    laptop.restore(data)
    assert both.row.event.is_copy
    write(both, Freeze(False))
    assert "P1" in laptop.client().get(both.renew().url).text
    both.host.force_login(both.user)
    both.change("revoke")
    laptop.restore(data, Choices(replace=None))
    assert both.deliver(*both.sent[-1]).outcome == "revoked"


def test_what_is_passed_on_has_the_public_address_while_the_link_works(desk, mirrored):
    both = mirrored(Swiss(4))
    both.sender = both.paste(link=both.link.replace("http://localhost", "https://desk.example.org"))
    public = f"https://desk.example.org{both.renew().url}"
    pages = {each: desk.client().get(both.page + each).text for each in ("", "players/", "share/")}
    assert f'og:url" content="{public}players/?lang=en"' in pages["players/"]
    assert all(f'og:image" content="{public}picture.png' in each for each in pages.values())
    assert f'href="{public}?lang=en"' in pages["share/"]
    assert (f"{public}embed/" in pages["share/"], "only on this network" in pages["share/"]) == (True, False)
    assert public in desk.client().get(both.page + "projector/").text
    token = both.link.partition("#")[2]
    for path in ("desk/mirror/", "desk/history/", "desk/export/json/", "desk/export/backup/", "share/"):
        assert token not in both.owner.get(both.page + path).text
    write(both, EditEvent("Open", signup_open=True))
    assert "example.org" not in desk.client().get(both.page + "projector/").text.partition("<main")[2]
    both.change("revoke")
    write(both, EditEvent("Spring Open"))
    both.sender.turn()
    assert "example.org" not in desk.client().get(both.page + "share/").text


def test_the_desk_says_above_its_tables_that_the_mirror_is_not_renewed(mirrored):
    both = mirrored(confidential.swiss()).renew()
    assert "not being renewed" not in both.owner.get(both.page + "desk/").text
    both.change("revoke")
    write(both, EditEvent("Spring Open"))
    both.sender.turn()
    board = both.owner.get(both.page + "desk/").text
    assert board.index("Next step") < board.index("not being renewed") < board.index("table-tile")
