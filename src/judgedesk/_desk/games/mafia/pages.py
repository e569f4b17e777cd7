"""Mafia's parts of the shared pages, and its fairness report."""

from typing import Any

from django.http import HttpResponse

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import add
from judgedesk._core.text import alphabetical
from judgedesk._desk.games.mafia.console import parts as console
from judgedesk._desk.web.pages.ledger import Earned, Item
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.facts import Table, table_key
from judgedesk._events.game import Explanation
from judgedesk._games.mafia import seating, seating_report
from judgedesk._games.mafia.event import approvals, games, protocols
from judgedesk._games.mafia.event.queue import queue, under_way
from judgedesk._games.mafia.record import RESULT_NAMES, ROLE_NAMES
from judgedesk._games.mafia.scored import AWARD_NAMES
from judgedesk._games.mafia.scoring import Score

PAPERS = {
    "seating": Msg("Seating by round"),
    "seating-by-player": Msg("Seating by player"),
    "protocols": Msg("Protocols"),
    "crib": Msg("Penalty crib"),
}
_LARGEST_HEAT_MAP = 60  # beyond this, the page would be too heavy for a phone


def shared(visit: Visit) -> dict[str, Any]:
    def requests() -> list[tuple[protocols.Request, bool]]:
        """Each with whether this visitor may decide it."""
        return [
            (each, approvals.may_decide(visit.event, visit.actor, each))
            for each in visit.event.requests(visit.view.rules)
        ]

    return {
        "roles": ROLE_NAMES,
        "results": RESULT_NAMES,
        "may_judge": lambda table: games.may_judge(visit.actor, table),
        "requests": requests,
        "waiting": lambda: [each for each in requests() if each[0].approval is None],
        "next_game": lambda: queue(visit.event),
        "games_under_way": lambda: under_way(visit.event),
        "sitting_out": lambda number: _sitting_out(visit, number),
        "note_needed": approvals.note_needed,
        "charge_text": protocols.charge_text,
        "ledger": lambda entrant, explained: _ledger(visit, entrant, explained),
    } | console.shared(visit)


def _sitting_out(visit: Visit, number: int) -> list[str]:
    """Only for a round still to be played, since who was present for an earlier one is not recorded."""
    event, played = visit.event, visit.event.rounds[number]
    is_over = all(event.is_settled(number, table) for table in played.tables)
    if event.is_evening or is_over or played.stage != event.first_stage():
        return []
    drawn = set(event.present()).intersection(event.seated())
    return sorted((visit.view.names[each] for each in drawn if not played.table_of(each)), key=alphabetical)


def _ledger(visit: Visit, entrant: int, explained: Explanation) -> list[Earned]:
    played = {
        (each.stage, each.label or str(number)): (number, table.number)
        for number, each, table in visit.event.tables()
        if entrant in table.players
    }
    earned: list[Earned] = []
    # The table ends with a row for the total, and names a game only on its first line.
    for line, (game, *_, why) in zip(explained.lines, explained.table.rows[:-1], strict=True):
        if game is not None:
            at = played.get((line["stage"], line["game"]))
            earned.append(Earned(visit.event.table_name(*at) if at else str(game), at, []))
        clause = "" if line["clause"] == "table" else Joined(" ", Msg("Clause"), line["clause"])
        earned[-1].items.append(Item(line["amount"], why, clause))
    return earned


def table_context(visit: Visit, number: int, table: Table) -> dict[str, Any]:
    """Nothing of a protocol is passed on until it is confirmed."""
    event = visit.event
    voided = [
        each.reason for each in event.voided.values() if (each.round, each.table) == (number, table.number)
    ]
    if not (event.is_settled(number, table) and visit.sees_points):
        return {"protocol": None, "voided": voided}
    protocol = event.results[table_key(number, table.number)]
    if not table.rated:
        blank = [Score("", ())] * len(table.players)
        return {"protocol": protocol, "scores": blank, "totals": [None] * len(blank), "voided": voided}
    scored: Any = visit.view.scored()
    at = [(each, seated.number) for each, _, seated, _ in event.confirmed()].index((number, table.number))
    game = scored.ledger.record.games[at]
    scores = next(scores for each, scores in scored.ledger.games if each is game)
    totals = [add(line.amount for line in score.lines) for score in scores]
    return {"protocol": protocol, "scores": scores, "totals": totals, "voided": voided}


def _seating(visit: Visit, stage: str | None) -> seating.Seating:
    event, names = visit.event, visit.view.names
    rounds = [each for _, each in event.rounds_in_order() if stage in (None, each.stage)]
    judges = [
        [event.staff[table.judge].name if table.judge else "" for table in each.tables] for each in rounds
    ]
    seats = [[[names[player] for player in table.players] for table in each.tables] for each in rounds]
    return seating.Seating(seats, judges if any(map(any, judges)) else [])


def paper_context(visit: Visit, paper: str) -> dict[str, Any]:
    if paper == "seating-by-player":
        return {
            "by_player": seating_report.by_player(
                _seating(visit, None), [visit.view.names[each] for each in visit.event.seated()]
            )
        }
    return {}


def facts(visit: Visit) -> dict[str, Any]:
    if not visit.event.is_evening:
        return {}
    line = queue(visit.event)
    turns = [{"player": turn.entrant, "waited": turn.waited, "games": turn.games} for turn in line.turns]
    return {"evening": {"queue": turns, "next": line.players, "host": line.host, "seen": line.seen()}}


def honours(visit: Visit) -> list[tuple[str, Text]]:
    awards = visit.view.scored().more["awards"]
    return [
        (each["player"], AWARD_NAMES[award])
        for award, best in awards.items()
        for each in best
        if each["value"] == best[0]["value"] > 0 and award != "killed_first"
    ]


@event_page(game="mafia", live=True)
def fairness(visit: Visit) -> HttpResponse:
    drawn, event = _seating(visit, visit.event.first_stage()), visit.event
    context: dict[str, Any] = {"tables": [], "verdict": ""}
    if drawn.rounds:
        seated = {name for tables in drawn.rounds for table in tables for name in table}
        staying = seated & {visit.view.names[each] for each in event.present()}
        measured = seating.measure(drawn, sorted(staying if len(staying) > 1 else seated))
        context["tables"] = [seating_report.fairness_table(measured, with_judges=bool(drawn.judges))]
        context["tables"] += [seating_report.heat_map(measured)] if len(seated) <= _LARGEST_HEAT_MAP else []
        context["verdict"] = seating_report.fairness_verdict(measured)
    seeds = list(dict.fromkeys(each.seed for each in event.rounds.values() if each.seed is not None))
    return visit.render("mafia/fairness.html", Msg("Fairness"), seeds=seeds, **context)
