"""Mafia standings as people read them: the federation's columns, the awards, and a player's lines."""

from decimal import Decimal
from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import add
from judgedesk._events.entries import Row
from judgedesk._events.game import Explanation, Scored, Standing
from judgedesk._games.mafia.ledger import Entry, Ledger
from judgedesk._games.mafia.record import FINAL, QUALIFYING, ROLES, SEMIFINAL, Record, late_round_name
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.season_names import AWARD_NAMES
from judgedesk._games.mafia.standings import awards, standings, tallies, teams
from judgedesk._reports.report import Cell, Column, Table

_COLUMNS = {
    "rank": Column("#"),
    "player": Column(Msg("Player"), is_text=True),
    "total": Column(Msg("Pts", context="mafia column"), Msg("total")),
    "sigma": Column("Σ", Msg("extras + best move + penalties")),
    "extra": Column("+", Msg("extras")),
    "penalty": Column("−", Msg("penalties")),
    "discipline": Column("!", Msg("of which discipline")),
    "best_move": Column(Msg("BM", context="mafia column"), Msg("best move")),
    "compensation": Column("Ci", Msg("compensation")),
    "wins": Column(Msg("W", context="mafia column"), Msg("wins")),
    "don_wins": Column(Msg("D", context="mafia column"), Msg("wins as don")),
    "sheriff_wins": Column(Msg("S", context="mafia column"), Msg("wins as sheriff")),
    "killed_first": Column(Msg("K", context="mafia column"), Msg("killed first")),
    "games": Column(Msg("G", context="mafia column"), Msg("games")),
}
_ROLE_COLUMNS = (
    Column(Msg("Cit", context="mafia column"), Msg("(and each role) wins/games"), starts_group=True),
    Column(Msg("Sher", context="mafia column")),
    Column(Msg("Maf", context="mafia column")),
    Column(Msg("Don", context="mafia column")),
)
_TEAM_COLUMNS = {key: _COLUMNS[key] for key in ("total", "sigma", "wins", "games")}


class ScoredMafia(Scored):
    team_columns = _TEAM_COLUMNS

    def __init__(self, record: Record, rules: Rules) -> None:
        self.ledger = ledger = Ledger(record, rules)
        players = tallies(ledger)
        self.standings = standings(ledger, players)
        self.awards = awards(
            [row["player"] for row in self.standings if row["rank"]],
            players,
            rules.book.settings["award_places"],
        )
        self.more: dict[str, Any] = {
            "awards": self.awards,
            "compensation": {
                stage: {
                    "table": each.name,
                    "clause": each.clause,
                    "chosen_by": each.chosen_by,
                    "distance": each.distance,
                }
                for stage, each in ledger.tables.items()
            },
        }
        if record.entries.teams:
            self.more["teams"] = teams(ledger, self.standings)
        self.notes: list[Text] = [table.statement(stage) for stage, table in ledger.tables.items()]
        if ledger.finalists:
            self.notes.append(
                Msg(
                    "The {count} finalist ranks above everyone else.",
                    "The {count} finalists rank above everyone else.",
                    count=len(ledger.finalists),
                )
            )
        if ledger.semifinalists:
            self.notes.append(
                Msg(
                    "The {count} semifinalist ranks above those who went out in qualifying.",
                    "The {count} semifinalists rank above those who went out in qualifying.",
                    count=len(ledger.semifinalists),
                )
            )
        if barred := [row["player"] for row in self.standings if row["player"] in record.disqualified]:
            self.notes.append(Msg("Disqualified, and so not ranked: {players}.", players=barred))
        self.notes += record.entries.notes(self.standings)
        self.warnings = ledger.warnings

    def standing(self, name: str, row: Row) -> Standing:
        stage = FINAL if row.get("finalist") else SEMIFINAL if row.get("semifinalist") else QUALIFYING
        return Standing(row["rank"], name, row["total"], row, stage=stage)

    def honours(self) -> dict[str, list[tuple[str, Decimal | int]]]:
        """Being killed first is no prize, and nor is a figure of 0 or less."""
        return {
            award: [(each["player"], each["value"]) for each in best if each["value"] == best[0]["value"]]
            for award, best in self.awards.items()
            if best and best[0]["value"] > 0 and award != "killed_first"
        }

    def players_table(self) -> Table:
        def by_role(row: dict[str, Any], role: str) -> str:
            return f"{row[f'{role}_wins']}/{row[f'{role}_games']}" if row[f"{role}_games"] else "-"

        rows = [
            [*(row[key] for key in _COLUMNS), *(by_role(row, role) for role in ROLES)]
            for row in self.standings
        ]
        return Table("", [*_COLUMNS.values(), *_ROLE_COLUMNS], rows, leading=2)

    def other_tables(self) -> list[Table]:
        places = max(map(len, self.awards.values()))
        winners: list[list[Cell]] = [
            [
                AWARD_NAMES[award],
                *(Joined("", each["player"], " (", each["value"], ")") for each in best),
                *[None] * (places - len(best)),
            ]
            for award, best in self.awards.items()
            if best
        ]
        headings: list[Text] = [Msg("Award"), *(str(place + 1) for place in range(places))]
        return [Table(Msg("Awards"), [Column(heading, is_text=True) for heading in headings], winners)]

    def explain(self, player: str) -> Explanation:
        lines: list[dict[str, Any]] = []
        rows: list[list[Cell]] = []
        for entry in self.ledger.entries[player]:
            game = entry.game
            weight = self.ledger.weight(player, entry.stage, in_game=game is not None)
            for at, line in enumerate(entry.score.lines):
                lines.append(
                    {
                        "stage": entry.stage,
                        "game": game.label if game else None,
                        "table": (game.table or None) if game else None,
                        "part": line.part,
                        "reason": line.reason,
                        "clause": line.clause,
                        "weight": weight,
                        "amount": line.amount * weight,
                    }
                )
                note = line.note
                if weight != 1 and line.amount:
                    setting = "final_weight" if entry.stage == FINAL else "carry_over"
                    named = Joined("", "(", self.ledger.rules.book.schema.name_of(setting), ")")
                    note = Joined(" ", note, "—", line.amount, "×", weight, named)
                clause = Msg("table", context="clause") if line.clause == "table" else line.clause
                rows.append([None if at else _where(entry), line.amount * weight, clause, note])
        total = add(line["amount"] for line in lines)
        columns = [
            Column(Msg("Game"), is_text=True),
            Column(Msg("Points")),
            Column(Msg("Clause"), is_text=True),
            Column(Msg("Why"), is_text=True),
        ]
        return Explanation(
            {"total": total}, lines, Table("", columns, [*rows, [Msg("Total"), total, None, None]])
        )


def _where(entry: Entry) -> Text:
    if entry.game is None:
        return Msg("Ruling")
    label = entry.game.label if entry.stage == QUALIFYING else late_round_name(entry.stage, entry.game.label)
    return Joined(", ", label, entry.game.table and Msg("table {table}", table=entry.game.table))
