"""Commands on the entry list."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from judgedesk._core.i18n import Msg
from judgedesk._events.clashes import clashes
from judgedesk._events.commands import (
    ANYONE,
    EVERY_ENTRANT,
    JUDGES,
    SENIORS,
    Ask,
    Command,
    Options,
    Player,
    Write,
    no,
)
from judgedesk._events.facts import Count, Entrant, Event, Id, Line, Name
from judgedesk._events.grounds import Ground, Grounds
from judgedesk._events.hosts import recognise
from judgedesk._events.pasted import MOST_ENTRANTS, Pasted, as_read, too_many_players
from judgedesk._events.view import View
from judgedesk._events.waiting import call_up, has_room, make_room, send_to_the_back, with_a_place
from judgedesk._sheets import names
from judgedesk._sheets.lines import Listed

STATUSES = {
    "entered": Msg("Entered"),
    "waiting": Msg("Waiting list"),
    "reserve": Msg("Reserve"),
    "left": Msg("Left"),
}

Nickname = Annotated[Name, Ask(Msg("Nickname"))]
Club = Annotated[
    Annotated[str, Meta(max_length=60)],
    Ask(Msg("Club or city"), Msg("Shown only if two players share a nickname.")),
]


def named(
    write: Write[Any], name: str, club: str, *, but: int | None = None, field: str = "name"
) -> tuple[str, str]:
    name, club = names.clean(name), names.clean(club)
    if fault := names.name_fault(name):
        raise no(fault.code, fault.cause, fault.fix, field=field)
    for number, other in write.event.entrants.items():
        if number != but and (names.key(other.name), names.key(other.club)) == (
            names.key(name),
            names.key(club),
        ):
            cause = Msg("“{name}” is on the list already.", name=name)
            raise no("name_taken", cause, Msg("Add a club or a city to tell them apart."), field=field)
    return name, club


def find(event: Event, name: str, club: str, *, field: str) -> int | None:
    """A nickname alone is enough, unless two players have it."""
    name, club = names.clean(name), names.clean(club)
    namesakes = {
        number: names.key(each.club)
        for number, each in event.entrants.items()
        if names.key(each.name) == names.key(name)
    }
    same = [number for number, theirs in namesakes.items() if theirs == names.key(club)]
    if same or club or not namesakes:
        return next(iter(same), None)
    if len(namesakes) > 1:
        cause = Msg("Two players are called “{name}”.", name=name)
        raise no("name_taken", cause, Msg("Add a club or a city to tell them apart."), field=field)
    return next(iter(namesakes))


def enter(write: Write[Any], entrant: Entrant) -> None:
    if len(write.event.entrants) >= MOST_ENTRANTS:
        raise too_many_players()
    write.created = write.event.new_id()
    write.event.entrants[write.created] = replace(entrant, **write.arrival())
    recognise(write, write.created)


def newcomer(write: Write[Event], name: str, club: str, *, field: str, arrived: bool = False) -> None:
    status: Any = "entered" if has_room(write.event) else "waiting"
    enter(write, Entrant(*named(write, name, club, field=field), status=status, arrived=arrived))


def ask_about_teammates(write: Write[Event]) -> None:
    """Teams may be entered after the draw. The Desk tab then asks for a new one."""
    if clash := next(clashes(write.event), None):
        write.questions.append(clash.text(write.event))


def who_is(view: View[Any], *entrants: int) -> dict[object, Ground]:
    """Organisers also give a player's place to someone else by renaming them."""
    return {
        ("player", each): Ground(Msg("Player"), view.event.entrants[each].name, view.names[each])
        for each in entrants
        if each in view.names
    }


def _rounds_of(view: View[Any], *entrants: int) -> dict[object, Ground]:
    """Where they are seated, which is what a split moves."""
    return {
        ("seated", each, number): Ground(
            view.names[each], table.number, view.event.table_name(number, table.number)
        )
        for number, drawn in view.event.rounds.items()
        for each in entrants
        if (table := drawn.table_of(each))
    }


def _ask_if_playing(write: Write[Event], entrant: int) -> None:
    """Their earliest table with no result, unless it is in a later round than the one in play."""
    event = write.before.event
    for number, _, table in event.tables():
        if entrant in table.players and not event.is_settled(number, table):
            if event.kind.has_queue or number == event.current_round():
                write.questions.append(
                    Msg(
                        "{player} has a game with no result yet: {table}. They keep that seat.",
                        player=write.before.names[entrant],
                        table=event.table_name(number, table.number),
                    )
                )
            return


def _refuse_if_thrown_out(write: Write[Event], entrant: int) -> None:
    if entrant in write.event.thrown_out():
        cause = Msg("{player} is out of this event, by a ruling.", player=write.before.names[entrant])
        raise no("thrown_out", cause, Msg("That ruling must be withdrawn first."))


def admit(write: Write[Any], entrant: int, *, arrived: bool = True) -> None:
    """Gives a place ahead of anyone who waits, and checks the player in. `make_room` must follow."""
    was = write.entrant(entrant)
    _refuse_if_thrown_out(write, entrant)
    write.change_entrant(entrant, status="entered", arrived=arrived or was.arrived)


def _come_back(write: Write[Event], entrant: int) -> None:
    """A player who left gave up their place, and so joins the list like any newcomer."""
    _refuse_if_thrown_out(write, entrant)
    if has_room(write.event):
        write.change_entrant(entrant, status="entered")
    else:
        send_to_the_back(write, entrant)


def _gone_by(event: Event, name: str, club: str) -> int | None:
    """The player of just this name and club, if they have left."""
    wanted = names.key(names.clean(name)), names.key(names.clean(club))
    gone = (number for number, each in event.entrants.items() if each.status == "left")
    return next(
        (
            each
            for each in gone
            if (names.key(event.entrants[each].name), names.key(event.entrants[each].club)) == wanted
        ),
        None,
    )


class SignUp(Command):
    action = "sign_up"
    title = Msg("Sign up")
    explains = Msg("Only your nickname is public.")
    who = ANYONE

    name: Nickname
    club: Club = ""

    def perform(self, write: Write[Event]) -> None:
        if not write.event.info.signup_open:
            raise no("signup_closed", Msg("Sign-up is closed."), Msg("Ask the organiser."))
        event, gone = write.event, _gone_by(write.event, self.name, self.club)
        if gone is None:
            newcomer(write, self.name, self.club, field="name")
        elif write.actor.entrant == gone or write.actor.is_in(JUDGES):
            _come_back(write, gone)
            write.created = gone
        elif gone in event.mentioned():
            # Signing up gives the player's link, so typing a name must not be enough to become that player.
            cause = Msg("“{name}” has left this event.", name=write.before.names[gone])
            fix = Msg("If that is you, sign up again from your personal link, or ask the organiser.")
            raise no("name_taken", cause, fix, field="name")
        else:
            earlier = event.entrants.pop(gone)
            newcomer(write, self.name, self.club, field="name")
            write.change_entrant(
                event.last_id,
                team=earlier.team,
                paid=earlier.paid,
                unranked=earlier.unranked,
                guest=earlier.guest,
            )


class AddEntrants(Command):
    action = "add_entrants"
    title = Msg("Add players")
    who = SENIORS

    names: Annotated[
        str,
        Meta(min_length=1, max_length=200_000),
        Ask(
            Msg("Nicknames"),
            Msg(
                "One on each line, or paste a list from a chat or a spreadsheet. To tell two apart, add a "
                "club or city: Owl (Lviv)."
            ),
            widget="names",
        ),
    ]
    arrived: Annotated[bool, Ask(Msg("They are here already"))] = False
    review: bool = False
    """The page's form sets it. Without it, a list is shown only if a line was not taken as typed."""

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {"review": True}

    def perform(self, write: Write[Event]) -> None:
        event, pasted = write.event, Pasted(self.names, "names")
        placed, waiting = list[Listed](), list[Listed]()
        for each in (*pasted.players, *pasted.reserves):
            status: Any = "entered" if each.section == "players" and has_room(event) else "waiting"
            name, club = named(write, each.cell, each.club, field="names")
            enter(write, Entrant(name, club, each.team, status, arrived=self.arrived))
            (placed if status == "entered" else waiting).append(each)
        write.questions += pasted.doubts()
        if not pasted.is_as_typed or (self.review and (len(placed) > 1 or waiting)):
            write.questions += as_read(placed, waiting)
        if any(each.team for each in placed):
            ask_about_teammates(write)


class Tick(Command):
    action = "tick"
    title = Msg("Tick paid or arrived")
    who = JUDGES

    entrant: Id
    box: Literal["paid", "arrived"]
    ticked: bool = False

    def grounds(self, view: View[Any]) -> Grounds:
        return who_is(view, self.entrant)

    def perform(self, write: Write[Event]) -> None:
        write.change_entrant(self.entrant, **{self.box: self.ticked})
        if self.box != "arrived" or not self.ticked:
            return
        _refuse_if_thrown_out(write, self.entrant)
        if write.event.kind.has_queue:  # whoever the host lets in at the door is in the queue
            admit(write, self.entrant)
            make_room(write)
        elif write.entrant(self.entrant).status == "left":
            _come_back(write, self.entrant)
            if write.entrant(self.entrant).status == "waiting":
                name = write.before.names[self.entrant]
                write.questions.append(
                    Msg("{player} had left, and no place is free: they join the waiting list.", player=name)
                )


class Admit(Command):
    action = "admit"
    title = Msg("Admit a player")
    explains = Msg(
        "Gives a place to someone who waits, is a reserve or has left. A full event gains a place."
    )
    who = SENIORS

    entrant: Player
    arrived: Annotated[bool, Ask(Msg("They are here already"))] = True

    def grounds(self, view: View[Any]) -> Grounds:
        return who_is(view, self.entrant)

    def perform(self, write: Write[Event]) -> None:
        admit(write, self.entrant, arrived=self.arrived)
        make_room(write)


class CheckInAll(Command):
    action = "check_in_all"
    title = Msg("Check everyone in")
    who = SENIORS

    def grounds(self, view: View[Any]) -> Grounds:
        """Someone who signed up from home a moment ago is not among “everyone”."""
        placed = with_a_place(view.event)
        return {("placed", each): Ground(view.names[each], True, STATUSES["entered"]) for each in placed}

    def perform(self, write: Write[Event]) -> None:
        for number in with_a_place(write.event):
            write.change_entrant(number, arrived=True)


class EditEntrant(Command):
    action = "edit_entrant"
    title = Msg("Edit the player")
    who = SENIORS

    entrant: Id
    name: Nickname
    club: Club = ""
    team: Annotated[Line, Ask(Msg("Team"), Msg("Teammates never share a table."))] = ""
    status: Annotated[
        Literal["entered", "waiting", "reserve", "left"], Ask(Msg("Status"), options=STATUSES)
    ] = "entered"
    unranked: Annotated[
        bool,
        Ask(
            Msg("Outside the ranking"),
            Msg("Their games count for the others, but they get no rank, award or place in a cut."),
        ),
    ] = False
    guest: Annotated[bool, Ask(Msg("Guest"), Msg("Not a player of the club, and not in its season."))] = False

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        entrant = view.event.entrants.get(given.get("entrant"))
        return msgspec.structs.asdict(entrant) if entrant else {}

    def perform(self, write: Write[Event]) -> None:
        name, club = named(write, self.name, self.club, but=self.entrant)
        write.change_entrant(
            self.entrant,
            name=name,
            club=club,
            team=names.clean(self.team),
            status=self.status,
            unranked=self.unranked,
            guest=self.guest,
        )
        was = write.before.event.entrants[self.entrant]
        recognise(write, self.entrant)
        if was.status != self.status:
            self._follow_status(write)
        write.previews = was.unranked != self.unranked and bool(write.event.results)
        if was.team != self.team:
            ask_about_teammates(write)

    def _follow_status(self, write: Write[Event]) -> None:
        if self.status == "entered":
            make_room(write)
            return
        _ask_if_playing(write, self.entrant)
        if self.status == "waiting":
            send_to_the_back(write, self.entrant)
        if self.status == "left":
            write.change_entrant(self.entrant, arrived=False)
        if write.before.event.entrants[self.entrant].status == "entered":
            call_up(write, but=self.entrant)


class RemoveEntrant(Command):
    action = "remove_entrant"
    title = Msg("Remove from the list")
    who = SENIORS

    entrant: Player

    def grounds(self, view: View[Any]) -> Grounds:
        return who_is(view, self.entrant)

    def perform(self, write: Write[Event]) -> None:
        write.entrant(self.entrant)
        if self.entrant in write.event.seated():
            raise no(
                "has_games",
                Msg("This player has been drawn to play."),
                Msg("Mark them as having left instead."),
            )
        write.event.renumber(self.entrant, None)
        del write.event.entrants[self.entrant]
        call_up(write)


class Leave(Command):
    action = "leave"
    title = Msg("Leave the event")
    explains = Msg("Points so far are kept. A game or match in progress still needs its result.")
    who = JUDGES | {"player"}

    entrant: Id

    def grounds(self, view: View[Any]) -> Grounds:
        return who_is(view, self.entrant)

    def perform(self, write: Write[Event]) -> None:
        write.own_or_staff(self.entrant)
        write.change_entrant(self.entrant, status="left", arrived=False)
        if write.event.kind.has_queue:  # there it is one tap, with no form to say so
            _ask_if_playing(write, self.entrant)
        call_up(write)


class MergeEntrants(Command):
    action = "merge_entrants"
    title = Msg("Merge two players")
    explains = Msg("For one person who is on the list twice. Every result is kept.")

    entrant: Player
    into: Annotated[Id, Ask(Msg("Is the same person as"), options=EVERY_ENTRANT)]

    def grounds(self, view: View[Any]) -> Grounds:
        return who_is(view, self.entrant, self.into)

    def perform(self, write: Write[Event]) -> None:
        gone, kept = write.entrant(self.entrant), write.entrant(self.into, "into")
        rounds = write.event.rounds
        if self.entrant == self.into or any(
            each.table_of(self.entrant) and each.table_of(self.into) for each in rounds.values()
        ):
            raise no(
                "not_one_person", Msg("Choose two players who never play in the same round."), field="into"
            )
        for number in rounds:
            write.move(number, {self.entrant: self.into})
        write.event.renumber(self.entrant, self.into)
        write.change_entrant(
            self.into,
            paid=gone.paid or kept.paid,
            arrived=gone.arrived or kept.arrived,
            team=kept.team or gone.team,
            hosts=gone.hosts or kept.hosts,
            status="entered" if gone.status == "entered" and kept.status == "waiting" else kept.status,
        )
        del write.event.entrants[self.entrant]
        call_up(write)
        write.previews = True


def every_round(view: View[Any]) -> Options:
    return [(number, view.event.round_name(number)) for number, _ in view.event.rounds_in_order()]


class SplitEntrant(Command):
    action = "split_entrant"
    title = Msg("Split one player into two")
    explains = Msg("For two people who were taken for one. The rounds that you tick go to the new player.")

    entrant: Player
    name: Annotated[Name, Ask(Msg("The new player's nickname"))]
    rounds: Annotated[
        tuple[Count, ...], Meta(min_length=1), Ask(Msg("The new player's rounds"), options=every_round)
    ]
    club: Club = ""

    def grounds(self, view: View[Any]) -> Grounds:
        return who_is(view, self.entrant) | _rounds_of(view, self.entrant)

    def perform(self, write: Write[Event]) -> None:
        original = write.entrant(self.entrant)
        enter(write, Entrant(*named(write, self.name, self.club), arrived=original.arrived))
        for number in set(self.rounds):
            if number not in write.event.rounds or not write.event.rounds[number].table_of(self.entrant):
                raise no("not_seated", Msg("The player does not play in that round."), field="rounds")
            write.move(number, {self.entrant: write.event.last_id})
        make_room(write)
        write.previews = True


COMMANDS = (
    SignUp,
    AddEntrants,
    Tick,
    Admit,
    CheckInAll,
    EditEntrant,
    RemoveEntrant,
    Leave,
    MergeEntrants,
    SplitEntrant,
)
