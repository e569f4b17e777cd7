"""The reasons for extras that a judge writes under a block: “5 | знайшов двох чорних”."""

import re
from bisect import bisect
from collections.abc import Container, Sequence
from itertools import pairwise

from judgedesk._games.mafia.record import SEATS, GameRecord
from judgedesk._games.mafia.sheet.blocks import Block
from judgedesk._games.mafia.sheet.label_cells import heads_reasons
from judgedesk._games.mafia.sheet.notes import Noted
from judgedesk._games.mafia.sheet.vocabulary import ROLE_WORDS
from judgedesk._sheets import cells, names
from judgedesk._sheets.words import WORD, YES_NO

_SEATS = re.compile(r"\d+([\s,.;/+]+\d+)*")
_ROWS_UNDER = 20


def find_reasons(blocks: Sequence[Block], asides: Sequence[int], players: Container[str]) -> None:
    """`asides` are the rows of the blocks' sheet that hold neither a player nor a label."""
    by_end = sorted(blocks, key=lambda block: max(block.indexes)) if asides else []
    ends = [max(block.indexes) for block in by_end]
    headed: set[Block] = set()
    for index in asides:
        at = bisect(ends, index) - 1
        if at < 0 or index - ends[at] > _ROWS_UNDER:
            continue
        block, sheet = by_end[at], by_end[at].layout.sheet
        row = [cell.strip() for cell in sheet.rows[index][: block.layout.end]]
        if any(map(heads_reasons, row)):
            headed.add(block)
        # Without a heading, only a row that begins with seats is plainly a reason.
        if block not in headed and not _seats(next(filter(None, row), "")):
            continue
        for column, (seats, text) in enumerate(pairwise(row), start=1):
            is_remark = WORD.search(text) and not ROLE_WORDS.meaning(text) and YES_NO.meaning(text) is None
            if is_remark and text not in players:
                noted = Noted(names.clean(text), sheet.place(index, "", text), ((index, column),))
                block.comments += tuple((seat, noted) for seat in _seats(seats))


def _seats(cell: str) -> list[int]:
    date = cells.date(cell)
    if date and (date.year or 0) > 2000 + SEATS:  # “5.4”, to which a spreadsheet added the year
        seats = [date.day, date.month]
    else:
        text = cells.label(cell)
        seats = list(map(int, re.findall(r"\d+", text))) if len(text) < 30 and _SEATS.fullmatch(text) else []
    return list(dict.fromkeys(seats)) if all(1 <= seat <= SEATS for seat in seats) else []


def with_reasons(game: GameRecord, block: Block) -> GameRecord:
    seats = list(game.seats)
    for seat, noted in block.comments:
        record = seats[seat - 1]
        seats[seat - 1] = record._replace(comment="; ".join(filter(None, (record.comment, noted.value))))
    return game._replace(seats=tuple(seats))
