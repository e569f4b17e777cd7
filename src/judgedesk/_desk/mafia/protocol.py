"""The one-screen protocol. It is an ordinary form; its script only adds the search and the running points."""

import re
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import msgspec
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpResponse, JsonResponse

from judgedesk._core.i18n import LANGUAGES, Msg, speaking, spell
from judgedesk._core.points import add, show
from judgedesk._core.problems import Place, Problem, RefusedError
from judgedesk._core.text import plain
from judgedesk._desk.mafia.pages import shared
from judgedesk._desk.pages.commands import Pause, send, way_back
from judgedesk._desk.visit import Visit, event_page
from judgedesk._events.commands import JUDGES, Write
from judgedesk._events.facts import Table, table_key
from judgedesk._events.history import now
from judgedesk._events.mafia import protocols
from judgedesk._events.mafia.facts import Protocol, Seat
from judgedesk._events.mafia.games import SaveProtocol, may_judge
from judgedesk._games.mafia.compensation import RateTable
from judgedesk._games.mafia.record import SEATS
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.scoring import FirstKill, score_seat
from judgedesk._games.mafia.sheet.penalty_cells import PenaltyColumn

_NO_COMPENSATION = RateTable(
    "none", "", (), "stage"
)  # it depends on the whole stage, so the preview leaves it out
_LONGEST_LIST = 200


def _typed(protocol: Protocol | None) -> dict[str, str]:
    """A stored protocol as its form's values."""
    shown = protocol or Protocol((Seat("citizen"),) * SEATS)
    values = {
        "result": shown.result,
        "first_killed": spell(shown.first_killed),
        "best_move": " ".join(map(str, shown.best_move)),
        "best_move_hits": spell(shown.best_move_hits),
        "lift_cap": "on" * shown.lift_cap,
        "note": shown.note,
    }
    for at, seat in enumerate(shown.seats, start=1):
        charges = (
            each.clause + ("=0" if each.waived else f"={show(each.amount)}" if each.amount else "")
            for each in seat.charges
        )
        values |= {
            f"role{at}": seat.role,
            f"extra{at}": show(seat.extra),
            f"penalties{at}": "; ".join(charges),
            f"left{at}": "on" * bool(seat.left),
        }
    return values


def _command(
    typed: Mapping[str, str], number: int, table: int, rules: Rules
) -> tuple[SaveProtocol, list[Problem]]:
    faults: list[Problem] = []
    column = PenaltyColumn(rules, "penalties", canonical=True)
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
            faults += (fault.at(Place(row=at, column="penalties")) for fault in error.faults)
        extra, left = typed.get(f"extra{at}") or 0, bool(typed.get(f"left{at}"))
        seats.append(
            {"role": typed.get(f"role{at}", ""), "extra": extra, "left": left, "penalties": penalties}
        )
    named = re.findall(r"10|[^\s,;.-]", typed.get("best_move", ""))
    if len(named) > SEATS or not all(re.fullmatch("10|[1-9]", each) for each in named):
        faults.append(
            Problem(
                "bad_best_move",
                Msg("Name up to three different seats, from 1 to 10."),
                place=Place(column="best_move"),
            )
        )
        named = []
    fields = {name: typed.get(name) or None for name in ("first_killed", "best_move_hits")}
    fields |= {name: typed.get(name, "") for name in ("result", "note", "seen", "reason")}
    rest = {"round": number, "table": table, "seats": seats, "best_move": named}
    flags = {"lift_cap": bool(typed.get("lift_cap")), "confirmed": "draft" not in typed}
    try:
        return msgspec.convert({**fields, **rest, **flags}, SaveProtocol, strict=False), faults
    except msgspec.ValidationError:
        raise BadRequest from None  # the form's own controls cannot send this


def _preview(visit: Visit, command: SaveProtocol, table: Table, faults: list[Problem]) -> HttpResponse:
    rules, players = visit.view.rules, [visit.view.names[each] for each in table.players]
    protocol = command.protocol(Write(visit.view, visit.actor, now()))
    findings = protocols.findings_of(protocol, players, rules)
    notes = [{"seat": each.place.row, "text": each.message(), "fault": True} for each in faults]
    for found in findings:
        if found.problem.code != "no_result":
            spared = _spared(protocol, found.seat, found.problem, rules)
            notes.append(
                {
                    "seat": found.seat,
                    "text": found.problem.message(),
                    "fault": found.is_fault,
                    "withdraw": spared,
                }
            )
    for at, seat in enumerate(protocol.seats):
        asked = [protocols.approver_of(each, rules) for each in seat.charges if each.approval is None]
        asked += [protocols.extra_approver(protocol, at, rules)] if seat.extra_approval is None else []
        if set(asked) - {"none"}:
            notes.append(
                {
                    "seat": at + 1,
                    "text": str(Msg("Needs approval, and counts as 0 until then.")),
                    "fault": False,
                }
            )
    points = [""] * SEATS
    if protocol.result and not faults and not any(found.is_fault for found in findings):
        game = protocols.game_of(protocol, players, rules)
        for at, slip in enumerate(game.slips):
            killed = FirstKill(game.hits(), _NO_COMPENSATION, 1) if game.first_killed == at + 1 else None
            lines = score_seat(rules, slip, game.result, killed).lines
            points[at] = show(add(line.amount for line in lines))
            notes += (
                {"seat": at + 1, "text": spell(line.note), "fault": False}
                for line in lines
                if line.reason.endswith("_cap")
            )
    return JsonResponse({"points": points, "notes": notes})


def _spared(protocol: Protocol, seat: int, problem: Problem, rules: Rules) -> str:
    """The clause that an exemption would take away, for the form to offer."""
    if problem.code != "exemption":
        return ""
    exemption = next(each for each in rules.exemptions if each.clause == problem.clause)
    return next(each.clause for each in protocol.seats[seat - 1].charges if exemption.covers(each.clause))


def _offences(visit: Visit) -> list[dict[str, Any]]:
    """Each with its words in all three languages, so that a judge can search in any."""
    rules: Rules = visit.view.rules
    listed = []
    for number, offence in rules.offences.items():
        words = [number]
        for lang in LANGUAGES:
            with speaking(lang):
                words.append(plain(str(offence.wording)))
        amounts = set(offence.choices)
        if (
            offence.range
            and (steps := int((offence.range[1] - offence.range[0]) // offence.step)) < _LONGEST_LIST
        ):
            amounts |= {offence.range[0] + offence.step * step for step in range(steps + 1)}
        terms = visit.view.game.describe(rules, number)[1]
        listed.append(
            {"offence": offence, "words": " ".join(words), "amounts": sorted(amounts), "terms": terms}
        )
    return listed


def _extras(rules: Rules) -> list[Decimal]:
    return [
        rules.extra_step * step
        for step in range(min(int(rules.extra_max // rules.extra_step), _LONGEST_LIST) + 1)
    ]


@event_page(JUDGES, game="mafia", posts=True)
def protocol_page(visit: Visit, number: int, table: int) -> HttpResponse:
    seated, request, rules = visit.table(number, table), visit.request, visit.view.rules
    if not may_judge(visit.actor, seated):
        raise PermissionDenied
    stored = visit.event.results.get(table_key(number, table))
    typed, pause = _typed(stored) | {"seen": visit.event.seen(number, table)}, Pause()
    if request.method == "POST":
        typed = {name: str(value) for name, value in request.POST.dict().items()}
        command, faults = _command(typed, number, table, rules)
        if "preview" in typed:
            return _preview(visit, command, seated, faults)
        answer = Pause(faults) if faults else send(visit, command)
        if isinstance(answer, HttpResponse):
            return answer
        pause = answer
    by_seat = defaultdict(list)
    for fault in pause.faults:
        by_seat[fault.place.row].append(fault)
    return visit.render(
        "mafia/protocol.html",
        visit.event.table_name(number, table),
        409 if pause.versions else 422 if pause.faults else 200,
        table=seated,
        typed=defaultdict(str, typed),
        pause=pause,
        faults=by_seat,
        stored=stored,
        offences=_offences(visit),
        extras=_extras(rules),
        back=way_back(visit),
        **shared(visit),
    )
