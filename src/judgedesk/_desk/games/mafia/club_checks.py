"""What a club checks in mafia's own commands, since it alone knows its players' other names."""

from functools import partial

from judgedesk._core.i18n import Msg
from judgedesk._desk.clubs.alias_check import one_entry_each
from judgedesk._desk.clubs.game_parts import Check
from judgedesk._desk.clubs.linking import players_named
from judgedesk._desk.clubs.membership import other_names
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.models import StoredEvent
from judgedesk._events.commands import Write, no
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._sheets.names import are_one


def _check_arrivals(club: Club, stored: StoredEvent, work: Write[MafiaEvent]) -> None:
    one_entry_each("names", club, stored, work)
    before, after, names = work.before.event.entrants, work.event.entrants, work.event.names()
    members = [
        names[number]
        for number in players_named(club, work.event)
        if after[number].guest and not (number in before and before[number].guest)
    ]
    if members:
        question = Msg(
            "These are the club's players: {players}. As guests, they get nothing for its season.",
            players=members,
        )
        work.questions.insert(0, question)


def _refuse_playing_host(club: Club, _stored: StoredEvent, work: Write[MafiaEvent]) -> None:
    """Only the club knows of a name that its host took after the evening began."""
    [table] = work.event.rounds[work.created or 0].tables
    host = work.event.staff.get(table.judge or 0)
    if host is None or host.entrant is not None:
        return
    known_as = other_names(club, host.name)
    for name in (work.event.entrants[each].name for each in table.players):
        if any(are_one(name, each) for each in known_as):
            cause = Msg("{player} hosts this game, and cannot play in it.", player=name)
            raise no("host_seated", cause, Msg("Press “Hosts” by the name of whoever hosts it."))


CHECKS: dict[str, Check] = {
    "arrive": _check_arrivals,
    "bring_round": partial(one_entry_each, "grid"),
    "seat_game": _refuse_playing_host,
}
