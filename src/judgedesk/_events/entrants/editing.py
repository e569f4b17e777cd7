"""Commands that change a player's entry, or end it."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec

from judgedesk._core.i18n import Msg
from judgedesk._events.commands import JUDGES, SENIORS, Ask, Command, Player, Write, no
from judgedesk._events.entrants.listing import STATUSES, Club, Nickname, ask_about_teammates, named, who_is
from judgedesk._events.facts import Event, Id, Line
from judgedesk._events.grounds import Grounds
from judgedesk._events.hosts import recognise
from judgedesk._events.view import View
from judgedesk._events.waiting import call_up, make_room, send_to_the_back
from judgedesk._sheets import names


def _ask_if_playing(write: Write[Event], entrant: int) -> None:
    """Their earliest table with no result, unless it is in a later round than the one in play."""
    event = write.before.event
    number, table = next((each for each in event.open_tables() if entrant in each[1].players), (0, None))
    if table and (event.kind.has_queue or number == event.current_round()):
        question = Msg(
            "{player} has a game with no result yet: {table}. They keep that seat.",
            player=write.before.names[entrant],
            table=event.table_name(number, table.number),
        )
        write.questions.append(question)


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
