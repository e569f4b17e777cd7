"""From a caller's file and options to a game's record."""

from collections.abc import Callable

from judgedesk._api.saved import rulebook_of
from judgedesk._api.sources import Opened, RulebookName, Settings, Source, is_json, read_source
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, refusal
from judgedesk._games.registry import GAMES, is_heading, recognise
from judgedesk._games.spec import GameSpec
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.opening import open_sheets


def open_sheets_of(
    data: bytes,
    name: str,
    encoding: str | None,
    sheet: str | None,
    wanted: GameSpec | None,
    taught: object = None,
) -> tuple[GameSpec, list[Sheet], list[Problem]]:
    opened = open_sheets(data, name, encoding, is_heading)
    owner = None if taught is None else _taught_owner(opened, taught, name, sheet)
    game, sheets, warnings = recognise(opened, name, sheet, owner)
    _refuse_other_game(game, wanted, name)
    return game, sheets, warnings


def _taught_owner(
    sheets: list[Sheet], taught: object, name: str, only: str | None
) -> Callable[[Sheet], str | None]:
    holding = {
        id(sheet): game.name
        for sheet in sheets
        for game in GAMES.values()
        if (only is not None or not sheet.hidden) and game.finds_games(sheet, taught)
    }
    if not holding:
        cause = Msg("With this layout, no mafia game was found.")
        fix = Msg("First show which columns hold the player and the role.")
        raise refusal("no_headings", cause, fix, place=Place(name))
    return lambda sheet: holding.get(id(sheet))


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
    taught: object = None,
    *,
    sound_only: bool = False,
) -> Opened:
    if is_json(data) and taught is None:
        from judgedesk._api.json_files import open_json  # a sheet should not wait for these

        opened = open_json(data, name, rulebook, settings, encoding)
        _refuse_other_game(opened.game, wanted, name)
        return opened
    game, sheets, warnings = open_sheets_of(data, name, encoding, sheet, wanted, taught)
    book, doubts = rulebook_of(sheets[0], game, rulebook, settings)
    rules = game.rules(book)
    reading = game.read(sheets, rules) if taught is None else game.read_taught(sheets, rules, taught)
    if sound_only and reading.without_doubtful:
        reading = reading.without_doubtful()
    return Opened(game, book, rules, name, reading, warnings + doubts + reading.warnings)
