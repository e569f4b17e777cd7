"""Each player's sums in one event, under the names that a season's formulas use."""

from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

from judgedesk._games.mafia.ledger import Ledger
from judgedesk._games.mafia.record import DRAW, LOST, TEAM, WON, outcome
from judgedesk._games.mafia.standings import SIGMA

_OUTCOMES = {WON: "wins", LOST: "losses", DRAW: "draws"}


def game_sums(ledger: Ledger) -> dict[str, dict[str, Decimal | int]]:
    """Those that the standings lack. Points are weighted, as they are there."""
    players: dict[str, dict[str, Decimal | int]] = defaultdict(lambda: defaultdict(int))
    for game, scores in ledger.games:
        for player, score in zip(game.players, scores, strict=True):
            own, ending = players[player], outcome(score.role, game.result)
            weight = ledger.weight(player, game.stage)
            earned = {"games": 1, "wins": int(ending == WON)} | {
                key: weight * sum(line.amount for line in score.lines if not parts or line.part in parts)
                for key, parts in (("total", ()), ("extra", ("extra",)), ("sigma", SIGMA))
            }
            own[_OUTCOMES[ending]] += 1
            for key, amount in earned.items():
                own[f"{score.role}_{key}"] += amount
                own[f"{TEAM[score.role]}_{key}"] += amount
        if seat := game.killed_red():
            own, hits = players[game.players[seat - 1]], game.hits() or 0
            ending = outcome(scores[seat - 1].role, game.result)
            own["best_move_hits"] += hits
            own[f"killed_first_{ending}"] += 1
            own[f"killed_first_{ending}_hit"] += hits > 0
    return players


def remainders(ledger: Ledger) -> dict[str, dict[str, Fraction]]:
    """Each belongs to every sum that holds compensation."""
    players: dict[str, dict[str, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for player, by_role in ledger.remainders.items():
        for role, remainder in by_role.items():
            for name in ("total", "compensation", f"{role}_total", f"{TEAM[role]}_total"):
                players[player][name] += remainder
    return players
