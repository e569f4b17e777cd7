"""Totals, ranks and awards."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from judgedesk._core.points import ZERO, add
from judgedesk._core.ranking import Merit, ranked_before
from judgedesk._events.entries import Row, team_standings
from judgedesk._games.mafia.ledger import Ledger
from judgedesk._games.mafia.record import ROLES, STAGES
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.scoring import PARTS

_POINTS = (*PARTS, "discipline")
SIGMA = ("extra", "best_move", "penalty")
_AWARD_ROLES = {**{role: (role,) for role in ROLES}, "red": ROLES[:2], "black": ROLES[2:]}

Sums = tuple[Any, ...]


class Tally:
    """One player's sums. The points are weighted; Σ by role, which decides awards, is not."""

    def __init__(self) -> None:
        self.points = dict.fromkeys(_POINTS, ZERO)
        self.games = dict.fromkeys(ROLES, 0)
        self.wins = dict.fromkeys(ROLES, 0)
        self.killed_first = 0
        self.plain_sigma = dict.fromkeys((*ROLES, ""), ZERO)

    def add(self, role: str, scores: list[Sums], weight: Decimal) -> None:
        base, extra, best_move, compensation, penalty, discipline, wins, kills = map(
            sum, zip(*scores, strict=True)
        )
        for name, amount in zip(
            _POINTS, (base, extra, best_move, compensation, penalty, discipline), strict=True
        ):
            self.points[name] += amount * weight
        self.plain_sigma[role] += extra + best_move + penalty
        if role:
            self.games[role] += len(scores)
            self.wins[role] += wins
            self.killed_first += kills

    def figures(self) -> dict[str, Any]:
        return {
            "total": add(self.points[part] for part in PARTS),
            "games": sum(self.games.values()),
            "wins": sum(self.wins.values()),
            **self.points,
            "sigma": add(self.points[part] for part in SIGMA),
            "killed_first": self.killed_first,
            **{
                f"{role}_{name}": counts[role]
                for role in ROLES
                for name, counts in (("wins", self.wins), ("games", self.games))
            },
        }


def tallies(ledger: Ledger) -> dict[str, Tally]:
    by_stage: dict[str, dict[tuple[str, str], list[Sums]]] = {stage: defaultdict(list) for stage in STAGES}
    for game, scores in ledger.games:
        groups = by_stage[game.stage]
        for player, score in zip(game.players, scores, strict=True):
            groups[player, score.role].append(score.sums)
    for ruling, score in ledger.rulings:
        by_stage[ruling.stage][ruling.player, ""].append(score.sums)
    players: dict[str, Tally] = defaultdict(Tally)
    for stage, groups in by_stage.items():
        for (player, role), sums in groups.items():
            players[player].add(role, sums, ledger.weight(player, stage, in_game=bool(role)))
    return dict(players)


def standings(ledger: Ledger, players: dict[str, Tally]) -> list[dict[str, Any]]:
    rows = {
        player: tally.figures() | {"finalist": player in ledger.finalists}
        for player, tally in players.items()
    }
    if ledger.semifinalists:
        for player, row in rows.items():
            row["semifinalist"] = player in ledger.semifinalists

    barred = (ledger.record.disqualified | ledger.record.entries.unranked) & rows.keys()
    ranks = ranked_before(
        rows.keys() - barred, barred, lambda player: merit(_exact(ledger, player, rows[player]), ledger.rules)
    )
    return [{"rank": rank, "player": player, **rows[player]} for rank, player in ranks]


def _exact(ledger: Ledger, player: str, row: Row) -> Row:
    """With the total as it was before any compensation was rounded."""
    if not ledger.remainders:
        return row
    from fractions import Fraction

    return {**row, "exact": Fraction(row["total"]) + sum(ledger.remainders.get(player, {}).values())}


def merit(row: Mapping[str, Any], rules: Rules) -> Merit:
    """The stage reached, the total, and then the tie-breaks."""
    reached = 2 if row.get("finalist") else int(row.get("semifinalist", False))
    tie_breaks = (tie_break(name, row) for name in rules.book.settings["tie_breaks"])
    return (reached, row.get("exact", row["total"]), *tie_breaks)


def tie_break(name: str, row: Mapping[str, Any]) -> Decimal | int:
    figure: Decimal | int = row["don_wins"] + row["sheriff_wins"] if name == "leader_wins" else row[name]
    return figure


def teams(ledger: Ledger, players: list[Row]) -> list[Row]:
    """Ties are broken as between players."""
    summed = [*Tally().figures(), *["exact"] * bool(ledger.remainders)]
    exact = [_exact(ledger, row["player"], row) for row in players]
    rows = team_standings(ledger.record.entries, exact, summed, lambda row: merit(row, ledger.rules))
    return [{key: value for key, value in row.items() if key != "exact"} for row in rows]


def awards(
    in_rank_order: list[str], players: dict[str, Tally], places: int
) -> dict[str, list[dict[str, Any]]]:
    """Equal values go by the standings."""
    ordered = [(player, players[player]) for player in in_rank_order]
    contests: dict[str, list[tuple[str, Decimal | int]]] = {
        "mvp": [
            (player, add(tally.plain_sigma.values()))
            for player, tally in ordered
            if any(tally.games.values())
        ]
    }
    for award, roles in _AWARD_ROLES.items():
        contests[award] = [
            (player, add(tally.plain_sigma[role] for role in roles))
            for player, tally in ordered
            if any(tally.games[role] for role in roles)
        ]
    contests["killed_first"] = [
        (player, tally.killed_first) for player, tally in ordered if tally.killed_first
    ]
    return {
        award: [
            {"player": player, "value": value}
            for player, value in sorted(values, key=lambda entry: entry[1], reverse=True)[:places]
        ]
        for award, values in contests.items()
    }
