"""Swiss standings as people read them, and a player's lines."""

from operator import itemgetter
from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem
from judgedesk._events.entries import Row, team_standings
from judgedesk._events.game import Explanation, Scored, Standing
from judgedesk._games.swiss.checks import size_warnings
from judgedesk._games.swiss.record import PLAYOFF, Match, Record, entries_of
from judgedesk._games.swiss.rules import Rules
from judgedesk._games.swiss.scoring import Line, ledger_of, margin
from judgedesk._games.swiss.standings import INCOMPLETE, standings, totals_of
from judgedesk._reports.report import Cell, Column, Table

_MARGIN = "close_loss_margin"
_POINTS = Column(Msg("Points", context="swiss"))
_VICTORY_POINTS = Column(Msg("VP"), Msg("victory points"))
_COLUMNS = {
    "rank": Column("#"),
    "player": Column(Msg("Player"), is_text=True),
    "points": _POINTS,
    "victory_points": _VICTORY_POINTS,
    "wins": Column(Msg("Won")),
    "draws": Column(Msg("Drawn")),
    "losses": Column(Msg("Lost")),
    "byes": Column(Msg("Byes")),
}
_TEAM_COLUMNS = {key: column for key, column in _COLUMNS.items() if key not in ("rank", "player")}


class ScoredSwiss(Scored):
    team_columns = _TEAM_COLUMNS

    def __init__(self, record: Record, rules: Rules) -> None:
        self._rules = rules
        self.ledger = ledger_of(record, rules)
        self.warnings: list[Problem] = []
        self.standings = standings(record, self.ledger, self.warnings)
        rounds = {match.round for match in record} - {PLAYOFF}
        self.warnings += size_warnings(len(self.ledger), len(rounds), rules)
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
        self.notes: list[Text] = [
            Msg(
                "{count} round. A loss by up to {margin} is a close one.",
                "{count} rounds. A loss by up to {margin} is a close one.",
                count=len(rounds),
                margin=rules.close_loss_margin,
            ),
            *(
                Msg(
                    "Play-off: {winner} beat {loser}.",
                    winner=winner,
                    loser=second if winner == first else first,
                )
                for first, second, winner in playoffs
            ),
            *(each.cause for each in self.warnings if each.code == INCOMPLETE),
        ]
        thrown_out, entries = {player for match in record for player in match.expelled}, entries_of(record)
        if expelled := [row["player"] for row in self.standings if row["player"] in thrown_out]:
            self.notes.append(Msg("Expelled, and so not ranked: {players}.", players=expelled))
        self.notes += entries.notes(self.standings)
        if entries.teams:
            self.more["teams"] = team_standings(
                entries, self.standings, list(_TEAM_COLUMNS), itemgetter("points", "victory_points")
            )

    def standing(self, name: str, row: Row) -> Standing:
        return Standing(row["rank"], name, row["points"], row, row["victory_points"])

    def players_table(self) -> Table:
        rows = [["–" if row[key] is None else row[key] for key in _COLUMNS] for row in self.standings]
        return Table("", list(_COLUMNS.values()), rows, leading=2)

    def explain(self, player: str) -> Explanation:
        ordered = sorted(
            self.ledger[player], key=lambda line: (line.match.round == PLAYOFF, line.match.round)
        )
        points, victory_points = totals_of(ordered)
        lines = [
            {
                "round": line.match.round or "playoff",
                "opponent": _opponent(line.match, player) or None,
                "reason": line.reason,
                "clause": line.clause,
                "amount": line.points,
                "victory_points": line.victory_points,
            }
            for line in ordered
        ]
        rows: list[list[Cell]] = [
            [
                line.match.round or Msg("Play-off"),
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
        return Explanation({"total": points, "victory_points": victory_points}, lines, table)

    def _note(self, line: Line, player: str) -> Text:
        match, rules = line.match, self._rules
        totals = (
            (match.score_a, match.score_b) if player == match.player_a else (match.score_b, match.score_a)
        )
        rival, score, lead = _opponent(match, player), Joined("–", *totals), margin(match)
        lost = Msg("Lost to {rival}, {score}, by {margin}", rival=rival, score=score, margin=lead)
        if line.reason == "loss" and lead <= rules.example_margin and _MARGIN not in rules.book.changed:
            example = Msg(
                "The source's example (50–35) would call this close, but its rule stops at {margin}; "
                "see the setting {setting}",
                margin=rules.close_loss_margin,
                setting=rules.book.schema.name_of(_MARGIN),
            )
            return Joined(". ", lost, example)
        return {
            "win": Msg("Beat {rival}, {score}, by {margin}", rival=rival, score=score, margin=lead),
            "loss": lost,
            "close_loss": lost,
            "draw": Msg("Drew with {rival}, {score}", rival=rival, score=score),
            "bye": Msg("Bye"),
            "open": Msg("The table with {rival} is still open", rival=rival),
            "forfeit_won": Msg("{rival} forfeited", rival=rival),
            "forfeit_lost": Msg("Forfeited"),
            "expelled": Msg("Expelled"),
            "playoff_won": Msg("Won the play-off against {rival}", rival=rival),
            "playoff_lost": Msg("Lost the play-off against {rival}", rival=rival),
        }[line.reason]


def _opponent(match: Match, player: str) -> str:
    return match.player_b if player == match.player_a else match.player_a
