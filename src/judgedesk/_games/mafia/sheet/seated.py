"""The rounds that a sheet has seated, whether they were played yet or not."""

from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._games.mafia.record import QUALIFYING, SEATS, GameRecord
from judgedesk._games.mafia.sheet.blocks import Block, stage_of
from judgedesk._games.mafia.sheet.protocol import EMPTY
from judgedesk._sheets import names
from judgedesk._sheets.names import Roster


class Seated(NamedTuple):
    players: list[str]
    judge: str
    game: GameRecord | str
    """The game, or UNRATED or EMPTY for it."""
    table: str = ""


def seated_rounds(outcomes: Sequence[tuple[Block, GameRecord | str]], roster: Roster) -> list[list[Seated]]:
    """A round is the tables of one game number; with no tables, games in a row that share no player."""
    rounds: dict[str, list[Seated]] = {}
    latest = ""
    for block, game in outcomes:
        cells = [roster.by_cell[block.layout.cell(index, "player")] for index in block.indexes]
        players = (
            list(game.players)
            if isinstance(game, GameRecord)
            else [each for each in cells if isinstance(each, str)]
        )
        if stage_of(block.stage) != QUALIFYING or not players:
            continue
        busy = {
            player
            for table in rounds.get(block.label if block.table else latest, ())
            for player in table.players
        }
        if block.table or not latest or busy.intersection(players):
            latest = block.label
        if len(set(players)) != SEATS or (block.table and busy.intersection(players)):
            cause = Msg("This table does not have ten players of its own in its round.")
            raise refusal(
                "bad_table", cause, Msg("Correct the names, or remove the game."), place=block.place("player")
            )
        judge = next(
            filter(None, (names.clean(block.layout.cell(index, "judge")) for index in block.indexes)), ""
        )
        rounds.setdefault(latest, []).append(Seated(players, judge, game, block.table))
    labels = sorted(rounds, key=int) if all(label.isdecimal() for label in rounds) else rounds
    return [sorted(rounds[label], key=lambda each: (len(each.table), each.table)) for label in labels]


def begun(rounds: Sequence[Sequence[Seated]]) -> int:
    """How many rounds there are up to the last one with a result."""
    return max(
        (at for at, tables in enumerate(rounds, 1) if any(each.game != EMPTY for each in tables)), default=0
    )
