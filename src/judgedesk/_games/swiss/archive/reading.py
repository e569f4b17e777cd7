"""A file's Swiss matches, as dated tournaments."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judgedesk._clubs.archive.dates import Calendar, named_date
from judgedesk._clubs.archive.facet import ReadingTask
from judgedesk._clubs.archive.found import Found, Gathering, SheetsRead, title_of
from judgedesk._core.problems import Place, Problem, RefusedError
from judgedesk._events.kinds import TOURNAMENT
from judgedesk._games.swiss.archive.found import FoundMatch
from judgedesk._games.swiss.sheet import reader
from judgedesk._games.swiss.sheet.stages import is_knockout_title
from judgedesk._games.swiss.sheet.vocabulary import VOCABULARY, round_number
from judgedesk._sheets import names
from judgedesk._sheets.dates import is_bare_date
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.headings import Vocabulary
from judgedesk._sheets.words import DATE_AND_JUDGE, TOTAL, Words

_DATE_AND_JUDGE = Vocabulary(Words(DATE_AND_JUDGE), Words({}), required=())


class _Tournament(NamedTuple):
    sheets: list[Sheet]
    date: str
    host: str
    place: Place
    shift: int = 0
    """How many rows were cut out above its own."""


def read_sheets(sheets: Sequence[Sheet], task: ReadingTask) -> SheetsRead:
    review = task.review
    units: list[list[_Tournament]] = []
    for sheet in sheets:
        parts = list(_tournaments(sheet))
        if units and (
            round_number(sheet.name, titled=True) not in (None, 1) or is_knockout_title(sheet.name)
        ):
            units[-1][-1].sheets.extend(each for part in parts for each in part.sheets)
        else:
            units.append(parts)
    calendar = Calendar((each.date for unit in units for each in unit), review.warnings)
    gatherings = []
    for unit in units:
        for each in unit:
            try:
                reading = reader.read(each.sheets, task.rules)
            except RefusedError as error:
                review.left_out.extend(_shifted(error.faults, each.shift))
                continue
            review.left_out.extend(_shifted(reading.faults, each.shift))
            review.warnings.extend(_shifted(reading.warnings, each.shift))
            day = calendar.of_cell(each.date, each.place) if each.date else named_date(calendar, each.place)
            title = title_of(each.place, is_alone=len(units) == 1)
            found: list[Found] = [
                FoundMatch(match, each.sheets[0].place(), day, each.host) for match in reading.record
            ]
            if found:
                gatherings.append(
                    Gathering(
                        f"{title} · {day or each.date}" if len(unit) > 1 else title, day, TOURNAMENT, found
                    )
                )
    return SheetsRead(gatherings)


def _shifted(problems: Sequence[Problem], shift: int) -> list[Problem]:
    return [
        each.at(each.place._replace(row=each.place.row + shift)) if each.place.row else each
        for each in problems
    ]


def _tournaments(sheet: Sheet) -> Iterator[_Tournament]:
    """A sheet holds several where the rounds begin again under a new date."""
    top = VOCABULARY.first_heading(sheet) or 0
    rows, headings = sheet.rows, sheet.rows[top]
    own = {VOCABULARY.field(cell): at for at, cell in enumerate(headings)}
    more = {_DATE_AND_JUDGE.field(cell): at for at, cell in enumerate(headings)}

    def cell(index: int, column: int | None) -> str:
        return rows[index][column].strip() if column is not None and column < len(rows[index]) else ""

    above = [(at, text) for at in range(top) for text in rows[at] if is_bare_date(text)]
    starts = [
        (top + 1, above[0][1], sheet.place(above[0][0], "", above[0][1]))
        if above
        else (top + 1, "", sheet.place())
    ]
    last_date = ""
    seen: set[int | None] = set()
    for index in range(top + 1, len(rows)):
        date, number = cell(index, more.get("date")), round_number(cell(index, own.get("round")))
        if date and date != last_date and not VOCABULARY.heads(rows[index]):
            place = sheet.place(index, headings[more["date"]], date)
            if not last_date:
                starts[0] = (top + 1, date, place)
            elif number == 1 and seen - {1, None}:
                starts.append((index, date, place))
                seen.clear()
            last_date = date
        seen.add(number)
    used = {more[field] for field in ("date", "judge") if field in more}
    for (start, date, place), end in zip(starts, [*(each[0] for each in starts[1:]), len(rows)], strict=True):
        hosts = Counter(filter(None, (names.clean(cell(at, more.get("judge"))) for at in range(start, end))))
        host = next((name for name, _ in hosts.most_common() if not names.name_fault(name)), "")
        kept = [
            ["" if at in used and not TOTAL.meaning(text) else text for at, text in enumerate(row)]
            for row in rows[start:end]
        ]
        head = ["" if at in used else text for at, text in enumerate(headings)]
        yield _Tournament(
            [sheet._replace(rows=[*rows[:top], head, *kept])], date, host, place, start - top - 1
        )
