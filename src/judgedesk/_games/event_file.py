"""The event file: versioned JSON that holds a whole event and its history."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, NewType

import msgspec
from msgspec import Struct

from judgedesk._core import limits
from judgedesk._core.encoding import decoded
from judgedesk._core.files import refuse_past, too_deep
from judgedesk._core.i18n import Msg
from judgedesk._core.json_faults import json_fault
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._core.surface import by_surface
from judgedesk._events.facts import Event
from judgedesk._events.history import Entry
from judgedesk._events.view import View
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.logs import TableLog
from judgedesk._games.swiss.event.event import SwissEvent

VERSION = 1
_AS_WRITTEN = Msg("Correct that place, or export the file again.")
_OPENED_BY = {
    "judgedesk-backup": by_surface(
        command=Msg("It is a backup: “judgedesk restore FILE” brings it in."),
        page=Msg("It is a backup of a whole desk, which is restored and not imported."),
    ),
    "judgedesk-event": by_surface(
        command=Msg("It is an event's export: “judgedesk import FILE --event SLUG” brings it in."),
        page=Msg("It is an event's export, which is imported and not restored."),
    ),
    "judgedesk-game": Msg("It is the log of one game."),
}
_WHAT_WE_READ = Msg(
    "judgedesk reads sheets of results (CSV or XLSX), its own files, and mafiaratings' game logs. "
    "Export the results from that program as a sheet."
)
_NOT_MARKS = bytes(set(range(256)) - set(b'"[]{}'))

if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = MafiaEvent | SwissEvent
# Only `json_text` makes one, so no reader can skip the limit on nesting.
JsonText = NewType("JsonText", str)


class EventFile(Struct, forbid_unknown_fields=True):
    """A judgedesk event. Amounts of points are decimal strings."""

    format: Literal["judgedesk-event"]
    version: Literal[1]
    event: AnyEvent
    history: list[Entry] = []
    logs: list[TableLog] = []
    """Of the games that were run on the console."""


class _Heading(Struct):
    """Another program's file may hold anything under these keys."""

    format: Any = None
    version: Any = None
    winner: Any = None
    players: msgspec.Raw = msgspec.Raw()
    count: Any = None
    games: msgspec.Raw = msgspec.Raw()
    event: msgspec.Raw = msgspec.Raw()
    history: msgspec.Raw = msgspec.Raw()


def decode_event(document: str | bytes) -> AnyEvent:
    event: AnyEvent = msgspec.json.decode(document, type=AnyEvent)
    return event


def event_file(event: AnyEvent, history: list[Entry], logs: Iterable[TableLog] = ()) -> EventFile:
    return EventFile("judgedesk-event", VERSION, event, history, list(logs))  # type: ignore[arg-type]


def dumps(content: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(content), indent=1) + b"\n"


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(EventFile)}


def is_of_games(text: JsonText) -> bool:
    """Whether some JSON holds games' logs, and not an event."""
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except (msgspec.DecodeError, UnicodeError):
        return text.lstrip().startswith("[")
    is_wrapped = heading.count is not None and bool(heading.games)  # by mafiaratings' API
    return heading.format == "judgedesk-game" or is_wrapped or bool(heading.winner and heading.players)


def read_versioned(text: JsonText, name: str, kind: str, shape: type[Any], newest: int = VERSION) -> Any:
    try:
        heading = msgspec.json.decode(text, type=_Heading)
        if not str(heading.format).startswith("judgedesk") and not (heading.event and heading.history):
            raise foreign(name)
        if heading.format != kind:
            raise refusal(
                "other_format",
                Msg("This JSON is not a file of the kind “{kind}”.", kind=kind),
                _OPENED_BY.get(str(heading.format), _AS_WRITTEN),
                place=Place(name),
            )
        refuse_newer(heading.version, name, newest)
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise damaged(error, name, text) from None


def foreign(name: str) -> RefusedError:
    return refusal(
        "other_format", Msg("This JSON is another program's file."), _WHAT_WE_READ, place=Place(name)
    )


def refuse_newer(version: object, name: str, newest: int) -> None:
    if isinstance(version, int) and version > newest:
        cause = Msg("The file is from a newer judgedesk (format {version}).", version=version)
        raise refusal("newer_format", cause, Msg("Upgrade judgedesk."), place=Place(name))


def damaged(error: Exception, name: str, text: str = "") -> RefusedError:
    cause = Msg("The file is damaged: {reason}.", reason=json_fault(error, text))
    return refusal("bad_json", cause, _AS_WRITTEN, place=Place(name))


def _brackets(text: str) -> str:
    """Those outside strings. Most strings go without the pattern, which costs memory for each match."""
    unescaped = text.encode("utf-8", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(bytes.maketrans(b"{}", b"[]"), _NOT_MARKS).replace(b'""', b"")
    return re.sub(r'"[^"]*"?', "", marks.decode())


def json_text(
    data: bytes, name: str, encoding: str | None = None, warnings: list[Problem] | None = None
) -> JsonText:
    """What a file that is not Unicode was read as is added to `warnings`."""
    text, _, guessed = decoded(data, name, encoding)
    if warnings is not None:
        warnings += guessed
    brackets = _brackets(text)
    parts = brackets.count("[")
    for _level in range(limits.NESTING):
        brackets = brackets.replace("[]", "")
    if "[]" in brackets or len(brackets) > limits.NESTING:
        raise too_deep(name)
    refuse_past(limits.sizes().json_parts, parts, "JSON {…} […]", name)
    return JsonText(text)


def checked(content: EventFile, name: str) -> EventFile:
    if len({each.game for each in content.logs}) < len(content.logs):
        raise refusal("log_twice", Msg("One game has two logs."), _AS_WRITTEN, place=Place(name))
    try:
        View(content.event).check()
    except RefusedError as error:
        raise RefusedError(*(fault.at(Place(name)) for fault in error.faults)) from None
    return content


def read_event_file(text: JsonText, name: str) -> EventFile:
    return checked(read_versioned(text, name, "judgedesk-event", EventFile), name)
