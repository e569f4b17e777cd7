"""From a caller's file and options to a game's record."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from judgedesk._api.saved import rulebook_of
from judgedesk._core import limits
from judgedesk._core.files import read_file, read_stream
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Place, Problem, refusal
from judgedesk._core.rulebook import Rulebook
from judgedesk._events.game import Reading
from judgedesk._games.mafia.game import Mafia
from judgedesk._games.mafia.sheet.heading_rows import holds_games
from judgedesk._games.mafia.sheet.reader import read as read_taught
from judgedesk._games.mafia.sheet.taught import Taught
from judgedesk._games.registry import is_heading, load_rulebook, recognise
from judgedesk._games.spec import GameSpec
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.opening import open_sheets

Source = str | os.PathLike[str] | bytes | BinaryIO
RulebookName = str | os.PathLike[str] | None
Settings = Mapping[str, object] | None


class Opened(NamedTuple):
    game: GameSpec
    book: Rulebook
    rules: Any
    file: str
    reading: Reading[Any]
    warnings: list[Problem]


def read_source(source: Source, most: int = limits.FILE_BYTES) -> tuple[bytes, str]:
    """Its bytes, and its name for messages."""
    if isinstance(source, bytes):
        return source, ""
    if isinstance(source, str | os.PathLike):
        return read_file(Path(source), most), os.fspath(source)
    name = getattr(source, "name", "")
    name = name if isinstance(name, str) else ""
    return read_stream(source, name, most), name


def rulebook_for(
    game: GameSpec | None, rulebook: RulebookName, settings: Settings
) -> tuple[GameSpec, Rulebook]:
    return load_rulebook(game, None if rulebook is None else os.fspath(rulebook), settings or {})


def is_json(data: bytes) -> bool:
    return data[:200].translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"{", b"[{", b"[["))


def open_sheets_of(
    data: bytes,
    name: str,
    encoding: str | None,
    sheet: str | None,
    wanted: GameSpec | None,
    taught: Taught | None = None,
) -> tuple[GameSpec, list[Sheet], list[Problem]]:
    opened = open_sheets(data, name, encoding, is_heading)
    owner = None if taught is None else _taught_owner(opened, taught, name, sheet)
    game, sheets, warnings = recognise(opened, name, sheet, owner)
    _refuse_other_game(game, wanted, name)
    return game, sheets, warnings


def _taught_owner(
    sheets: list[Sheet], taught: Taught, name: str, only: str | None
) -> Callable[[Sheet], str | None]:
    holding = {
        id(sheet) for sheet in sheets if (only is not None or not sheet.hidden) and holds_games(sheet, taught)
    }
    if not holding:
        cause = Msg("With this layout, no mafia game was found.")
        fix = Msg("First show which columns hold the player and the role.")
        raise refusal("no_headings", cause, fix, place=Place(name))
    return lambda sheet: Mafia.name if id(sheet) in holding else None


def _refuse_other_game(game: GameSpec, wanted: GameSpec | None, name: str) -> None:
    if wanted not in (None, game):
        cause = Msg("This sheet is for {other}, and the command is not.", other=game.name)
        raise refusal(
            "wrong_game", cause, Msg("“pair” is for Swiss, and “seat” for mafia."), place=Place(name)
        )


def open_results(
    source: Source,
    rulebook: RulebookName,
    settings: Settings,
    encoding: str | None,
    sheet: str | None,
    wanted: GameSpec | None = None,
) -> Opened:
    return open_data(*read_source(source), rulebook, settings, encoding, sheet, wanted)


def open_data(
    data: bytes,
    name: str,
    rulebook: RulebookName,
    settings: Settings,
    encoding: str | None,
    sheet: str | None,
    wanted: GameSpec | None = None,
    taught: Taught | None = None,
    *,
    sound_only: bool = False,
) -> Opened:
    if is_json(data) and taught is None:
        from judgedesk._api.events import open_json  # a sheet should not wait for these

        opened = open_json(data, name, rulebook, settings, encoding)
        _refuse_other_game(opened.game, wanted, name)
        return opened
    game, sheets, warnings = open_sheets_of(data, name, encoding, sheet, wanted, taught)
    book, doubts = rulebook_of(
        sheets[0], game, None if rulebook is None else os.fspath(rulebook), settings or {}
    )
    rules = game.rules(book)
    reading = game.read(sheets, rules) if taught is None else read_taught(sheets, rules, taught)
    if sound_only and reading.without_doubtful:
        reading = reading.without_doubtful()
    return Opened(game, book, rules, name, reading, warnings + doubts + reading.warnings)


def title_of(book: Rulebook) -> Text:
    return str(book.title) or book.name


def changed_settings(book: Rulebook) -> list[Text]:
    changes = book.schema.stated(book.changed)
    return [Msg("Changed settings: {changes}.", changes=changes)] if book.changed else []
