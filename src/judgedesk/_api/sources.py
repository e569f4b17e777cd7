"""A caller's file and rulebook, and what they give once opened."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from judgedesk._core import limits
from judgedesk._core.files import read_file, read_stream
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Problem
from judgedesk._core.rulebook import Rulebook
from judgedesk._events.game import Reading
from judgedesk._games.registry import load_rulebook
from judgedesk._games.spec import GameSpec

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


def title_of(book: Rulebook) -> Text:
    return str(book.title) or book.name


def changed_settings(book: Rulebook) -> list[Text]:
    changes = book.schema.stated(book.changed)
    return [Msg("Changed settings: {changes}.", changes=changes)] if book.changed else []
