"""One file of a club's archive, read as dated evenings or tournaments."""

import datetime
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import Any, NamedTuple

from judgedesk._api.logs import documents_of, open_logs
from judgedesk._api.sources import is_json
from judgedesk._clubs.archive.choices import Choices, Mend, mended
from judgedesk._clubs.archive.dates import Calendar, named_date
from judgedesk._clubs.archive.found import Found, Gathering, Review
from judgedesk._clubs.archive.marks import found_in
from judgedesk._core import limits
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._events.facts import PinnedFile
from judgedesk._events.view import View, resolved
from judgedesk._games import event_file
from judgedesk._games.kinds import KINDS
from judgedesk._games.mafia.archive import reading as mafia
from judgedesk._games.mafia.sheet.heading_rows import holds_games
from judgedesk._games.mafia.sheet.taught import UNTAUGHT, Taught
from judgedesk._games.registry import is_heading, recognise
from judgedesk._games.swiss.archive import reading as swiss
from judgedesk._sheets import names
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.opening import open_sheets

_SAID_OTHERWISE = ("several_sheets", "similar_names", "names_merged")
"""Warnings about one sheet that do not hold for an archive, or are given for the whole of it."""

Reading = tuple[Gathering, event_file.EventFile | None]


class Read(NamedTuple):
    found: list[Reading]
    review: Review
    rows: int
    set_aside: Sequence[Found] = ()


@lru_cache(maxsize=1)
def _opened(data: bytes, name: str, encoding: str | None, _sizes: limits.Sizes) -> list[Sheet]:
    """A review reads one file again after each mend, and opening a workbook is the slow part."""
    return open_sheets(data, name, encoding, is_heading)


class FileReader(NamedTuple):
    """All that decides how a file is read. So with the same reader and bytes, a `Read` can be used again."""

    game: str
    rulebook: tuple[PinnedFile, ...]
    evenings: bool = True
    """Whether mafia games make evenings."""
    encoding: str | None = None
    layout: str = ""
    """The TOML of a taught layout."""
    mends: tuple[Mend, ...] = ()

    def for_file(self, name: str, choices: Choices) -> "FileReader":
        mends = tuple(each for each in choices.mends if each.file == name)
        return self._replace(mends=mends, layout="" if name in choices.untaught else self.layout)

    def sheets(self, name: str, data: bytes) -> list[Sheet]:
        """With their mends. JSON has none."""
        opened = [] if is_json(data) else _opened(data, name, self.encoding, limits.sizes())
        return [mended(each, self.mends) for each in opened]

    def read(self, name: str, data: bytes) -> Read:
        """A file that cannot be read is left out, like a bad game."""
        review, found, rows = Review([], []), [], 0
        set_aside: Sequence[Found] = ()
        try:
            if is_json(data):
                found = self._json(data, name, review)
            else:
                sheets = self.sheets(name, data)
                rows = sum(len(each.rows) for each in sheets)
                gatherings, set_aside, _ = self.of_sheets(sheets, name, review)
                found = [(each, None) for each in gatherings]
        except RefusedError as error:
            review.left_out.extend(error.faults)
        if not found and not review.left_out:
            cause = Msg("The file holds no results to score.")
            review.left_out.append(Problem("no_results", cause, place=Place(name)))
        review.warnings[:] = [each for each in review.warnings if each.code not in _SAID_OTHERWISE]
        return Read(found, review, rows, set_aside)

    def _refuse_other(self, game: str, name: str) -> None:
        if game != self.game:
            cause = Msg("This file is for another game: {game}.", game=KINDS[game].title)
            raise refusal(
                "wrong_game", cause, Msg("Import it into a club that plays that game."), place=Place(name)
            )

    def of_sheets(self, opened: Sequence[Sheet], name: str, review: Review) -> mafia.SheetsRead:
        """A club's layout was taught on some of its files, and must not shut out those that need none."""
        tries = []
        for taught in dict.fromkeys((Taught.from_toml(self.layout), UNTAUGHT)):
            own = Review([], [])
            try:
                read = self._as_taught(opened, name, taught, own)
            except RefusedError as error:
                read = mafia.SheetsRead([])
                own.left_out.extend(error.faults)
            tries.append((read, own))
            if read.gatherings:
                break
        read, own = tries[-1] if read.gatherings else tries[0]
        if read.gatherings and len(tries) > 1:
            cause = Msg("The layout finds no game in this file, so the file was read without it.")
            review.warnings.append(Problem("layout_unused", cause, place=Place(name)))
        review.left_out.extend(own.left_out)
        review.warnings.extend(own.warnings)
        return read

    def _as_taught(
        self, opened: Sequence[Sheet], name: str, taught: Taught, review: Review
    ) -> mafia.SheetsRead:
        def owner(sheet: Sheet) -> str | None:
            return "mafia" if holds_games(sheet, taught) else None

        game, sheets, warnings = recognise(opened, name, None, owner if taught.lessons else None)
        self._refuse_other(game.name, name)
        review.warnings.extend(warnings)
        rules = resolved(self.game, self.rulebook, {})[1]
        if game.name == "swiss":
            return mafia.SheetsRead(swiss.read_sheets(sheets, rules, review))
        return mafia.read_sheets(sheets, rules, taught, review, evenings=self.evenings)

    def _json(self, data: bytes, name: str, review: Review) -> list[Reading]:
        text = event_file.json_text(data, name, self.encoding, review.warnings)
        if not event_file.is_of_games(text):
            content = event_file.read_event_file(text, name)
            event = content.event
            self._refuse_other(event.game, name)
            found = [each._replace(place=Place(name)) for each in found_in(View(event))]
            return [(Gathering(event.info.name, event.info.date, event.is_evening, found), content)]
        self._refuse_other("mafia", name)
        opened = open_logs(text, name, None, resolved(self.game, self.rulebook, {})[0].settings)
        review.left_out.extend(opened.reading.faults)
        review.warnings.extend(opened.warnings)
        logs = documents_of(text, name)
        named = named_date(Calendar([], review.warnings), Place(name))
        found = []
        for game in opened.reading.record.games:
            date, host = _date_and_host(logs[int(game.label) - 1])
            found.append(Found(game, Place(name), date or named, host))
        return [(each, None) for each in mafia.gathered(found, PurePath(name).stem, evenings=self.evenings)]


def _date_and_host(log: Mapping[str, Any]) -> tuple[datetime.date | None, str]:
    """Of a mafiaratings log."""
    started, moderator = log.get("startTime"), log.get("moderator")
    is_dated = isinstance(started, int) and 0 < started < 2**32
    name = moderator.get("name") if isinstance(moderator, dict) else None
    host = names.clean(name) if isinstance(name, str) else ""
    return datetime.date.fromtimestamp(log["startTime"]) if is_dated else None, "" if names.name_fault(
        host
    ) else host
