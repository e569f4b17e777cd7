"""An event made from any file."""

from pathlib import PurePath
from typing import Any, NamedTuple

from msgspec.structs import replace

from judgedesk._api.json_files import open_logs
from judgedesk._api.opening import open_data
from judgedesk._api.scoring import accepted
from judgedesk._api.sources import Opened, RulebookName, Settings, is_json
from judgedesk._core import limits
from judgedesk._core.i18n import Msg
from judgedesk._core.json_file import json_text
from judgedesk._core.problems import Place, Problem, refusal
from judgedesk._core.surface import on_page
from judgedesk._core.text import harmless
from judgedesk._events.entries import Entries
from judgedesk._events.export import EventFile
from judgedesk._events.facts import Event, Info
from judgedesk._events.history import Entry, now
from judgedesk._events.view import View
from judgedesk._games import event_file

SLUG = r"^[a-z0-9][a-z0-9_-]{0,59}$"


class Imported(NamedTuple):
    content: EventFile
    warnings: list[Problem]

    def named(self, name: str, *, public: bool) -> EventFile:
        event = self.content.event
        event.info = replace(
            event.info, name=harmless(name).strip()[: limits.NAME_LENGTH] or event.info.name, public=public
        )
        return self.content


def _mark(event: Event, entries: Entries) -> None:
    teams = entries.marks()["team"]
    for number, each in event.entrants.items():
        team = harmless(teams.get(each.name, ""))[: limits.NAME_LENGTH]
        event.entrants[number] = replace(each, team=team, unranked=each.name in entries.unranked)


def _not_kept(opened: Opened, view: View[Any]) -> list[Problem]:
    """An event is made of a sheet's games, so a cut or a disqualification saved beside them is lost."""
    in_file = opened.game.score(opened.reading.record, opened.rules).rows
    on_desk = {row.name: row for row in view.scored().rows}
    moved = [row.name for row in in_file if on_desk.get(row.name, row) != row]
    cause = Msg(
        "A sheet cannot bring in a disqualification or a cut, "
        "so these players stand otherwise than in the file: {players}.",
        players=moved,
    )
    fix = Msg("Enter it again on the desk, or import the event's JSON export.")
    return [Problem("not_imported", cause, fix, place=Place(opened.file))] if moved else []


def _taken_as_left(event: Event, file: str) -> list[Problem]:
    """A sheet cannot tell a player who has gone home from one who missed a round."""
    left = [each.name for each in event.entrants.values() if each.status == "left"]
    cause = Msg("These players are taken to have left, and will not be paired: {players}.", players=left)
    fix = Msg("If one of them plays on, choose “Admit a player” on their page.")
    return [Problem("taken_as_left", cause, fix, place=Place(file))] if left else []


def imported(
    data: bytes,
    name: str,
    who: str,
    *,
    skip_invalid: bool = False,
    keep_doubtful: bool = False,
    rulebook: RulebookName = None,
    settings: Settings = None,
    encoding: str | None = None,
    sheet: str | None = None,
    taught: object = None,
) -> Imported:
    """An event file comes in as it is. A sheet's warnings, such as the spellings merged, go into the log.

    `skip_invalid` leaves out the same games as in `score`, but `keep_doubtful` spares the doubtful ones.
    """
    read = None
    guessed: list[Problem] = []
    if not is_json(data):
        sound_only = skip_invalid and not keep_doubtful
        opened = open_data(
            data, name, rulebook, settings, encoding, sheet, taught=taught, sound_only=sound_only
        )
    elif game := event_file.game_of_logs(text := json_text(data, name, encoding, guessed)):
        opened, read = open_logs(game, text, name, rulebook, settings)
    elif rulebook or settings:
        cause = Msg("An event file brings its own rulebook and settings.")
        raise refusal("bad_options", cause, Msg("Import it as it is, and change them on the desk."))
    else:
        return Imported(event_file.read_event_file(text, name), guessed)
    warnings = guessed + accepted(opened, skip_invalid=skip_invalid)
    title = harmless(PurePath(name).stem)[: limits.NAME_LENGTH] or opened.game.name
    event = opened.game.events.blank(Info(title), opened.book)
    opened.game.events.fill(event, opened.reading.record)
    _mark(event, opened.game.entries(opened.reading.record))
    event_file.refuse_too_large(event, name)
    view = View(event)
    view.check()
    warnings += [*_not_kept(opened, view), *_taken_as_left(event, opened.file)]
    with on_page():  # where the history is read
        said = [harmless(PurePath(name).name), *(each.message() for each in warnings[:100])]
    reason = " ".join(said)[: limits.NOTE_LENGTH]
    logs = read.logs_for(event) if read else ()
    return Imported(
        event_file.event_file(event, [Entry(now(), who, "import", reason=reason)], logs), warnings
    )
