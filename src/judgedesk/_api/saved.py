"""The rules that a file of ours was scored under."""

from collections.abc import Mapping

from judgedesk._api.sources import RulebookName, Settings, rulebook_for
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._core.rulebook import Rulebook
from judgedesk._core.surface import by_surface
from judgedesk._games.spec import GameSpec
from judgedesk._sheets import saved
from judgedesk._sheets.grid import Sheet


def rulebook_of(
    sheet: Sheet, game: GameSpec, named: RulebookName, settings: Settings
) -> tuple[Rulebook, list[Problem]]:
    """A file of ours scores as it did when it was written, unless a rulebook is named, and says which."""
    place, schema, given = Place(sheet.file), game.schema, settings or {}
    kept = {
        key: value for key, value in saved.under(sheet.properties, saved.SETTING).items() if key not in given
    }
    book = rulebook_for(game, named, given)[1]
    if named is not None:
        return book, [*book.warnings, *_dropped(kept, book, place)]
    warnings = []
    if preset := sheet.properties.get(saved.PRESET):
        if preset not in game.rulebooks:  # never a path
            fix: Text = Msg("Write one of: {names}.", names=list(game.rulebooks))
            raise refusal(
                "unknown_rulebook", Msg("There is no rulebook “{name}”.", name=preset), fix, place=place
            )
        book = rulebook_for(game, preset, given)[1]
        cause = Msg("The file was made under the rulebook “{name}”, which applies.", name=preset)
        fix = by_surface(command=Msg("--rulebook names another."))
        warnings.append(Problem("saved_preset", cause, fix, place=place))
    if kept:
        try:
            book = rulebook_for(game, preset, {**kept, **given})[1]
        except RefusedError as error:
            raise RefusedError(*(fault.at(place) for fault in error.faults)) from None
        changes = schema.stated({key: book.settings[key] for key in kept})
        cause = Msg("Settings saved in the file apply: {changes}.", changes=changes)
        fix = by_surface(command=Msg("--set changes one, and --rulebook drops them all."))
        warnings.append(Problem("saved_settings", cause, fix, place=place))
    if club := sheet.properties.get(saved.RULEBOOK):
        cause = Msg(
            "The file was made under the rulebook “{name}”, whose own clauses it does not hold.", name=club
        )
        fix = by_surface(
            command=Msg("Name that rulebook's file with --rulebook."),
            page=Msg("An event's JSON export holds its whole rulebook."),
        )
        warnings.append(Problem("saved_rulebook", cause, fix, place=place))
    return book, [*warnings, *book.warnings]


def _dropped(kept: Mapping[str, str], book: Rulebook, place: Place) -> list[Problem]:
    def still_holds(key: str) -> bool:
        try:
            return bool(book.schema.settings[key].kind.read(kept[key]) == book.settings[key])
        except (KeyError, ValueError):
            return False

    lost = {key: value for key, value in kept.items() if not still_holds(key)}
    cause = Msg(
        "The named rulebook replaces these settings saved in the file: {changes}.",
        changes=book.schema.stated(lost),
    )
    fix = by_surface(command=Msg("To keep one, add it with --set."))
    return [Problem("saved_settings_dropped", cause, fix, place=place)] if lost else []
