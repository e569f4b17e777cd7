"""Finding a player on the entry list, and putting one on it."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from judgedesk._core.i18n import Msg
from judgedesk._events.clashes import clashes
from judgedesk._events.commands import Ask, Write, no
from judgedesk._events.facts import Entrant, Event, Name
from judgedesk._events.grounds import Ground
from judgedesk._events.hosts import recognise
from judgedesk._events.pasted import MOST_ENTRANTS, too_many_players
from judgedesk._events.view import View
from judgedesk._events.waiting import has_room
from judgedesk._sheets import names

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


def listed_as(event: Event, name: str, club: str) -> Iterator[int]:
    """Those of just this name and club."""
    wanted = names.key(names.clean(name)), names.key(names.clean(club))
    for number, each in event.entrants.items():
        if (names.key(each.name), names.key(each.club)) == wanted:
            yield number


def named(
    write: Write[Any], name: str, club: str, *, but: int | None = None, field: str = "name"
) -> tuple[str, str]:
    name, club = names.clean(name), names.clean(club)
    if fault := names.name_fault(name):
        raise no(fault.code, fault.cause, fault.fix, field=field)
    if any(number != but for number in listed_as(write.event, name, club)):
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


def newcomer(write: Write[Event], name: str, club: str, *, field: str) -> None:
    status: Any = "entered" if has_room(write.event) else "waiting"
    enter(write, Entrant(*named(write, name, club, field=field), status=status))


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


def refuse_if_thrown_out(write: Write[Event], entrant: int) -> None:
    if entrant in write.event.thrown_out():
        cause = Msg("{player} is out of this event, by a ruling.", player=write.before.names[entrant])
        raise no("thrown_out", cause, Msg("That ruling must be withdrawn first."))


def admit(write: Write[Any], entrant: int, *, arrived: bool = True) -> None:
    """Gives a place ahead of anyone who waits, and checks the player in. `make_room` must follow."""
    was = write.entrant(entrant)
    refuse_if_thrown_out(write, entrant)
    write.change_entrant(entrant, status="entered", arrived=arrived or was.arrived)
