"""A season's own rulebook. It is pinned as an event's is, so no later change of rules moves its table."""

from contextlib import suppress
from typing import Any

import msgspec

from judgedesk._clubs import rulebook
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.json_faults import json_fault
from judgedesk._core.problems import RefusedError, refusal
from judgedesk._core.rulebook import Rulebook
from judgedesk._desk.seasons.models import Season
from judgedesk._events.facts import PinnedFile
from judgedesk._events.view import files_of, resolved

_OF_ITS_EVENTS = ("weights", "outside")
_ENTRIES = (*_OF_ITS_EVENTS, "teams", "team_best")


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


def written(season: Season) -> dict[str, Any]:
    """Its [season]. Empty if it has none, or if its rules are damaged."""
    with suppress(RefusedError):
        if book := book_of(season):
            return rulebook.season_table(book)
    return {}


def for_the_next(season: Season) -> str:
    """Its rules without what concerns its own events. Empty if they would then decide nothing."""
    table = {key: value for key, value in written(season).items() if key not in _OF_ITS_EVENTS}
    with suppress(RefusedError):
        if (toml := toml_of(season)) and (table or season.rescores):
            return rulebook.amended(season.club.spec, toml, {}, {}, season=table)
    return ""


def with_entries_of(season: Season, toml: str) -> str:
    """Other rules for this season, with its weights, teams and outside events."""
    game, own = season.club.spec, written(season)
    table = rulebook.season_table(rulebook.book_of(game, toml)) | {
        key: own[key] for key in _ENTRIES if key in own
    }
    with suppress(RefusedError):
        rulebook.book_of(game, text := rulebook.amended(game, toml, {}, {}, season=table))
        return text
    # These rules have no use for a weight or a place, so the worth that had one stays too.
    table["worth"] = own.get("worth", "total * weight")
    return rulebook.amended(game, toml, {}, {}, season=table)


def outline(season: Season) -> Text:
    """For a list, which must not wait for any table."""
    try:
        rules = (book := book_of(season)) and book.season
    except RefusedError:
        return ""
    return Msg("Ranked by its own formulas.") if rules else season.method.statement()
