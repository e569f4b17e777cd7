"""A head judge who also plays: what is kept from them, what they are offered, and what they are told."""

import pytest

from judgedesk._events.running import LodgeAppeal
from judgedesk._events.staff import link_to_player
from judgedesk._games.mafia.event.seats import DrawSeating
from tests.support.desk.opened import Opened
from tests.support.desk.secrecy import differing, pair_of


def head_plays(running):
    """At table 1 of round 2."""
    head = next(key for key, each in running.event.staff.items() if each.role == "head_judge")
    link_to_player(running.event, head, running.seats(2)[0])


def text(venue, role, path):
    return Opened(venue.client(role), venue.url + path).text


def test_their_own_games_draft_is_not_in_the_history_until_it_is_confirmed(desk):
    def draft(**facts):
        def prepare(running):
            head_plays(running)
            running.do(running.protocol(2, confirmed=False, **facts))

        return prepare

    plain, telling = pair_of(desk, "mafia", draft(result=""), draft(result="black", note="Don 10"))
    assert differing(plain, telling, "head") == []
    assert "Don 10" in text(telling, "organiser", "desk/history/")

    form = Opened(telling.client("judge"), telling.url + "protocol/2/1/")
    assert form.send(agreed="1").status == 302
    assert "Don 10" in text(telling, "head", "desk/history/")


def test_they_cannot_make_an_overlay_that_shows_the_roles(desk):
    venue, page = desk.Venue("mafia", prepare=head_plays), "console/overlay/?table=2&delay=0"
    refused = text(venue, "head", page + "&roles=on")
    assert "ask the organiser for a link with the roles" in refused
    assert "The secret link" not in refused
    assert "The secret link" in text(venue, "head", page)
    assert "The secret link" in text(venue, "organiser", page + "&roles=on")


@pytest.mark.parametrize("path", ["protocol/2/1/", "console/2/1/", "console/2/1/log/"])
def test_a_judge_at_the_wrong_table_is_told_why(desk, path):
    venue = desk.Venue("mafia", prepare=head_plays)
    assert "You play in this game" in text(venue, "head", path)
    assert "This table has another judge: Staff judge." in text(venue, "other judge", path)


def test_they_are_not_offered_what_would_be_refused(desk):
    def prepare(running):
        head_plays(running)
        running.do(running.protocol(2))
        running.do(LodgeAppeal(2, 1, "The vote was miscounted"))

    venue = desk.Venue("mafia", prepare=prepare)
    for path, button in (
        ("rounds/2/1/", "Void the game"),
        ("rounds/2/1/", "Decide the appeal"),
        ("desk/", "Decide the appeal"),
    ):
        assert button in text(venue, "organiser", path)
        assert button not in text(venue, "head", path)
    assert "Void the game" in text(venue, "head", "rounds/2/2/")
    appeal = f"do/decide_appeal/?appeal={max(venue.event.appeals)}"
    assert "Round 2, table 1 · Organiser · The vote was miscounted" in text(venue, "organiser", appeal)


def test_an_approver_reads_what_the_extra_is_for(desk):
    venue = desk.Venue("mafia")
    form = Opened(venue.client("judge"), venue.url + "protocol/2/1/")
    roles = {"role7": "sheriff", "role8": "mafia", "role9": "mafia", "role10": "don"}
    sent = form.send(**roles, result="red", extra1="1.8", comment1="Found all three")
    assert sent.status == 302
    assert "Extra of 1.8 “Found all three”" in text(venue, "head", "desk/")


def test_whoever_sits_a_round_out_is_named(desk):
    venue = desk.Venue("mafia", 21, lambda running: running.do(DrawSeating(3, keep=2)))
    event = venue.event
    for number, role, path in ((2, "organiser", "desk/"), (3, "public", "rounds/3/")):
        (name,) = (
            each.name for key, each in event.entrants.items() if not event.rounds[number].table_of(key)
        )
        assert f"Sitting out this round: {name}." in text(venue, role, path)
