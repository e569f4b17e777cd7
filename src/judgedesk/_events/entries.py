"""What an entry list adds to the results of either game: teams, and players outside the ranking."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Place, Problem
from judgedesk._core.ranking import Merit, ranked
from judgedesk._reports.report import Cell, Column, Table
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.names import Roster
from judgedesk._sheets.saved import Marks, marks_in
from judgedesk._sheets.words import YES_NO

Row = dict[str, Any]


class Entries(NamedTuple):
    unranked: frozenset[str] = frozenset()
    teams: Mapping[str, Sequence[str]] = MappingProxyType({})
    """Each team's players."""

    @classmethod
    def of_marks(cls, marks: Marks) -> "Entries":
        teams: dict[str, list[str]] = {}
        for player, team in marks.get("team", {}).items():
            teams.setdefault(team, []).append(player)
        return cls(frozenset(marks.get("unranked", ())), teams)

    def marks(self) -> Marks:
        teams = {player: team for team, members in self.teams.items() for player in members}
        return {"team": teams, "unranked": flagged(self.unranked)}

    def teammates(self) -> dict[str, set[str]]:
        return {player: set(members) - {player} for members in self.teams.values() for player in members}

    def notes(self, standings: Sequence[Row]) -> list[Text]:
        notes: list[Text] = []
        if outside := [row["player"] for row in standings if row["player"] in self.unranked]:
            notes.append(Msg("Outside the ranking: {players}.", players=outside))
        if self.teams:
            notes.append(Msg("A team's figures are the sums of those of its ranked players."))
        return notes


def flagged(players: Iterable[str]) -> dict[str, str]:
    return dict.fromkeys(sorted(players), "yes")


def marks_of(sheet: Sheet, roster: Roster, warnings: list[Problem]) -> Marks:
    """Those that a file of ours has saved, under the names that its results now have."""
    marks: dict[str, dict[str, str]] = defaultdict(dict)
    lost = set()
    for kind, marked in marks_in(sheet).items():
        for typed, value in marked.items():
            if (player := roster.find(typed)) is None:
                lost.add(typed)
            elif kind == "team" or YES_NO.meaning(value) is not False:
                marks[kind][player] = value
    if lost:
        cause = Msg(
            "The file has saved a team or another mark for players who have no result: {players}.",
            players=sorted(lost),
        )
        fix = Msg("If one was renamed, their mark no longer applies.")
        warnings.append(Problem("marks_lost", cause, fix, place=Place(sheet.file)))
    return dict(marks)


def team_standings(
    entries: Entries, standings: Sequence[Row], summed: Sequence[str], merit: Callable[[Row], Merit]
) -> list[Row]:
    team_of = {player: team for team, members in entries.teams.items() for player in members}
    members = defaultdict(list)
    for row in standings:
        if row["rank"] and row["player"] in team_of:
            members[team_of[row["player"]]].append(row)
    sums = {team: {key: sum(row[key] for row in rows) for key in summed} for team, rows in members.items()}
    return [
        {"rank": rank, "team": team, **sums[team], "players": [row["player"] for row in members[team]]}
        for rank, team in ranked(sums, lambda team: merit(sums[team]))
    ]


def team_table(teams: Sequence[Row], columns: Mapping[str, Column]) -> Table:
    rows: list[list[Cell]] = [
        [team["rank"], team["team"], *(team[key] for key in columns), Joined(", ", *team["players"])]
        for team in teams
    ]
    named = Column(Msg("Team"), is_text=True)
    headings = [Column("#"), named, *columns.values(), Column(Msg("Players"), is_text=True)]
    return Table(Msg("Teams"), headings, rows, leading=2)
