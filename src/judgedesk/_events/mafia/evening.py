"""Commands of a club evening."""

import re
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from judgedesk._core.dice import Dice
from judgedesk._core.i18n import Msg
from judgedesk._events.commands import JUDGES, SENIORS, Ask, AtTable, Command, ForbiddenError, Write, no
from judgedesk._events.entrants import enter, find, listed, named
from judgedesk._events.facts import Count, Entrant, Id, Line, Round, Staff, Table
from judgedesk._events.mafia.event import MafiaEvent
from judgedesk._events.mafia.facts import Evening
from judgedesk._events.mafia.games import may_judge
from judgedesk._events.mafia.queue import busy, queue, under_way
from judgedesk._events.view import differing, resolved
from judgedesk._games.mafia.record import SEATS
from judgedesk._sheets import names


def as_evening(event: MafiaEvent) -> MafiaEvent:
    """With no distance, an evening pays no compensation."""
    event.evening = Evening()
    book = resolved(event.game, event.rulebook, event.settings | {"compensation": "none"})[0]
    event.settings = differing(book, event.game)
    return event


def _on_staff(write: Write[MafiaEvent], entrant: int) -> int | None:
    """A player with the name of one of the staff is that person."""
    name = names.key(write.host_name(entrant))
    for number, staff in write.event.staff.items():
        if staff.entrant == entrant or (staff.entrant is None and names.key(staff.name) == name):
            write.event.staff[number] = replace(staff, entrant=entrant)
            return number
    return None


def come(write: Write[Any], name: str, club: str = "", *, guest: bool = False) -> None:
    """Someone joins the queue, for the first time or again."""
    known = find(write.event, name, club, field="names")
    if known is None:
        enter(write, Entrant(*named(write, name, club, field="names"), arrived=True, guest=guest))
        if _on_staff(write, write.event.last_id):
            write.change_entrant(write.event.last_id, hosts=True)
    else:
        write.change_entrant(known, status="entered", arrived=True, guest=guest or write.entrant(known).guest)
        write.created = known


class Arrive(Command):
    action = "arrive"
    title = Msg("Add to the queue")
    who = JUDGES
    only_at = "evening"

    names: Annotated[
        str,
        Meta(min_length=1, max_length=20_000),
        Ask(Msg("Nicknames"), Msg("One on each line, or with commas between them."), widget="long"),
    ]
    guest: Annotated[bool, Ask(Msg("As guests"))] = False

    def perform(self, write: Write[Any]) -> None:
        for typed in listed(write, re.sub(r",(?![^()\n]*\))", "\n", self.names)):
            come(write, *typed, guest=self.guest)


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


class Pick(Command):
    action = "pick"
    title = Msg("Change the next ten")
    who = JUDGES
    only_at = "evening"

    entrant: Id
    plays: bool = False

    def perform(self, write: Write[MafiaEvent]) -> None:
        _here(write, self.entrant)
        choice = _without(write, self.entrant)
        write.event.evening = (
            replace(choice, picked=(self.entrant, *choice.picked))
            if self.plays
            else replace(choice, resting=(*choice.resting, self.entrant))
        )


class PickHost(Command):
    action = "pick_host"
    title = Msg("Change the next host")
    explains = Msg("They host the next game, and then take turns with the other hosts.")
    who = JUDGES
    only_at = "evening"

    entrant: Id
    hosts: bool = False

    def perform(self, write: Write[MafiaEvent]) -> None:
        _here(write, self.entrant)
        choice = _without(write, self.entrant)
        write.change_entrant(self.entrant, hosts=self.hosts)
        write.event.evening = replace(choice, host=self.entrant) if self.hosts else choice


def _as_judge(write: Write[MafiaEvent], host: int | None) -> int | None:
    """A player who hosts joins the staff. With no such host, the judge who seats the game runs it."""
    event = write.event
    if host is None:
        own = event.staff.get(write.actor.staff or 0)
        return write.actor.staff if own and own.entrant is None else None
    if known := _on_staff(write, host):
        return known
    event.staff[event.new_id()] = Staff(write.host_name(host), entrant=host)
    return event.last_id


class SeatGame(Command):
    action = "seat_game"
    title = Msg("Seat the next game")
    explains = Msg("The next ten get their seats by lot. A game of nine is unrated.")
    who = JUDGES
    only_at = "evening"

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
            cause = Msg("A table needs ten players, and there are {count}.", count=len(line.players))
            raise no("too_few_players", cause)
        playing = under_way(event)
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
            _as_judge(write, line.host),
            rated=len(seats) == SEATS and not self.unrated,
        )
        event.rounds[number] = Round((table,), seed=write.chance, beside=tuple(beside))
        event.evening = Evening()
        write.created = number


class CancelGame(Command):
    action = "cancel_game"
    title = Msg("Cancel the seating")
    explains = Msg("For a game that was not played. Everyone gets their place in the queue back.")
    who = JUDGES
    only_at = "evening"

    round: Count

    def perform(self, write: Write[MafiaEvent]) -> None:
        event = write.event
        if self.round not in event.rounds:
            raise no("unknown_table", Msg("There is no such table in this event."), Msg("Reload the page."))
        if event.has_results(self.round):
            raise no("has_protocol", Msg("This game has a protocol."), Msg("Void the game first."))
        if not all(may_judge(write.actor, table) for table in event.rounds[self.round].tables):
            raise ForbiddenError
        del event.rounds[self.round]
        for number, entrant in event.entrants.items():
            write.change_entrant(number, arrived_after=min(entrant.arrived_after, event.last_round()))


class RateGame(AtTable):
    action = "rate_game"
    title = Msg("Rate a game, or leave it unrated")
    who = JUDGES
    only_at = "evening"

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
