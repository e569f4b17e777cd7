"""At an evening, one person may be both on the staff and in the queue."""

from typing import Any

from judgedesk._events.commands import Write
from judgedesk._events.facts import Staff
from judgedesk._events.staff import link_to_player
from judgedesk._sheets import names


def goes_by(staff: Staff, name: str) -> bool:
    return any(names.are_one(name, each) for each in (staff.name, *staff.aliases))


def on_staff(write: Write[Any], entrant: int, *other_names: str) -> int | None:
    """A player with a name of one of the staff is that person, and is marked as such from now on."""
    staff, known_as = write.event.staff, (write.host_name(entrant), *other_names)
    own = next((number for number, each in staff.items() if each.entrant == entrant), None)
    for number, each in staff.items():
        if own is None and each.entrant is None and any(goes_by(each, name) for name in known_as):
            link_to_player(write.event, number, entrant)
            own = number
    return own


def recognise(write: Write[Any], entrant: int, *other_names: str) -> None:
    """One of the staff who gets onto an evening's list, in whatever way, takes turns to host."""
    if not write.event.kind.players_host:
        return
    was = any(each.entrant == entrant for each in write.event.staff.values())
    if not was and on_staff(write, entrant, *other_names):
        write.change_entrant(entrant, hosts=True)
