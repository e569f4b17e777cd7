"""An event's places, and the waiting list for them."""

from typing import Any

from msgspec.structs import replace

from judgedesk._core.i18n import Msg
from judgedesk._events.commands import Write
from judgedesk._events.facts import Event


def with_a_place(event: Event) -> list[int]:
    out = event.thrown_out()
    return [each for each, facts in event.entrants.items() if facts.status == "entered" and each not in out]


def waiting_list(event: Event) -> list[int]:
    """Whoever has waited longest is first."""
    waiting = {each for each, facts in event.entrants.items() if facts.status == "waiting"}
    return sorted(waiting - event.thrown_out(), key=lambda each: event.entrants[each].ticket or each)


def has_room(event: Event) -> bool:
    """For a newcomer, who never takes a place that someone is waiting for."""
    places = event.info.capacity
    return places is None or len(with_a_place(event)) + len(waiting_list(event)) < places


def moves_by_itself(event: Event) -> bool:
    """Once a result is in, whether anyone still joins a tournament is the organiser's decision."""
    return event.kind.has_queue or not event.results


def send_to_the_back(write: Write[Any], entrant: int) -> None:
    write.change_entrant(entrant, status="waiting", ticket=write.event.new_id())


def call_up(write: Write[Any], *, but: int | None = None) -> None:
    """Each free place goes to whoever has waited longest."""
    event = write.event
    if not moves_by_itself(event):
        return
    before = write.before.event
    places = event.info.capacity
    # With no limit, only a place that was given up is free.
    if places is None and before.info.capacity is None:
        places = len(with_a_place(before))
    free = None if places is None else max(places - len(with_a_place(event)), 0)
    for entrant in [each for each in waiting_list(event) if each != but][:free]:
        write.change_entrant(entrant, status="entered")


def make_room(write: Write[Any]) -> None:
    """The staff may let in more than the event has places for. It then has more, once they have said yes."""
    event, taken = write.event, len(with_a_place(write.event))
    places = event.info.capacity
    if places is not None and taken > max(places, len(with_a_place(write.before.event))):
        event.info = replace(event.info, capacity=taken)
        write.questions.append(
            Msg(
                "The event has {count} place, and is full. This raises the number to {taken}.",
                "The event has {count} places, and is full. This raises the number to {taken}.",
                count=places,
                taken=taken,
            )
        )


def warn_if_overfull(write: Write[Any]) -> None:
    """Fewer places take nobody's away, which an organiser may not expect."""
    places, taken = write.event.info.capacity, len(with_a_place(write.event))
    if places is not None and taken > places:
        write.questions.append(
            Msg(
                "{count} player has a place already, and the new limit is {places}. "
                "Nobody loses their place: the limit holds for later entries.",
                "{count} players have a place already, and the new limit is {places}. "
                "Nobody loses their place: the limit holds for later entries.",
                count=taken,
                places=places,
            )
        )
