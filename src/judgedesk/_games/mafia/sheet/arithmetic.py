"""Comparing a sheet's own column of points with ours."""

from collections.abc import Sequence
from decimal import Decimal

from judgedesk._core.i18n import Msg
from judgedesk._core.points import add
from judgedesk._core.problems import Problem
from judgedesk._games.mafia.ledger import Ledger
from judgedesk._games.mafia.record import Record
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.scoring import PARTS, Score
from judgedesk._games.mafia.sheet.blocks import Block
from judgedesk._sheets import cells
from judgedesk._sheets.words import Memo, is_blank


def _meanings(score: Score) -> tuple[Decimal, ...]:
    """Clubs use the column for base points, for a game's total before compensation, or for all of it."""
    parts = dict(zip(PARTS, score.sums, strict=False))
    total = add(parts.values())
    return parts["base"], total - parts["compensation"], total


def check_points(record: Record, blocks: Sequence[Block], rules: Rules) -> list[Problem]:
    """`blocks` are those of the record's games."""
    if not any("points" in block.layout.columns for block in blocks):
        return []
    block_of = {id(game): block for game, block in zip(record.games, blocks, strict=True)}
    numbers = Memo[str, Decimal | None](cells.number)
    meanings = Memo[Score, tuple[Decimal, ...]](_meanings)
    claims = [
        (numbers[cell], meanings[score], block, at)
        for game, scores in Ledger(record, rules).games
        for block in [block_of[id(game)]]
        for at, score in enumerate(scores)
        if not is_blank(cell := block.layout.cell(block.indexes[at], "points"))
    ]
    meant = max(range(3), key=lambda each: sum(claim[0] == claim[1][each] for claim in claims))
    return [
        Problem(
            "points_differ",
            Msg(
                "The sheet's own arithmetic disagrees with the rulebook, which gives {points}.",
                points=ours[meant],
            ),
            Msg("The rulebook's figure counts. Check the role and the result."),
            place=block.place("points", at),
        )
        for claimed, ours, block, at in claims
        if claimed != ours[meant]
    ]
