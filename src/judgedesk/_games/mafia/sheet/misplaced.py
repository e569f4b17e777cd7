"""Labels that were given to a game on weak grounds. Each makes a fault, since it may change the result."""

from collections import Counter
from collections.abc import Sequence

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._games.mafia.record import SEATS
from judgedesk._games.mafia.sheet.blocks import Block
from judgedesk._games.mafia.sheet.label_cells import NEAR, TELLING
from judgedesk._games.mafia.sheet.notes import ADRIFT

_UNUSUAL = Problem(
    "label_unclear",
    Msg("This does not stand where the other games have it, and may be a helper cell."),
    Msg("Move it to its usual place, next to its label, or clear it."),
)


def doubt_labels(blocks: Sequence[Block]) -> None:
    """Puts a fault on each doubtful label in one sheet's blocks."""
    if any(block.labels for block in blocks):
        _out_of_place(blocks)
        _beyond_stray_rows(blocks)


def _out_of_place(blocks: Sequence[Block]) -> None:
    """Doubts a value that is far from its label, unless most games have that gap, here or for the result."""
    given = [
        (block, field, block.labels[field]) for block in blocks for field in TELLING if field in block.labels
    ]
    counts = Counter((field, noted.gap) for _, field, noted in given)
    habits = {pair for pair, count in counts.items() if 2 * count > len(blocks)}
    beside = sum(noted.is_beside for _, field, noted in given if field == "result")
    for block, field, noted in given:
        is_lone_seat = field == "best_move" and " " not in noted.value
        is_usual = ("result", noted.gap) in habits or ((field, noted.gap) in habits and not is_lone_seat)
        is_aside = field == "result" and noted.is_beside and 2 * beside <= len(blocks)
        if is_aside or (noted.gap > NEAR and not is_usual):
            block.labels[field] = noted._replace(fault=noted.fault or _UNUSUAL.at(noted.place))


def _beyond_stray_rows(blocks: Sequence[Block]) -> None:
    """A note that looks like a player may come between a game and its labels."""
    for at, stray in enumerate(blocks):
        for field in TELLING if len(stray.indexes) <= SEATS // 2 else ():
            if (noted := stray.labels.get(field)) is None:
                continue
            beyond = at - 1 if noted.place.row > stray.indexes[0] else at + 1
            if 0 <= beyond < len(blocks):
                blocks[beyond].labels.setdefault(field, noted._replace(fault=ADRIFT.at(noted.place)))
