"""Who can still come first once the last round is paired, and with what.

Its open matches are taken to be decided by their totals: no forfeit, and no winner named against them.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from decimal import Decimal

from judgedesk._core.ranking import Merit
from judgedesk._events.game import Scored
from judgedesk._events.needs import Need, Way
from judgedesk._games.swiss.record import Match, Record
from judgedesk._games.swiss.rules import Rules
from judgedesk._games.swiss.scoring import lines_of

# The rules set no limit to a margin, so a rival can always win by more than a player's own.
_WIDE, _BOUNDLESS = 10**9, 10**12
_NOBODY: Merit = ()


def is_predictable(rules: Rules) -> bool:
    """Other tie-breaks hang on other tables' results, and a top cut leaves first place to its final."""
    return rules.loss <= rules.close_loss and not rules.has_own_tie_breaks() and not rules.top_cut


class LastRound:
    def __init__(self, record: Record, rules: Rules, scored: Scored) -> None:
        self._rules = rules
        self._open = {player: match for match in record if match.is_open() for player in match.players()}
        self._now: dict[str, tuple[Decimal, int]] = {
            row["player"]: (row["points"], row["victory_points"]) for row in scored.standings if row["rank"]
        }

    def needs(self) -> Iterator[Need]:
        """What each player who still has a chance needs, in today's order."""
        first = next(iter(self._now), None)
        leader = first if first in self._open else None
        lowest, despite, highest = self._tops(min), self._tops(min, leader), self._tops(max)
        for player in self._now:
            if chance := self._ways(player, lowest):
                if_leader_wins = self._ways(player, despite) if leader not in (None, player) else None
                if if_leader_wins and leader in self._open.get(player, Match(0, "")).players():
                    if_leader_wins = [way for way in if_leader_wins if way.ending == "lost"]
                yield Need(player, chance, if_leader_wins, self._ways(player, highest))

    def _after(self, player: str, lead: int) -> tuple[Merit, Merit]:
        """The player's figures and their opponent's. A negative lead is a loss."""
        match = self._open[player]
        pair = (player, match.player_b if player == match.player_a else match.player_a)
        lines = lines_of(Match(match.round, *pair, max(lead, 0), max(-lead, 0)), self._rules)
        own, other = (
            (now[0] + line.points, now[1] + line.victory_points) if (now := self._now.get(each)) else _NOBODY
            for each, line in zip(pair, lines, strict=True)
        )
        return own, other

    def _tops(
        self, choose: Callable[[Iterator[Merit]], Merit], winner: str | None = None
    ) -> list[tuple[Merit, tuple[str, ...]]]:
        """The two best among open tables and idle players, with whose they are: one may be a player's own."""
        wins = (1, self._rules.close_loss_margin + 1, _BOUNDLESS)
        tops: list[tuple[Merit, tuple[str, ...]]] = [
            (now, (player,)) for player, now in self._now.items() if player not in self._open
        ]
        for match in set(self._open.values()):
            player = winner if winner in match.players() else match.player_a
            leads = wins if player == winner else (*wins, 0, *(-each for each in wins))
            tops.append((choose(max(self._after(player, lead)) for lead in leads), match.players()))
        return sorted(tops, reverse=True)[:2]

    def _ways(self, player: str, tops: list[tuple[Merit, tuple[str, ...]]]) -> list[Way]:
        bar = next((top for top, players in tops if player not in players), _NOBODY)
        if player not in self._open:
            return [Way("idle")] * (self._now[player] >= bar)

        def is_first(lead: int) -> bool:
            own, other = self._after(player, lead)
            return own >= max(bar, other)

        ways = []
        if is_first(_WIDE):
            least = bisect_left(range(_WIDE), True, lo=1, key=is_first)
            ways.append(Way("won", least if least > 1 else 0))
        if is_first(0):
            ways.append(Way("draw"))
        if is_first(-1):
            widest = bisect_left(range(_WIDE), True, lo=1, key=lambda margin: not is_first(-margin)) - 1
            ways.append(Way("lost", 0 if is_first(-_WIDE) else widest))
        return ways
