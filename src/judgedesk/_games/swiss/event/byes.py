"""Requested and earned byes: a player sits a round out for stated points."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.kinds import POINTS
from judgedesk._core.points import show
from judgedesk._events.commands import JUDGES, SENIORS, Ask, Command, Player, Step, Write, no
from judgedesk._events.entrants.listing import who_is
from judgedesk._events.facts import Id, Line, Table
from judgedesk._events.grounds import Grounds
from judgedesk._events.steps import Unsettled
from judgedesk._events.view import View
from judgedesk._games.swiss.event.event import STATED_BYES, Bye, RoundNumber, SwissEvent
from judgedesk._games.swiss.scoring import lines_of

RoundField = Annotated[RoundNumber, Ask(Msg("Round"))]


def _key_of(event: SwissEvent, entrant: int | None, number: int | None) -> int | None:
    return next(
        (key for key, bye in event.byes.items() if (bye.entrant, bye.round) == (entrant, number)), None
    )


def _refuse_unless_ahead(write: Write[SwissEvent], entrant: int, number: int) -> None:
    """A round that will be played, for a player who will be there."""
    event, planned = write.event, write.event.planned(write.rules)
    write.entrant(entrant)
    if not event.is_expected(entrant):
        cause = Msg("{player} is not playing in this event.", player=write.before.names[entrant])
        raise no("dropped_player", cause, field="entrant")
    # Before round 1, the field and so the number of rounds may still grow.
    if number > planned and (event.plan.rounds or event.rounds):
        cause = Msg("Round {round} is not planned: the last is round {last}.", round=number, last=planned)
        raise no("no_such_round", cause, field="round")


class GiveBye(Command):
    action = "give_bye"
    title = Msg("Give a bye")
    explains = Msg("The player sits that round out for the points that you state, and the rest are paired.")
    who = SENIORS

    entrant: Player
    round: RoundField
    points: Annotated[Line, Ask(Msg("Points", context="swiss"), Msg("It gives no victory points."))]

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        key = _key_of(view.event, given.get("entrant"), given.get("round"))
        points = key and view.event.byes[key].points
        return {"round": given.get("round") or view.event.last_published() + 1, "points": points or ""}

    def grounds(self, view: View[Any]) -> Grounds:
        return who_is(view, self.entrant)

    def perform(self, write: Write[SwissEvent]) -> None:
        event = write.event
        try:
            points = POINTS.read(self.points)
        except ValueError:
            raise no("bad_points", Msg("It must be {kind}.", kind=POINTS.expected), field="points") from None
        _refuse_unless_ahead(write, self.entrant, self.round)
        if points > max(write.rules.win, write.rules.bye):
            write.questions.append(
                Msg("That is more than a win, which gives {points}.", points=write.rules.win)
            )
        key = _key_of(event, self.entrant, self.round) or event.new_id()
        event.byes[key] = Bye(self.entrant, self.round, show(points))
        if self.round in event.rounds:
            self._seat(write, Table(STATED_BYES + key, (self.entrant,)))

    def _seat(self, write: Write[SwissEvent], own: Table) -> None:
        """In a draft, a player who has an opponent stays until the round is paired again."""
        played = write.event.rounds[self.round]
        table = played.table_of(self.entrant)
        if table and len(table.players) > 1:
            if played.published:
                cause = Msg(
                    "{player} already has an opponent in round {round}.",
                    player=write.before.names[self.entrant],
                    round=self.round,
                )
                fix = Msg("Choose a later round, or discard this one first.")
                raise no("round_stands", cause, fix, field="round")
            return
        write.previews = played.published
        if table != own:
            others = (each for each in played.tables if each != table)
            write.change_round(self.round, tables=(*others, own))


class AskForBye(Command):
    action = "ask_for_bye"
    title = Msg("Ask to sit a round out")
    explains = Msg("It counts once the organiser agrees, and states the points for it.")
    who = JUDGES | {"player"}

    entrant: Id
    round: RoundField

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {"round": view.event.last_published() + 1}

    def perform(self, write: Write[SwissEvent]) -> None:
        event = write.event
        write.own_or_staff(self.entrant)
        if not write.rules.bye_requests:
            raise no("no_requests", Msg("This event takes no requests for byes."), Msg("Ask the organiser."))
        _refuse_unless_ahead(write, self.entrant, self.round)
        if self.round <= event.last_published():
            cause = Msg("Round {round} is already published.", round=self.round)
            raise no("round_stands", cause, Msg("Choose a later round."), field="round")
        if not _key_of(event, self.entrant, self.round):
            event.byes[event.new_id()] = Bye(self.entrant, self.round)


class CancelBye(Command):
    action = "cancel_bye"
    title = Msg("Cancel the bye")
    who = SENIORS | {"player"}

    bye: Id

    def perform(self, write: Write[SwissEvent]) -> None:
        event = write.event
        if (bye := event.byes.pop(self.bye, None)) is None:
            raise no("no_bye", Msg("There is no such bye: it may have been cancelled already."))
        played = event.rounds.get(bye.round)
        is_published = played is not None and played.published
        if not write.actor.is_in(SENIORS):
            write.own_or_staff(bye.entrant)
            if is_published and bye.points is not None:
                cause = Msg("Round {round} is already published.", round=bye.round)
                raise no("round_stands", cause, Msg("Ask the organiser."))
        if played and (table := played.table(STATED_BYES + self.bye)):
            write.change_round(bye.round, tables=tuple(each for each in played.tables if each != table))
            write.previews = is_published


def tables_for(event: SwissEvent, number: int) -> tuple[Table, ...]:
    """Whoever has a bye need not have checked in yet."""
    return tuple(Table(STATED_BYES + key, (player,)) for player, key in event.sitting_out(number).items())


def still_seated(view: View[SwissEvent]) -> Text:
    """Those who have been given a bye since the draft was paired. Empty if nobody has."""
    event, number = view.event, view.event.last_round()
    sitting = event.sitting_out(number)
    playing = (each for table in event.drawn_tables(number) for each in table.players)
    players = [view.names[each] for each in playing if each in sitting]
    return Msg("Given a bye, but still paired: {players}.", players=players) if players else ""


def _asked(event: SwissEvent) -> dict[int, Bye]:
    """The requests that can still be granted."""
    published = event.last_published()
    return {
        key: bye
        for key, bye in event.byes.items()
        if bye.points is None and bye.round > published and event.is_expected(bye.entrant)
    }


def unanswered(view: View[SwissEvent], number: int) -> list[Text]:
    players = [view.names[bye.entrant] for bye in _asked(view.event).values() if bye.round == number]
    return [Msg("Asked to sit this round out, with no answer yet: {players}.", players=players)] * bool(
        players
    )


def requests(view: View[SwissEvent]) -> Iterator[Unsettled]:
    for key, bye in _asked(view.event).items():
        said = Msg("{player} asks to sit out round {round}.", player=view.names[bye.entrant], round=bye.round)
        steps = [
            Step(GiveBye.title, GiveBye.action, {"entrant": bye.entrant, "round": bye.round}),
            Step(Msg("Refuse the request"), CancelBye.action, {"bye": key}, at_once=True),
        ]
        yield Unsettled(said, steps)


def kept_by_leavers(view: View[SwissEvent]) -> Iterator[Text]:
    """Byes of the last published round whose players have left, and whose points nobody has ruled on."""
    event, number = view.event, view.event.last_published()
    for table in event.rounds[number].tables if number else ():
        if len(table.players) == 1 and event.entrants[table.players[0]].status == "left":
            (line,) = lines_of(event.match(number, table, view.names), view.rules)
            if line.counted_as == "byes" and line.points:
                yield Msg(
                    "{player} has left, and keeps the points of the bye in round {round}: {points}. "
                    "To take them away, rule a forfeit on the bye.",
                    player=view.names[table.players[0]],
                    round=number,
                    points=line.points,
                )


COMMANDS = (GiveBye, AskForBye, CancelBye)
