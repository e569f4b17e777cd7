"""The clauses and settings of the rulebooks, listed and searched."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from judgedesk._api.outcome import Result, operation
from judgedesk._api.sources import RulebookName, Settings, rulebook_for, title_of
from judgedesk._core.i18n import LANGUAGES, Joined, Msg, Text, speaking, spell
from judgedesk._core.kinds import spell_value
from judgedesk._core.problems import Problem
from judgedesk._core.rulebook import Rulebook
from judgedesk._core.text import plain
from judgedesk._events.game import Preset
from judgedesk._games.registry import GAMES
from judgedesk._games.spec import GameSpec
from judgedesk._reports.report import Cell, Column, Report, Table

_STEM = 5


class _Found(NamedTuple):
    game: GameSpec
    book: Rulebook
    rules: Any
    clauses: list[str]
    settings: list[str]
    season: dict[str, tuple[Text, Text]]
    """By key in [season], what a line is about and its value."""


def _description(game: GameSpec, book: Rulebook, rules: Any, number: str) -> Text:
    return Joined(" ", book.clauses[number].wording, *game.describe(rules, number)[1])


def clause_table(game: GameSpec, book: Rulebook, rules: Any, numbers: Sequence[str]) -> Table:
    def figures(number: str) -> str:
        names = (name for name, clause in book.clause_of.items() if clause == number)
        listed = "; ".join(f"{name} = {spell_value(book.settings[name])}" for name in names)
        return listed and f"[{listed}]"

    rows: list[list[Cell]] = [
        [number, Joined(" ", _description(game, book, rules, number), figures(number))] for number in numbers
    ]
    return Table(
        Msg("Clauses"), [Column(Msg("Clause"), is_text=True), Column(Msg("In short"), is_text=True)], rows
    )


def list_rules(query: Sequence[str], rulebook: RulebookName, settings: Settings, lang: str) -> "Listing":
    with operation(lang):
        words = " ".join(query).split()
        if (
            rulebook is None
            and words
            and any(words[0] in (name, *game.rulebooks) for name, game in GAMES.items())
        ):
            rulebook, *words = words
        is_named = rulebook is not None and rulebook not in GAMES
        if rulebook is not None:
            books = [rulebook_for(None, rulebook, settings)]
        else:  # a setting belongs to the games that have it; one that none has is reported by the first
            given = settings or {}
            owners = [game for game in GAMES.values() if given.keys() <= game.schema.settings.keys()]
            books = [rulebook_for(game, None, given) for game in owners or GAMES.values()]
        found = [_search(game, book, words, stems=False) for game, book in books]
        if not any(each.clauses or each.settings or each.season for each in found):
            found = [_search(game, book, words, stems=True) for game, book in books]
        found = [each for each in found if each.clauses or each.settings or each.season]
        cause = Msg("No clause or setting matches “{words}”.", words=" ".join(words))
        unmatched = [] if found else [Problem("no_match", cause, Msg("Try fewer or shorter words."))]
        offered = [(game, each) for game, _ in books if not words for each in game.presets()]
        warnings = [*(each for _, book in books for each in book.warnings), *unmatched]
        return Listing(found, offered if len(offered) > 1 and not is_named else [], warnings, lang)


def _search(game: GameSpec, book: Rulebook, words: list[str], *, stems: bool) -> _Found:
    """With `stems`, endings are ignored, since Ukrainian and Spanish words change theirs."""
    rules = game.rules(book)

    def matches(number: str, *texts: Text) -> bool:
        said: list[str] = []
        for lang in LANGUAGES if words else ():
            with speaking(lang):
                said += map(spell, texts)
        text = plain(" ".join([number, *said])).replace("’", "'")
        return all(_has(word, number, text, stems=stems) for word in words)

    clauses = [number for number in book.clauses if matches(number, _description(game, book, rules, number))]
    settings = [
        name
        for name, each in game.schema.settings.items()
        if matches(book.clause_of[name], name, each.meaning)
    ]
    stated = book.season.stated() if book.season else {}
    season = {key: said for key, said in stated.items() if matches("", f"season.{key}", *said)}
    return _Found(game, book, rules, clauses, settings, season)


def _has(word: str, number: str, text: str, *, stems: bool) -> bool:
    if re.fullmatch(r"\d+(\.\d+)*\.?", word):
        return f"{number}.".startswith(word.rstrip(".") + ".") or (stems and word in text.split())
    word = plain(word).replace("’", "'").replace("ʼ", "'")
    return (word[: max(len(word) - 3, min(len(word) - 1, _STEM), 3)] if stems else word) in text


class Listing(Result):
    def __init__(
        self, found: list[_Found], presets: list[tuple[GameSpec, Preset]], warnings: list[Problem], lang: str
    ) -> None:
        super().__init__(warnings, lang)
        self._found = found
        self._presets = presets

    def _report(self) -> Report:
        tables = []
        flat: list[list[Cell]] = [["rulebook", "clause", "setting", "value", "description"]]
        for game, book, rules, clauses, settings, season in self._found:
            if clauses:
                table = clause_table(game, book, rules, clauses)
                tables.append(table._replace(title=Joined(" · ", table.title, title_of(book))))
                flat += ([book.name, number, None, None, text] for number, text in table.rows)
            rows: list[list[Cell]] = [
                [
                    name,
                    spell_value(book.settings[name]),
                    book.clause_of[name],
                    Joined(": ", game.schema.settings[name].meaning, game.schema.settings[name].kind.words),
                ]
                for name in settings
            ]
            if rows:
                headings = (Msg("Setting"), Msg("Value"), Msg("Clause"), Msg("In short"))
                title = Joined(" · ", Msg("Settings"), title_of(book))
                tables.append(Table(title, [Column(each, is_text=True) for each in headings], rows))
                flat += ([book.name, clause, name, value, text] for name, value, clause, text in rows)
            if season:
                lines: list[list[Cell]] = [
                    [f"season.{key}", value, what] for key, (what, value) in season.items()
                ]
                columns = [
                    Column(each, is_text=True) for each in (Msg("Setting"), Msg("Value"), Msg("In short"))
                ]
                tables.append(Table(Joined(" · ", Msg("The season's table"), title_of(book)), columns, lines))
                flat += ([book.name, None, *line] for line in lines)
        if self._presets:
            named: list[list[Cell]] = [
                [each.name, Joined(". ", each.title, each.source)] for _, each in self._presets
            ]
            columns = [Column(each, is_text=True) for each in (Msg("Rulebook"), Msg("In short"))]
            tables.append(Table(Msg("Rulebooks to choose with --rulebook"), columns, named))
        notes = [
            Msg("Change a setting with --set NAME=VALUE, or in a club's rulebook."),
            Msg(
                "The descriptions are judgedesk's own. It is independent of the rulebooks' authors and of "
                "the federation."
            ),
        ]
        presets = [
            {"rulebook": each.name, "game": game.name, "title": _in_each_language(each.title)}
            for game, each in self._presets
        ]
        data = {"rulebooks": list(map(_as_json, self._found)), "presets": presets}
        return Report(Msg("Rules"), lambda: self._with_warnings(data), lambda: flat, tables, notes)


def _in_each_language(text: Text) -> dict[str, str]:
    said = {}
    for lang in LANGUAGES:
        with speaking(lang):
            said[lang] = spell(text)
    return said


def _as_json(found: _Found) -> dict[str, Any]:
    game, book, rules, clauses, settings, season = found
    return {
        "rulebook": book.name,
        "game": game.name,
        "clauses": [
            {
                "clause": number,
                "text": book.clauses[number].wording.by_language,
                **game.describe(rules, number)[0],
            }
            for number in clauses
        ],
        "settings": [
            {"name": name, "value": book.settings[name], "clause": book.clause_of[name]} for name in settings
        ],
        "season": [{"name": key, "value": spell(value)} for key, (_, value) in season.items()],
    }
