"""Versions of a game's log, put side by side for whoever chooses among them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.http import QueryDict

from judgedesk._core.i18n import Joined, Msg, Text, spell
from judgedesk._core.text import harmless
from judgedesk._desk.games.mafia.console.log_end import REPLACED, end_of, length_at
from judgedesk._desk.games.mafia.console.parts import Days, days, standing_at
from judgedesk._events.facts import Table
from judgedesk._events.grounds import Difference, Ground, Grounds, moved_between
from judgedesk._events.view import View
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.logs import TableLog, Version
from judgedesk._games.mafia.play import story
from judgedesk._games.mafia.play.course import Move, followed
from judgedesk._games.mafia.play.log import moment
from judgedesk._games.mafia.play.merging import Addition, merged
from judgedesk._games.mafia.play.state import Happening, State
from judgedesk._games.mafia.play.steps import Step
from judgedesk._games.mafia.record import ROLE_NAMES


class Side(NamedTuple):
    days: Days
    """The part of the story that the other version lacks."""
    roles: Text
    """Its deal, shown only if the two versions differ in it."""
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
    """What the log has told or taken back since a form was opened on `end`. The timer is ignored."""
    if end in ("", end_of(log)):
        return []
    if (length := length_at(end, log)) is None:
        return [REPLACED]
    then, now = (_grounds(side) for side in sides(log, log.steps[:length], log.steps))
    return moved_between(then, now)


def _grounds(side: Side) -> Grounds:
    said = [
        *((when, Joined(". ", *(line for _, line, _ in lines))) for when, lines in side.days),
        *([(Msg("Roles"), side.roles)] if side.roles else []),
        (Msg("The game's log"), side.stands_at),
    ]
    return {spell(what): Ground(what, spell(shown), shown) for what, shown in said}


def names_at(view: View[MafiaEvent], table: Table) -> tuple[str, ...]:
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


def leftovers_seen(log: TableLog) -> str:
    return " ".join(str(len(each.steps)) for each in log.leftovers)


def version_key(log: TableLog, version: Version) -> str:
    return f"{log.game}/{version.name}"


def title_of(version: Version) -> Text:
    judge = version.judge
    if version.leftover is None:
        return Msg(
            "The log before {judge} changed it at step {number}", judge=judge, number=len(version.steps)
        )
    if reviewer := version.leftover.reviewed_by:
        return Msg("Late steps from {judge}, reviewed by {reviewer}", judge=judge, reviewer=reviewer)
    return Msg("Steps from {judge} arrived late", judge=judge)


class OptionalStep(NamedTuple):
    addition: Addition
    label: Text
    is_ticked: bool


class Comparison(NamedTuple):
    title: Text
    game: str
    version: str
    fields: dict[str, str]
    """What its form sends back: which version it is, and the state of the log that it was opened on."""
    sides: tuple[Side, Side]
    """The desk's log, then the other version."""
    is_of_this_game: bool = False
    """The rest is left empty for an earlier game at the table, whose log can only be kept as it is."""
    other_players: Sequence[Text] = ()
    ticks: Sequence[OptionalStep] = ()
    conflicts: Sequence[Text] = ()
    taken_back: Sequence[Text] = ()


def compared(log: TableLog, version: Version, game: str, names: Sequence[str], sent: QueryDict) -> Comparison:
    """`game` and `names` are the table's now. A form that was `sent` and comes back keeps its ticks."""
    key = version_key(log, version)
    fields = {"leftover": key, "seen": leftovers_seen(log), "end": end_of(log)}
    both = Comparison(title_of(version), log.game, version.name, fields, sides(log, log.steps, version.steps))
    if log.game != game:
        return both
    merger = merged(log.steps, version.steps, log.settings, version.known())
    end = standing_at(followed(merger.steps, log.settings).state)
    further = Msg("The rest of that version, up to: {phase}", phase=end)
    answered = sent.getlist("offered") if sent.get("leftover") == key else []
    ticks = [
        OptionalStep(
            each,
            further if each.goes_on else Joined(". ", *_lines(each.told) or [Msg("Override")]),
            str(each.number) in sent.getlist("add") if str(each.number) in answered else each.is_sure(),
        )
        for each in merger.added
    ]
    return both._replace(
        is_of_this_game=True,
        other_players=other_players(version.leftover.players if version.leftover else (), names),
        ticks=ticks,
        conflicts=_lines_of(merger.left_out),
        taken_back=_lines_of(merger.taken_back),
    )
