"""The console's parts of other pages."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.games.mafia.console import records
from judgedesk._desk.games.mafia.console.words import phase
from judgedesk._desk.web.visit import Visit
from judgedesk._events.facts import Table
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.games import may_judge
from judgedesk._games.mafia.event.logs import TableLog, game_key, table_of
from judgedesk._games.mafia.play import story
from judgedesk._games.mafia.play.log import moment
from judgedesk._games.mafia.play.state import Happening, State

_MINUTE = 60_000
_SILENT_MINUTES = 3  # longer than any speech
_TURNING_POINTS = {
    "killed": "skull",
    "miss": "circle-slash",
    **dict.fromkeys(("voted_out", "lifted"), "thumbs-up"),
    **dict.fromkeys(("removed", "removed_leaving", "forfeit"), "ban"),
}


class Told(NamedTuple):
    happening: Happening
    line: Text
    turning: str
    """The icon of a turning point. Empty for any other line."""


Days = list[tuple[Text, list[Told]]]


def days(
    told: Sequence[Happening], *, with_notes: bool, line: Callable[[Happening], Text] = story.line
) -> Days:
    """Each day and night with its lines."""
    shown = (each for each in told if with_notes or each.kind != "note")
    return [
        (
            moment(day, at_night=at_night),
            [Told(each, line(each), _TURNING_POINTS.get(each.kind, "")) for each in group],
        )
        for (day, at_night), group in groupby(shown, lambda each: (each.day, each.at_night))
    ]


class Status(NamedTuple):
    phase: Text
    time: Text
    ends: float
    """When the timer runs out, in seconds since 1970. 0 if none is running."""


def standing_at(state: State) -> Text:
    is_over = state.phase == "over"
    when = Msg("The game is over") if is_over else moment(state.day, at_night=state.is_night())
    return Joined(" · ", when, phase(state))


def status_of(found: records.Recorded) -> Status | None:
    state, began, since, paused, _ = found.course
    if state.phase == "deal":
        return None
    last, now, limit = found.log.steps[-1].at, records.milliseconds(), state.seconds(found.log.settings)
    is_over = state.phase == "over"
    silent = 0 if is_over or not last else (now - last) // _MINUTE
    time = Joined(
        " · ",
        Msg("{count} min", count=max((last if is_over else now) - began, 0) // _MINUTE) if began else "",
        Msg("paused") if paused else "",
        Msg("nothing received for {count} min", count=silent) if silent >= _SILENT_MINUTES else "",
    )
    return Status(
        standing_at(state), time, min(since, now) / 1000 + limit if since and limit and not paused else 0
    )


def late_steps(log: TableLog) -> Text:
    """Says that steps wait for review, so that this log may not be the whole game. Empty if none do."""
    judges = list(dict.fromkeys(each.judge for each in log.leftovers if not each.reviewed_by))
    if not judges:
        return ""
    return Msg(
        "Steps from {judge} are waiting for review. Until then, the log may lack part of the game.",
        judge=judges,
    )


class Playing(NamedTuple):
    """A game that has no confirmed protocol yet, as the staff see it."""

    status: Status | None
    log_url: str
    """Only for those who may judge it."""
    has_refused_step: bool
    has_late_steps: bool


class GamesInPlay:
    def __init__(self, visit: Visit[MafiaEvent]) -> None:
        self._visit = visit
        self._by_round: dict[int, dict[str, records.Recorded]] = {}

    def _recorded(self, number: int, table: Table) -> records.Recorded | None:
        """One query serves all the tables of a round."""
        if number not in self._by_round:
            rows = self._visit.stored.game_logs.filter(game__startswith=f"{number}-")
            self._by_round[number] = {each.log.game: each for each in records.among(rows)}
        return self._by_round[number].get(game_key(self._visit.event, number, table.number))

    def at_table(self, number: int, table: Table) -> Playing | None:
        visit = self._visit
        if not visit.is_staff or visit.event.is_settled(number, table):
            return None
        found, is_its_judge = self._recorded(number, table), may_judge(visit.actor, table)
        return Playing(
            status_of(found) if found else None,
            visit.url("log", number, table.number) if is_its_judge else "",
            has_refused_step=bool(found and found.course.fault),
            has_late_steps=bool(found and is_its_judge and found.log.awaits_review()),
        )

    def began(self, number: int, table: Table) -> int:
        """In seconds since 1970, or 0. It is all that the public learns of a game under way."""
        event = self._visit.event
        if event.is_settled(number, table) or not records.shows_clocks(event, number):
            return 0
        return (
            records.beginnings(self._visit.stored, number).get(game_key(event, number, table.number), 0)
            // 1000
        )

    def to_review(self) -> list[tuple[int, int]]:
        """The rounds and tables at which late steps wait for this visitor."""
        visit, rounds = self._visit, self._visit.event.rounds
        # Searching the text spares reading every log of a long event for each poll.
        rows = visit.stored.game_logs.filter(document__contains='"leftovers":[{')
        waiting = dict.fromkeys(
            table_of(each.log.game) for each in records.among(rows) if each.log.awaits_review()
        )
        return [
            (number, table)
            for number, table in waiting
            if number in rounds and (seated := rounds[number].table(table)) and may_judge(visit.actor, seated)
        ]
