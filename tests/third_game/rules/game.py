"""Scoring. A record is a list of bouts, each its winner and its loser."""

from pathlib import Path
from types import MappingProxyType

from judgedesk._core import kinds
from judgedesk._core.ranking import ranked
from judgedesk._core.rulebook import Schema, Setting
from judgedesk._events.game import Explanation, Game, Scored
from judgedesk._reports.report import Column, Table


class ScoredBouts(Scored):
    def __init__(self, bouts, win):
        self._bouts, self._win = bouts, win
        players = [player for bout in bouts for player in bout]
        wins = {player: sum(winner == player for winner, _ in bouts) for player in players}
        self.standings = [
            {
                "rank": rank,
                "player": name,
                "points": win * wins[name],
                "wins": wins[name],
                "games": players.count(name),
            }
            for rank, name in ranked(wins, lambda name: (wins[name],))
        ]

    def players_table(self):
        columns = [Column("#"), Column("Player", is_text=True), Column("Points")]
        return Table("", columns, [[row.rank, row.name, row.points] for row in self.rows], leading=2)

    def explain(self, player):
        beaten = [loser for winner, loser in self._bouts if winner == player]
        lines = [{"amount": self._win, "clause": "bout", "reason": "win"} for _ in beaten]
        table = Table("", [Column("Beat", is_text=True)], [[name] for name in beaten])
        return Explanation({"total": self._win * len(beaten)}, lines, table)


class Wrestling(Game):
    name = "wrestling"
    schema = Schema({"win": Setting(kinds.POINTS, "Points for a bout")}, {})
    rulebooks = MappingProxyType({"arm-wrestling": Path(__file__).with_name("arm-wrestling.toml")})

    def rules(self, book):
        return book.settings["win"]

    def score(self, record, rules):
        return ScoredBouts(record, rules)
