"""Commands for one person who is listed twice, and for two who were taken for one."""

from typing import Annotated, Any

from msgspec import Meta

from judgedesk._core.i18n import Msg
from judgedesk._events.commands import EVERY_ENTRANT, Ask, Command, Options, Player, Write, no
from judgedesk._events.entrants.listing import Club, enter, named, who_is
from judgedesk._events.facts import Count, Entrant, Event, Id, Name
from judgedesk._events.grounds import Ground, Grounds
from judgedesk._events.view import View
from judgedesk._events.waiting import call_up, make_room


def _rounds_of(view: View[Any], *entrants: int) -> dict[object, Ground]:
    """Where they are seated, which is what a split moves."""
    return {
        ("seated", each, number): Ground(
            view.names[each], table.number, view.event.table_name(number, table.number)
        )
        for number, drawn in view.event.rounds.items()
        for each in entrants
        if (table := drawn.table_of(each))
    }


class MergeEntrants(Command):
    action = "merge_entrants"
    title = Msg("Merge two players")
    explains = Msg("For one person who is on the list twice. Every result is kept.")

    entrant: Player
    into: Annotated[Id, Ask(Msg("Is the same person as"), options=EVERY_ENTRANT)]

    def grounds(self, view: View[Any]) -> Grounds:
        return who_is(view, self.entrant, self.into)

    def perform(self, write: Write[Event]) -> None:
        gone, kept = write.entrant(self.entrant), write.entrant(self.into, "into")
        rounds = write.event.rounds
        if self.entrant == self.into or any(
            each.table_of(self.entrant) and each.table_of(self.into) for each in rounds.values()
        ):
            raise no(
                "not_one_person", Msg("Choose two players who never play in the same round."), field="into"
            )
        for number in rounds:
            write.move(number, {self.entrant: self.into})
        write.event.renumber(self.entrant, self.into)
        write.change_entrant(
            self.into,
            paid=gone.paid or kept.paid,
            arrived=gone.arrived or kept.arrived,
            team=kept.team or gone.team,
            hosts=gone.hosts or kept.hosts,
            status="entered" if gone.status == "entered" and kept.status == "waiting" else kept.status,
        )
        del write.event.entrants[self.entrant]
        call_up(write)
        write.previews = True


def every_round(view: View[Any]) -> Options:
    return [(number, view.event.round_name(number)) for number, _ in view.event.rounds_in_order()]


class SplitEntrant(Command):
    action = "split_entrant"
    title = Msg("Split one player into two")
    explains = Msg("For two people who were taken for one. The rounds that you tick go to the new player.")

    entrant: Player
    name: Annotated[Name, Ask(Msg("The new player's nickname"))]
    rounds: Annotated[
        tuple[Count, ...], Meta(min_length=1), Ask(Msg("The new player's rounds"), options=every_round)
    ]
    club: Club = ""

    def grounds(self, view: View[Any]) -> Grounds:
        return who_is(view, self.entrant) | _rounds_of(view, self.entrant)

    def perform(self, write: Write[Event]) -> None:
        original = write.entrant(self.entrant)
        enter(write, Entrant(*named(write, self.name, self.club), arrived=original.arrived))
        for number in set(self.rounds):
            if number not in write.event.rounds or not write.event.rounds[number].table_of(self.entrant):
                raise no("not_seated", Msg("The player does not play in that round."), field="rounds")
            write.move(number, {self.entrant: write.event.last_id})
        make_room(write)
        write.previews = True
