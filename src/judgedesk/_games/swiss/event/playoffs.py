"""Commands that play off a tie."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Any

from judgedesk._core.dice import Dice
from judgedesk._core.i18n import Joined, Msg
from judgedesk._events.commands import (
    EVERY_ENTRANT,
    SENIORS,
    Ask,
    AtTable,
    Command,
    Player,
    Seed,
    Step,
    Write,
    no,
)
from judgedesk._events.facts import Id, Round, Table
from judgedesk._events.grounds import Ground, Grounds, standings
from judgedesk._events.view import View
from judgedesk._games.swiss.event import drafts
from judgedesk._games.swiss.event.event import SwissEvent
from judgedesk._games.swiss.event.tables import remove_tables
from judgedesk._games.swiss.playoffs import knockout_matches
from judgedesk._games.swiss.record import PLAYOFF
from judgedesk._games.swiss.scored import ScoredSwiss
from judgedesk._games.swiss.standings import Ranking


def ranking(view: View[SwissEvent]) -> Ranking:
    scored = view.scored()
    assert isinstance(scored, ScoredSwiss)
    return scored.ranking


def play_off_step(players: Sequence[int], rank: int) -> Step:
    if len(players) == 2:
        return Step(PlayOff.title, PlayOff.action, {"first": players[0], "second": players[1]})
    return Step(DrawPlayOffs.title, DrawPlayOffs.action, {"rank": rank}, at_once=True)


def ties(view: View[SwissEvent]) -> dict[int, list[int]]:
    """Each shared rank, from the top, with those who share it."""
    holders = defaultdict(list)
    for row in view.scored().rows:
        holders[row.rank].append(view.ids[row.name])
    return {rank: players for rank, players in holders.items() if rank and len(players) > 1}


def _under_way(event: SwissEvent) -> list[set[int]]:
    return [set(table.players) for number, table in event.open_tables() if number == PLAYOFF]


def _add(write: Write[SwissEvent], pairs: Sequence[tuple[int, int]]) -> None:
    event, last = write.event, write.event.last_round()
    is_playing = any(number != PLAYOFF for number, _ in event.open_tables())
    if last < event.planned(write.rules) or not event.rounds[last].published or is_playing:
        raise no("unfinished", Msg("Play-offs come after the last round."))
    write.questions += (each.text for each in event.open_appeals())
    earlier = event.rounds.get(PLAYOFF, Round(()))
    tables = list(earlier.tables)
    for pair in pairs:
        tables.append(Table(drafts.table_for(event, pair, {each.number for each in tables}), pair))
    event.rounds[PLAYOFF] = Round(tuple(tables), seed=earlier.seed, published_at=write.now)


class PlayOff(Command):
    action = "play_off"
    title = Msg("Play off a tie")
    explains = Msg("A play-off orders its players and adds no points. It may be a rematch.")
    who = SENIORS

    first: Player
    second: Annotated[Id, Ask(Msg("Opponent"), options=EVERY_ENTRANT)]

    def grounds(self, view: View[Any]) -> Grounds:
        pair = [("standing", self.first), ("standing", self.second)]
        return {key: ground for key, ground in standings(view).items() if key in pair}

    def perform(self, write: Write[SwissEvent]) -> None:
        view, pair = write.before, {self.first, self.second}
        write.entrant(self.first, "first")
        write.entrant(self.second, "second")
        if pair in _under_way(write.event):  # the form was sent again
            return
        rows = [row for row in view.scored().rows if row.rank and view.ids[row.name] in pair]
        table = ranking(view)
        if len(rows) < 2 or len({table.breaks.merits[row.name] for row in rows}) > 1:
            raise no(
                "playoff_not_tied",
                Msg("Choose two players who are equal on points and every tie-break."),
                field="second",
            )
        _add(write, [(self.first, self.second)])
        above, below = sorted(rows, key=lambda row: table.merits[row.name], reverse=True)
        if table.merits[above.name] != table.merits[below.name]:
            said = Msg(
                "Play-offs have put {first} above {second} already.",
                first=above.name,
                second=below.name,
            )
            write.questions.append(said)
        for busy in sorted(pair & set().union(*_under_way(view.event))):
            write.questions.append(Msg("{player} has another play-off to finish.", player=view.names[busy]))


class DrawPlayOffs(Command):
    action = "draw_play_offs"
    title = Msg("Draw a knockout by lot")
    explains = Msg(
        "This draws one round among those who share the place. Any who are not drawn go straight to the next."
    )
    who = SENIORS

    rank: Id
    seed: Seed = None

    def grounds(self, view: View[Any]) -> Grounds:
        tied = ties(view).get(self.rank, [])
        names = Joined(", ", *(view.names[each] for each in tied))
        return {"tied": Ground(Msg("Tied for rank {rank}", rank=self.rank), tied, names if tied else "–")}

    def perform(self, write: Write[SwissEvent]) -> None:
        tied = sorted(ties(write.before).get(self.rank, ()))
        if not tied:
            raise no("playoff_not_tied", Msg("Nobody is tied for rank {rank}.", rank=self.rank))
        if any(pair.intersection(tied) for pair in _under_way(write.event)):
            cause = Msg("A play-off for this place is being played.")
            raise no("open_table", cause, Msg("Enter its result first."))
        names = [write.before.names[each] for each in tied]
        write.questions += (Msg("The lot is drawn among {players}.", players=names), self.explains)
        seed = write.chance if self.seed is None else self.seed
        Dice(seed, "swiss play-offs").shuffle(tied)
        _add(write, [(tied[2 * at], tied[2 * at + 1]) for at in range(knockout_matches(len(tied)))])
        write.change_round(PLAYOFF, seed=seed)


class CancelPlayOff(AtTable):
    action = "cancel_play_off"
    title = Msg("Cancel the play-off")
    who = SENIORS

    def perform(self, write: Write[SwissEvent]) -> None:
        table = write.table(self.round, self.table)
        if self.round != PLAYOFF or write.event.is_settled(PLAYOFF, table):
            raise no("round_stands", Msg("Only a play-off that has no result can be cancelled."))
        remove_tables(write, PLAYOFF, [table])
