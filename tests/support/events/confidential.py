"""Events under way in which every private text has the word SECRET."""

from decimal import Decimal

from judgedesk._events.running import ChangeSettings, DecideAppeal, LodgeAppeal
from judgedesk._games.mafia.event.games import Decide, Disqualify, GiveRuling, VoidGame
from judgedesk._games.mafia.event.moves import AssignJudge
from judgedesk._games.mafia.event.seats import DrawSeating, KeepApart
from judgedesk._games.swiss.event.apart import PairApart
from judgedesk._games.swiss.event.byes import GiveBye
from judgedesk._games.swiss.event.cut import DrawCut
from judgedesk._games.swiss.event.decks import SaveDeck
from judgedesk._games.swiss.event.matches import EnterResult, NoShow, ReportResult, Rule
from judgedesk._games.swiss.event.rounds import SetPlan
from tests.support.events.table import Mafia, Swiss


def mafia():
    """Round 1 is confirmed, round 2 is a draft, and round 3 has not begun."""
    cup = Mafia(10)
    head = cup.staff("Heron", "head_judge", "gold")
    cup.staff("SECRET organiser", "organiser")
    cup.do(DrawSeating(3, seed=1))
    cup.do(KeepApart((1, 2)))
    cup.do(AssignJudge(1, 1, head.staff))
    cup.do(cup.protocol(1, note="SECRET voided game"))
    cup.do(VoidGame(1, 1, "SECRET reason"), head)
    cup.do(cup.protocol(1, result="black", extras={8: "1.8", 9: "1.8"}, note="A quiet game"))
    cup.do(Decide(cup.event.pending(cup.view.rules)[0].item, True, "SECRET approval"), head)
    cup.do(GiveRuling(3, "6.7", Decimal("0.5"), "SECRET ruling"), head)
    cup.do(DecideAppeal(cup.do(LodgeAppeal(1, 1, "A foul was missed"), head).created, "Rejected"), head)
    cup.do(LodgeAppeal(1, 1, "SECRET appeal"), head)
    cup.do(cup.protocol(2, note="SECRET draft", confirmed=False))
    cup.do(Disqualify(4, "SECRET offence"))
    return cup


def swiss():
    """Round 1 is over. In round 2, one table has a result, one a report and one a dispute."""
    event = Swiss(11)
    event.do(SetPlan(rounds=3, override="SECRET haste"))
    event.do(SaveDeck(1, "12 SECRET card"))
    event.do(PairApart((1, 2)))
    event.do(GiveBye(3, 1, "2"))
    event.do(GiveBye(4, 3, "1"))
    event.start_round()
    event.do(NoShow(1, 1, 0))
    event.do(Rule(1, 2, 1, "conduct", "expulsion", "SECRET offence"))
    event.play_on()
    event.start_round()
    event.do(EnterResult(2, 1, 31, 29))
    for table, side in ((2, 0), (3, 0), (3, 1)):
        event.do(ReportResult(2, table, 777, 770 + side), event.player(event.seats(2, table)[side]))
    return event


def top_cut(totals=lambda _round: (50, 20)):
    """Played to its end. `totals` gives those of each of the knockout's three rounds."""
    event = Swiss(8)
    event.do(ChangeSettings({"top_cut": "8", "third_place": "yes"}))
    event.play(event.event.planned(event.view.rules))
    for number in range(3):
        event.do(DrawCut(seed=1))
        event.play_on(totals(number))
    return event
