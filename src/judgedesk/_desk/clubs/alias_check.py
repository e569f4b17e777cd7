"""What the club knows of the names that are typed into one of its events."""

from typing import Any

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import RefusedError
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.linking import players_named
from judgedesk._desk.clubs.membership import other_names
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import store
from judgedesk._events.commands import Actor, Command, Write, no
from judgedesk._events.history import now
from judgedesk._sheets.names import are_one

_FIELDS = {
    "arrive": "names",
    "add_entrants": "names",
    "set_teams": "teams",
    "bring_round": "grid",
    "sign_up": "name",
    "edit_entrant": "name",
}
"""The commands that take a nickname, each with its field."""


def vet(stored: StoredEvent, actor: Actor, command: Command) -> list[Text]:
    """Refuses a second entry for one player under an alias. Returns what to ask before the write."""
    club = reading.club_of(stored) if command.action in (*_FIELDS, "seat_game") else None
    if club is None:
        return []
    work: Write[Any] = Write(store.view_of(stored), actor, now())
    try:
        command.run(work)
    except RefusedError:  # the write itself says so, unless it is a request sent twice
        return []
    if command.action == "seat_game":
        _refuse_playing_host(club, work)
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


def _refuse_playing_host(club: Club, work: Write[Any]) -> None:
    """Only the club knows of a name that its host took after the evening began."""
    [table] = work.event.rounds[work.created].tables
    host = work.event.staff.get(table.judge)
    if host is None or host.entrant is not None:
        return
    known_as = other_names(club, host.name)
    for name in (work.event.entrants[each].name for each in table.players):
        if any(are_one(name, each) for each in known_as):
            cause = Msg("{player} hosts this game, and cannot play in it.", player=name)
            raise no("host_seated", cause, Msg("Press “Hosts” by the name of whoever hosts it."))
