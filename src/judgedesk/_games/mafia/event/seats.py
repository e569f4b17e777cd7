"""Commands that draw the seating."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from judgedesk._core.counted import so_many_tables
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import RefusedError
from judgedesk._events.commands import EVERY_ENTRANT, SENIORS, Ask, Command, Seed, Write, no
from judgedesk._events.facts import Count, Id, Round, Stage, Table
from judgedesk._events.kinds import TOURNAMENT
from judgedesk._events.teams import team_doubts
from judgedesk._events.view import View
from judgedesk._games.mafia import seating
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.in_play import drop_stranded, last_begun, last_in_play
from judgedesk._games.mafia.event.rota import settle_judges, with_judges
from judgedesk._games.mafia.record import FINAL, SEATS, SEMIFINAL, STAGES
from judgedesk._games.mafia.seating.request import Reason as Obstacle
from judgedesk._games.mafia.seating_report import MOST_PLAYERS, MOST_ROUNDS, impossible_fault, many_wait

Rounds = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]


@lru_cache(maxsize=8)
def _drawn(request: bytes, seed: int) -> seating.Seating:
    """Remembered, so that the search done in rehearsal is not done again while the event is locked."""
    return seating.draw_seating(seating.Request(*msgspec.json.decode(request)), seed=seed)


def _draw(request: seating.Request, seed: int) -> seating.Seating:
    return _drawn(msgspec.json.encode(request._replace(judge_avoids=dict(request.judge_avoids))), seed)


def _seating(write: Write[MafiaEvent], request: seating.Request, seed: int) -> seating.Seating:
    """A judge who is kept from some players must not keep a stage from being played."""
    try:
        return _draw(request, seed)
    except seating.Impossible as refused:
        fault = impossible_fault(refused, request.tables)
        if refused.reason not in (Obstacle.TOO_FEW_JUDGES, Obstacle.JUDGE_AVOIDS_TOO_MANY):
            raise RefusedError(fault) from None
    write.questions.append(
        Msg("The judges are kept from some of these players, so none is assigned. Assign them by hand.")
    )
    return _seating(write, request._replace(judges=(), judge_avoids={}, played_judges=()), seed)


def add_rounds(write: Write[MafiaEvent], request: seating.Request, seed: int, stage: Stage) -> None:
    event, ids = write.event, write.before.ids
    request, judges = with_judges(write, request)
    drawn = _seating(write, request if judges else request._replace(played_judges=()), seed)
    # A stage that was ended early may lack a round in its middle, and two rounds must not share a name.
    taken = {event.rounds[number].label or str(number) for number in event.stage(stage)}
    labels = (str(each) for each in count(len(request.played) + 1) if str(each) not in taken)
    for at in range(len(request.played), len(drawn.rounds)):
        tables = tuple(
            Table(
                number + 1,
                tuple(ids[name] for name in players),
                judges.get(drawn.judges[at][number]) if drawn.judges else None,
            )
            for number, players in enumerate(drawn.rounds[at])
        )
        event.rounds[event.last_round() + 1] = Round(tables, stage, next(labels), seed)
    settle_judges(write)


def kept_apart(event: MafiaEvent) -> list[Sequence[int]]:
    """Those who are kept apart: by hand, and as teammates."""
    return [*event.apart.values(), *event.teams().values()]


def refuse_if_drawn(event: MafiaEvent, stage: Stage) -> None:
    """This stage, or a later one."""
    drawn = {FINAL: Msg("The final has been drawn."), SEMIFINAL: Msg("The semifinals have been drawn.")}
    if STAGES.index(event.latest_stage()) >= STAGES.index(stage):
        raise no("final_drawn", drawn[event.latest_stage()], Msg("Undo the cut in the history first."))


def _refuse_large_teams(event: MafiaEvent, tables: int, players: int) -> None:
    """The plainest case, in the organiser's words. The draw itself proves the others."""
    here = set(event.present())
    for team, members in event.teams().items():
        size = len(here.intersection(members))
        if size > tables and players == tables * SEATS:
            cause = Msg(
                "Teammates never share a table, but {team} has {count} player for {tables}.",
                "Teammates never share a table, but {team} has {count} players for {tables}.",
                team=team,
                count=size,
                tables=so_many_tables(tables),
            )
            raise no("no_seating", cause, Msg("Make the teams smaller, or add players for another table."))


def usually_kept(event: MafiaEvent) -> int:
    """The rounds that may have begun, and those that were seated elsewhere."""
    brought = (number for number, each in event.rounds.items() if each.seed is None)
    return max(last_in_play(event), *brought, 0)


def _ask_about_play(write: Write[MafiaEvent], kept: int) -> None:
    """Only the organiser knows whether the round after the last protocol has begun."""
    event = write.before.event
    if (doubtful := last_in_play(event)) == last_begun(event):
        return
    name = event.round_name(doubtful)
    if kept < doubtful:
        text = Msg("{round} is seated anew. If it is being played now, keep it.", round=name)
        write.questions.append(text)
    elif kept == doubtful:
        text = Msg("{round} stays as it is. If it has not begun, you can keep one round fewer.", round=name)
        write.questions.append(text)


class DrawSeating(Command):
    action = "draw_seating"
    title = Msg("Draw the seating")
    explains = Msg(
        "Everyone who has checked in is seated. Rounds that have a protocol stay as they are. This takes a "
        "few seconds."
    )
    who = SENIORS
    is_slow = True
    only_at = TOURNAMENT

    rounds: Annotated[Rounds, Ask(Msg("Rounds, in all"))]
    tables: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None,
        Ask(Msg("Tables"), Msg("By default, as many as can be filled.")),
    ] = None
    keep: Annotated[
        Count | None, Ask(Msg("Rounds to keep"), Msg("Count a round that is being played now."), is_rare=True)
    ] = None
    even_tables: Annotated[bool, Ask(Msg("Let each player use the tables evenly too."), is_rare=True)] = False
    seed: Seed = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        event = view.event
        usual = view.book.settings["final_games" if event.only_final else "long_distance"]
        start = {"rounds": len(event.stage(event.first_stage())) or usual, "keep": usually_kept(event)}
        tables = max((len(each.tables) for each in event.rounds.values()), default=0)
        if 0 < tables < min(len(event.seated()), len(event.present())) // SEATS:  # the room may be too small
            start["tables"] = tables
        return start

    def perform(self, write: Write[MafiaEvent]) -> None:
        event, names = write.event, write.before.names
        players = event.present()
        tables, kept = self.tables or len(players) // SEATS, max(last_begun(event), self.keep or 0)
        if not event.only_final:
            refuse_if_drawn(event, SEMIFINAL)
        if not SEATS <= len(players) <= MOST_PLAYERS or tables > len(players) // SEATS:
            cause = Msg(
                "Each table needs ten players, and {count} is checked in.",
                "Each table needs ten players, and {count} are checked in.",
                count=len(players),
            )
            raise no("too_few_players", cause, field="tables")
        played = [each for number, each in event.rounds_in_order() if number <= kept]
        if self.rounds < len(played):
            raise no(
                "too_few_rounds",
                Msg("{count} round stays as it is.", "{count} rounds stay as they are.", count=len(played)),
                field="rounds",
            )
        if absent := [
            names[number]
            for number, each in event.entrants.items()
            if each.status == "entered" and not each.arrived
        ]:
            write.questions.append(Msg("Not checked in, and so left out: {players}.", players=absent))
        if self.rounds * tables * SEATS % len(players) and not played:
            write.questions.append(Msg("With these numbers, some players get one game more than others."))
        if not played:
            write.questions += team_doubts(event)
        _refuse_large_teams(event, tables, len(players))
        _ask_about_play(write, kept)
        event.rounds = {number: each for number, each in event.rounds.items() if number <= kept}
        if self.rounds > len(played):
            request = seating.Request(
                [names[each] for each in players],
                self.rounds - len(played),
                tables,
                [[names[each] for each in group] for group in kept_apart(event)],
                self.even_tables,
                played=[
                    [[names[each] for each in table.players] for table in each.tables] for each in played
                ],
                played_judges=[
                    [event.staff[table.judge].name if table.judge else "" for table in each.tables]
                    for each in played
                ],
                longer_waits=many_wait(len(players), tables),
            )
            add_rounds(write, request, write.chance if self.seed is None else self.seed, event.first_stage())
        drop_stranded(write)
        # The distance sets the rate of compensation, also for the games already played.
        write.previews = bool(event.results) and len(event.rounds) != len(write.before.event.rounds)


class KeepApart(Command):
    action = "keep_apart"
    title = Msg("Keep players apart")
    explains = Msg("They never share a table in the next seating that you draw.")
    who = SENIORS
    only_at = TOURNAMENT

    players: Annotated[tuple[Id, ...], Meta(max_length=100), Ask(Msg("Players"), options=EVERY_ENTRANT)] = ()
    group: Id | None = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {"players": view.event.apart.get(given.get("group"), ())}

    def perform(self, write: Write[MafiaEvent]) -> None:
        replaced = write.event.apart.pop(self.group or 0, None)
        if len(set(self.players)) >= 2:
            write.event.apart[write.event.new_id()] = tuple(dict.fromkeys(self.players))
        elif self.players or replaced is None:
            raise no("bad_apart", Msg("Choose at least two players."), field="players")


COMMANDS = (DrawSeating, KeepApart)
