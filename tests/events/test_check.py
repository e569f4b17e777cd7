"""`judgedesk check` on an event's file."""

import json

import pytest

from judgedesk._core.json_file import dumps
from judgedesk._events.running import ChangeSettings, Finish, Revert
from judgedesk._games import event_file
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.swiss import rounds, scoring
from judgedesk._games.swiss.event import drafts
from judgedesk._games.swiss.event.matches import EnterResult
from judgedesk._games.swiss.event.rounds import DrawRound, PublishRound, SwapPlayers
from tests.support.events.table import Mafia, Swiss
from tests.support.slips import matches


@pytest.fixture
def check(cli, tmp_path):
    """The exit status, and whatever is not plainly sound."""

    def run(event, spoil=lambda content: None):
        if not isinstance(event, bytes):
            content = json.loads(dumps(event_file.event_file(event.event, event.log)))
            spoil(content)
            event = json.dumps(content).encode()
        (tmp_path / "event").write_bytes(event)
        ran = cli("check", "event", "--format", "json")
        findings = json.loads(ran.out)["findings"]
        return ran.status, [(each["code"], each["round"]) for each in findings if each["verdict"] != "ok"]

    return run


def closed(players=8):
    desk = Swiss(players)
    desk.play(3)
    desk.do(Finish())
    return desk


def test_an_honest_event_of_either_game_is_sound(check, cli):
    mafia = Mafia()
    mafia.do(DrawSeating(2))
    mafia.play_on()
    assert check(mafia) == check(closed(7)) == (0, [])
    assert cli("check", "event").out.count("Optimal.") == 3


def test_a_round_is_judged_by_what_was_known_when_it_was_drawn(check):
    desk = Swiss()
    desk.play(2)
    desk.do(EnterResult(1, 1, 20, 50, seen=desk.event.seen(1, 1), reason="The totals were swapped"))
    assert check(desk) == (0, [])
    assert check(desk, lambda content: content["history"].clear()) == (
        1,
        [("history", None), ("not_optimal", 2)],
    )


def test_a_redraw_that_was_undone_and_a_swap_by_hand_are_told_apart(check):
    desk = Swiss()
    desk.play(1)
    desk.do(DrawRound(2, seed=1))
    desk.do(DrawRound(2, again=True, seed=2))
    desk.do(Revert(len(desk.log)))
    desk.do(PublishRound(2))
    assert check(desk) == (0, [])
    met = desk.event.rounds[1].table_of
    first, partner = desk.seats(2, 1)
    other = next(
        one
        for table in (3, 4)
        for one, two in (desk.seats(2, table), desk.seats(2, table)[::-1])
        if met(one) != met(partner) and met(two) != met(first)
    )
    desk.do(SwapPlayers(first, other))
    assert check(desk) == (0, [("edited", 2)])


def test_a_result_changed_in_the_file_is_found_twice_over(check):
    def swap(content):
        content["event"]["results"]["3-1"]["score"]["totals"].reverse()

    assert check(closed(), swap) == (1, [("history", None), ("standings", None)])


def test_a_write_missing_from_the_history_is_found(check):
    desk = Swiss()
    desk.play(1)
    desk.do(EnterResult(1, 1, 20, 50, seen=desk.event.seen(1, 1), reason="Swapped"))
    assert check(desk, lambda content: content["history"].pop()) == (1, [("history", None)])


def test_a_fault_in_the_pairing_engine_would_be_found(check, monkeypatch):
    honest = rounds.pair_round

    def blind_to_points(entrants, **options):
        return honest([each._replace(points=0) for each in entrants], **options)

    monkeypatch.setattr(drafts, "remembered", blind_to_points)
    desk = Swiss(16)
    desk.play(1)
    desk.do(DrawRound(2, seed=5))
    assert check(desk) == (1, [("not_optimal", 2)])


def test_a_fault_in_the_scoring_would_be_found(check, monkeypatch):
    desk = Swiss()
    desk.play(1)
    monkeypatch.setattr(scoring, "margin", lambda match: 5)
    assert check(desk) == (1, [("recount", None)])


def test_other_figures_are_pointed_out_wherever_they_hide(check):
    def in_the_rulebook(content):
        book = content["event"]["rulebook"][0]
        book["toml"] = book["toml"].replace("{ win = 3 }", "{ win = 4 }")

    desk = Swiss()
    assert check(desk, in_the_rulebook) == (0, [("rulebook", None)])
    desk.do(ChangeSettings({"win": "4"}))
    assert check(desk) == (0, [("rulebook", None)])


def test_a_sheet_is_judged_too(check, cli):
    first = ("1,A,B,50,0", "1,C,D,50,0")
    assert check(matches(*first, "2,A,C,,", "2,B,D,,")) == (0, [("history", None)])
    assert check(matches(*first, "2,A,D,,", "2,B,C,,")) == (1, [("history", None), ("not_optimal", 2)])
    assert "A – C, B – D" in cli("check", "event", "--format", "csv").out
