"""How a game sums up its results: on the card that is shared, on the projector, and in the report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.web.additions import Context
from judgedesk._events.commands import E
from judgedesk._events.game import Scored
from judgedesk._events.needs import Way
from judgedesk._events.view import View
from judgedesk._reports.report import Cell, Column


class Ending(NamedTuple):
    """One way in which a game can end, and how many did."""

    key: str
    name: Text
    games: int


def games_played(view: View[E], settled: Sequence[bool]) -> Text:
    done = sum(settled)
    if view.event.kind.has_queue:
        return Msg("{count} game played", "{count} games played", count=done)
    return Msg(
        "{done} of {count} game played", "{done} of {count} games played", done=done, count=len(settled)
    )


@dataclass(frozen=True, kw_only=True)
class Summary(Generic[E]):
    points: Column = Column(Msg("Points"))  # noqa: RUF009 - a tuple, which cannot change
    figures: Mapping[str, Column] = field(default_factory=dict)
    """The card's columns after the points, by their keys in a row's figures. Any tie-break comes first."""
    awards: Callable[[Scored], Sequence[Sequence[Cell]]] = lambda _scored: ()
    """Each award's name, its winner and their figure."""
    progress: Callable[[View[E], Sequence[bool]], Text] = games_played
    """How far a running event is, given whether each of its rated games is settled."""
    endings: Callable[[View[E]], Sequence[Ending]] = lambda _view: ()
    report: Callable[[View[E]], Context] = lambda _view: {}
    """For `<game>/report.html`, which extends `sharing/report.html`. It is derived once for all readers."""
    ways: Callable[[Sequence[Way]], Sequence[Text]] = lambda _ways: ()
    """Words for the results that a contender needs, if the game's events work those out."""
