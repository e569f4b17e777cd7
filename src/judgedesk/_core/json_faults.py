"""What is wrong with some JSON, in the reader's language. msgspec says it only as English text."""

import re

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.text import clipped, harmless

_PATH = re.compile(r" - at (?:`key` in )?`\$\.?([^`]*)`$")
_LONGEST_PATH = 200
_KINDS: dict[str, Text] = {
    "str": Msg("a text in quotes"),
    "int": Msg("a whole number", context="in JSON"),
    "float": Msg("a number with a point"),
    "decimal": Msg("an amount"),
    "date": Msg("a date", context="in JSON"),
    "datetime": Msg("a date and time"),
    "bool": "true/false",
    "array": "[…]",
    "object": "{…}",
}
# For a bad tag, such as a step's `do`, msgspec gives the type's Python name and not JSON's.
_AS_IN_JSON = {"NoneType": "null", "list": "array", "dict": "object", "decimal.Decimal": "decimal"}


def json_fault(error: Exception, text: str = "") -> Text:
    """With the text that was parsed, a fault of syntax is placed on its line."""
    said = str(error)
    if said == "Input data was truncated":
        return Msg("it ends too soon")
    if broken := re.fullmatch(r"JSON is malformed: .* \(byte (\d+)\)", said):
        line = text.encode("utf-8", "replace").count(b"\n", 0, int(broken[1])) + 1
        return Msg("line {line} is not valid JSON", line=line) if text else Msg("it is not valid JSON")
    path = _PATH.search(said)
    what = _misfit(said[: path.start()] if path else said)
    if path and path[1]:
        return Msg("{what}, at {path}", what=what, path=harmless(path[1])[:_LONGEST_PATH])
    return what


def _misfit(said: str) -> Msg:
    if found := re.fullmatch(r"Object missing required field `(.*)`", said):
        return Msg("“{key}” is missing", key=found[1])
    if found := re.fullmatch(r"(?s)Object contains unknown field `(.*)`", said):
        return Msg("“{key}” is not a known key", key=clipped(found[1]))
    if found := re.fullmatch(r"(?s)Invalid (?:enum )?value (.*)", said):
        return Msg("“{value}” is not allowed", value=clipped(found[1].strip("'\"")))
    if found := re.fullmatch(r"Expected `\w+` of length (?:([<>])= )?(\d+).*", said):
        return Msg("the length must be {bound}", bound=_bound(found[1], found[2]))
    if found := re.fullmatch(r"Expected `\w+` ([<>])= (\S+)", said):
        return Msg("the number must be {bound}", bound=_bound(found[1], found[2]))
    if found := re.fullmatch(r"Expected `(.*)`, got `(.*)`", said):
        return Msg("{found} stands where {wanted} should be", found=_kinds(found[2]), wanted=_kinds(found[1]))
    return Msg("a value cannot be used")


def _bound(side: str | None, figure: str) -> str:
    return {"<": "≤ ", ">": "≥ "}.get(side or "", "") + figure


def _kinds(names: str) -> Text:
    kinds = (_AS_IN_JSON.get(name, name) for name in names.split(" | "))
    return Joined(" / ", *(_KINDS.get(kind, kind) for kind in kinds))
