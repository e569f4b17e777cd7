"""A game's points seat by seat, and a player's game by game."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple, cast

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import add
from judgedesk._desk.web.ledger import Earned, Item, Outcome
from judgedesk._desk.web.visit import Visit
from judgedesk._events.facts import Table, table_key
from judgedesk._events.game import Explanation
from judgedesk._games.mafia.compensation import UNPAID
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.facts import Protocol
from judgedesk._games.mafia.record import LOST, ROLE_NAMES, TEAM, WON, GameRecord
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.scored import ScoredMafia
from judgedesk._games.mafia.scoring import FirstKill, Given, Score, score_seat, seats_to_score

_OUTCOMES: dict[str, Outcome] = {WON: "won", LOST: "lost"}


class SeatPoints(NamedTuple):
    role: str
    role_name: Text
    total: Decimal | None
    first_kill: Text
    items: list[Item]
    """The first is the plain win or loss."""
    comment: str

    @property
    def team(self) -> str:
        return TEAM[self.role]

    def beyond_base(self) -> Decimal:
        return add(item.amount for item in self.items[1:])


def _cited(clause: str) -> Text:
    return "" if clause in ("", "table") else Joined(" ", Msg("Clause"), clause)


def scores_of(game: GameRecord, rules: Rules, earlier: Iterable[GameRecord] = ()) -> list[Score]:
    """Without compensation, which depends on the whole stage. Penalties grow from the `earlier` games'."""
    given = Given()
    for each in earlier if rules.has_growth else ():
        seats_to_score(rules, each, given)
    colours = game.colours() if rules.names_colours else ()
    killed = FirstKill(game.hits(), UNPAID, 1, colours=colours) if game.first_killed else None
    return [
        score_seat(rules, seat, game.result, killed if game.first_killed == at else None)
        for at, seat in enumerate(seats_to_score(rules, game, given), start=1)
    ]


def counted_scores(visit: Visit[MafiaEvent], number: int, table: Table) -> Sequence[Score]:
    """A rated game's, as the standings count them."""
    scored = cast("ScoredMafia", visit.view.scored())
    counted = [(each, seated.number) for each, _, seated, _ in visit.event.confirmed()]
    game = scored.ledger.record.games[counted.index((number, table.number))]
    return next(scores for each, scores in scored.ledger.games if each is game)


def seat_points(protocol: Protocol, scores: Sequence[Score | None]) -> list[SeatPoints]:
    """An unrated game's seats have no score."""
    moves = ((Msg("Best move"), protocol.best_move), (Msg("Named red"), protocol.named_red))
    best_move = [Joined(": ", label, seats) for label, seats in moves if seats]
    return [
        SeatPoints(
            seat.role,
            ROLE_NAMES[seat.role],
            add(line.amount for line in score.lines) if score else None,
            Joined(" · ", Msg("Killed first"), *best_move) if protocol.first_killed == at else "",
            [Item(line.amount, line.note, _cited(line.clause)) for line in score.lines] if score else [],
            seat.comment,
        )
        for at, (seat, score) in enumerate(zip(protocol.seats, scores, strict=False), start=1)
    ]


def _game(event: MafiaEvent, entrant: int, at: tuple[int, int], ending: str) -> Earned:
    table = cast("Table", event.rounds[at[0]].table(at[1]))
    role = event.results[table_key(*at)].seats[table.players.index(entrant)].role
    return Earned(event.table_name(*at), at, [], _OUTCOMES.get(ending, "drawn"), (role, ROLE_NAMES[role]))


def ledger(visit: Visit[MafiaEvent], entrant: int, explained: Explanation) -> list[Earned]:
    rounds = visit.event.rounds
    played = {
        (rounds[number].stage, rounds[number].label or str(number)): (number, table.number)
        for number, table in visit.view.seats_of(entrant)
    }
    earned: list[Earned] = []
    # The table ends with a row for the total, and names a game only on its first line.
    for line, (game, *_, why) in zip(explained.lines, explained.table.rows[:-1], strict=True):
        if game is not None:
            at = played.get((line["stage"], line["game"]))
            earned.append(
                _game(visit.event, entrant, at, line["reason"]) if at else Earned(str(game), at, [])
            )
        earned[-1].items.append(Item(line["amount"], why, _cited(line["clause"])))
    return earned
