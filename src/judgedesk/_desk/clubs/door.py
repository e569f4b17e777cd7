"""What the club knows of the names that are typed into one of its events."""

from typing import Any

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import RefusedError
from judgedesk._desk import store
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.linking import players_named
from judgedesk._desk.models import StoredEvent
from judgedesk._events.commands import Actor, Command, Write, no
from judgedesk._events.history import now

_FIELDS = {
    "arrive": "names",
    "add_entrants": "names",
    "set_teams": "teams",
    "sign_up": "name",
    "edit_entrant": "name",
}
"""The commands that take a nickname, each with its field."""


def vet(stored: StoredEvent, actor: Actor, command: Command) -> list[Text]:
    """Refuses a second entry for one player under an alias. Returns what to ask before the write."""
    club = reading.club_of(stored) if command.action in _FIELDS else None
    if club is None:
        return []
    work: Write[Any] = Write(store.view_of(stored), actor, now())
    try:
        command.run(work)
    except RefusedError:  # the write itself says so, unless it is a request sent twice
        return []
    before, after, names = work.before.event.entrants, work.event.entrants, work.event.names()
    typed = [
        number
        for number, each in after.items()
        if number not in before or (before[number].name, before[number].club) != (each.name, each.club)
    ]
    named = players_named(club, work.event)
    linked = named | reading.players_in(club, [stored.pk])[stored.pk]
    fresh = set(typed)
    here = {player: number for number, player in linked.items() if number in after and number not in fresh}
    for number in typed:
        if number in named and (first := here.setdefault(named[number], number)) != number:
            cause = Msg(
                "“{name}” is another name of {player}, who is on the list already.",
                name=names[number],
                player=names[first],
            )
            fix = Msg("Leave it out. If this is someone else, give them another nickname.")
            raise no("name_taken", cause, fix, field=_FIELDS[command.action])
    members = [
        names[number]
        for number in named
        if after[number].guest and not (number in before and before[number].guest)
    ]
    if not members or command.action != "arrive":
        return []
    return [
        Msg(
            "These are the club's players: {players}. As guests, they get nothing for its season.",
            players=members,
        )
    ]
