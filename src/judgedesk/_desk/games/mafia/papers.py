"""Mafia's printouts, its diplomas, and the report on a seating's fairness."""

from math import ceil

from django.http import HttpResponse

from judgedesk._core.i18n import Msg
from judgedesk._desk.games.mafia.protocol_offer import offer_of
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.game_pages import Paper
from judgedesk._desk.web.pages.paper import printed_rounds
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._games.mafia import seating, seating_report
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.record import RESULT_NAMES, ROLE_NAMES

_LETTERS_A_LINE = 22
_LARGEST_HEAT_MAP = 60  # beyond this, the page would be too heavy for a phone


def _seating(visit: Visit[MafiaEvent], stage: str | None) -> seating.Seating:
    event, names = visit.event, visit.view.names
    rounds = [each for _, each in event.rounds_in_order() if stage in (None, each.stage)]
    judges = [
        [event.staff[table.judge].name if table.judge else "" for table in each.tables] for each in rounds
    ]
    seats = [[[names[player] for player in table.players] for table in each.tables] for each in rounds]
    return seating.Seating(seats, judges if any(map(any, judges)) else [])


def _by_round(visit: Visit[MafiaEvent]) -> Context:
    """A sheet holds four rows of four tables, or three if a name takes a second line."""
    rows = 4 if max(map(len, visit.view.names.values()), default=0) <= _LETTERS_A_LINE else 3
    widest = max((len(each.tables) for _, each in printed_rounds(visit)), default=1)
    return {"rounds_a_sheet": max(rows // ceil(widest / 4), 1)}


def _by_player(visit: Visit[MafiaEvent]) -> Context:
    players = [visit.view.names[each] for each in visit.event.seated()]
    return {"by_player": seating_report.by_player(_seating(visit, None), players)}


def _protocols(visit: Visit[MafiaEvent]) -> Context:
    printed = dict(printed_rounds(visit))
    return {
        "tables": [(at, each) for at, each in visit.event.open_tables() if at in printed],
        "results": RESULT_NAMES,
        "circled": {key: name for key, name in ROLE_NAMES.items() if key != "citizen"},
        "asks": offer_of(visit.view.rules),
    }


def _crib(visit: Visit[MafiaEvent]) -> Context:
    rules, describe = visit.view.rules, visit.view.game.describe
    listed = {**rules.offences, **rules.bonuses}
    return {"offences": [(each, describe(rules, at)[1]) for at, each in listed.items()]}


PAPERS = {
    "seating": Paper(
        Msg("Seating by round"), _by_round, icon="layout-grid", about=Msg("Who sits at each table")
    ),
    "seating-by-player": Paper(
        Msg("Seating by player"), _by_player, icon="armchair", about=Msg("Each player finds their own line")
    ),
    "protocols": Paper(
        Msg("Protocols"),
        _protocols,
        icon="clipboard-pen",
        about=Msg("One for each game still to play, with its names"),
        use="tables",
    ),
    "crib": Paper(
        Msg("Penalty crib"),
        _crib,
        icon="scale",
        about=Msg("Every offence, with its clause and price"),
        use="tables",
    ),
}


@event_page(game="mafia", live=True)
def fairness(visit: Visit[MafiaEvent]) -> HttpResponse:
    drawn, event = _seating(visit, visit.event.first_stage()), visit.event
    report = {}
    if drawn.rounds:
        seated = {name for tables in drawn.rounds for table in tables for name in table}
        staying = seated & {visit.view.names[each] for each in event.present()}
        measured = seating.measure(drawn, sorted(staying if len(staying) > 1 else seated))
        report = {
            "verdict": seating_report.fairness_verdict(measured),
            "figures": seating_report.fairness_table(measured, with_judges=bool(drawn.judges)),
            "heat_map": seating_report.heat_map(measured) if len(seated) <= _LARGEST_HEAT_MAP else None,
        }
    return visit.render(
        "mafia/fairness.html",
        Msg("Fairness"),
        report=report,
        seeds=list(dict.fromkeys(each.seed for each in event.rounds.values() if each.seed is not None)),
        drawn_cut=event.cut if event.cut and event.cut.drawn_among and visit.sees_points else None,
    )
