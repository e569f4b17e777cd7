"""Whole events: scoring one, and making one from any file."""

from pathlib import PurePath
from typing import Any, NamedTuple

from msgspec.structs import replace

from judgedesk._api.logs import open_and_play, open_logs
from judgedesk._api.scoring import accepted
from judgedesk._api.sources import Opened, RulebookName, Settings, is_json, open_data, rulebook_for
from judgedesk._core import limits
from judgedesk._core.files import refuse_past
from judgedesk._core.i18n import Msg
from judgedesk._core.kinds import spell_value
from judgedesk._core.problems import Place, Problem, refusal
from judgedesk._core.surface import on_page
from judgedesk._core.text import harmless
from judgedesk._events.entries import Entries
from judgedesk._events.facts import Info
from judgedesk._events.game import Reading
from judgedesk._events.history import Entry, now
from judgedesk._events.view import View, pinned
from judgedesk._games import event_file
from judgedesk._games.mafia.event.logs import TableLog, game_key
from judgedesk._games.mafia.play.log import Played
from judgedesk._games.mafia.sheet.taught import Taught
from judgedesk._games.registry import GAMES
from judgedesk._sheets.names import Roster

SLUG = r"^[a-z0-9][a-z0-9_-]{0,59}$"


def opened_event(view: View[Any], name: str = "", upto: int | None = None) -> Opened:
    record, warnings = view.event.record(view.rules, upto)
    reading = Reading(record, False, Roster.of_distinct(view.names.values()), [], [])
    return Opened(GAMES[view.event.game], view.book, view.rules, name, reading, warnings)


def open_json(
    data: bytes, name: str, rulebook: RulebookName, settings: Settings, encoding: str | None = None
) -> Opened:
    guessed: list[Problem] = []
    text = event_file.json_text(data, name, encoding, guessed)
    opened = (open_logs if event_file.is_of_games(text) else _open_event_file)(text, name, rulebook, settings)
    return opened._replace(warnings=guessed + opened.warnings)


def _open_event_file(
    text: event_file.JsonText, name: str, rulebook: RulebookName, settings: Settings
) -> Opened:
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


class Imported(NamedTuple):
    content: event_file.EventFile
    warnings: list[Problem]

    def named(self, name: str, *, public: bool) -> event_file.EventFile:
        event = self.content.event
        event.info = replace(
            event.info, name=harmless(name).strip()[: limits.NAME_LENGTH] or event.info.name, public=public
        )
        return self.content


def _refuse_too_large(event: event_file.AnyEvent, name: str) -> None:
    refuse_past(limits.sizes().players, len(event.entrants), Msg("Players"), name)
    refuse_past(limits.sizes().rounds, len(event.rounds), Msg("Rounds"), name)


def _mark(event: event_file.AnyEvent, entries: Entries) -> None:
    teams = entries.marks()["team"]
    for number, each in event.entrants.items():
        team = harmless(teams.get(each.name, ""))[: limits.NAME_LENGTH]
        event.entrants[number] = replace(each, team=team, unranked=each.name in entries.unranked)


def _not_kept(opened: Opened, view: View[Any]) -> list[Problem]:
    """An event is made of a sheet's games, so a cut or a disqualification saved beside them is lost."""
    in_file = opened.game.score(opened.reading.record, opened.rules).standings
    on_desk = {row["player"]: row for row in view.scored().standings}
    moved = [row["player"] for row in in_file if on_desk.get(row["player"], row) != row]
    cause = Msg(
        "A sheet cannot bring in a disqualification or a cut, "
        "so these players stand otherwise than in the file: {players}.",
        players=moved,
    )
    fix = Msg("Enter it again on the desk, or import the event's JSON export.")
    return [Problem("not_imported", cause, fix, place=Place(opened.file))] if moved else []


def imported(
    data: bytes,
    name: str,
    who: str,
    *,
    skip_invalid: bool = False,
    rulebook: RulebookName = None,
    settings: Settings = None,
    encoding: str | None = None,
    sheet: str | None = None,
    taught: Taught | None = None,
) -> Imported:
    """An event file comes in as it is. A sheet's warnings, such as the spellings merged, go into the log."""
    played: dict[str, Played] = {}
    guessed: list[Problem] = []
    if not is_json(data):
        opened = open_data(data, name, rulebook, settings, encoding, sheet, taught=taught)
    elif event_file.is_of_games(text := event_file.json_text(data, name, encoding, guessed)):
        opened, played = open_and_play(text, name, rulebook, settings)
    elif rulebook or settings:
        cause = Msg("An event file brings its own rulebook and settings.")
        raise refusal("bad_options", cause, Msg("Import it as it is, and change them on the desk."))
    else:
        content = event_file.read_event_file(text, name)
        _refuse_too_large(content.event, name)
        return Imported(content, guessed)
    warnings = guessed + accepted(opened, skip_invalid=skip_invalid)
    title = harmless(PurePath(name).stem)[: limits.NAME_LENGTH] or opened.game.name
    event = opened.game.events.blank(Info(title), opened.book)
    opened.game.events.fill(event, opened.reading.record)
    _mark(event, getattr(opened.reading.record, "entries", Entries()))
    _refuse_too_large(event, name)
    view = View(event)
    view.check()
    warnings += _not_kept(opened, view)
    with on_page():  # where the history is read
        said = [harmless(PurePath(name).name), *(each.message() for each in warnings[:100])]
    reason = " ".join(said)[: limits.NOTE_LENGTH]
    logs = (
        TableLog(game_key(event, number, 1), played[each.label].settings, played[each.label].steps)
        for number, each in event.rounds.items()
        if each.label in played
    )
    return Imported(
        event_file.event_file(event, [Entry(now(), who, "import", reason=reason)], logs), warnings
    )
