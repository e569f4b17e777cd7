"""An event, or games' logs, as results to score."""

from typing import Any

from judgedesk._api.sources import Opened, RulebookName, Settings, rulebook_for
from judgedesk._core.json_file import JsonText, json_text
from judgedesk._core.kinds import spell_value
from judgedesk._core.problems import Problem
from judgedesk._events.export import LogsRead
from judgedesk._events.game import Reading
from judgedesk._events.view import View, pinned
from judgedesk._games import event_file
from judgedesk._games.registry import GAMES
from judgedesk._games.spec import GameSpec
from judgedesk._sheets.names import Roster


def opened_event(view: View[Any], name: str = "", upto: int | None = None) -> Opened:
    record, warnings = view.event.record(view.rules, upto)
    reading = Reading(record, False, Roster.of_distinct(view.names.values()), [], [])
    return Opened(GAMES[view.event.game], view.book, view.rules, name, reading, warnings)


def open_json(
    data: bytes, name: str, rulebook: RulebookName, settings: Settings, encoding: str | None = None
) -> Opened:
    guessed: list[Problem] = []
    text = json_text(data, name, encoding, guessed)
    if game := event_file.game_of_logs(text):
        opened = open_logs(game, text, name, rulebook, settings)[0]
    else:
        opened = _open_event_file(text, name, rulebook, settings)
    return opened._replace(warnings=guessed + opened.warnings)


def open_logs(
    game: GameSpec, text: JsonText, name: str, rulebook: RulebookName, settings: Settings
) -> tuple[Opened, LogsRead]:
    assert game.events.logs is not None
    book = rulebook_for(game, rulebook, settings)[1]
    read = game.events.logs.read(text, name, book)
    warnings = [*book.warnings, *read.reading.warnings]
    return Opened(game, book, game.rules(book), name, read.reading, warnings), read


def _open_event_file(text: JsonText, name: str, rulebook: RulebookName, settings: Settings) -> Opened:
    """Under its own copy of the rulebook, unless another is named."""
    event = event_file.read_event_file(text, name).event
    guessed: list[Problem] = []
    if rulebook is not None:
        book = rulebook_for(GAMES[event.game], rulebook, {})[1]
        guessed += (warning for each in book.files for warning in each.warnings)
        event.rulebook, event.settings = pinned(book), {}
    event.settings |= {name: spell_value(value) for name, value in (settings or {}).items()}
    view = View(event)
    view.check()
    opened = opened_event(view, name)
    return opened._replace(warnings=[*guessed, *view.book.warnings, *opened.warnings])
