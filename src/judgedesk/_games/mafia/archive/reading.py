"""A file's mafia games with their dates and hosts, as evenings or tournaments."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from judgedesk._clubs.archive.dates import Calendar, named_date
from judgedesk._clubs.archive.facet import ReadingTask
from judgedesk._clubs.archive.found import Found, GameCells, Gathering, Review, SheetsRead, title_of
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.json_file import JsonText
from judgedesk._core.problems import Place, Problem, RefusedError
from judgedesk._events.kinds import TOURNAMENT, EventKind
from judgedesk._games.mafia.archive.found import FoundGame, FoundRuling
from judgedesk._games.mafia.event.log_files import documents_of
from judgedesk._games.mafia.record import QUALIFYING, SEATS, GameRecord, Record, Ruling, SeatRecord
from judgedesk._games.mafia.sheet.as_read import GameAsRead
from judgedesk._games.mafia.sheet.label_cells import labels_in
from judgedesk._games.mafia.sheet.reader import FileReader
from judgedesk._games.mafia.sheet.taught import FIELD_NAMES, Taught
from judgedesk._games.mafia.sheet.vocabulary import ROLE_WORDS, UNRATED
from judgedesk._sheets import names
from judgedesk._sheets.grid import Sheet

_LONGEST_PAUSE = datetime.timedelta(days=1)
"""Between two days of one tournament."""


def read_sheets(sheets: Sequence[Sheet], task: ReadingTask) -> SheetsRead:
    taught, review = Taught.from_toml(task.layout), task.review
    read = []
    for unit in _units(sheets):
        try:
            reader = FileReader(unit, task.rules, taught, dated=True)
            reading = reader.reading(sound_only=True)
        except RefusedError as error:
            review.left_out.extend(error.faults)
            continue
        review.left_out.extend(reading.faults)
        review.warnings.extend(reading.warnings)
        read.append((unit, reader.games(), reading.record.rulings))
    every_game = [each for _, games, _ in read for each in games]
    calendar = Calendar((each.date.value for each in every_game if each.date), review.warnings)
    gatherings: list[Gathering] = []
    for unit, games, rulings in read:
        found = [
            _found(each, each.outcome, calendar) for each in games if isinstance(each.outcome, GameRecord)
        ]
        title = title_of(unit[0].place(), is_alone=len(read) == 1)
        parted = list(_gathered(found, title, task.kind))
        for ruling in rulings:
            _add_ruling(ruling, parted, unit[0].place(), review)
        gatherings += parted
    quiet = Calendar((each.date.value for each in every_game if each.date), [])
    set_aside = [_found(each, game, quiet) for each in every_game if (game := _set_aside(each, taught))]
    return SheetsRead(gatherings, set_aside, list(map(_cells, every_game)))


def read_logs(record: Record, text: JsonText, task: ReadingTask) -> list[Gathering]:
    """A game's label is the number of its log. Those of mafiaratings give a date and a host."""
    place, logs = Place(task.file), documents_of(text, task.file)
    named = named_date(Calendar([], task.review.warnings), place)
    own = ((game, logs[int(game.label) - 1]) for game in record.games)
    found = [FoundGame(game, place, _date_of(log) or named, _host_of(log)) for game, log in own]
    return list(_gathered(found, PurePath(task.file).stem, task.kind))


def _date_of(log: Mapping[str, Any]) -> datetime.date | None:
    started = log.get("startTime")
    return datetime.date.fromtimestamp(started) if isinstance(started, int) and 0 < started < 2**32 else None


def _host_of(log: Mapping[str, Any]) -> str:
    name = moderator.get("name") if isinstance(moderator := log.get("moderator"), dict) else None
    host = names.clean(name) if isinstance(name, str) else ""
    return "" if names.name_fault(host) else host


def _cells(read: GameAsRead) -> GameCells:
    def fields() -> dict[tuple[int, int], Text]:
        return {cell: FIELD_NAMES.get(fact.field, "") for cell, fact in read.cells().items()}

    outcome = read.outcome
    where = read.sheet, read.block.layout.index, read.block.indexes, read.rows
    if isinstance(outcome, str):
        return GameCells(*where, "unrated" if outcome == UNRATED else "empty", (), fields)
    if isinstance(outcome, list):
        return GameCells(*where, "faulty", outcome, fields)
    return GameCells(*where, "sound", (), fields)


def _found(read: GameAsRead, game: GameRecord, calendar: Calendar) -> Found:
    sheet, date = read.block.layout.sheet, read.date
    day = calendar.of_cell(date.value, date.place) if date else named_date(calendar, sheet.place())
    label = game.label.removeprefix(f"{sheet.name}: ").removeprefix(f"{date.value} " if date else "")
    return FoundGame(game._replace(label=label), sheet.place(read.top), day, read.host)


def _set_aside(read: GameAsRead, taught: Taught) -> GameRecord | None:
    """A faulty game has no result."""
    if read.outcome != UNRATED and not isinstance(read.outcome, list):
        return None
    layout, rows = read.block.layout, read.block.indexes
    roles = [ROLE_WORDS.meaning(taught.word("roles", layout.cell(row, "role"))) for row in rows]
    seats = tuple(SeatRecord(role) for role in roles if role)
    players = tuple(names.clean(layout.cell(row, "player")) for row in rows)
    result = UNRATED if read.outcome == UNRATED else ""
    return (
        GameRecord(QUALIFYING, "", "", result, players, seats) if len(rows) == len(seats) == SEATS else None
    )


def _units(sheets: Sequence[Sheet]) -> list[list[Sheet]]:
    """A sheet named for a stage, a round, a game or a table goes on from the one before it."""
    units: list[list[Sheet]] = []
    for sheet in sheets:
        parts = {
            (each.field, each.value) for each in labels_in(sheet.name) if each.field not in ("date", "judge")
        }
        if units and parts and ("stage", QUALIFYING) not in parts:
            units[-1].append(sheet)
        else:
            units.append([sheet])
    return units


def _gathered(found: Sequence[Found], title: str, kind: EventKind) -> Iterator[Gathering]:
    """An evening for each date, or a tournament for each run of days. One with a final is a tournament."""
    days: dict[datetime.date | None, list[Found]] = defaultdict(list)
    for each in found:
        days[each.date].append(each)
    undated = days.pop(None, [])
    runs: list[list[Found]] = []
    for day in sorted(filter(None, days)):
        if not runs or day - (runs[-1][-1].date or day) > _LONGEST_PAUSE:
            runs.append([])
        runs[-1] += days[day]
    if undated and runs and all(map(_is_beyond_qualifying, undated)):
        runs[-1] += undated
    elif undated:
        runs.append(undated)
    for run in runs:
        start = run[0].date
        if kind is TOURNAMENT or any(map(_is_beyond_qualifying, run)):
            yield Gathering(
                f"{title} · {start}" if len(runs) > 1 and start else title, start, TOURNAMENT, run
            )
        elif start is None:
            yield Gathering(title, None, kind, run)
        else:
            yield from (
                Gathering("", day, kind, days[day]) for day in dict.fromkeys(each.date for each in run)
            )


def _is_beyond_qualifying(found: Found) -> bool:
    return bool(found.fact.stage != QUALIFYING)


def _add_ruling(ruling: Ruling, gatherings: list[Gathering], place: Place, review: Review) -> None:
    theirs = (
        each for each in reversed(gatherings) if any(ruling.player in one.mark.players for one in each.found)
    )
    last = next(theirs, gatherings[-1] if gatherings else None)
    if last is None:
        cause = Msg("{player} has a ruling but no game.", player=ruling.player)
        review.left_out.append(Problem("ruling_without_games", cause, Msg("Check the name."), place=place))
        return
    last.found.append(FoundRuling(ruling, place, last.date))
    if len(gatherings) > 1:
        cause = Msg("A ruling on {player} goes to their last event in this sheet.", player=ruling.player)
        review.warnings.append(Problem("ruling_undated", cause, place=place))
