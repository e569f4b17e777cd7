"""A mafia sheet under a taught layout, and one of its games as it was read."""

from collections.abc import Sequence
from typing import Any

from judgedesk._api.opening import open_data
from judgedesk._api.outcome import Result, operation
from judgedesk._api.sources import Opened, RulebookName, Settings, Source, read_source
from judgedesk._core import limits
from judgedesk._core.encoding import decoded
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import PROMINENT, Place, Problem, RefusedError, refusal, suggest
from judgedesk._core.surface import by_surface
from judgedesk._games.mafia.record import GameRecord
from judgedesk._games.mafia.sheet.as_read import GameAsRead
from judgedesk._games.mafia.sheet.protocol import EMPTY
from judgedesk._games.mafia.sheet.shown import facts_of, tables_of
from judgedesk._games.mafia.sheet.taught import Taught
from judgedesk._games.mafia.sheet.vocabulary import UNRATED
from judgedesk._reports.report import Report, flat_rows

_UNRECOGNISED = ("no_headings", "missing_columns")
_STATES: dict[str, Text] = {
    "read": "",
    "faulty": Msg("This game has faults, so its cells are shown as they were typed."),
    UNRATED: Msg("This game is unrated, and does not count."),
    EMPTY: Msg("This game is empty or not played yet."),
}


def read_layout(layout: Source) -> tuple[Taught, Sequence[Problem]]:
    data, name = read_source(layout, limits.RULEBOOK_BYTES)
    text, _, warnings = decoded(data, name)
    return Taught.from_toml(text, name), warnings


def open_laid_out(
    source: Source,
    rulebook: RulebookName,
    settings: Settings,
    encoding: str | None,
    sheet: str | None,
    layout: Source | None,
    *,
    sound_only: bool = False,
) -> Opened:
    taught = None
    warnings: Sequence[Problem] = ()
    if layout is not None:
        taught, warnings = read_layout(layout)
    try:
        opened = open_data(
            *read_source(source), rulebook, settings, encoding, sheet, taught=taught, sound_only=sound_only
        )
    except RefusedError as error:
        if taught is not None or error.faults[0].code not in _UNRECOGNISED:
            raise
        hint = by_surface(command=Msg("For a mafia sheet, --layout can say which column holds what."))
        raise RefusedError(
            *(each._replace(fix=Joined(" ", each.fix, hint)) for each in error.faults)
        ) from None
    return opened._replace(warnings=[*warnings, *opened.warnings])


def show_game(opened: Opened, label: str, lang: str) -> "AsRead":
    """Every table's game with this label, whether or not the file has faults."""
    with operation(lang):
        games: Sequence[GameAsRead] = opened.reading.games()
        if not games:
            cause = Msg("Only the games of a mafia sheet can be shown, and this file has none.")
            raise refusal("unknown_game", cause, place=Place(opened.file))
        chosen = [game for game in games if game.block.label.casefold() == label.strip().casefold()]
        if not chosen:
            labels = list(dict.fromkeys(game.block.label for game in games))
            fix = Msg("The games run from “{first}” to “{last}”.", first=labels[0], last=labels[-1])
            cause = Msg("There is no game “{game}”.", game=label)
            raise refusal("unknown_game", cause, fix if label.isdigit() else suggest(label, labels, fix))
        return AsRead(chosen, opened.warnings, lang)


def _state(game: GameAsRead) -> str:
    if isinstance(game.outcome, GameRecord):
        return "read"
    return "faulty" if isinstance(game.outcome, list) else game.outcome


class AsRead(Result):
    def __init__(self, games: Sequence[GameAsRead], warnings: Sequence[Problem], lang: str) -> None:
        faults = [fault for game in games if isinstance(game.outcome, list) for fault in game.outcome]
        own = [
            each
            for each in warnings
            if each.code in ("ignored_columns", *PROMINENT)
            or any(each.place.sheet == game.sheet and each.place.row - 1 in game.rows for game in games)
        ]
        super().__init__(faults + own, lang)
        self._games = games

    def _report(self) -> Report:
        facts = [(game, facts_of(game)) for game in self._games]
        notes: list[Text] = [_STATES[state] for state in dict.fromkeys(map(_state, self._games))]

        def named(game: GameAsRead) -> dict[str, Any]:
            return {
                "sheet": game.sheet,
                "game": game.block.label,
                "table": game.block.table,
                "state": _state(game),
            }

        listed = [{**named(game), "facts": [each.as_json() for each in shown]} for game, shown in facts]
        rows = [
            {**named(game), **each._asdict(), "cells": each.where()}
            for game, shown in facts
            for each in shown
        ]
        return Report(
            Msg("The game as it was read"),
            data=lambda: self._with_warnings({"games": listed}),
            flat=lambda: flat_rows(rows, list(rows[0])),
            tables=[table for game, shown in facts for table in tables_of(game, shown)],
            notes=list(filter(None, notes)),
        )
