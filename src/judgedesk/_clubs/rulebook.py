"""A club's rulebook as TOML: checking it, and changing it without losing what the club wrote."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from types import MappingProxyType
from typing import Any

import tomlkit
from tomlkit.container import OutOfOrderTableProxy
from tomlkit.items import InlineTable, Table

from judgedesk._core.points import show
from judgedesk._core.rulebook import Rulebook
from judgedesk._events.game import Game
from judgedesk._events.view import files_of, resolved

_STRING_OR_REMARK = re.compile(r"""(?s)"{3}.*?"{3}|'{3}.*?'{3}|"(?:[^"\\]|\\.)*"|'[^']*'|(#[^\n]*)""")


def book_of(game: Game[Any, Any], toml: str) -> Rulebook:
    return resolved(game, files_of(game, toml), {})[0]


def starting_from(preset: str) -> str:
    return f'extends = "{preset}"\n'


def season_table(book: Rulebook) -> dict[str, Any]:
    return dict(book.season.written) if book.season else {}


def _item(value: object) -> Any:
    """A figure is written from its digits, and never passes through a float."""
    if isinstance(value, Decimal):
        return tomlkit.value(show(value))
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _item(each) for key, each in value.items()})
        return table
    if isinstance(value, tuple | list):
        listed = tomlkit.array()
        listed.extend(map(_item, value))
        return listed.multiline(any(isinstance(each, Mapping) for each in value))
    return value


def _has_remark(table: Any, key: str) -> bool:
    trivia = getattr(table.get(key), "trivia", None)
    return bool(trivia and trivia.comment)


def _put(table: Any, key: str, value: object, *, is_ours: bool) -> None:
    """What the built-in rulebook says already is not repeated, unless the club remarked on it."""
    if value is None or (is_ours and not _has_remark(table, key)):
        table.pop(key, None)
    else:
        table[key] = _item(value)


def _lay(table: Any, now: Mapping[str, Any], wanted: Mapping[str, Any], ours: Mapping[str, Any]) -> None:
    """Edits the club's part of a table that is merged key by key, from giving `now` to giving `wanted`."""
    for key in {**now, **wanted}:
        value, inherited = wanted.get(key), ours.get(key)
        if value == now.get(key):
            continue
        if isinstance(value, dict) and value != inherited:
            inherited = inherited if isinstance(inherited, dict) else {}
            is_written = isinstance(table.get(key), dict)
            if not is_written:
                table.pop(key, None)
                is_nested = isinstance(table, InlineTable) or "formula" in value
                table[key] = tomlkit.inline_table() if is_nested else tomlkit.table()
            _lay(table[key], now.get(key, {}) if is_written else inherited, value, inherited)
        else:
            is_taken_away = value is None and inherited is not None
            _put(table, key, "" if is_taken_away else value, is_ours=value == inherited)


def _amend_clause(
    table: Any, terms: Mapping[str, object], ours: Mapping[str, object], rivals: Sequence[str]
) -> None:
    are_our_amounts = all(terms.get(key) == ours.get(key) for key in rivals)
    for key, value in terms.items():
        _put(table, key, value, is_ours=are_our_amounts if key in rivals else value == ours.get(key, False))


def _remarks(toml: str) -> Counter[str]:
    return Counter(filter(None, map(str.strip, _STRING_OR_REMARK.findall(toml))))


def _with_season(game: Game[Any, Any], toml: str, wanted: Mapping[str, Any], ours: Mapping[str, Any]) -> str:
    """tomlkit loses its way in a table that is written in scattered pieces, so such a one is written anew."""
    document: Any = tomlkit.parse(toml)
    now = season_table(book_of(game, toml))
    if now == wanted:
        return toml
    if not _is_in_one_piece(document.get("season")) or any(
        key and key.is_dotted() and key.key == "season" for key, _ in document.body
    ):
        del document["season"]
        document, now = tomlkit.parse(tomlkit.dumps(document)), dict(ours)
    _lay(document.setdefault("season", {}), now, wanted, ours)
    return tomlkit.dumps(document)


def _is_in_one_piece(item: object) -> bool:
    if isinstance(item, Table):
        return not any(key and key.is_dotted() for key, _ in item.value.body) and all(
            map(_is_in_one_piece, item.values())
        )
    return not isinstance(item, OutOfOrderTableProxy)


def amended(
    game: Game[Any, Any],
    toml: str,
    settings: Mapping[str, object],
    clauses: Mapping[str, Mapping[str, object]],
    *,
    citations: Mapping[str, str] = MappingProxyType({}),
    season: Mapping[str, Any] | None = None,
) -> str:
    """Comments, and keys that are not given, stay. A term that is None goes. `season` is the whole table."""
    built_in = game.built_in(files_of(game, toml)[-2].name if toml else None)
    text = toml or starting_from(built_in.name)
    document: Any = tomlkit.parse(
        text if season is None else _with_season(game, text, season, season_table(built_in))
    )
    beside_clauses = {
        name for each in document.get("clauses", {}).values() for name in each.get("settings", ())
    }
    for name, value in settings.items():
        is_ours = value == built_in.settings[name] and name not in beside_clauses
        _put(document.setdefault("settings", {}), name, value, is_ours=is_ours)
    for number, terms in clauses.items():
        ours = built_in.clauses[number].terms if number in built_in.clauses else {}
        table = document.setdefault("clauses", tomlkit.table(is_super_table=True)).setdefault(number, {})
        _amend_clause(table, terms, ours, game.schema.rivals)
        if not table:
            del document["clauses"][number]
    for name, number in citations.items():
        _put(
            document.setdefault("rules", {}), name, number, is_ours=number == built_in.citations.get(name, "")
        )
    for key in ("settings", "clauses", "rules", "season"):
        if key in document and not document[key]:
            del document[key]
    text = tomlkit.dumps(document).strip()
    # TOML counts a comment above a table as part of the table before, which may have gone.
    orphans = _remarks(toml) - _remarks(text)
    return "\n".join((text, *orphans.elements(), ""))
