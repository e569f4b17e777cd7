"""Our own JSON files. Each names its format and version, and an older version is upgraded as it is read."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NewType, TypeVar

import msgspec
from msgspec import Struct

from judgedesk._core import limits
from judgedesk._core.encoding import decoded
from judgedesk._core.files import refuse_past, too_deep
from judgedesk._core.i18n import Msg
from judgedesk._core.json_faults import json_fault
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._core.surface import by_surface

AS_WRITTEN = Msg("Correct that place, or export the file again.")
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

T = TypeVar("T")
# Only `json_text` makes one, so no reader can skip the limit on nesting.
JsonText = NewType("JsonText", str)
Upgrade = Callable[[dict[str, Any]], None]
"""Changes a document from one version of its format to the next. A format's first one leads to version 2."""


class _Heading(Struct):
    """Another program's file may hold anything under these keys."""

    format: Any = None
    version: Any = None
    event: msgspec.Raw = msgspec.Raw()
    history: msgspec.Raw = msgspec.Raw()


def dumps(content: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(content), indent=1) + b"\n"


def read_versioned(
    text: JsonText, name: str, kind: str, shape: type[T], newest: int, upgrades: Sequence[Upgrade] = ()
) -> T:
    try:
        heading = msgspec.json.decode(text, type=_Heading)
        if not str(heading.format).startswith("judgedesk") and not (heading.event and heading.history):
            raise foreign(name)
        if heading.format != kind:
            raise refusal(
                "other_format",
                Msg("This JSON is not a file of the kind “{kind}”.", kind=kind),
                _OPENED_BY.get(str(heading.format), AS_WRITTEN),
                place=Place(name),
            )
        refuse_newer(heading.version, name, newest)
        if _is_outdated(heading.version, upgrades):
            text = JsonText(msgspec.json.encode(upgraded(msgspec.json.decode(text), name, upgrades)).decode())
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise damaged(error, name, text) from None


def _is_outdated(version: object, upgrades: Sequence[Upgrade]) -> bool:
    return type(version) is int and 1 <= version <= len(upgrades)


def upgraded(document: dict[str, Any], name: str, upgrades: Sequence[Upgrade]) -> dict[str, Any]:
    try:
        while _is_outdated(document.get("version"), upgrades):
            upgrades[document["version"] - 1](document)
            document["version"] += 1
    except (LookupError, TypeError, ValueError, AttributeError) as error:  # the document is not checked yet
        raise damaged(error, name) from None
    return document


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
    return refusal("bad_json", cause, AS_WRITTEN, place=Place(name))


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
