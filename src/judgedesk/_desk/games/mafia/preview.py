"""A protocol's points and faults, before it is saved."""

from django.http import HttpResponse, JsonResponse

from judgedesk._core.i18n import Msg, Text, spell
from judgedesk._core.points import add, show
from judgedesk._core.problems import Problem
from judgedesk._desk.games.mafia.points import scores_of
from judgedesk._desk.web.visit import Visit
from judgedesk._events.commands import Write
from judgedesk._events.facts import Table, table_key
from judgedesk._events.history import now
from judgedesk._games.mafia.event import protocols
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.facts import Protocol
from judgedesk._games.mafia.event.games import SaveProtocol
from judgedesk._games.mafia.record import SEATS
from judgedesk._games.mafia.rules import Rules


def preview(
    visit: Visit[MafiaEvent], command: SaveProtocol, table: Table, faults: list[Problem]
) -> HttpResponse:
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
    notes += (
        {"seat": table.players.index(entrant) + 1, "text": text, "fault": False}
        for entrant, text in _approvals(visit, protocol, command.round, table)
    )
    points = [""] * SEATS
    if table.rated and protocol.result and not faults and not any(found.is_fault for found in findings):
        earlier = visit.event.record(rules, command.round - 1)[0].games if rules.has_growth else ()
        for at, score in enumerate(scores_of(protocols.game_of(protocol, players, rules), rules, earlier)):
            lines = score.lines
            points[at] = show(add(line.amount for line in lines))
            notes += (
                {"seat": at + 1, "text": spell(line.note), "fault": False}
                for line in lines
                if line.reason.endswith("_cap")
                or (line.reason == "bonus" and line.clause not in protocol.seats[at].bonuses)
            )
    return JsonResponse({"points": points, "notes": notes})


def _approvals(
    visit: Visit[MafiaEvent], protocol: Protocol, number: int, table: Table
) -> list[tuple[int, str]]:
    """Each player with what saving would leave of their approvals, but for those given before."""
    rules, stored = visit.view.rules, visit.event.results.get(table_key(number, table.number))
    earlier = protocols.requests_in(stored, number, table, rules) if stored else []
    given = {each.item for each in earlier if each.approval}
    said: list[tuple[int, Text]] = []
    for each in protocols.requests_in(protocol, number, table, rules):
        if each.approval is None:
            said.append((each.entrant, Msg("Needs approval, and counts as 0 until then.")))
        elif each.is_refused:
            said.append((each.entrant, each.state(visit.view.names[each.entrant])))
        elif each.item not in given:
            said.append((each.entrant, Msg("Saving this gives your approval.")))
    return list(dict.fromkeys((entrant, spell(text)) for entrant, text in said))


def _spared(protocol: Protocol, seat: int, problem: Problem, rules: Rules) -> str:
    """The clause that an exemption would take away, for the form to offer."""
    if problem.code != "exemption":
        return ""
    exemption = next(each for each in rules.exemptions if each.clause == problem.clause)
    return next(each.clause for each in protocol.seats[seat - 1].charges if exemption.covers(each.clause))
