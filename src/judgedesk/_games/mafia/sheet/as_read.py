"""Each game of a file, sound or not, with the cells that its facts came from."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from judgedesk._core.i18n import Text
from judgedesk._core.problems import Problem
from judgedesk._games.mafia.record import GameRecord
from judgedesk._games.mafia.sheet.blocks import Block
from judgedesk._games.mafia.sheet.label_cells import TELLING
from judgedesk._games.mafia.sheet.notes import Cell, Noted
from judgedesk._games.mafia.sheet.occasions import occasions
from judgedesk._sheets import names

Outcome = GameRecord | str | list[Problem]
"""A sound game; or UNRATED or EMPTY; or its faults."""

_ROWS_AROUND = 12


class Fact(NamedTuple):
    field: str
    seat: int | None = None
    """None for a fact of the whole game."""


class GameAsRead(NamedTuple):
    block: Block
    outcome: Outcome
    rows: range
    """From its title to its last note, counted from 0."""
    date: Noted | None
    """The date as it was typed, for this game or an earlier one."""
    hosted: Noted | None

    @property
    def sheet(self) -> str:
        return self.block.layout.sheet.name

    @property
    def name(self) -> Text:
        return self.block.name()

    @property
    def top(self) -> int:
        """The row of its first player."""
        return min(self.block.indexes)

    @property
    def host(self) -> str:
        name = names.clean(self.hosted.value) if self.hosted else ""
        return "" if names.name_fault(name) else name

    def cells(self) -> dict[Cell, Fact]:
        block, layout = self.block, self.block.layout
        facts = {
            (index, column): Fact(field, seat)
            for seat, index in enumerate(block.indexes, start=1)
            for field, column in layout.columns.items()
            if field != "fouls" and (layout.cell(index, field).strip() or field in ("player", "role"))
        }
        facts |= {cell: Fact(field, block.indexes.index(cell[0]) + 1) for cell, field in block.joined.items()}
        facts |= {cell: Fact("comment", seat) for seat, noted in block.comments for cell in noted.cells}
        labels = {**block.labels, **block.own, "date": self.date, "judge": self.hosted}
        return facts | {cell: Fact(field) for field, noted in labels.items() if noted for cell in noted.cells}


def as_read(outcomes: Mapping[Block, Outcome]) -> Iterator[GameAsRead]:
    """Sheet by sheet, from the top."""
    for _, same in groupby(outcomes, key=lambda block: id(block.layout.sheet)):
        blocks = sorted(same, key=lambda block: min(block.indexes))
        for block, rows, occasion in zip(blocks, _spans(blocks), occasions(blocks), strict=True):
            yield GameAsRead(block, outcomes[block], rows, *occasion)


def _spans(blocks: Sequence[Block]) -> list[range]:
    """Rows between two games go with the one that they touch, and with the second where they touch both."""
    rows = blocks[0].layout.sheet.rows
    used = [_used_rows(block) for block in blocks]
    starts = []
    for own, floor in zip(used, [-1, *map(max, used)], strict=False):
        start = min(own)
        while start - 1 > max(floor, min(own) - _ROWS_AROUND) and any(rows[start - 1]):
            start -= 1
        starts.append(start)
    spans = []
    for own, start, ceiling in zip(used, starts, [*starts[1:], len(rows)], strict=True):
        below = range(max(own), min(ceiling, max(own) + _ROWS_AROUND))
        spans.append(range(start, max((at for at in below if any(rows[at])), default=max(own)) + 1))
    return spans


def _used_rows(block: Block) -> list[int]:
    labels = [block.labels[field] for field in TELLING if field in block.labels]
    notes = [*labels, *block.own.values(), *(noted for _, noted in block.comments)]
    return [*block.indexes, *(row for noted in notes for row, _ in noted.cells)]
