"""An event with all that is kept of it, as its file holds it."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Protocol

from msgspec import Struct

from judgedesk._core.json_file import JsonText
from judgedesk._core.rulebook import Rulebook
from judgedesk._events.facts import Event
from judgedesk._events.game import Reading
from judgedesk._events.history import Entry


class StepLog(Protocol):
    """What was recorded, step by step, of one game of an event. It is stored beside the event."""

    @property
    def game(self) -> str:
        """Its key within the event."""


class LogsRead(NamedTuple):
    reading: Reading[Any]
    logs_for: Callable[[Any], list[StepLog]]
    """Given the event that was filled from the reading."""


class StepLogs(NamedTuple):
    """For a game that is recorded step by step."""

    stored: type[StepLog]
    are_in: Callable[[JsonText], bool]
    """Whether a file holds such logs, and not an event."""
    read: Callable[[JsonText, str, Rulebook], LogsRead]
    """From a file's text and its name."""


class EventFile(Struct, forbid_unknown_fields=True):
    format: Literal["judgedesk-event"]
    version: Literal[1]
    event: Event
    history: list[Entry] = []
    logs: list[StepLog] = []
