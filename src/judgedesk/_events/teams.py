"""Entering the teams of a team event."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.text import clipped
from judgedesk._events.commands import SENIORS, Ask, Command, Write, no
from judgedesk._events.entrants.listing import ask_about_teammates, find, newcomer, who_is
from judgedesk._events.facts import Event
from judgedesk._events.grounds import Grounds
from judgedesk._events.kinds import TOURNAMENT
from judgedesk._events.pasted import Pasted, as_read, in_full, name_and_club
from judgedesk._events.view import View
from judgedesk._sheets import names
from judgedesk._sheets.listing import has_team_column

_COMMA = re.compile(r",(?![^()]{0,60}\))")


def _line(team: str, players: list[str]) -> str:
    """As `_team` reads it back, whatever marks the names hold."""
    marks = "".join(players)
    if ":" in team or ";" in marks:
        return "\t".join((team, *players))
    return f"{team}: " + ("; ".join(players) + ";" if "," in marks else ", ".join(players))


def _team(line: str, row: int) -> tuple[str, list[str]]:
    """Cells pasted from a spreadsheet come with tabs between them."""
    if "\t" in line.strip():
        team, *players = line.strip().split("\t")
    else:
        team, _, rest = line.partition(":")
        players = rest.split(";") if ";" in rest else _COMMA.split(rest)
    team, players = names.clean(team), [each for each in players if each.strip()]
    if not (0 < len(team) <= limits.NAME_LENGTH and players):
        cause = Msg("Line {row} does not give a team and its players: “{line}”.", row=row, line=clipped(line))
        raise no("bad_team", cause, Msg("Write it as in Owls: Ana, Comet, Fox."), field="teams")
    return team, players


class SetTeams(Command):
    action = "set_teams"
    title = Msg("Teams")
    explains = Msg("Teammates never share a table, and teams have standings of their own.")
    who = SENIORS
    only_at = TOURNAMENT

    teams: Annotated[
        str,
        Meta(max_length=200_000),
        Ask(
            Msg("Teams"),
            Msg("One on each line, as in Owls: Ana, Comet, Fox. Anyone who is not on the list yet is added."),
            widget="list",
        ),
    ] = ""

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        teams = view.event.entries(view.names).teams
        return {"teams": "\n".join(_line(team, players) for team, players in teams.items())}

    def grounds(self, view: View[Any]) -> Grounds:
        """The form names players, so one who was renamed or removed meanwhile would be added as new."""
        return who_is(view, *view.event.team_of())

    def perform(self, write: Write[Event]) -> None:
        event, team_of = write.event, dict[int, str]()
        for team, players in self._teams(write):
            for typed in players:
                player = self._player(write, typed)
                if team_of.setdefault(player, team) != team:
                    cause = Msg("{player} is in two teams.", player=event.entrants[player].name)
                    raise no("two_teams", cause, Msg("Correct one of the names."), field="teams")
        for number in event.entrants:
            write.change_entrant(number, team=team_of.get(number, ""))
        added = [each.name for number, each in event.entrants.items() if number not in write.before.names]
        if added and write.before.names:
            write.questions.append(Msg("Not on the list yet, and so added: {players}.", players=added))
        ask_about_teammates(write)
        write.created = None

    def _teams(self, write: Write[Event]) -> list[tuple[str, list[str]]]:
        """A team on each line, or a sheet's rows under headings such as “player” and “team”."""
        if not has_team_column(self.teams):
            lines = enumerate(self.teams.splitlines(), start=1)
            return [_team(line, row) for row, line in lines if line.strip()]
        pasted = Pasted(self.teams, "teams")
        write.questions += [*pasted.doubts(), *as_read(pasted.players)]
        return [(each.team, [in_full(each)]) for each in (*pasted.players, *pasted.reserves) if each.team]

    @staticmethod
    def _player(write: Write[Event], typed: str) -> int:
        name, club = name_and_club(typed.strip())
        known = write.before.ids.get(typed.strip()) or find(write.event, name, club, field="teams")
        if known is None:
            newcomer(write, name, club, field="teams")
        return known or write.event.last_id


def team_doubts(event: Event) -> list[Text]:
    """What to ask before the first draw."""
    here, teams = set(event.present()), event.teams()
    counted = {each for each in here if not event.entrants[each].unranked}
    sizes = {team: size for team, members in teams.items() if (size := len(counted.intersection(members)))}
    if len(set(sizes.values())) < 2:
        return []
    listed = [f"{team} {size}" for team, size in sorted(sizes.items(), key=lambda item: item[1])]
    return [Msg("The teams differ in size, and a team's total is a sum: {teams}.", teams=listed)]


COMMANDS = (SetTeams,)
