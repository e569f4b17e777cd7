"""Events as JSON, of whichever games are registered: a stored event, a stored log, and the event file."""

import operator
from collections.abc import Iterable
from functools import cache, reduce
from types import GenericAlias
from typing import Any, NamedTuple, cast

import msgspec

from judgedesk._core import limits
from judgedesk._core.files import refuse_past
from judgedesk._core.i18n import Msg
from judgedesk._core.json_file import AS_WRITTEN, JsonText, Upgrade, read_versioned
from judgedesk._core.problems import Place, RefusedError, refusal
from judgedesk._events.export import EventFile, StepLog
from judgedesk._events.facts import Event
from judgedesk._events.history import Entry
from judgedesk._events.view import View
from judgedesk._games.registry import GAMES
from judgedesk._games.spec import GameSpec

UPGRADES: list[Upgrade] = []
"""A change that a field's default cannot absorb adds one here, and raises `EventFile.version`."""


class _Types(NamedTuple):
    event: Any
    log: Any
    file: type[EventFile]


@cache
def _types_of(*games: GameSpec) -> _Types:
    event = reduce(operator.or_, (game.events.event for game in games))
    log = reduce(operator.or_, (game.events.logs.stored for game in games if game.events.logs))
    fields: list[Any] = [("event", event), ("logs", GenericAlias(list, log), [])]
    about = {"__doc__": "A judgedesk event. Amounts of points are decimal strings."}
    file = msgspec.defstruct("EventFile", fields, bases=(EventFile,), namespace=about)
    return _Types(event, log, cast("type[EventFile]", file))


def file_type() -> type[EventFile]:
    """`EventFile` with each game's own classes, which decoding and a schema need."""
    return _types_of(*GAMES.values()).file


def decode_event(document: str | bytes) -> Event:
    event: Event = msgspec.json.decode(document, type=_types_of(*GAMES.values()).event)
    return event


def decode_log(document: str | bytes) -> StepLog:
    log: StepLog = msgspec.json.decode(document, type=_types_of(*GAMES.values()).log)
    return log


def event_file(event: Event, history: list[Entry], logs: Iterable[StepLog] = ()) -> EventFile:
    return file_type()("judgedesk-event", 1, event, history, list(logs))


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(file_type())}


def game_of_logs(text: JsonText) -> GameSpec | None:
    """None for a file that holds no game's step logs, and so may hold an event."""
    return next((game for game in GAMES.values() if (logs := game.events.logs) and logs.are_in(text)), None)


def refuse_too_large(event: Event, name: str) -> None:
    refuse_past(limits.sizes().players, len(event.entrants), Msg("Players"), name)
    refuse_past(limits.sizes().rounds, len(event.rounds), Msg("Rounds"), name)


def read_event_file(text: JsonText, name: str) -> EventFile:
    content = read_versioned(text, name, "judgedesk-event", file_type(), len(UPGRADES) + 1, UPGRADES)
    refuse_too_large(content.event, name)
    if len({each.game for each in content.logs}) < len(content.logs):
        raise refusal("log_twice", Msg("One game has two logs."), AS_WRITTEN, place=Place(name))
    try:
        View(content.event).check()
    except RefusedError as error:
        raise RefusedError(*(fault.at(Place(name)) for fault in error.faults)) from None
    return content
