"""Who can still come first when everyone has at most one game left, and with what.

Those games are taken to have a winner, no penalties, and no extra that needs approval.
A player's figures then depend on their own seat alone; the deal is all that ties one seat to another.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from itertools import combinations, product
from typing import Any, Literal, NamedTuple

from judgedesk._core.points import ZERO
from judgedesk._core.ranking import Merit
from judgedesk._events.needs import Need, Way
from judgedesk._games.mafia.compensation import UNPAID
from judgedesk._games.mafia.ledger import Ledger
from judgedesk._games.mafia.record import DEAL, ROLES, TEAM, GameRecord, Record, SeatRecord
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.scored import ScoredMafia
from judgedesk._games.mafia.scoring import FirstKill, score_seat
from judgedesk._games.mafia.standings import merit

_RESULTS = ("red", "black")
_ENDINGS: tuple[Literal["won", "lost"], ...] = ("won", "lost")
_GROUPS = [frozenset(group) for size in range(len(ROLES)) for group in combinations(ROLES, size)]
_NOBODY: Merit = ()


class Fate(NamedTuple):
    """What happens to a seat, apart from the best move and the extra."""

    role: str
    result: str
    killed: bool = False

    def ending(self) -> str:
        return "won" if TEAM[self.role] == self.result else "lost"

    def goes_with(self, other: "Fate") -> bool:
        is_dealt = self.role != other.role or DEAL[self.role] > 1
        return is_dealt and self.result == other.result and not (self.killed and other.killed)


# A black who is shot first scores as any other black.
_FATES = [
    Fate(*facts)
    for facts in product(ROLES, _RESULTS, (False, True))
    if TEAM[facts[0]] == "red" or not facts[2]
]


def largest_extra(rules: Rules) -> Decimal:
    """The largest extra that needs no approval (1.5)."""
    steps = min(rules.extra_max, rules.extra_approval_from) // rules.extra_step
    return (steps - (steps * rules.extra_step == rules.extra_approval_from)) * rules.extra_step


def is_predictable(rules: Rules) -> bool:
    """Being killed first must never cost points, and a seat's points must not depend on how the game ran."""
    if rules.bonuses or rules.names_colours or rules.compensation:
        return False
    rates = (rules.book.settings[f"{name}_rates"] for name in ("long", "series", "final"))
    return all(list(each) == sorted(each) for each in rates)


class LastGames:
    def __init__(self, record: Record, rules: Rules, stage: str, tables: Sequence[Sequence[str]]) -> None:
        self._rules, self._stage, self._tables = rules, stage, tables
        self._table_of = {player: at for at, table in enumerate(tables) for player in table}
        self._steps = range(int(largest_extra(rules) // rules.extra_step) + 1)
        self._rows: dict[Fate, dict[str, dict[str, Any]]] = {}
        # Each fate is scored for real, so that compensation, weights and tie-breaks are as they would be.
        for fate in _FATES:
            seats, killed = (SeatRecord(fate.role),), 1 if fate.killed else None
            games = [
                GameRecord(stage, "", "", fate.result, (each,), seats, killed) for each in self._table_of
            ]
            scored = ScoredMafia(record._replace(games=[*record.games, *games]), rules)
            self._rows[fate] = {row["player"]: row for row in scored.standings if row["rank"]}
        self._ledger: Ledger = scored.ledger
        self._ranked = self._rows[_FATES[0]].keys()
        self._bonus, self._lowest_top = cache(self._find_bonus), cache(self._find_lowest_top)
        self._floor, self._ceiling = cache(self._find_floor), cache(self._find_ceiling)

    def needs(self, in_order: Sequence[str]) -> Iterator[Need]:
        """What each player who still has a chance needs. `in_order` is today's ranking."""
        leader = in_order[0] if in_order and in_order[0] in self._table_of else None
        least = max((min(self._floor(each, fate) for fate in _FATES) for each in self._ranked), default=())
        for player in dict.fromkeys((*in_order, *self._table_of)):
            if (
                player in self._ranked
                and self._peak(player) >= least
                and (chance := self._chance(player, None))
            ):
                despite = self._chance(player, leader) if leader not in (None, player) else None
                yield Need(player, chance, despite, self._sure(player))

    def _find_bonus(self, is_killed: bool, hits: int, step: int) -> tuple[Decimal, Decimal]:
        """The extra and the best move, after their cap."""
        killed = FirstKill(hits, UNPAID, 1) if is_killed else None
        score = score_seat(
            self._rules, SeatRecord(ROLES[0], extra=step * self._rules.extra_step), "red", killed
        )
        lines = [line for line in score.lines if line.reason != "auto_extra"]  # the fate's row has that
        extra, best_move = (
            sum((line.amount for line in lines if line.part == part), ZERO) for part in ("extra", "best_move")
        )
        return extra, best_move

    def _merit(self, player: str, fate: Fate, hits: int, step: int) -> Merit:
        if player not in self._ranked:
            return _NOBODY
        row = self._rows[fate][player]
        if player in self._table_of:
            weight = self._ledger.weight(player, self._stage)
            extra, best_move = (weight * each for each in self._bonus(fate.killed, hits, step))
            gains = {
                "extra": extra,
                "best_move": best_move,
                "sigma": extra + best_move,
                "total": extra + best_move,
            }
            row = row | {name: row[name] + gain for name, gain in gains.items()}
        return merit(row, self._rules)

    def _hits(self, fate: Fate) -> range:
        return range(len(self._rules.best_move) if fate.killed else 1)

    def _find_floor(self, player: str, fate: Fate) -> Merit:
        return self._merit(player, fate, 0, 0)

    def _find_ceiling(self, player: str, fate: Fate) -> Merit:
        return max(self._merit(player, fate, hits, self._steps[-1]) for hits in self._hits(fate))

    def _peak(self, player: str) -> Merit:
        return max(self._ceiling(player, fate) for fate in _FATES)

    def _least_step(self, player: str, fate: Fate, hits: int, bar: Merit | None) -> int | None:
        if bar is None:
            return None
        step = bisect_left(self._steps, bar, key=lambda step: self._merit(player, fate, hits, step))
        return step if step in self._steps else None

    def _find_lowest_top(
        self, table: int, result: str, winner: str | None, own: tuple[str, str] | None
    ) -> Merit | None:
        """The lowest that any deal can leave a table's best player. `own` sets one aside, in a role."""
        floors = [
            {own[1]: _NOBODY}
            if own and each == own[0]
            else {
                role: self._floor(each, Fate(role, result))
                for role in ROLES
                if each != winner or TEAM[role] == result
            }
            for each in self._tables[table]
        ]

        def can_be_dealt(top: Merit) -> bool:
            # Hall's condition: no group of roles is the only way for more players than it has cards.
            ways = [{role for role, floor in each.items() if floor <= top} for each in floors]
            return all(
                sum(way <= group for way in ways) <= sum(map(DEAL.__getitem__, group)) for group in _GROUPS
            )

        tops = sorted({floor for each in floors for floor in each.values()})
        at = bisect_left(tops, True, key=can_be_dealt)
        return tops[at] if at < len(tops) else None

    def _chance(self, player: str, winner: str | None) -> list[Way]:
        own = self._table_of.get(player)
        idle = (self._floor(each, _FATES[0]) for each in self._ranked - self._table_of.keys() - {player})
        elsewhere = (
            min(
                top
                for result in _RESULTS
                if (top := self._lowest_top(table, result, winner, None)) is not None
            )
            for table in range(len(self._tables))
            if table != own
        )
        outside = max((_NOBODY, *idle, *elsewhere))
        if own is None:
            return [Way("idle")] * (self._peak(player) >= outside)

        def amounts(fate: Fate) -> Iterator[Decimal]:
            top = self._lowest_top(own, fate.result, winner, (player, fate.role))
            for hits in self._hits(fate):
                step = self._least_step(player, fate, hits, None if top is None else max(top, outside))
                if step is not None:
                    yield sum(self._bonus(fate.killed, hits, step), ZERO)

        ways = []
        for ending in _ENDINGS:
            found = [
                (fate.killed, each) for fate in _FATES if fate.ending() == ending for each in amounts(fate)
            ]
            if found:
                killed, amount = min(found)
                ways.append(Way(ending, amount, killed))
        return ways

    def _sure(self, player: str) -> list[Way]:
        own = self._table_of.get(player)
        beside = set() if own is None else set(self._tables[own]) - {player}
        outside = max((_NOBODY, *map(self._peak, self._ranked - beside - {player})))
        if own is None:
            return [Way("idle")] * (self._peak(player) >= outside)

        def steps(fate: Fate) -> Iterator[int | None]:
            rivals = (
                self._ceiling(each, theirs) for each in beside for theirs in _FATES if fate.goes_with(theirs)
            )
            bar = max((outside, *rivals))
            return (self._least_step(player, fate, hits, bar) for hits in self._hits(fate))

        ways = []
        for ending in _ENDINGS:
            needed = [step for fate in _FATES if fate.ending() == ending for step in steps(fate)]
            if None not in needed:
                ways.append(Way(ending, max(filter(None, needed), default=0) * self._rules.extra_step))
        return ways
