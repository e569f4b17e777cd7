"""A season's own rulebook. It is pinned as an event's is, so no later change of rules moves its table."""

import msgspec

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.json_faults import json_fault
from judgedesk._core.problems import RefusedError, refusal
from judgedesk._core.rulebook import Rulebook
from judgedesk._desk.seasons.models import Season
from judgedesk._events.facts import PinnedFile
from judgedesk._events.view import files_of, resolved


def pinned_files(season: Season) -> tuple[PinnedFile, ...]:
    try:
        return msgspec.json.decode(season.rulebook or "[]", type=tuple[PinnedFile, ...])
    except msgspec.DecodeError as error:  # a backup may have been edited by hand
        raise refusal("bad_value", Msg("The file is damaged: {reason}.", reason=json_fault(error))) from None


def book_of(season: Season) -> Rulebook | None:
    files = pinned_files(season)
    return resolved(season.club.spec, files, {})[0] if files else None


def toml_of(season: Season) -> str:
    """What the club wrote. Empty if the season has no rules of its own, or if they are damaged."""
    try:
        return "".join(each.toml for each in pinned_files(season)[-1:])
    except RefusedError:
        return ""


def give(season: Season, toml: str) -> None:
    """Checks the text, and pins it without saving the season. An empty one takes its rules away."""
    toml = toml.replace("\r\n", "\n").strip()
    if not toml:
        season.rulebook = ""
    elif toml != toml_of(season).strip():
        files = files_of(season.club.spec, toml + "\n")
        resolved(season.club.spec, files, {})
        season.rulebook = msgspec.json.encode(files).decode()


def outline(season: Season) -> Text:
    """For a list, which must not wait for any table."""
    try:
        rules = (book := book_of(season)) and book.season
    except RefusedError:
        return ""
    return Msg("Ranked by its own formulas.") if rules else season.method.statement()
