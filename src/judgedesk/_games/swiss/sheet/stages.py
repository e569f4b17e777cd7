"""Telling a knockout's matches from the Swiss rounds. Counted as one more round, they change the winner."""

import re

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._core.text import plain
from judgedesk._games.swiss.record import PLAYOFF
from judgedesk._games.swiss.sheet.vocabulary import round_number
from judgedesk._sheets.headings import Layout
from judgedesk._sheets.words import Memo, Words, is_blank

_LONGEST = 200
_KNOCKOUT = (
    r"\b(?:top[\W_]*(?:cut|\d+)|knock[\W_]*out|elimination|bracket|(?:semi|quarter)[\W_]*final(?:e?s)?|semis"
    r"|grand? final|(?:third|3rd) place|round of (?:4|8|16|32|64)"
    r"|eliminatorias?|eliminacion directa|cuartos|octavos|tercer puesto|1/\d+ (?:de )?(?:final|ф[іи]нал)\w*"
    r"|топ[\W_]*\d+|(?:пів|напів|чверть|полу|четверть)[\W_]*ф[іи]нал\w*|на вибування|на виліт|на вылет)\b"
)
_FINAL = Words({True: "final, finals, finales, la final, fase final, the final, third, фінал, финал"})
_SWISS = (
    r"swiss|suiz|шве[йи]цар|qualif|clasificat|prelim|regular|group|grupo|liga|league|в[іи]дб[іо]р|отбор|груп"
)

KNOCKOUT = Problem(
    "knockout",
    Msg("This match belongs to a knockout, which is not part of the Swiss table."),
    Msg("Remove the knockout's rows. If this is a Swiss match, remove the word that says otherwise."),
    "rounds",
)
_UNCLEAR = Problem(
    "bad_stage",
    Msg("This stage differs from the first, and may be a knockout."),
    Msg("If it is part of the Swiss, write “swiss”. Otherwise remove its rows."),
    "rounds",
)


def is_knockout(cell: str) -> bool:
    """Whether the cell that gives a stage or a round names a knockout."""
    return bool(re.search(_KNOCKOUT, plain(cell[:_LONGEST])) or _FINAL.meaning(cell))


def _begins_with_knockout(cell: str) -> bool:
    """A remark that only mentions one, such as “the first 8 go to the quarterfinals”, is not one."""
    return (
        re.match(rf"\W*(?:(?:fase|ronda|round|stage|етап)\W+)?{_KNOCKOUT}", plain(cell[:_LONGEST]))
        is not None
    )


def is_knockout_title(title: str) -> bool:
    return _begins_with_knockout(title) or bool(_FINAL.meaning(title))


def outside_the_swiss(layout: Layout, indexes: list[int], rounds: list[str]) -> dict[int, Problem]:
    """The rows that their round, their stage or a remark beside them puts in a knockout."""
    found: dict[int, Problem] = {}
    rows = layout.sheet.rows
    in_round = Memo[str, bool](lambda cell: not cell.isdigit() and is_knockout(cell))
    for index, cell in zip(indexes, rounds, strict=True):
        if in_round[cell]:
            found[index] = KNOCKOUT.at(layout.place(index, "round")._replace(value=cell))
    read = {column for field, column in layout.columns.items() if field != "table"}
    # Among remarks, a bare “final” may only mean “not provisional”.
    remarks = Memo[str, bool](_begins_with_knockout)
    for column in sorted(set(range(layout.end)) - read):
        for index in indexes:
            if (cell := "".join(rows[index][column : column + 1])) and remarks[cell]:
                found.setdefault(index, KNOCKOUT.at(layout.sheet.place(index, layout.headings[column], cell)))
    return _by_stage(layout, indexes, rounds) | found if "stage" in layout.columns else found


def _by_stage(layout: Layout, indexes: list[int], rounds: list[str]) -> dict[int, Problem]:
    found = {}
    first = stage = ""
    for index, round_cell in zip(indexes, rounds, strict=True):
        if not is_blank(cell := layout.cell(index, "stage")):
            stage = cell.strip().casefold()  # a merged cell names the stage once
            first = first or stage
        if not stage or round_number(round_cell) == PLAYOFF:
            continue
        place = layout.place(index, "stage")._replace(value=stage)
        if is_knockout(stage) or round_number(stage) == PLAYOFF:
            found[index] = KNOCKOUT.at(place)
        elif stage != first and not re.search(_SWISS, plain(stage)):
            found[index] = _UNCLEAR.at(place)
    return found
