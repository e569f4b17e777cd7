"""A club's rulebook as TOML: checking it, and changing it without losing what the club wrote."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import tomlkit

from judgedesk._core.points import show
from judgedesk._core.rulebook import Rulebook
from judgedesk._events.game import Game
from judgedesk._events.view import files_of, resolved


def book_of(game: Game[Any, Any], toml: str) -> Rulebook:
    return resolved(game, files_of(game, toml), {})[0]


def _item(value: object) -> Any:
    """A figure is written from its digits, and never passes through a float."""
    if isinstance(value, Decimal):
        return tomlkit.value(show(value))
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _item(each) for key, each in value.items()})
        return table
    return list(map(_item, value)) if isinstance(value, tuple) else value


def _put(table: Any, key: str, value: object, *, is_ours: bool) -> None:
    """What the built-in rulebook says already is not repeated."""
    if is_ours:
        table.pop(key, None)
    else:
        table[key] = _item(value)


def amended(
    game: Game[Any, Any],
    toml: str,
    settings: Mapping[str, object],
    clauses: Mapping[str, Mapping[str, object]],
) -> str:
    """Comments, and keys that are not given, stay. Empty if nothing of the club's is left."""
    built_in = game.built_in(files_of(game, toml)[-2].name if toml else None)
    bare = f'extends = "{built_in.name}"\n'
    document: Any = tomlkit.parse(toml or bare)
    rivals = game.schema.rivals
    beside_clauses = {
        name for each in document.get("clauses", {}).values() for name in each.get("settings", ())
    }
    for name, value in settings.items():
        is_ours = value == built_in.settings[name] and name not in beside_clauses
        _put(document.setdefault("settings", {}), name, value, is_ours=is_ours)
    for number, terms in clauses.items():
        ours = built_in.clauses[number].terms if number in built_in.clauses else {}
        table = document.setdefault("clauses", tomlkit.table(is_super_table=True)).setdefault(number, {})
        are_our_amounts = all(terms.get(key) == ours.get(key) for key in rivals)
        for key, value in terms.items():
            is_ours = are_our_amounts if key in rivals else value == ours.get(key, False)
            _put(table, key, value, is_ours=is_ours)
        if not table:
            del document["clauses"][number]
    for key in ("settings", "clauses"):
        if key in document and not document[key]:
            del document[key]
    text = tomlkit.dumps(document).strip() + "\n"
    return "" if text == bare and built_in.name == game.built_in().name else text
