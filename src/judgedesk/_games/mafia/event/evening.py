"""Commands of a club evening."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from judgedesk._core.dice import Dice
from judgedesk._core.i18n import Msg
from judgedesk._events.commands import JUDGES, SENIORS, Ask, AtTable, Command, ForbiddenError, Write, no
from judgedesk._events.entrants.listing import admit, enter, find, named, who_is
from judgedesk._events.facts import Count, Entrant, Id, Line, Round, Staff, Table
from judgedesk._events.grounds import Ground, Grounds, draw
from judgedesk._events.hosts import on_staff, recognise
from judgedesk._events.kinds import EVENING
from judgedesk._events.pasted import Pasted, as_read
from judgedesk._events.staff import players_who_are
from judgedesk._events.view import View
from judgedesk._events.waiting import make_room
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.facts import Evening
from judgedesk._games.mafia.event.games import may_judge
from judgedesk._games.mafia.event.queue import Queue, busy, queue
from judgedesk._games.mafia.record import SEATS


def as_evening(event: MafiaEvent) -> MafiaEvent:
    event.evening = Evening()
    event.settings = event.settings | event.evening_settings()
    return event


def come(write: Write[Any], name: str, club: str = "", *, guest: bool = False) -> int:
    """Someone joins the queue, for the first time or again. `make_room` must follow."""
    known = find(write.event, name, club, field="names")
    if known is None:
        enter(write, Entrant(*named(write, name, club, field="names"), arrived=True, guest=guest))
        return int(write.event.last_id)
    admit(write, known)
    write.change_entrant(known, guest=guest or write.entrant(known).guest)
    recognise(write, known)
    write.created = known
    return known


class Arrive(Command):
    action = "arrive"
    title = Msg("Add to the queue")
    who = JUDGES
    only_at = EVENING

    names: Annotated[
        str,
        Meta(min_length=1, max_length=20_000),
        Ask(Msg("Nicknames"), Msg("One on each line, or with commas between them."), widget="long"),
    ]
    guest: Annotated[bool, Ask(Msg("As guests"))] = False

    def perform(self, write: Write[Any]) -> None:
        pasted = Pasted(self.names, "names", commas_divide=True)
        people = [*pasted.players, *pasted.reserves]  # an evening's queue has room for the reserves too
        for each in people:
            come(write, each.cell, each.club, guest=self.guest)
        make_room(write)
        if doubts := pasted.doubts():
            write.questions += [*doubts, *as_read(people)]


def _here(write: Write[MafiaEvent], entrant: int) -> None:
    name = write.entrant(entrant).name
    if entrant not in write.event.present():
        raise no("not_here", Msg("{player} is not here now.", player=name), Msg("Reload the page."))


def _without(write: Write[MafiaEvent], entrant: int) -> Evening:
    """The host's choices, less any about this player."""
    choice = write.event.evening or Evening()
    return Evening(
        tuple(each for each in choice.picked if each != entrant),
        tuple(each for each in choice.resting if each != entrant),
        None if choice.host == entrant else choice.host,
    )


def _next_game(view: View[Any]) -> dict[object, Ground]:
    """A choice that was made for one game must not fall on the next."""
    number = view.event.last_round() + 1
    return {"next game": Ground(Msg("The next game"), number, Msg("Game {game}", game=number))}


class Pick(Command):
    action = "pick"
    title = Msg("Change the next ten")
    who = JUDGES
    only_at = EVENING

    entrant: Id
    plays: bool = False

    def grounds(self, view: View[Any]) -> Grounds:
        return who_is(view, self.entrant) | _next_game(view)

    def perform(self, write: Write[MafiaEvent]) -> None:
        _here(write, self.entrant)
        choice = _without(write, self.entrant)
        write.event.evening = (
            replace(choice, picked=(*choice.picked, self.entrant))
            if self.plays
            else replace(choice, resting=(*choice.resting, self.entrant))
        )


class PickHost(Command):
    action = "pick_host"
    title = Msg("Change the next host")
    explains = Msg("They host the next game, and then take turns with the other hosts.")
    who = JUDGES
    only_at = EVENING

    entrant: Id
    hosts: bool = False

    def grounds(self, view: View[Any]) -> Grounds:
        return who_is(view, self.entrant) | _next_game(view)

    def perform(self, write: Write[MafiaEvent]) -> None:
        _here(write, self.entrant)
        choice = _without(write, self.entrant)
        write.change_entrant(self.entrant, hosts=self.hosts)
        write.event.evening = replace(choice, host=self.entrant) if self.hosts else choice


def _as_judge(write: Write[MafiaEvent], line: Queue) -> int | None:
    """A player who hosts joins the staff. Otherwise the judge who seats it runs it, unless they play."""
    event, host = write.event, line.host
    if host is None:
        own = event.staff.get(write.actor.staff or 0)
        if own is None or own.entrant is not None:
            return None
        if not (selves := players_who_are(event, own).intersection(line.players)):
            return write.actor.staff
        recognise(write, min(selves))
        return None
    if known := on_staff(write, host):
        return known
    event.staff[event.new_id()] = Staff(write.host_name(host), entrant=host)
    return event.last_id


class SeatGame(Command):
    action = "seat_game"
    title = Msg("Seat the next game")
    explains = Msg("The next ten get their seats by lot. A game of nine is unrated.")
    who = JUDGES
    only_at = EVENING

    game: Count | None = None
    """Its number, so that two hosts cannot both seat it."""
    seen: Line = ""
    """The line-up that the writer saw."""
    unrated: Annotated[bool, Ask(Msg("Unrated"))] = False

    def perform(self, write: Write[MafiaEvent]) -> None:
        event, number, line = write.event, write.event.last_round() + 1, queue(write.event)
        if self.game not in (None, number):
            raise no("game_seated", Msg("Someone has seated this game already."), Msg("Reload the page."))
        if self.seen not in ("", line.seen()):
            cause = Msg("The next ten have changed since you saw them.")
            raise no("queue_changed", cause, Msg("Look at them again, and seat the game."))
        if len(line.players) < SEATS - 1:
            cause = Msg(
                "A table needs ten players, and there is {count}.",
                "A table needs ten players, and there are {count}.",
                count=len(line.players),
            )
            raise no("too_few_players", cause)
        playing = event.open_tables()
        if twice := busy(event).intersection((*line.players, line.host)):
            write.questions.append(
                Msg(
                    "Still in a game that has no result: {players}.",
                    players=[write.before.names[each] for each in sorted(twice)],
                )
            )
        beside = {} if twice else {each: table.number for each, table in playing}
        seats = sorted(line.players)
        Dice(write.chance, f"game {number}").shuffle(seats)
        table = Table(
            min(set(range(1, len(beside) + 2)) - set(beside.values())),
            tuple(seats),
            _as_judge(write, line),
            rated=len(seats) == SEATS and not self.unrated,
        )
        choice = event.evening or Evening()
        event.rounds[number] = Round(
            (table,), seed=write.chance, beside=tuple(beside), picked=choice.picked, resting=choice.resting
        )
        event.evening = Evening()
        write.created = number


def _choose_again(event: MafiaEvent, cancelled: Round) -> None:
    """Who was put in, who sat out and who hosted hold for the next game again. Later choices come first."""
    since = event.evening or Evening()
    open_to_choice = set(event.present()) - {*since.picked, *since.resting, since.host}
    event.evening = Evening(
        (*(each for each in cancelled.picked if each in open_to_choice), *since.picked),
        (*since.resting, *(each for each in cancelled.resting if each in open_to_choice)),
        since.host,
    )
    host = event.host_of(cancelled.tables[0]) if cancelled.tables else None
    if since.host is None and host in open_to_choice and queue(event).host != host:
        event.evening = replace(event.evening, host=host)


class CancelGame(Command):
    action = "cancel_game"
    title = Msg("Cancel the seating")
    explains = Msg("For a game that was not played. Everyone gets their place in the queue back.")
    who = JUDGES
    only_at = EVENING

    round: Count

    def grounds(self, view: View[Any]) -> Grounds:
        return draw(view, self.round)

    def perform(self, write: Write[MafiaEvent]) -> None:
        event = write.event
        if self.round not in event.rounds:
            raise no("unknown_table", Msg("There is no such table in this event."), Msg("Reload the page."))
        if event.has_results(self.round):
            raise no("has_protocol", Msg("This game has a protocol."), Msg("Void the game first."))
        if not all(may_judge(write.actor, table) for table in event.rounds[self.round].tables):
            raise ForbiddenError
        cancelled = event.rounds.pop(self.round)
        for number, entrant in event.entrants.items():
            write.change_entrant(number, arrived_after=min(entrant.arrived_after, event.last_round()))
        for number, each in event.rounds.items():  # the next game may get the cancelled one's number
            if self.round in each.beside:
                write.change_round(
                    number, beside=tuple(other for other in each.beside if other != self.round)
                )
        _choose_again(event, cancelled)


class RateGame(AtTable):
    action = "rate_game"
    title = Msg("Rate a game, or leave it unrated")
    who = JUDGES
    only_at = EVENING

    rated: bool = False

    def perform(self, write: Write[MafiaEvent]) -> None:
        table = write.table(self.round, self.table)
        is_played = write.event.is_settled(self.round, table)
        if not (write.actor.is_in(SENIORS) if is_played else may_judge(write.actor, table)):
            raise ForbiddenError
        if self.rated and len(table.players) < SEATS:
            raise no("game_of_nine", Msg("A game of nine cannot be rated."))
        write.change_table(self.round, self.table, rated=self.rated)
        write.previews = is_played


COMMANDS = (Arrive, Pick, PickHost, SeatGame, CancelGame, RateGame)
