"""Two events that differ only in a secret must look the same to whoever may not know it."""

import pytest

from judgedesk._events.running import Freeze
from judgedesk._games.swiss.event.decks import SaveDeck
from judgedesk._games.swiss.event.matches import EnterResult
from judgedesk._games.swiss.event.rounds import DrawRound
from tests.support.desk.secrecy import PAGES, differing, pair_of

OUTSIDERS = ("public", "spectator", "player", "other player")
PAGES += ["print/standings/", "print/diplomas/", "print/protocols/", "print/pairings/", "desk/export/json/"]
PAGES += [f"rounds/{number}/{table}" for number in (1, 2, 3) for table in ("", "1/", "2/")]
PAGES += [f"players/{number}/" for number in range(1, 21)]
PAGES += ["do/report_result/?round=3&table=1", "do/appeal/?round=2&table=1", "do/save_deck/?entrant=20"]


def test_nothing_of_a_game_leaks_before_it_is_confirmed(desk):
    def draft(**facts):
        return lambda running: running.do(running.protocol(2, confirmed=False, **facts))

    events = pair_of(
        desk,
        "mafia",
        draft(result=""),
        draft(result="black", first_killed=7, penalties={7: "4.6.1 6.9", 10: "5.3.1"}, note="Don 10"),
    )
    for role in (*OUTSIDERS, "other judge", "department"):
        assert differing(*events, role) == [], role
    assert differing(*events, "judge") == ["/e/SLUG/protocol/2/1/"]


@pytest.mark.parametrize("game", ["mafia", "swiss"])
def test_no_standings_while_frozen(desk, game):
    def played(won):
        def prepare(running):
            running.do(Freeze(True))
            for table in (1, 2):
                mafia = game == "mafia" and running.protocol(2, table, "red" if won else "black")
                running.do(mafia or EnterResult(2, table, 50 * won, 20))

        return prepare

    events = pair_of(desk, game, played(True), played(False))
    for role in OUTSIDERS:
        assert differing(*events, role) == [], role
    for_the_organiser = differing(*events, "organiser")
    assert "/e/SLUG/" in for_the_organiser
    assert "/e/SLUG/projector/" not in for_the_organiser
    assert (
        events[0].client("public").get(events[0].api + "/standings").json()["errors"][0]["code"] == "frozen"
    )


def test_a_draft_round_and_decks_are_private(desk):
    def drafted(seed):
        return lambda running: (
            running.play_on(),
            running.do(DrawRound(3, seed=seed)),
            running.do(SaveDeck(20, f"card{seed}")),
        )

    events = pair_of(desk, "swiss", drafted(1), drafted(2))
    assert 20 not in (events[0].subjects[role][1] for role in ("player", "other player"))
    for role in OUTSIDERS:
        assert differing(*events, role) == [], role
    assert {"/e/SLUG/rounds/3/", "/e/SLUG/players/20/"} <= set(differing(*events, "judge"))


def test_decks_become_public_when_the_event_ends(desk):
    def finished(running):
        running.play_on()
        running.play(3)
        running.do(SaveDeck(20, "DRAGON-7"))

    venue = desk.Venue("swiss", prepare=finished)
    assert "DRAGON-7" not in venue.get("public", "players/20/").text
    assert venue.post("organiser", "finish", agreed="1").status_code == 302
    assert "DRAGON-7" in venue.get("public", "players/20/").text
