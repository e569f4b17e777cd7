"""Totals and ranks, with play-offs."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._core.ranking import ranked_before
from judgedesk._games.swiss.playoffs import Win, places
from judgedesk._games.swiss.record import PLAYOFF, Record, entries_of
from judgedesk._games.swiss.scoring import Line

COUNTS = ("wins", "draws", "losses", "byes")

INCOMPLETE = "playoff_incomplete"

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
    steps_down = _playoffs(record, contenders, warnings)
    order = ranked_before(contenders, barred, lambda player: (*totals[player], -steps_down.get(player, 0)))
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
    """How many places play-offs have put each player below the best of their equals."""
    wins: dict[Totals, list[Win]] = defaultdict(list)
    untied = []
    for match in record:
        first, second = match.player_a, match.player_b
        if match.round == PLAYOFF and (winner := match.winner()) and first in totals and second in totals:
            if totals[first] == totals[second]:
                wins[totals[first]].append((winner, second if winner == first else first))
            else:
                untied.append((first, second))
    for first, second in sorted(untied):
        cause = Msg(
            "The play-off between {first} and {second} changes nothing: they are not tied.",
            first=first,
            second=second,
        )
        warnings.append(Problem("playoff_not_tied", cause, Msg("Check the results."), "playoff"))
    steps_down: dict[str, int] = {}
    for level in sorted(wins, reverse=True):
        groups = places([player for player, total in totals.items() if total == level], wins[level])
        steps_down |= {player: at for at, group in enumerate(groups) for player in group}
        if len(groups[0]) > 1:
            cause = Msg(
                "Place {rank} is still open: play-offs have not separated {players}.",
                rank=1 + sum(total > level for total in totals.values()),
                players=groups[0],
            )
            warnings.append(
                Problem(INCOMPLETE, cause, Msg("They share it until they play it off."), "playoff")
            )
    return steps_down
