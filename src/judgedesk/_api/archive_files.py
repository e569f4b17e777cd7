"""One file of a club's archive, read as dated evenings or tournaments."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from judgedesk._api.json_files import open_logs
from judgedesk._api.sources import is_json
from judgedesk._clubs.archive.choices import Choices, Mend, mended
from judgedesk._clubs.archive.facet import GameArchive, ReadingTask
from judgedesk._clubs.archive.found import Found, Gathering, Review, SheetsRead
from judgedesk._core import limits
from judgedesk._core.i18n import Msg
from judgedesk._core.json_file import json_text
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._events.facts import PinnedFile
from judgedesk._events.kinds import EVENING, TOURNAMENT
from judgedesk._events.view import View, resolved
from judgedesk._games import event_file
from judgedesk._games.registry import GAMES, is_heading, recognise
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.opening import open_sheets

_SAID_OTHERWISE = ("several_sheets", "similar_names", "names_merged")
"""Warnings about one sheet that do not hold for an archive, or are given for the whole of it."""


def archive_of(game: str) -> GameArchive:
    archive: GameArchive | None = GAMES[game].archive
    assert archive is not None, "a game with no archive has no import"
    return archive


class Read(NamedTuple):
    gatherings: list[Gathering]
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
    """Whether the files hold club evenings, in a game that has them."""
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
                found, set_aside, _ = self.of_sheets(sheets, name, review)
        except RefusedError as error:
            review.left_out.extend(error.faults)
        if not found and not review.left_out:
            cause = Msg("The file holds no results to score.")
            review.left_out.append(Problem("no_results", cause, place=Place(name)))
        review.warnings[:] = [each for each in review.warnings if each.code not in _SAID_OTHERWISE]
        return Read(found, review, rows, set_aside)

    def _refuse_other(self, game: str, name: str) -> None:
        if game != self.game:
            cause = Msg("This file is for another game: {game}.", game=GAMES[game].title)
            raise refusal(
                "wrong_game", cause, Msg("Import it into a club that plays that game."), place=Place(name)
            )

    def _task(self, name: str, layout: str, review: Review) -> ReadingTask:
        game = GAMES[self.game]
        kind = EVENING if self.evenings and EVENING in game.events.kinds else TOURNAMENT
        return ReadingTask(name, resolved(game, self.rulebook, {})[1], layout, kind, review)

    def of_sheets(self, opened: Sequence[Sheet], name: str, review: Review) -> SheetsRead:
        """A club's layout was taught on some of its files, and must not shut out those that need none."""
        layout = self.layout if archive_of(self.game).teaching else ""
        read, own = self._with_layout(opened, name, layout)
        if layout and not read.gatherings and (plain := self._with_layout(opened, name, ""))[0].gatherings:
            (read, own), layout = plain, ""
        if read.gatherings and layout != self.layout:
            cause = Msg("The layout finds no game in this file, so the file was read without it.")
            review.warnings.append(Problem("layout_unused", cause, place=Place(name)))
        review.left_out.extend(own.left_out)
        review.warnings.extend(own.warnings)
        return read

    def _with_layout(self, opened: Sequence[Sheet], name: str, layout: str) -> tuple[SheetsRead, Review]:
        archive, review = archive_of(self.game), Review([], [])

        def owner(sheet: Sheet) -> str | None:
            return self.game if archive.teaching and archive.teaching.holds_games(layout, sheet) else None

        try:
            game, sheets, warnings = recognise(
                opened, name, None, owner if layout else None, expected=GAMES[self.game]
            )
            self._refuse_other(game.name, name)
            review.warnings.extend(warnings)
            return archive.read_sheets(sheets, self._task(name, layout, review)), review
        except RefusedError as error:
            review.left_out.extend(error.faults)
            return SheetsRead([]), review

    def _json(self, data: bytes, name: str, review: Review) -> list[Gathering]:
        archive, text = archive_of(self.game), json_text(data, name, self.encoding, review.warnings)
        if game := event_file.game_of_logs(text):
            self._refuse_other(game.name, name)
            opened = open_logs(game, text, name, None, resolved(game, self.rulebook, {})[0].settings)[0]
            review.left_out.extend(opened.reading.faults)
            review.warnings.extend(opened.warnings)
            return archive.read_logs(opened.reading.record, text, self._task(name, "", review))
        export = event_file.read_event_file(text, name)
        event = export.event
        self._refuse_other(event.game, name)
        found = [replace(each, place=Place(name)) for each in archive.found_in(View(event))]
        return [Gathering(event.info.name, event.info.date, event.kind, found, export)]
