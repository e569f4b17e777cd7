"""Totals and ranks: by points and tie-breaks, then play-offs, and above all those the top cut."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._core.ranking import Merit, ranked_before
from judgedesk._games.swiss.cut.bracket import Bracket
from judgedesk._games.swiss.playoffs import Win, places
from judgedesk._games.swiss.record import PLAYOFF, Record, entries_of
from judgedesk._games.swiss.rules import Rules
from judgedesk._games.swiss.scoring import Line, Totals, ledger_of
from judgedesk._games.swiss.tie_breaks import TieBreaks

COUNTS = ("wins", "draws", "losses", "byes")

INCOMPLETE = "playoff_incomplete"


def totals_of(lines: list[Line]) -> Totals:
    points, victory_points = Decimal(0), 0
    for line in lines:
        points += line.points
        victory_points += line.victory_points
    return points, victory_points


class Ranking:
    def __init__(self, record: Record, rules: Rules) -> None:
        self.ledger = ledger_of(record, rules)
        self.bracket = Bracket(record, third_place=rules.third_place)
        self.barred = {player for match in record for player in match.expelled}
        self.barred |= entries_of(record).unranked & self.ledger.keys()
        self.breaks = TieBreaks(self.ledger, rules.tie_breaks, self.barred)
        self._contenders = {
            player: merit for player, merit in self.breaks.merits.items() if player not in self.barred
        }
        self.warnings: list[Problem] = []
        steps_down = _playoffs(record, self._contenders, rules, self.warnings)
        self.merits: dict[str, Merit] = {
            player: (*merit, -steps_down.get(player, 0)) for player, merit in self.breaks.merits.items()
        }
        """What orders the Swiss table, play-offs included."""
        if self.bracket.matches:  # the knockout settles what play-offs have left open
            self.warnings = [each for each in self.warnings if each.code != INCOMPLETE]

    @cached_property
    def swiss_ranks(self) -> dict[str, int | None]:
        """From the top."""
        order = ranked_before(self._contenders, self.barred, self.merits.__getitem__)
        return {player: rank for rank, player in order}

    def ranks(self) -> dict[str, int | None]:
        if not (reached := self.bracket.reached()):
            return self.swiss_ranks
        order = ranked_before(
            self._contenders, self.barred, lambda player: (*reached.get(player, (0, 0)), *self.merits[player])
        )
        return {player: rank for rank, player in order}

    def rows(self) -> list[dict[str, Any]]:
        rows = []
        for player, rank in self.ranks().items():
            counted = [line.counted_as for line in self.ledger[player]]
            points, victory_points = (
                self.breaks.points[player],
                sum(line.victory_points for line in self.ledger[player]),
            )
            row = {"rank": rank, "player": player, "points": points, "victory_points": victory_points}
            rows.append(row | {name: counted.count(name) for name in COUNTS})
        return rows


def _playoffs(
    record: Record, totals: Mapping[str, Merit], rules: Rules, warnings: list[Problem]
) -> dict[str, int]:
    """How many places play-offs have put each player below the best of their equals."""
    wins: dict[Merit, list[Win]] = defaultdict(list)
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
        warnings.append(Problem("playoff_not_tied", cause, Msg("Check the results."), rules.cites.playoff))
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
                Problem(INCOMPLETE, cause, Msg("They share it until they play it off."), rules.cites.playoff)
            )
    return steps_down
