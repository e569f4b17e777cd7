"""Every player's scores, game by game. Standings, awards and explanations are views of this."""

from collections import Counter, defaultdict
from decimal import Decimal
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._core.surface import by_surface
from judgedesk._games.mafia.compensation import ByFormula, RateTable, idle_formula, rate_table
from judgedesk._games.mafia.record import DRAW, FINAL, SEMIFINAL, STAGES, GameRecord, Record, SeatRecord
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.scoring import FirstKill, Given, Score, score_ruling, score_seat, seats_to_score
from judgedesk._sheets.words import Memo

if TYPE_CHECKING:
    from fractions import Fraction

_FULL = Decimal(1)


class Entry(NamedTuple):
    stage: str
    game: GameRecord | None
    """None for a ruling."""
    score: Score


class Ledger:
    def __init__(self, record: Record, rules: Rules) -> None:
        self.record = record
        self.rules = rules
        self.tables: dict[str, RateTable] = {}
        self.games: list[tuple[GameRecord, list[Score]]] = []
        self.remainders: dict[str, dict[str, Fraction | int]] = {}
        """By player and role: what rounding took from a formula's compensation, weighted. Ranks count it."""
        self._given = Given()
        self.semifinalists = self._through_to(SEMIFINAL, record.semifinalists)
        self.finalists = self._through_to(FINAL, record.finalists)
        self.warnings: list[Problem] = []
        for stage in STAGES:
            if games := [game for game in record.games if game.stage == stage]:
                self._score_stage(stage, games)
        self.rulings = [(ruling, score_ruling(rules, ruling, self._given)) for ruling in record.rulings]

    def _through_to(self, stage: str, cut: frozenset[str] | None) -> frozenset[str]:
        if cut is not None:
            return cut
        return frozenset(
            player for game in self.record.games if game.stage == stage for player in game.players
        )

    def _score_stage(self, stage: str, games: list[GameRecord]) -> None:
        rules = self.rules
        table = self.tables[stage] = rate_table(stage, games, rules.book, self.record.distance)
        kills = Counter(game.players[seat - 1] for game in games if (seat := game.killed_red()))
        formula = rules.compensation and ByFormula(rules.compensation, table, games, kills)
        survivors = {
            result: Memo[SeatRecord, Score](partial(score_seat, rules, result=result))
            for result in ("red", "black", DRAW)
        }
        victims = Memo[tuple[SeatRecord, str, FirstKill], Score](lambda facts: score_seat(rules, *facts))
        for game in games:
            seats = seats_to_score(rules, game, self._given)
            scores = list(map(survivors[game.result].__getitem__, seats))
            if game.first_killed:
                at = game.first_killed - 1
                colours = game.colours() if rules.names_colours else ()
                paid = formula.paid(game) if formula else None
                killed = FirstKill(game.hits(), table, kills[game.players[at]], colours, paid)
                scores[at] = victims[seats[at], game.result, killed]
                if paid and paid.remainder:
                    self._keep(paid.remainder, game.players[at], seats[at].role, stage)
            self.games.append((game, scores))
        self.warnings += formula.warnings if formula else idle_formula(rules.book)
        too_short = not (table.rates or formula) and table.distance is not None
        if too_short and any(game.result == "black" and game.killed_red() for game in games):
            cause = Msg(
                "No compensation is paid: the distance is {distance}, and the tables begin at {least}.",
                distance=table.distance,
                least=min(rules.book.settings["series_distance"], rules.book.settings["long_distance"]),
            )
            fix = by_surface(
                command=Msg(
                    "If more games are planned, use --set distance=N; or pick a table with --set "
                    "compensation=series."
                ),
                page=Msg(
                    "If more games are planned, set the distance in the rules' settings, "
                    "or pick a table there."
                ),
            )
            self.warnings.append(Problem("short_distance", cause, fix, rules.cites.short_distance))

    def _keep(self, remainder: "Fraction | int", player: str, role: str, stage: str) -> None:
        from fractions import Fraction  # most rulebooks need no fractions loaded

        own = self.remainders.setdefault(player, {})
        own[role] = own.get(role, 0) + remainder * Fraction(self.weight(player, stage))

    def weight(self, player: str, stage: str, *, in_game: bool = True) -> Decimal:
        settings = self.rules.book.settings
        if stage == FINAL:
            return Decimal(settings["final_weight"]) if in_game else _FULL
        return Decimal(settings["carry_over"]) if player in self.finalists else _FULL

    @cached_property
    def entries(self) -> dict[str, list[Entry]]:
        """By player."""
        entries = defaultdict(list)
        for game, scores in self.games:
            for seated, score in zip(game.players, scores, strict=True):
                entries[seated].append(Entry(game.stage, game, score))
        for ruling, score in self.rulings:
            entries[ruling.player].append(Entry(ruling.stage, None, score))
        return dict(entries)
