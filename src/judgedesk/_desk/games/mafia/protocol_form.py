"""A protocol as its form's values, and those values as a command."""

import re
from collections.abc import Mapping

import msgspec
from django.core.exceptions import BadRequest

from judgedesk._core.i18n import Msg, spell
from judgedesk._core.points import show
from judgedesk._core.problems import Place, Problem, RefusedError
from judgedesk._desk.games.mafia.console import proposing
from judgedesk._games.mafia.event.facts import Protocol, Seat
from judgedesk._games.mafia.event.games import SaveProtocol
from judgedesk._games.mafia.play.state import State
from judgedesk._games.mafia.record import SEATS
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.sheet.penalty_cells import PenaltyColumn

_IN_A_LOG = ("role", "left", "result", "first_killed", "best_move", "named_red")


def values_of(protocol: Protocol | None) -> dict[str, str]:
    shown = protocol or Protocol((Seat("citizen"),) * SEATS)
    values = {
        "result": shown.result,
        "first_killed": spell(shown.first_killed),
        "best_move": " ".join(map(str, shown.best_move)),
        "best_move_hits": spell(shown.best_move_hits),
        "named_red": " ".join(map(str, shown.named_red)),
        "lift_cap": "on" * shown.lift_cap,
        "note": shown.note,
    }
    for at, seat in enumerate(shown.seats, start=1):
        values |= {
            f"role{at}": seat.role,
            f"extra{at}": show(seat.extra),
            f"penalties{at}": "; ".join(map(proposing.written, seat.charges)),
            f"comment{at}": seat.comment,
            f"left{at}": "on" * bool(seat.left),
            f"withheld{at}": "on" * seat.withheld,
            **{f"bonus{at}-{number}": "on" for number in seat.bonuses},
        }
    return values


def _seats_named(typed: Mapping[str, str], name: str, rules: Rules, faults: list[Problem]) -> list[str]:
    named = re.findall(r"10|[^\s,;.-]", typed.get(name, ""))
    if len(named) <= SEATS and all(re.fullmatch("10|[1-9]", each) for each in named):
        return named
    cause = Msg("Name up to three different seats, from 1 to 10.")
    if rules.names_colours:
        cause = Msg("Write the seats with spaces between them, as in 2 5 9.")
    faults.append(Problem("bad_best_move", cause, place=Place(column=name)))
    return []


def command_of(
    typed: Mapping[str, str], number: int, table: int, rules: Rules
) -> tuple[SaveProtocol, list[Problem]]:
    faults: list[Problem] = []
    column = PenaltyColumn(rules, "penalties", canonical=True)
    # A sheet may hold a bare amount, and its advice says so. A protocol may not.
    by_clause = Msg("Write clauses as in {example}, or find them with the + button.", example=rules.example())
    seats = []
    for at in range(1, SEATS + 1):
        penalties = []
        try:
            charges = column.read(typed.get(f"penalties{at}", "")[:300])
            if charges.minus or charges.discipline:
                raise RefusedError(
                    Problem(
                        "no_clause", Msg("A penalty needs its clause."), Msg("Find it with the + button.")
                    )
                )
            penalties = [{"clause": each.clause, "amount": each.amount} for each in charges.penalties]
        except RefusedError as error:
            placed = (fault.at(Place(row=at, column="penalties")) for fault in error.faults)
            faults += (
                each._replace(fix=by_clause) if each.code == "bad_penalty" else each for each in placed
            )
        extra, left = typed.get(f"extra{at}") or 0, bool(typed.get(f"left{at}"))
        said = {name: typed.get(f"{name}{at}", "") for name in ("role", "comment")}
        ticks = {
            "left": left,
            "withheld": bool(typed.get(f"withheld{at}")),
            "bonuses": [number for number in rules.bonuses if typed.get(f"bonus{at}-{number}")],
        }
        seats.append({**said, **ticks, "extra": extra, "penalties": penalties})
    named = {name: _seats_named(typed, name, rules, faults) for name in ("best_move", "named_red")}
    fields = {name: typed.get(name) or None for name in ("first_killed", "best_move_hits")}
    fields |= {name: typed.get(name, "") for name in ("result", "note", "seen", "reason")}
    rest = {"round": number, "table": table, "seats": seats, **named}
    flags = {"lift_cap": bool(typed.get("lift_cap")), "confirmed": "draft" not in typed}
    try:
        return msgspec.convert({**fields, **rest, **flags}, SaveProtocol, strict=False), faults
    except msgspec.ValidationError:
        raise BadRequest from None  # the form's own controls cannot send this


def refilled(typed: Mapping[str, str], state: State) -> dict[str, str]:
    """The log gives the facts. Extras and penalties stay as typed."""
    told = values_of(proposing.from_log(state))
    return {**typed, **{name: value for name, value in told.items() if name.startswith(_IN_A_LOG)}}
