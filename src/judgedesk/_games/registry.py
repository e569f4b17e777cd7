"""The games, and which of them a file or a rulebook is about."""

from collections.abc import Callable, Mapping, Sequence

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Place, Problem, RefusedError, refusal, suggest
from judgedesk._core.rulebook import Rulebook, resolve
from judgedesk._core.rulefile import read_chain
from judgedesk._core.surface import by_surface
from judgedesk._core.text import clipped
from judgedesk._games.mafia import spec as mafia
from judgedesk._games.spec import GameSpec
from judgedesk._games.swiss import spec as swiss
from judgedesk._sheets.grid import Sheet, missing_columns
from judgedesk._sheets.headings import Vocabulary, top_rows
from judgedesk._sheets.saved import lost_settings

GAMES: dict[str, GameSpec] = {}


def register(spec: GameSpec) -> None:
    GAMES[spec.name] = spec


register(mafia.SPEC)
register(swiss.SPEC)


def vocabularies() -> dict[str, Vocabulary]:
    """By game, of those that have sheets."""
    return {name: game.vocabulary for name, game in GAMES.items() if game.vocabulary}


def is_heading(cell: str) -> bool:
    return any(game.vocabulary.field(cell) for game in GAMES.values() if game.vocabulary)


def load_rulebook(
    game: GameSpec | None, name: str | None, settings: Mapping[str, object]
) -> tuple[GameSpec, Rulebook]:
    """By name, by path or by its game's name. With no name, the game's default."""
    wanted = name or (game.name if game else "")
    if wanted in GAMES:
        wanted = next(iter(GAMES[wanted].rulebooks))
    chain = read_chain(
        wanted, {name: path for each in GAMES.values() for name, path in each.rulebooks.items()}
    )
    owner = next(each for each in GAMES.values() if chain[0].source in each.rulebooks)
    if game and owner.name != game.name:
        cause = Msg(
            "The rulebook “{name}” is for {other}, not for {game}.",
            name=name,
            other=owner.name,
            game=game.name,
        )
        fix = by_surface(command=Msg("Leave out --rulebook, or name another."))
        raise refusal("wrong_rulebook", cause, fix)
    return owner, resolve(chain, owner.schema, settings)


def recognise(
    sheets: Sequence[Sheet],
    file_name: str,
    only: str | None,
    owner: Callable[[Sheet], str | None] | None = None,
    expected: GameSpec | None = None,
) -> tuple[GameSpec, list[Sheet], list[Problem]]:
    """The game, the sheets that hold its results, and warnings about the others.

    `owner` names a sheet's game where a taught layout, not its headings, shows it.
    With `expected`, a file that has no headings is told that game's columns alone.
    """
    file = Place(file_name)
    if only is not None:
        sheets = [_named(sheets, only, file)]
    shown = [sheet for sheet in sheets if not sheet.hidden or only is not None]
    owners = [(owner or _owner)(sheet) for sheet in shown]
    found = {name: [sheet for sheet, its in zip(shown, owners, strict=True) if its == name] for name in GAMES}
    games = [name for name in found if found[name]]
    if not games:
        raise _unrecognised(shown, file, expected)
    if len(games) > 1:
        cause = Msg("The file has the headings of more than one game: {games}.", games=games)
        fix = by_surface(
            command=Msg("Choose a sheet with --sheet, or remove the other game's columns."),
            page=Msg("Remove the other game's sheets or columns."),
        )
        raise refusal("two_games", cause, fix, place=file)
    chosen = found[games[0]]
    warnings = [warning for sheet in chosen for warning in sheet.warnings]
    if others := [
        sheet.name
        for sheet in sheets
        if not any(sheet is each for each in chosen) and any(map(any, sheet.rows))
    ]:
        cause = Msg(
            "These sheets are hidden or have no headings of results, and were ignored: {sheets}.",
            sheets=others,
        )
        warnings += [Problem("ignored_sheets", cause, place=file), *lost_settings(sheets)]
    if len(chosen) > 1:
        cause = Msg("These sheets are scored together: {sheets}.", sheets=[sheet.name for sheet in chosen])
        fix = by_surface(
            command=Msg("To score one alone, use --sheet."),
            page=Msg("To leave one out, hide it and save the file again."),
        )
        warnings.append(Problem("several_sheets", cause, fix, place=file))
    return GAMES[games[0]], chosen, warnings


def _owner(sheet: Sheet) -> str | None:
    """Games share headings such as “Player”, so the one that knows more of them wins."""
    known = {
        name: len(words.fields(sheet.rows[index]))
        for name, words in vocabularies().items()
        if (index := words.first_heading(sheet)) is not None
    }
    return max(known, key=known.__getitem__, default=None)


def _named(sheets: Sequence[Sheet], name: str, file: Place) -> Sheet:
    for sheet in sheets:
        if sheet.name.strip().casefold() == name.strip().casefold():
            return sheet
    names = [sheet.name for sheet in sheets if sheet.name]
    fix = (
        suggest(name, names, Msg("Write one of: {names}.", names=names))
        if names
        else by_surface(command=Msg("Leave out --sheet."))
    )
    raise refusal("unknown_sheet", Msg("There is no sheet “{sheet}”.", sheet=name), fix, place=file)


def _unrecognised(sheets: Sequence[Sheet], file: Place, expected: GameSpec | None) -> RefusedError:
    """Names what the likeliest row of headings lacks."""
    games = {name: words for name, words in vocabularies().items() if expected in (None, GAMES[name])}
    tries = [
        (words.fields(sheet.rows[index]), words, sheet, index)
        for sheet in sheets
        for index in top_rows(sheet)
        for words in games.values()
    ]
    start = by_surface(
        command=Msg("“judgedesk template” writes a sheet to start from."),
        page=Msg("Check that it is the right file."),
    )
    if not tries:
        return refusal("empty_file", Msg("The file is empty."), start, place=file)
    fields, words, sheet, index = max(tries, key=lambda each: len(each[0]))
    if len(fields) < 2:
        needs = Joined("; ", *(Joined(": ", name, each.required) for name, each in games.items()))
        cause = Msg(
            "No row of headings was found ({needs}). The file begins with: {cells}.",
            needs=needs,
            cells=[clipped(cell) for cell in tries[0][2].rows[tries[0][3]] if cell],
        )
        return refusal("no_headings", cause, start, place=file)
    missing = [field for field in words.required if field not in fields]
    return RefusedError(missing_columns(missing, sheet.place(index)))
