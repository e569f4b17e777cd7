"""Extras, penalties and waivers that need an approval, as one visitor sees them."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from judgedesk._core.i18n import Text
from judgedesk._desk.web.visit import Visit
from judgedesk._events.facts import Table
from judgedesk._games.mafia.event import approvals
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.protocols import Request


class ShownRequest(NamedTuple):
    request: Request
    player: str
    may_decide: bool
    is_granted: bool
    note: str
    """The approver's, which only the staff read."""
    needs_note: bool
    wording: Text
    """Of its clause."""


class Approvals:
    def __init__(self, visit: Visit[MafiaEvent]) -> None:
        self._visit = visit

    @cached_property
    def _all(self) -> list[ShownRequest]:
        return self._shown(None)

    def _shown(self, at: Iterable[tuple[int, Table]] | None) -> list[ShownRequest]:
        visit, view = self._visit, self._visit.view
        return [
            ShownRequest(
                each,
                view.names[each.entrant],
                may_decide=approvals.may_decide(view.event, visit.actor, each),
                is_granted=bool(each.approval and each.approval.granted),
                note=each.approval.note if each.approval and visit.is_staff else "",
                needs_note=bool(view.rules.note_needed(each.clause)),
                wording=view.book.clauses[each.clause].wording,
            )
            for each in view.event.requests(view.rules, at)
        ]

    def to_decide(self) -> list[ShownRequest]:
        return [each for each in self._all if each.may_decide and not each.request.approval]

    def awaiting_others(self) -> list[ShownRequest]:
        return [each for each in self._all if not each.may_decide and not each.request.approval]

    def to_reconsider(self) -> list[ShownRequest]:
        is_open = self._visit.event.progress.status != "final"
        return [each for each in self._all if is_open and each.may_decide and each.request.is_refused]

    def at_table(self, number: int, table: int) -> list[ShownRequest]:
        """The public see those that were granted as points, and so need only the others."""
        there = (each for each in self._all if (each.request.round, each.request.table) == (number, table))
        return [each for each in there if self._visit.is_staff or not each.is_granted]

    def of_player(self, entrant: int) -> list[ShownRequest]:
        """The refused, and those away from any table. Only the staff and the player see them."""
        visit = self._visit
        if not (visit.sees_points and (visit.is_staff or visit.actor.entrant == entrant)):
            return []
        theirs = (
            each for each in self._shown(visit.view.seats_of(entrant)) if each.request.entrant == entrant
        )
        return [each for each in theirs if each.request.is_refused or each.request.table is None]
