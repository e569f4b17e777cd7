"""A file's mafia games with their dates and hosts, as evenings or tournaments."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judgedesk._clubs.archive.dates import Calendar, is_bare_date, named_date
from judgedesk._clubs.archive.found import Found, Gathering, Review, title_of
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, RefusedError
from judgedesk._games.mafia.record import QUALIFYING, Game, Ruling
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.sheet.blocks import Block
from judgedesk._games.mafia.sheet.label_cells import labels_in
from judgedesk._games.mafia.sheet.labels import read_labels
from judgedesk._games.mafia.sheet.reader import FileReader
from judgedesk._games.mafia.sheet.scan import Scan
from judgedesk._sheets import names
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.headings import Layout

_LONGEST_PAUSE = datetime.timedelta(days=1)
"""Between two days of one tournament."""


class _Said(NamedTuple):
    text: str
    place: Place


class _Reader(FileReader):
    def _warn_of_ignored(self, scan: Scan, indexes: dict[Layout, list[int]]) -> None:
        for layout in scan.layouts.values():
            layout.used.update(("date", "judge"))  # which scoring alone has no use for
        super()._warn_of_ignored(scan, indexes)


def read_sheets(sheets: Sequence[Sheet], rules: Rules, review: Review, *, evenings: bool) -> list[Gathering]:
    read = []
    for unit in _units(sheets):
        try:
            reader = _Reader(unit, rules)
            reading = reader.reading()
        except RefusedError as error:
            review.left_out.extend(error.faults)
            continue
        review.left_out.extend(reading.faults)
        review.warnings.extend(reading.warnings)
        games = [(block, game) for block, game in reader.outcomes if isinstance(game, Game)]
        read.append((unit, games, _dates_and_hosts(reader.blocks), reading.record.rulings))
    calendar = Calendar((date.text for *_, said, _ in read for date, _ in said.values()), review.warnings)
    gatherings: list[Gathering] = []
    for unit, games, said, rulings in read:
        found = []
        for block, game in games:
            sheet, (date, host) = block.layout.sheet, said[block]
            day = calendar.of_cell(*date) if date.text else named_date(calendar, sheet.place())
            own = game._replace(
                label=game.label.removeprefix(f"{sheet.name}: ").removeprefix(f"{date.text} ")
            )
            found.append(Found(own, sheet.place(min(block.indexes)), day, host))
        title = title_of(unit[0].place(), is_alone=len(read) == 1)
        parted = list(gathered(found, title, evenings=evenings))
        for ruling in rulings:
            _add_ruling(ruling, parted, unit[0].place(), review)
        gatherings += parted
    return gatherings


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


def _dates_and_hosts(blocks: Sequence[Block]) -> dict[Block, tuple[_Said, str]]:
    """A date holds until the next is given, and a host until the next host or date."""
    by_sheet = defaultdict(list)
    for block in blocks:
        by_sheet[block.layout.sheet.name].append(block)
    said = {}
    for same in by_sheet.values():
        same.sort(key=lambda block: min(block.indexes))
        sheet = same[0].layout.sheet
        starts = [0, *(max(block.indexes) + 1 for block in same)]
        ends = [*(min(block.indexes) for block in same), len(sheet.rows)]
        gaps = [_between(sheet, range(start, end), same[0]) for start, end in zip(starts, ends, strict=True)]
        date, host = _Said("", sheet.place()), ""
        for at, block in enumerate(same):
            # Labels stand above their block, unless the first block has them only below.
            own = {
                field: _in_column(block, field)
                or gaps[at + (field not in gaps[0] and field in gaps[-1])].get(field)
                for field in ("date", "judge")
            }
            if own["date"] and own["date"].text not in ("", date.text):
                date, host = own["date"], ""
            if own["judge"]:
                host = names.clean(own["judge"].text)
            said[block] = date, "" if names.name_fault(host) else host
    return said


def _in_column(block: Block, field: str) -> _Said | None:
    layout = block.layout
    if field not in layout.columns:
        return None
    filled = next((index for index in block.indexes if layout.cell(index, field).strip()), None)
    if filled is None:
        return None
    return _Said(" ".join(layout.cell(filled, field).split()), layout.place(filled, field))


def _between(sheet: Sheet, indexes: range, first: Block) -> dict[str, _Said]:
    """A date that is called one outranks a bare one."""
    bare, said = {}, {}
    for index in indexes:
        row = sheet.rows[index]
        if not any(row) or row == sheet.rows[first.layout.index]:
            continue
        labels = read_labels(row, first.layout.end).found
        title = next((cell for cell in row if cell.strip()), "")
        is_title = not labels or any(each.field in ("game", "stage", "round") for each in labels)
        dated = next((cell for cell in row[: first.layout.end] if is_bare_date(cell)), "")
        if dated and is_title and (dated is title or labels):
            bare["date"] = _Said(dated.strip(), sheet.place(index, "", dated))
        for label in labels:
            if label.field in ("date", "judge"):
                said[label.field] = _Said(label.value, sheet.place(index, label.heading, label.value))
    return bare | {field: each for field, each in said.items() if each.text or field not in bare}


def gathered(found: Sequence[Found], title: str, *, evenings: bool) -> Iterator[Gathering]:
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
        if not evenings or any(map(_is_beyond_qualifying, run)):
            yield Gathering(f"{title} · {start}" if len(runs) > 1 and start else title, start, False, run)
        elif start is None:
            yield Gathering(title, None, True, run)
        else:
            yield from (
                Gathering("", day, True, days[day]) for day in dict.fromkeys(each.date for each in run)
            )


def _is_beyond_qualifying(found: Found) -> bool:
    return isinstance(found.fact, Game) and found.fact.stage != QUALIFYING


def _add_ruling(ruling: Ruling, gatherings: list[Gathering], place: Place, review: Review) -> None:
    theirs = (
        each for each in reversed(gatherings) if any(ruling.player in one.players() for one in each.found)
    )
    last = next(theirs, gatherings[-1] if gatherings else None)
    if last is None:
        cause = Msg("{player} has a ruling but no game.", player=ruling.player)
        review.left_out.append(Problem("ruling_without_games", cause, Msg("Check the name."), place=place))
        return
    last.found.append(Found(ruling, place, last.date))
    if len(gatherings) > 1:
        cause = Msg("A ruling on {player} goes to their last event in this sheet.", player=ruling.player)
        review.warnings.append(Problem("ruling_undated", cause, place=place))
