"""The kinds of event. Shared code asks an event's kind for a trait or a word, and never which kind it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Problem


@dataclass(frozen=True, eq=False, kw_only=True)
class EventKind:
    name: str
    has_queue: bool = False
    """Players come and go. Each game is a round of its own, seated from a queue, and several may be open."""
    players_host: bool = False
    """Players take turns to run the games, and the staff are linked to the entry list as they arrive."""
    has_teams: bool = True
    has_prizes: bool = True
    is_routine: bool = False
    """A club holds one a day, which is known by its date and run by any of the club's hosts."""

    refusal: Problem
    """For a command that belongs to another kind."""
    titles: Mapping[str, Text] = field(default_factory=dict)
    """By action, where this kind has its own words for a command."""
    judge: Text
    judges: Text
    after_round: Text
    race: Text
    unseated: Text
    unfinished: Text
    closed: Text


TOURNAMENT = EventKind(
    name="tournament",
    refusal=Problem("not_an_evening", Msg("This is only for a club evening.")),
    judge=Msg("Judge"),
    judges=Msg("The judges"),
    after_round=Msg("After round"),
    race=Msg("Points behind the leader, after each round"),
    unseated=Msg("No table this round"),
    unfinished=Msg("The event is not finished."),
    closed=Msg("The event is closed. Time for the prizes."),
)
EVENING = EventKind(
    name="evening",
    has_queue=True,
    players_host=True,
    has_teams=False,
    has_prizes=False,
    is_routine=True,
    refusal=Problem("an_evening", Msg("A club evening has no planned rounds."), Msg("Seat the next game.")),
    titles={
        "finish": Msg("End the evening"),
        "reopen": Msg("Reopen the evening"),
        "leave": Msg("Leave the evening"),
    },
    judge=Msg("Host"),
    judges=Msg("The hosts"),
    after_round=Msg("After game"),
    race=Msg("Points behind the leader, after each game"),
    unseated=Msg("Not in a game now"),
    unfinished=Msg("The evening is not finished."),
    closed=Msg("The evening is over."),
)
