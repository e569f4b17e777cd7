"""The club's players at an evening's door."""

from msgspec import field

from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.linking import players_named
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.reading import Member
from judgedesk._desk.models import StoredEvent
from judgedesk._events.commands import Command, Write
from judgedesk._events.entrants import admit, enter
from judgedesk._events.facts import Entrant
from judgedesk._events.hosts import recognise
from judgedesk._events.waiting import make_room
from judgedesk._games.mafia.event.evening import Arrive, come
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._sheets.names import key

_LATELY = 6
"""Events."""


class RegularsArrive(Command):
    """Each name is taken whole: a comma or a bracket in it means nothing."""

    action, title, who, only_at = Arrive.action, Arrive.title, Arrive.who, Arrive.only_at

    names: tuple[str, ...]
    guests: tuple[int, ...] = ()
    """Regulars who are on the list already, as guests."""
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By name. A host may be on the staff under one of them."""

    def perform(self, write: Write[MafiaEvent]) -> None:
        for entrant in self.guests:
            admit(write, entrant)
            write.change_entrant(entrant, guest=False)
        for name in self.names:
            alike = {
                (each.name, each.club)
                for each in write.event.entrants.values()
                if key(each.name) == key(name)
            }
            if alike and (name, "") not in alike:  # the club knows that Owl is not “Owl (Lviv)”, nor Tom Том
                enter(write, Entrant(name, arrived=True))
            else:
                come(write, name)
            recognise(write, write.created or 0, *self.aliases.get(name, ()))
        make_room(write)


def expected(club: Club, evening: StoredEvent) -> list[Member]:
    """Those who are not on its list yet. Whoever came lately is first."""
    lately = [each.pk for each in reading.events(club) if each.pk != evening.pk][-_LATELY:]
    came = reading.players_in(club, [*lately, evening.pk])
    listed = set(came.pop(evening.pk).values())
    regular = {player for each in came.values() for player in each.values()}
    others = (each for each in reading.roll(club).players.values() if each.number not in listed)
    return sorted(others, key=lambda each: (each.number not in regular, alphabetical(each.name)))


def regulars(evening: StoredEvent) -> list[Member]:
    club = reading.club_of(evening)
    return expected(club, evening) if club else []


def arrival(evening: StoredEvent, event: MafiaEvent, ticked: set[str]) -> RegularsArrive | None:
    """Anyone whom another host has ticked meanwhile is passed over."""
    club = reading.club_of(evening)
    coming = [each for each in expected(club, evening) if str(each.number) in ticked] if club else []
    if not club or not coming:
        return None
    guests = {
        player: each for each, player in players_named(club, event).items() if event.entrants[each].guest
    }
    return RegularsArrive(
        tuple(each.name for each in coming if each.number not in guests),
        tuple(guests[each.number] for each in coming if each.number in guests),
        {each.name: each.aliases for each in coming if each.aliases},
    )
