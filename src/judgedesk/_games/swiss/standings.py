"""Totals and ranks, with play-offs."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._core.ranking import ranked_before
from judgedesk._games.swiss.record import PLAYOFF, Record, entries_of
from judgedesk._games.swiss.scoring import Line

COUNTS = ("wins", "draws", "losses", "byes")

Totals = tuple[Decimal, int]


def totals_of(lines: list[Line]) -> Totals:
    points, victory_points = Decimal(0), 0
    for line in lines:
        points += line.points
        victory_points += line.victory_points
    return points, victory_points


def standings(
    record: Record, ledger: Mapping[str, list[Line]], warnings: list[Problem]
) -> list[dict[str, Any]]:
    totals = {player: totals_of(lines) for player, lines in ledger.items()}
    barred = {player for match in record for player in match.expelled}
    barred |= entries_of(record).unranked & totals.keys()
    contenders = {player: total for player, total in totals.items() if player not in barred}
    beaten = _playoffs(record, contenders, warnings)
    order = ranked_before(contenders, barred, lambda player: (*totals[player], beaten.get(player, 0)))
    rows = []
    for rank, player in order:
        counted = [line.counted_as for line in ledger[player]]
        row = {
            "rank": rank,
            "player": player,
            "points": totals[player][0],
            "victory_points": totals[player][1],
        }
        rows.append(row | {name: counted.count(name) for name in COUNTS})
    return rows


def _playoffs(record: Record, totals: Mapping[str, Totals], warnings: list[Problem]) -> dict[str, int]:
    """How many tied rivals each player has beaten, directly or through someone they beat."""
    wins: Counter[tuple[str, str]] = Counter()
    for match in sorted((*match[:3], match.winner()) for match in record if match.round == PLAYOFF):
        _, first, second, winner = match
        if winner and first in totals and second in totals and totals[first] == totals[second]:
            wins[winner, second if winner == first else first] += 1
        elif winner and first in totals and second in totals:
            cause = Msg(
                "The play-off between {first} and {second} changes nothing: they are not tied.",
                first=first,
                second=second,
            )
            warnings.append(Problem("playoff_not_tied", cause, Msg("Check the results."), "playoff"))
    beat = defaultdict(set)
    for (winner, loser), count in wins.items():
        if count > wins[loser, winner]:
            beat[winner].add(loser)
    took_part = {player for pair in wins for player in pair}
    played_off = {totals[player] for player in took_part}
    if absent := sorted(
        each for each, total in totals.items() if total in played_off and each not in took_part
    ):
        cause = Msg("Tied with the players of a play-off, but not in it: {players}.", players=absent)
        warnings.append(Problem("playoff_incomplete", cause, Msg("They rank below its winner."), "playoff"))
    return {player: len(_reach(player, beat) - {player}) for player in list(beat)}


def _reach(player: str, beat: Mapping[str, set[str]]) -> set[str]:
    found, waiting = {player}, [player]
    while waiting:
        further = beat.get(waiting.pop(), set()) - found
        found |= further
        waiting += further
    return found
