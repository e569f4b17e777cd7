"""The Swiss in a club: each match as both players had it."""

from collections.abc import Iterator

from judgedesk._clubs.careers import Careers, Seated
from judgedesk._clubs.rating import Contest
from judgedesk._clubs.results import BYE, DRAW, LOST, WON, ClubGame, Play
from judgedesk._clubs.season import Placing
from judgedesk._events.game import Standing
from judgedesk._events.view import View
from judgedesk._games.swiss.event.event import SwissEvent
from judgedesk._games.swiss.scoring import lines_of

_OUTCOMES = {"wins": WON, "draws": DRAW, "losses": LOST, "byes": BYE}


class SwissCareers(Careers):
    def placing(self, row: Standing) -> Placing:
        """A bye pays like a round, and so counts as one."""
        return Placing(
            row.rank, row.points, sum(row.figures[name] for name in _OUTCOMES), row.figures["wins"]
        )

    def games(self, view: View[SwissEvent]) -> Iterator[Seated]:
        """Play-offs only break ties, and are left out as they are from the standings' counts."""
        event = view.event
        for number, _, table in event.tables():
            match = event.match(number, table, view.names)
            lines = lines_of(match, view.rules)
            if not lines[0].counted_as:
                continue
            seats = {
                entrant: Play(_OUTCOMES[line.counted_as], line.points)
                for entrant, line in zip(table.players, lines, strict=True)
            }
            winner = match.players().index(match.winner()) if match.winner() else None
            sides = Contest(table.players[:1], table.players[1:], winner)
            is_played = bool(match.player_b) and not match.offenders()
            yield ClubGame(number, table.number, event.round_name(number), sides, is_played), seats


CAREERS = SwissCareers()
