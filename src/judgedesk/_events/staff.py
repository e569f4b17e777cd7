"""Someone on the staff may also play. They are one person, and decide nothing about their own games."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from judgedesk._core.i18n import Msg
from judgedesk._events.commands import RUNNERS, Actor, Write, no
from judgedesk._events.facts import Event, Staff
from judgedesk._sheets import names


def players_who_are(event: Event, staff: Staff) -> set[int]:
    """The player whom they are known to be, or else every player of their name."""
    if staff.entrant is not None or staff.role == "spectator":
        return set(filter(None, (staff.entrant,)))
    known_as = set(map(names.key, (staff.name, *staff.aliases)))
    return {
        number
        for number, each in event.entrants.items()
        if names.key(each.name) in known_as
        or (each.club and names.key(f"{each.name} ({each.club})") in known_as)
    }


def as_player(event: Event, actor: Actor) -> Actor:
    """Adds who they are at the tables. An evening records that itself, as its hosts arrive."""
    staff = event.staff.get(actor.staff or 0)
    selves = players_who_are(event, staff) if staff and not event.kind.players_host else set()
    return actor._replace(entrant=min(selves)) if len(selves) == 1 else actor


def is_among(event: Event, actor: Actor, players: Collection[int]) -> bool:
    staff = event.staff.get(actor.staff or 0)
    return actor.entrant in players or bool(staff and not players_who_are(event, staff).isdisjoint(players))


def is_own_case(event: Event, actor: Actor, players: Collection[int]) -> bool:
    """Whoever runs the event has the last word, so that someone can always act."""
    return not actor.is_in(RUNNERS) and is_among(event, actor, players)


def refuse_own_case(write: Write[Any], players: Collection[int]) -> None:
    if is_own_case(write.event, write.actor, players):
        cause = Msg("This concerns you as a player, so you cannot decide it.")
        raise no("own_game", cause, Msg("Ask the organiser."))


def link_to_player(event: Event, staff: int, entrant: int) -> None:
    """From then on, renaming either does not make two people of them."""
    event.staff[staff] = replace(event.staff[staff], entrant=entrant)


def taken_as_one(people: list[str]) -> Msg:
    return Msg(
        "Both staff and players, and so kept from judging their own games: {names}. If a name "
        "belongs to two people, rename one of them first.",
        names=people,
    )
