"""What a club keeps in mind of one event: everyone's placing, and each game as each player had it.

All of it is derived from confirmed results, and says who is who by the event's own ids.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from judgedesk._clubs.rating import Contest
from judgedesk._clubs.season import Placing
from judgedesk._core.i18n import Text
from judgedesk._core.points import ZERO, add
from judgedesk._events.facts import Event, Progress
from judgedesk._events.view import View
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.record import DRAW, LOST, TEAM, WON, outcome
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.scored import ScoredMafia
from judgedesk._games.mafia.scoring import Score
from judgedesk._games.swiss.scoring import lines_of

BYE = "bye"
_OUTCOMES = {"wins": WON, "draws": DRAW, "losses": LOST, "byes": BYE}


class Game(NamedTuple):
    round: int
    table: int
    name: Text
    sides: Contest[int]
    is_played: bool = True
    """False for a bye and a forfeit, which say nothing of skill."""
    is_rated: bool = True


class Charge(NamedTuple):
    clause: str
    wording: Text
    amount: Decimal


class Play(NamedTuple):
    outcome: str
    points: Decimal
    role: str = ""
    killed_first: bool = False
    """As a red."""
    hits: int | None = None
    charges: tuple[Charge, ...] = ()


class Results(NamedTuple):
    placings: Mapping[int, Placing]
    plays: Mapping[int, list[tuple[Game, Play]]]
    unrated: Mapping[int, list[tuple[Game, Play]]]
    """Listed, and counted in nothing."""
    rulings: Mapping[int, list[Charge]]
    games: list[Game]
    thrown_out: set[int]
    progress: Progress


def outsiders(event: Event) -> set[int]:
    return {number for number, each in event.entrants.items() if each.guest or each.unranked}


def placing_of(row: Mapping[str, Any], *, counts: bool = True) -> Placing:
    """From either game's standings. A Swiss bye pays like a round, and so counts as one."""
    if "total" in row:
        return Placing(row["rank"], row["total"], row["games"], row["wins"], counts)
    return Placing(row["rank"], row["points"], sum(row[name] for name in _OUTCOMES), row["wins"], counts)


def results_of(view: View[Any]) -> Results:
    scored, ids, outside = view.scored(), view.ids, outsiders(view.event)
    placings = {
        ids[row["player"]]: placing_of(row, counts=ids[row["player"]] not in outside)
        for row in scored.standings
    }
    games, plays, rulings = [], defaultdict(list), defaultdict[int, list[Charge]](list)
    for game, seats in _mafia_games(view, scored) if isinstance(scored, ScoredMafia) else _matches(view):
        games.append(game)
        for entrant, play in seats.items():
            plays[entrant].append((game, play))
    unrated = {}
    if isinstance(scored, ScoredMafia):
        unrated = _unrated(view.event)
        for ruling, score in scored.ledger.rulings:
            rulings[ids[ruling.player]] += _charges(score, view.rules)
    event = view.event
    return Results(placings, dict(plays), unrated, dict(rulings), games, event.thrown_out(), event.progress)


def _unrated(event: MafiaEvent) -> dict[int, list[tuple[Game, Play]]]:
    plays = defaultdict(list)
    for number, _, table, protocol in event.confirmed(unrated=True):
        if not table.rated:
            game = Game(number, table.number, event.round_name(number), Contest((), (), None), is_rated=False)
            for entrant, seat in zip(table.players, protocol.seats, strict=False):  # there may be nine
                plays[entrant].append((game, Play(outcome(seat.role, protocol.result), ZERO, seat.role)))
    return dict(plays)


def _mafia_games(view: View[MafiaEvent], scored: ScoredMafia) -> Iterator[tuple[Game, dict[int, Play]]]:
    ledger = scored.ledger
    # The ledger goes stage by stage, and keeps the order of play within each.
    by_stage = defaultdict(list)
    for game, scores in reversed(ledger.games):
        by_stage[game.stage].append((game, scores))
    for number, each, table, _ in view.event.confirmed():
        game, scores = by_stage[each.stage].pop()
        seats, killed = {}, game.killed_red()
        for seat, (entrant, name, score) in enumerate(
            zip(table.players, game.players, scores, strict=True), 1
        ):
            play = Play(
                outcome(score.role, game.result),
                add(line.amount for line in score.lines) * ledger.weight(name, game.stage),
                score.role,
                seat == killed,
                game.hits() if seat == killed else None,
                _charges(score, view.rules),
            )
            seats[entrant] = play if play.charges else _shared(play)
        red, black = (
            tuple(entrant for entrant, play in seats.items() if TEAM[play.role] == team)
            for team in ("red", "black")
        )
        sides = Contest(red, black, {"red": 0, "black": 1}.get(game.result))
        yield Game(number, table.number, view.event.round_name(number), sides), seats


@lru_cache(maxsize=4096)
def _shared(play: Play) -> Play:
    """A club's many seats have few different outcomes."""
    return play


def _charges(score: Score, rules: Rules) -> tuple[Charge, ...]:
    """As charged, before the cap on a game. One that was waived or has lapsed is no penalty."""
    return tuple(
        Charge(
            line.clause,
            rules.offences[line.clause].wording if line.reason == "penalty" else line.note,
            line.amount,
        )
        for line in score.lines
        if line.part == "penalty" and line.amount < ZERO
    )


def _matches(view: View[Any]) -> Iterator[tuple[Game, dict[int, Play]]]:
    """Play-offs only break ties, and are left out as they are from the standings' counts."""
    event = view.event
    for number, _, table in event.tables():
        match = event.match(number, table, view.names)
        lines = lines_of(match, view.rules)
        if not lines[0].counted_as:
            continue
        seats = {
            entrant: _shared(Play(_OUTCOMES[line.counted_as], line.points))
            for entrant, line in zip(table.players, lines, strict=True)
        }
        winner = match.players().index(match.winner()) if match.winner() else None
        sides = Contest(table.players[:1], table.players[1:], winner)
        is_played = bool(match.player_b) and not match.offenders()
        yield Game(number, table.number, event.round_name(number), sides, is_played), seats


class Attended:
    """An event's results, with its entrants known as the club's players."""

    __slots__ = ("contests", "entrants", "placings", "players", "results")

    def __init__(self, event: int, results: Results, players: Mapping[int, int]) -> None:
        self.results, self.players = results, players
        self.entrants: dict[int, list[int]] = {}
        self.placings: dict[int, Placing] = {}
        for entrant, placing in results.placings.items():
            if (player := players.get(entrant)) is not None:
                self.entrants.setdefault(player, []).append(entrant)
                self.placings[player] = (
                    placing.joined(self.placings[player]) if player in self.placings else placing
                )
        # A guest is rated as a newcomer each time, under a number that no player has.
        rated = {
            entrant: players.get(entrant, -(event << 32 | entrant)) for entrant in results.plays
        }.__getitem__
        self.contests = tuple(
            Contest(tuple(map(rated, first)), tuple(map(rated, second)), winner)
            for first, second, winner in (game.sides for game in results.games if game.is_played)
        )

    def opponent(self, match: Game, player: int) -> int:
        """0 for a bye, and for a guest."""
        others = (self.players.get(each, 0) for each in match.sides.first + match.sides.second)
        return next((each for each in others if each != player), 0)

    def plays_of(self, player: int) -> list[tuple[Game, Play]]:
        """With the unrated, in the order of play."""
        lists = (self.results.plays, self.results.unrated)
        plays = (
            each for entrant in self.entrants[player] for kept in lists for each in kept.get(entrant, ())
        )
        return sorted(plays, key=lambda each: each[0].round)
