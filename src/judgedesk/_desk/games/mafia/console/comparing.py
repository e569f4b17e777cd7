"""Versions of a game's log, put side by side for whoever chooses among them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text, spell
from judgedesk._core.text import harmless
from judgedesk._desk.games.mafia.console.parts import Days, days, standing_at
from judgedesk._desk.games.mafia.log_end import REPLACED, end_of, length_at
from judgedesk._events.facts import Table
from judgedesk._events.grounds import Difference, Ground, Grounds, moved_between
from judgedesk._events.view import View
from judgedesk._games.mafia.event.logs import TableLog, Version, in_force
from judgedesk._games.mafia.play import story
from judgedesk._games.mafia.play.course import Move, followed
from judgedesk._games.mafia.play.log import moment
from judgedesk._games.mafia.play.merging import Addition, merged
from judgedesk._games.mafia.play.state import Happening, State
from judgedesk._games.mafia.play.steps import Step
from judgedesk._games.mafia.record import ROLE_NAMES


class Side(NamedTuple):
    days: Days
    """What the other side lacks."""
    roles: Text
    """Only if the two differ."""
    stands_at: Text


def sides(log: TableLog, one: Sequence[Step], other: Sequence[Step]) -> tuple[Side, Side]:
    first, second = (followed(each, log.settings).state for each in (one, other))
    return _side(first, second), _side(second, first)


def _uncounted(each: Happening) -> Happening:
    """A foul is the same one, though an earlier foul has changed its count."""
    return each._replace(text="") if "foul" in each.kind else each


def _line(each: Happening) -> Text:
    """Two misses may differ in their targets alone, which the public story leaves out."""
    targets = Msg("Shots at: {seats}", seats=each.seats) if each.kind == "miss" and each.seats else ""
    return Joined(". ", story.line(each), targets)


def _side(state: State, other: State) -> Side:
    theirs, own = Counter(map(_uncounted, other.story)), []
    for each in reversed(state.story):
        theirs[_uncounted(each)] -= 1
        own += [each] if theirs[_uncounted(each)] < 0 else []
    dealt = (
        Joined(" ", ROLE_NAMES[role], at) for at, role in enumerate(state.roles, start=1) if role != "citizen"
    )
    roles = Joined(", ", *dealt) if other.roles not in ((), state.roles) else ""
    return Side(days(own[::-1], with_notes=True, line=_line), roles, standing_at(state))


def moved_since(end: str, log: TableLog) -> list[Difference]:
    """What the log has told or taken back since a form was opened on `end`. The timer's steps are no news."""
    if end in ("", end_of(log)):
        return []
    if (length := length_at(end, log)) is None:
        return [REPLACED]
    then, now = (_grounds(side) for side in sides(log, log.steps[:length], log.steps))
    return moved_between(then, now)


def _grounds(side: Side) -> Grounds:
    said = [
        *((when, Joined(". ", *(line for line, _ in lines))) for when, lines in side.days),
        *([(Msg("Roles"), side.roles)] if side.roles else []),
        (Msg("The game's log"), side.stands_at),
    ]
    return {spell(what): Ground(what, spell(shown), shown) for what, shown in said}


def names_at(view: View[Any], table: Table) -> tuple[str, ...]:
    return tuple(harmless(view.names[each]) for each in table.players)


def other_players(recorded: Sequence[str], seated: Sequence[str]) -> list[Text]:
    seats = enumerate(zip_longest(recorded, seated, fillvalue="–"), start=1) if recorded else ()
    return [
        Msg("Seat {seat} was recorded as {before}, and is now {after}.", seat=at, before=old, after=new)
        for at, (old, new) in seats
        if old != new
    ]


def _lines(told: Iterable[Happening]) -> list[Text]:
    return [Joined(": ", moment(each.day, at_night=each.at_night), _line(each)) for each in told]


def _lines_of(played: Iterable[Move]) -> list[Text]:
    return _lines(each for move in played for each in move.told())


class Tick(NamedTuple):
    addition: Addition
    label: Text


class Comparison(NamedTuple):
    sides: tuple[Side, Side]
    """The desk's log, then the other version."""
    ticks: list[Tick]
    conflicts: list[Text]
    taken_back: list[Text]


def compared(log: TableLog, version: Version) -> Comparison:
    merger = merged(log.steps, version.steps, log.settings, version.known())
    end = standing_at(followed(merger.steps, log.settings).state)
    further = Msg("The rest of that version, up to: {phase}", phase=end)
    ticks = [
        Tick(each, further if each.goes_on else Joined(". ", *_lines(each.told) or [Msg("Override")]))
        for each in merger.added
    ]
    return Comparison(
        sides(log, log.steps, version.steps), ticks, _lines_of(merger.left_out), _lines_of(merger.taken_back)
    )


def is_current(log: TableLog, version: Version) -> bool:
    return in_force(version.steps) == in_force(log.steps)
