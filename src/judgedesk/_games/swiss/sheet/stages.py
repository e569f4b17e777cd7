"""Telling a knockout's matches from the Swiss rounds. Counted as one more round, they change the winner."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem
from judgedesk._core.text import plain
from judgedesk._games.swiss.cut.stages import ROUND_OF
from judgedesk._games.swiss.record import FINAL, PLAYOFF, QUARTERFINAL, SEMIFINAL, THIRD, TOP_16, TOP_32
from judgedesk._games.swiss.sheet.vocabulary import round_number
from judgedesk._sheets.headings import Layout
from judgedesk._sheets.words import Memo, Words, is_blank

_LONGEST = 200
_OF_FINAL = r"(?: (?:de )?(?:final|ф[іи]нал)\w*)"
# A text that fits two of these means the first: “1/4 фіналу” is no final.
_NAMED = {
    THIRD: r"(?:third|3rd)[\W_]*place|(?:match )?for (?:third|3rd)|bronze(?: match| final)?"
    r"|(?:tercer|3er|3o)\W+(?:y (?:cuarto|4o)\W+)?(?:puesto|lugar)|(?:final de )?consolacion"
    r"|(?:матч )?(?:за )?(?:3\W*[еє]?|третє|третье) (?:місце|место)",
    TOP_32: rf"round of 32|dieciseisavos|1/16{_OF_FINAL}",
    TOP_16: rf"round of 16|octavos|1/8{_OF_FINAL}",
    QUARTERFINAL: r"quarter[\W_]*finals?|round of 8|cuartos"
    rf"|(?:чверть|четверть)[\W_]*ф[іи]нал\w*|1/4{_OF_FINAL}",
    SEMIFINAL: r"semi[\W_]*final(?:e?s)?|semis|round of 4"
    rf"|(?:пів|напів|полу)[\W_]*ф[іи]нал\w*|1/2{_OF_FINAL}",
    FINAL: r"grand? final|гранд[\W_]*ф[іи]нал",
}
_SIZE = r"(?:top|топ)[\W_]*(\d{1,4})"
_ANY_ROUND = (
    r"top[\W_]*cut|knock[\W_]*out|elimination|bracket|round of 64|eliminatorias?|eliminacion directa"
    rf"|1/\d+{_OF_FINAL}|на вибування|на виліт|на вылет"
)
_KNOCKOUT = rf"\b(?:{'|'.join((*_NAMED.values(), _SIZE, _ANY_ROUND))})\b"
# These name a round only as the whole cell. 0 leaves open which round it is.
_ALONE = Words(
    {
        FINAL: "final, la final, the final, фінал, финал",
        THIRD: "third",
        SEMIFINAL: "sf, semi",
        QUARTERFINAL: "qf, quarters",
        0: "finals, finales, fase final",
    }
)
_SWISS = (
    r"swiss|suiz|шве[йи]цар|qualif|clasificat|prelim|regular|group|grupo|liga|league|в[іи]дб[іо]р|отбор|груп"
)

UNNAMED = Problem(
    "knockout",
    Msg("This match seems to belong to a knockout, but its round cannot be told."),
    Msg(
        "As its round, write top32, top16, quarterfinal, semifinal, third or final. "
        "If it is a Swiss match, remove the word that says otherwise."
    ),
    "rounds",
)
_UNCLEAR = Problem(
    "bad_stage",
    Msg("This stage differs from the first, and may be a knockout."),
    Msg("If it is part of the Swiss, write “swiss”. If it is a knockout, write “top cut”."),
    "rounds",
)


class Sign(NamedTuple):
    """What puts a row in a knockout."""

    place: Place
    named: int
    """The round that it names, or 0."""
    is_size: bool
    """It says how many play, as “Top 8” does."""
    number: int | None = None
    """The row's own round, where that is a number."""
    is_remark: bool = False


def _sign(place: Place) -> Sign:
    text = plain((place.value or "")[:_LONGEST])
    named = _ALONE.meaning(text) or next(
        (number for number, words in _NAMED.items() if re.search(rf"\b(?:{words})\b", text)), 0
    )
    size = None if named else re.search(rf"\b{_SIZE}\b", text)
    return Sign(place, ROUND_OF.get(int(size[1]), 0) if size else named, is_size=bool(size))


def is_knockout(cell: str) -> bool:
    """Whether the cell that gives a stage or a round names a knockout."""
    return bool(re.search(_KNOCKOUT, plain(cell[:_LONGEST]))) or _ALONE.meaning(cell) is not None


def _begins_with_knockout(cell: str) -> bool:
    """A remark that only mentions one, such as “the first 8 go to the quarterfinals”, is not one."""
    return (
        re.match(rf"\W*(?:(?:fase|ronda|round|stage|етап)\W+)?{_KNOCKOUT}", plain(cell[:_LONGEST]))
        is not None
    )


def is_knockout_title(title: str) -> bool:
    return _begins_with_knockout(title) or _ALONE.meaning(title) is not None


def outside_the_swiss(
    layout: Layout, indexes: list[int], rounds: list[str], titles: Mapping[int, str]
) -> tuple[dict[int, Sign], dict[int, Problem]]:
    """The rows that their round, stage, title or remark puts in a knockout, and those of an unknown stage."""
    in_round = Memo[str, bool](lambda cell: not cell.isdigit() and is_knockout(cell))
    round_cells = dict(zip(indexes, rounds, strict=True))
    staged, unclear = _by_stage(layout, indexes, rounds) if "stage" in layout.columns else ({}, {})
    found: dict[int, Sign] = {}
    for signs in (
        {
            at: _sign(layout.place(at, "round")._replace(value=cell))
            for at, cell in round_cells.items()
            if in_round[cell]
        },
        staged,
        {at: _sign(layout.sheet.place(at, "", title)) for at, title in titles.items()},
        _by_remark(layout, indexes),
    ):
        for at, sign in signs.items():
            old = found.get(at)
            if old is None or (sign.named and (not old.named or old.is_size > sign.is_size)):
                is_remark = sign.is_remark and old is None
                found[at] = sign._replace(number=round_number(round_cells[at]), is_remark=is_remark)
    return found, {at: problem for at, problem in unclear.items() if at not in found}


def _by_remark(layout: Layout, indexes: list[int]) -> dict[int, Sign]:
    found: dict[int, Sign] = {}
    rows = layout.sheet.rows
    read = {column for field, column in layout.columns.items() if field != "table"}
    # Among remarks, a bare “final” may only mean “not provisional”.
    remarks = Memo[str, bool](_begins_with_knockout)
    for column in sorted(set(range(layout.end)) - read):
        for index in indexes:
            if (cell := "".join(rows[index][column : column + 1])) and remarks[cell]:
                place = layout.sheet.place(index, layout.headings[column], cell)
                found.setdefault(index, _sign(place)._replace(is_remark=True))
    return found


def _by_stage(
    layout: Layout, indexes: list[int], rounds: list[str]
) -> tuple[dict[int, Sign], dict[int, Problem]]:
    found, unclear = {}, {}
    first = stage = ""
    for index, round_cell in zip(indexes, rounds, strict=True):
        if not is_blank(cell := layout.cell(index, "stage")):
            stage = cell.strip().casefold()  # a merged cell names the stage once
            first = first or stage
        if not stage or round_number(round_cell) == PLAYOFF:
            continue
        place = layout.place(index, "stage")._replace(value=stage)
        if is_knockout(stage) or round_number(stage) == PLAYOFF:
            found[index] = _sign(place)
        elif stage != first and not re.search(_SWISS, plain(stage)):
            unclear[index] = _UNCLEAR.at(place)
    return found, unclear
