"""Pairs of histories that a spectator must not be able to tell apart.

Each function plays one event, and `is_other` changes only what is hidden or unconfirmed in it.
"""

from decimal import Decimal

from judgedesk._events.running import ChangeSettings, DecideAppeal, Finish, Freeze, LodgeAppeal, UseRulebook
from judgedesk._events.running.ceremony import StartCeremony
from judgedesk._games.mafia.event.evening import SeatGame
from judgedesk._games.mafia.event.games import GiveRuling
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.swiss.event.cut import DrawCut
from judgedesk._games.swiss.event.matches import ReportResult
from tests.support.events.table import Evening, Mafia, Swiss
from tests.support.slips import EXAMPLES

_EVENTFUL = {
    "result": "black",
    "extras": {8: "0.4"},
    "penalties": {2: "6.1"},
    "first_killed": 1,
    "best_move": (8, 9, 10),
    "note": "Loud",
}


def _tournament(is_other, *, confirmed=True):
    cup = Mafia(10)
    cup.do(DrawSeating(2, seed=1))
    cup.do(cup.protocol(1))
    cup.do(Freeze(confirmed))
    cup.do(cup.protocol(2, confirmed=confirmed, **(_EVENTFUL if is_other else {})))
    return cup


def unconfirmed_game(is_other):
    return _tournament(is_other, confirmed=False)


def hidden_game_ruling_and_appeal(is_other):
    cup = _tournament(is_other)
    head = cup.staff("Heron", "head_judge", "gold")
    cup.do(GiveRuling(3 + is_other, "6.7", Decimal("0.5"), "Late"), head)
    appeal = cup.do(LodgeAppeal(2, 1, "A foul was missed"), head).created
    cup.do(DecideAppeal(appeal, "Upheld" if is_other else "Rejected"), head)
    return cup


def closed_before_its_prizes(is_other):
    cup = _tournament(is_other)
    cup.do(StartCeremony())
    cup.do(Finish())
    return cup


def hidden_evening_under_house_rules(is_other):
    evening = Evening(12)
    evening.do(UseRulebook((EXAMPLES / "club.toml").read_text("utf-8")))
    evening.do(Freeze(True))
    evening.do(evening.protocol(evening.do(SeatGame()).created, result="black" if is_other else "red"))
    evening.do(SeatGame())
    return evening


def reported_match(is_other):
    event = Swiss(4)
    event.play(1)
    event.start_round()
    event.do(ReportResult(2, 1, *((3, 4) if is_other else (50, 20))), event.player(event.seats(2, 1)[0]))
    return event


def hidden_round(is_other):
    event = Swiss(5)
    event.play(1)
    event.start_round()
    event.do(Freeze(True))
    event.play_on((3, 4) if is_other else (50, 20))
    return event


def hidden_final_of_a_top_cut(is_other):
    event = Swiss(8)
    event.do(ChangeSettings({"top_cut": "4", "third_place": "yes"}))
    event.play(event.event.planned(event.view.rules))
    event.do(Freeze(True))
    for totals in ((30, 29), (3, 4)) if is_other else ((50, 20), (50, 20)):
        event.do(DrawCut(seed=1))
        event.play_on(totals)
    return event


EITHER_WAY = (
    unconfirmed_game,
    hidden_game_ruling_and_appeal,
    closed_before_its_prizes,
    hidden_evening_under_house_rules,
    reported_match,
    hidden_round,
    hidden_final_of_a_top_cut,
)
