"""What the files hold."""

import datetime
import io
import itertools
import re
from zipfile import ZipFile

import msgspec
import pytest
from PIL import Image

from judgedesk._core.i18n import speaking
from judgedesk._core.problems import RefusedError
from judgedesk._events.running import EditEvent, Freeze
from judgedesk._events.teams import SetTeams
from judgedesk._games.mafia.event.logs import TableLog, game_key
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.state import Settings
from tests.support.desk.roles import ORGANISERS
from tests.support.events import confidential, hidden
from tests.support.events.table import BOSS, Mafia, Swiss
from tests.support.slips import EXAMPLES
from tests.support.trials.published import faults_of

GAME = msgspec.json.decode((EXAMPLES / "game.json").read_bytes(), type=steps.Log)


def words(page):
    """Of its `main`, without what only a script would show."""
    main = re.search("(?s)<main.*?>(.*)</main>", page if isinstance(page, str) else page.decode())[1]
    main = re.sub(r'(?s)<(template|button).*?</\1>|<p class="soft" id="published">.*?</p>', " ", main)
    return re.findall(r"[^\W_]+", re.sub(r"<[^>]+>|&#?\w+;", " ", main))


def test_a_mafia_event_is_whole_with_its_logged_game_and_has_nothing_private(desk, stored, published):
    running = confidential.mafia()
    settings, taken = Settings.of(running.view.book.settings), [*GAME.steps, steps.Note("SECRET")]
    event = stored(running, logs=[TableLog(game_key(running.event, at, 1), settings, taken) for at in (1, 2)])
    files = published(event)
    assert faults_of(files) == []
    assert [name for name, content in files.items() if b"SECRET" in content] == []
    assert [b"The sheriff checks" in files[f"rounds/{at}/1.html"] for at in (1, 2)] == [True, False]
    for page in ("rounds/1/1", "rounds/2", "players/3", "players", "rules", "report", "fairness"):
        assert words(files[f"{page}.html"]) == words(desk.client().get(f"/e/{event.slug}/{page}/").text)
    assert b"SIL OPEN FONT LICENSE" in files["static/font-licence.txt"]
    assert b"Lucide" in files["static/icons-licence.txt"]
    assert {"static/regular.woff", "static/bold.woff"} < files.keys()
    assert [name for name in files if re.search("projector|share|ceremony|desk/|do/", name)] == []


def teams():
    running, pairs = Mafia(0), [(f'<b>P{at} href="/e/"', f"Q{at}") for at in range(10)]
    for name in itertools.chain(*pairs):
        running.add(name)
    running.do(SetTeams("\n".join(f"Team {at}: {one}, {other}" for at, (one, other) in enumerate(pairs))))
    running.do(DrawSeating(2, seed=1))
    running.do(running.protocol(1))
    return running


def signing_up():
    running = Swiss(4)
    running.do(EditEvent("Open", date=datetime.date(2099, 1, 1), signup_open=True))
    return running


@pytest.mark.parametrize(
    ("made", "page", "said"),
    [
        (confidential.swiss, "rounds/2/1.html", "31"),
        (confidential.top_cut, "index-round-1.html", "After round"),
        (teams, "index.html", "Team 4"),
        (signing_up, "index.html", "4 players have signed up"),
    ],
)
def test_no_link_is_broken_and_nothing_needs_the_desk(stored, published, made, page, said):
    files = published(stored(made()))
    assert faults_of(files) == []
    assert said in files[page].decode()
    assert not any(re.search(b"SECRET|<b>P0|No connection", content) for content in files.values())


def test_the_pages_are_in_the_language_asked_for_and_say_that_they_are_a_copy(stored, published):
    with speaking("uk"):
        page = published(stored(Swiss(4)))["index.html"].decode()
    assert '<html lang="uk">' in page
    assert re.search(r'id="published">Копію зроблено \d+ \w+ 20\d\d', page)


def both_ways(events, store, publish):
    """Each is stored and then rolled back, so that both get the same addresses."""
    from django.db import transaction

    from judgedesk._desk.seasons import scored
    from judgedesk._desk.storage import live

    for running in events:
        with transaction.atomic():
            files = publish(store(running))
            transaction.set_rollback(True)
        live.latest.cache_clear()
        scored._keeper.cache_clear()
        yield files


@pytest.mark.parametrize("made", hidden.EITHER_WAY)
def test_an_events_and_its_clubs_files_are_the_same_whatever_the_secret_results(desk, published, made):
    from tests.support.seasons.club import Club

    events = made(is_other=False), made(is_other=True)
    club = Club(events[0].event.game)
    club.season()
    one, other = both_ways(events, club.hold, lambda event: (published(event), published(club.stored)))
    assert one == other
    assert (faults_of(one[0]), faults_of(one[1])) == ([], [])
    assert "seasons/1.html" in one[1]
    assert any(name.endswith("/rounds/2/1.html") for name in one[1])


def test_that_comparison_notices_a_result_that_is_not_secret(desk, published):
    from tests.support.seasons.club import Club

    events, club = (hidden.hidden_round(is_other=False), hidden.hidden_round(is_other=True)), Club("swiss")
    for each in events:
        each.do(Freeze(False))
    club.season()
    one, other = both_ways(events, club.hold, lambda _event: published(club.stored))
    assert (one.keys() == other.keys(), one["seasons/1.html"] == other["seasons/1.html"]) == (True, False)


def test_a_club_has_its_seasons_players_and_public_events_only(desk, published, monkeypatch):
    from judgedesk._desk.clubs import club_events
    from judgedesk._desk.seasons import scored
    from tests.support.seasons.club import TEN, Club, tournament

    monkeypatch.setattr(scored, "_FEW_EVENTS", 0)  # as in a large club, whose rating a script would fetch
    club = Club()
    for slug in ("con", "Twin", "twin"):
        club_events.create_event(club.stored, tournament("red").event, slug=slug)
    club.hold(tournament("red", "black"))
    private = club.hold(tournament("black", players=["Unseen", *TEN[1:]]), day=27, public=False)
    club.season()
    files = published(club.stored)
    assert faults_of(files) == []
    assert sum(name.endswith("/index.html") for name in files) == 4
    assert {"seasons/1.html", "seasons/1/table.xlsx", "seasons/1/players/1.html", "rating.html"} < set(files)
    assert b"Games behind it" in files["players/1.html"]
    assert not any(re.search(f"Unseen|Cup 27|{private.slug}/".encode(), each) for each in files.values())


def test_a_clubs_files_say_nothing_that_holds_only_today(desk, published):
    from tests.support.seasons.club import Club

    club, running, today = Club("swiss"), Swiss(4), datetime.date.today()
    running.do(EditEvent("Open", date=today))
    running.start_round()
    club.store(running)
    club.season(last_day=today + datetime.timedelta(9))
    passing = re.compile(r">(Live|\d+ days left)<")
    assert len(set(passing.findall(club.page("")))) == 2
    assert passing.findall(published(club.stored)["index.html"].decode()) == []


def test_a_clubs_logo_and_accent_are_on_its_events_pages_and_are_kept_once(desk, published):
    from judgedesk._desk.clubs import looks
    from judgedesk._desk.web import images
    from tests.support.seasons.club import Club

    club, logo = Club("swiss", accent="0a7d55"), io.BytesIO()
    event = club.hold(Swiss(2))
    Image.new("RGB", (200, 200), "red").save(logo, "PNG")
    with looks.changing_club(club.stored):
        looks.set_club_image(club.stored, None, images.logo(logo.getvalue(), ""))
    for files in (published(event), published(club.stored)):
        assert faults_of(files) == []
        assert "static/accents/0a7d55.css" in files
        (small,) = (content for name, content in files.items() if name.endswith("small.webp"))
        assert Image.open(io.BytesIO(small)).height == 64


def test_hiding_the_standings_meanwhile_stops_it(stored, tmp_path):
    from judgedesk._desk.publish import folder, subjects
    from judgedesk._desk.service.writing import submit

    event = stored(hidden.reported_match(is_other=False))
    with pytest.raises(RefusedError) as refused:
        folder.publish(
            subjects.of_event(event),
            tmp_path / "site",
            lambda at: at == 2 and submit(event, BOSS, Freeze(True)),
        )
    assert (refused.value.faults[0].code, list(tmp_path.iterdir())) == ("hidden_meanwhile", [])


def unzipped(answer):
    with ZipFile(io.BytesIO(answer.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_an_organisers_button_gives_a_spectators_files(desk, published):
    venue = desk.Venue("swiss", 4)
    answers = {role: venue.get(role, "desk/pages.zip") for role in desk.ROLES}
    assert {role for role, each in answers.items() if each.status_code == 200} == ORGANISERS
    assert unzipped(answers["organiser"]) == published(venue.stored)
    assert f"{venue.url}desk/pages.zip" in venue.get("organiser", "desk/settings/").text
    venue.call("co-organiser", "edit_event", {"name": "Open", "public": False})
    refused = venue.get("organiser", "desk/pages.zip")
    assert (refused.status_code, "Make it public in its Settings" in refused.text) == (409, True)


def test_a_clubs_button_is_for_organisers_and_refuses_a_private_or_very_large_club(
    desk, published, monkeypatch
):
    from judgedesk._desk.publish import pages
    from tests.support.seasons.club import Club

    club, private = Club("swiss"), Club(public=False)
    club.hold(Swiss(4))
    address = club.url + "manage/pages.zip"
    assert address in club.page("manage/", club.organiser)
    assert unzipped(club.organiser.get(address)) == published(club.stored)
    assert {each.get(address).status_code for each in (club.public, club.host())} == {403}
    assert "is private" in private.organiser.get(private.url + "manage/pages.zip").text
    monkeypatch.setattr(pages, "MOST_EVENTS", 0)
    assert f"judgedesk publish --club {club.stored.slug}" in club.organiser.get(address).text
