"""What the club knows of the names that are typed into one of its events."""

from functools import partial
from typing import Any

from judgedesk._core.i18n import Msg
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.game_parts import Check, club_parts
from judgedesk._desk.clubs.linking import players_named
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.models import StoredEvent
from judgedesk._events.commands import Command, Write, no


def check(stored: StoredEvent, command: Command, work: Write[Any]) -> None:
    """Runs in every write, after its command."""
    own = _CHECKS.get(command.action) or club_parts(stored.game).checks.get(command.action)
    if own and (club := reading.club_of(stored)):
        own(club, stored, work)


def one_entry_each(field: str, club: Club, stored: StoredEvent, work: Write[Any]) -> None:
    """Refuses a second entry for one player under an alias, at the field where it was typed."""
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
            raise no("name_taken", cause, fix, field=field)


_CHECKS: dict[str, Check] = {
    "add_entrants": partial(one_entry_each, "names"),
    "set_teams": partial(one_entry_each, "teams"),
    "sign_up": partial(one_entry_each, "name"),
    "edit_entrant": partial(one_entry_each, "name"),
}
