"""Swiss standings as people read them, and a player's lines."""

from types import MappingProxyType
from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem
from judgedesk._events.entries import Row, team_standings
from judgedesk._events.game import Explanation, Scored, Standing
from judgedesk._games.swiss import tie_reasons
from judgedesk._games.swiss.checks import size_warnings
from judgedesk._games.swiss.cut.checks import cut_warnings
from judgedesk._games.swiss.cut.report import cut_data, cut_notes, cut_table
from judgedesk._games.swiss.cut.stages import in_order_of_play, key_of, name_of
from judgedesk._games.swiss.record import PLAYOFF, Record, entries_of, is_swiss
from judgedesk._games.swiss.rules import TIE_BREAKS, Rules
from judgedesk._games.swiss.scoring import Line, margin
from judgedesk._games.swiss.standings import COUNTS, INCOMPLETE, Ranking, totals_of
from judgedesk._reports.report import Cell, Column, Table

_MARGIN = "close_loss_margin"
_POINTS = Column(Msg("Points", context="swiss"))
_VICTORY_POINTS = Column(Msg("VP"), Msg("victory points"))
_FIGURES = {
    "points": _POINTS,
    "victory_points": _VICTORY_POINTS,
    "opponents_points": Column(Msg("OP"), Msg("opponents' points")),
    "opponents_average": Column(Msg("OA"), Msg("opponents' average points per round")),
    "head_to_head": Column(Msg("H2H"), Msg("head to head: points won among those still tied")),
    "scored": Column(Msg("Cas."), Msg("casualties inflicted")),
    "wins": Column(Msg("Won")),
    "draws": Column(Msg("Drawn")),
    "losses": Column(Msg("Lost")),
    "byes": Column(Msg("Byes")),
}
_NO_SUM = ("opponents_average", "head_to_head")
"""These mean nothing when added up over a team."""


class ScoredSwiss(Scored):
    stages = MappingProxyType({"final": Msg("Top cut"), "qualifying": Msg("Swiss rounds")})

    def __init__(self, record: Record, rules: Rules) -> None:
        self._rules = rules
        self.ranking = ranking = Ranking(record, rules)
        self.ledger, bracket = ranking.ledger, ranking.bracket
        self.standings = ranking.rows()
        self._reached = bracket.reached()
        self._add_options()
        rounds = {match.round for match in record if is_swiss(match.round)}
        self.warnings: list[Problem] = [
            *ranking.warnings,
            *size_warnings(len(self.ledger), len(rounds), rules),
            *cut_warnings(bracket, ranking.breaks.merits, rules),
        ]
        playoffs = sorted(
            (*match.players(), match.winner())
            for match in record
            if match.round == PLAYOFF and match.winner()
        )
        self.more: dict[str, Any] = {
            "rounds": len(rounds),
            "playoffs": [
                {"players": [first, second], "winner": winner} for first, second, winner in playoffs
            ],
        }
        self.deciders = [
            Msg("Play-off: {winner} beat {loser}.", winner=winner, loser=second if winner == first else first)
            for first, second, winner in playoffs
        ]
        self.notes: list[Text] = [
            Msg(
                "{count} round is counted. A loss by up to {margin} is a close one.",
                "{count} rounds are counted. A loss by up to {margin} is a close one.",
                count=len(rounds),
                margin=rules.close_loss_margin,
            ),
            *self.deciders,
            *(each.cause for each in self.warnings if each.code == INCOMPLETE),
        ]
        thrown_out, entries = {player for match in record for player in match.expelled}, entries_of(record)
        if expelled := [row["player"] for row in self.standings if row["player"] in thrown_out]:
            self.notes.append(Msg("Expelled, and so not ranked: {players}.", players=expelled))
        self.notes += entries.notes(self.standings)
        if bracket.matches:
            self.more["top_cut"] = cut_data(bracket)
            self.notes += cut_notes(bracket, ranking.swiss_ranks)
        if entries.teams:
            summed = ["points", *(name for name in rules.tie_breaks if name in self.team_columns)]
            self.more["teams"] = team_standings(
                entries,
                self.standings,
                list(self.team_columns),
                lambda row: tuple(row[key] for key in summed),
            )

    def _add_options(self) -> None:
        """The tie-breaks stand beside the points, in their order."""
        order, ranking, is_own = self._rules.tie_breaks, self.ranking, self._rules.has_own_tie_breaks()
        self.tie_breaks = {name: _FIGURES[name] for name in order if is_own}
        self.order = (
            Joined(" → ", _POINTS.heading, *map(TIE_BREAKS.get, order))
            if is_own
            else Msg("Points, then victory points")
        )
        self._columns = {key: _FIGURES[key] for key in ("points", *order, "victory_points", *COUNTS)}
        self.team_columns = {key: each for key, each in self._columns.items() if key not in _NO_SUM}
        for name in self.tie_breaks:
            for row in self.standings:
                row[name] = tie_reasons.shown(ranking.breaks, name, row["player"])
        if self._reached:
            self._columns["swiss_rank"] = Column(Msg("Swiss"), Msg("place after the Swiss rounds"))
            for row in self.standings:
                reached = self._reached.get(row["player"])
                row["swiss_rank"] = ranking.swiss_ranks[row["player"]]
                row["reached"] = reached and key_of(reached[0])

    def standing(self, name: str, row: Row) -> Standing:
        second = row.get(self._rules.tie_breaks[0]) if self._rules.tie_breaks else None
        return Standing(
            row["rank"], name, row["points"], row, second, "final" if row.get("reached") else "qualifying"
        )

    def is_placed_by_points(self, row: Standing) -> bool:
        return row.stage != "final"

    def players_table(self) -> Table:
        columns = {"rank": Column("#"), "player": Column(Msg("Player"), is_text=True), **self._columns}
        rows = [["–" if row[key] is None else row[key] for key in columns] for row in self.standings]
        return Table("", list(columns.values()), rows, leading=2)

    def tables(self) -> list[Table]:
        """The desk's pages draw the bracket instead, so it is not among the other tables."""
        bracket = self.ranking.bracket
        return [*super().tables(), *([cut_table(bracket)] if bracket.matches else [])]

    def explain(self, player: str) -> Explanation:
        ordered = sorted(self.ledger[player], key=lambda line: in_order_of_play(line.match.round))
        points, victory_points = totals_of(ordered)
        lines = [
            {
                "round": key_of(line.match.round),
                "opponent": line.match.opponent(player) or None,
                "reason": line.reason,
                "clause": line.clause,
                "amount": line.points,
                "victory_points": line.victory_points,
            }
            for line in ordered
        ]
        rows: list[list[Cell]] = [
            [
                name_of(line.match.round),
                line.points,
                line.victory_points,
                line.clause,
                self._note(line, player),
            ]
            for line in ordered
        ]
        columns = [
            Column(Msg("Round"), is_text=True),
            _POINTS,
            _VICTORY_POINTS,
            Column(Msg("Clause"), is_text=True),
            Column(Msg("Why"), is_text=True),
        ]
        table = Table("", columns, [*rows, [Msg("Total"), points, victory_points, None, None]])
        totals: dict[str, Any] = {"total": points, "victory_points": victory_points}
        if not self.tie_breaks:
            return Explanation(totals, lines, table)
        reasons = tie_reasons.reasons(self.ranking.breaks, player)
        totals["tie_breaks"] = [each.data(self._rules.cites.tie_breaks) for each in reasons]
        return Explanation(totals, lines, table, [tie_reasons.reasons_table(reasons)])

    def _note(self, line: Line, player: str) -> Text:
        match, rules = line.match, self._rules
        totals = (
            (match.score_a, match.score_b) if player == match.player_a else (match.score_b, match.score_a)
        )
        rival, score, lead = match.opponent(player), Joined("–", *totals), margin(match)
        lost = Msg("Lost to {rival}, {score}, by {margin}", rival=rival, score=score, margin=lead)
        if line.reason == "loss" and lead <= rules.example_margin and _MARGIN not in rules.book.changed:
            example = Msg(
                "The source's example (50–35) would call this close, but its rule stops at {margin}; "
                "see the setting {setting}",
                margin=rules.close_loss_margin,
                setting=rules.book.schema.name_of(_MARGIN),
            )
            return Joined(". ", lost, example)
        notes: dict[str, Text] = {
            "win": Msg("Beat {rival}, {score}, by {margin}", rival=rival, score=score, margin=lead),
            "loss": lost,
            "close_loss": lost,
            "draw": Msg("Drew with {rival}, {score}", rival=rival, score=score),
            "bye": Msg("Bye"),
            "stated_bye": Msg("A requested or earned bye"),
            "open": Msg("The table with {rival} is still open", rival=rival),
            "forfeit_won": Msg("{rival} forfeited", rival=rival),
            "forfeit_lost": Msg("Forfeited"),
            "expelled": Msg("Expelled"),
            "cut_won": Joined(", ", Msg("Beat {rival}", rival=rival), score),
            "cut_lost": Joined(", ", Msg("Lost to {rival}", rival=rival), score),
            "playoff_won": Msg("Won the play-off against {rival}", rival=rival),
            "playoff_lost": Msg("Lost the play-off against {rival}", rival=rival),
        }
        return notes[line.reason]
