"""Commands that sign players up and check them in."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta

from judgedesk._core.i18n import Msg
from judgedesk._events.commands import ANYONE, JUDGES, SENIORS, Ask, Command, Player, Write, no
from judgedesk._events.entrants import listing
from judgedesk._events.entrants.listing import STATUSES, Club, Nickname
from judgedesk._events.facts import Entrant, Event, Id
from judgedesk._events.grounds import Ground, Grounds
from judgedesk._events.pasted import Pasted, as_read
from judgedesk._events.view import View
from judgedesk._events.waiting import has_room, make_room, send_to_the_back, with_a_place
from judgedesk._sheets.lines import Listed


def _come_back(write: Write[Event], entrant: int) -> None:
    """A player who left gave up their place, and so joins the list like any newcomer."""
    listing.refuse_if_thrown_out(write, entrant)
    if has_room(write.event):
        write.change_entrant(entrant, status="entered")
    else:
        send_to_the_back(write, entrant)


class SignUp(Command):
    action = "sign_up"
    title = Msg("Sign up")
    explains = Msg("Only your nickname is public.")
    who = ANYONE

    name: Nickname
    club: Club = ""

    def perform(self, write: Write[Event]) -> None:
        if not write.event.info.signup_open:
            raise no("signup_closed", Msg("Sign-up is closed."), Msg("Ask the organiser."))
        event, namesakes = write.event, listing.listed_as(write.event, self.name, self.club)
        gone = next((each for each in namesakes if event.entrants[each].status == "left"), None)
        if gone is None:
            listing.newcomer(write, self.name, self.club, field="name")
        elif write.actor.entrant == gone or write.actor.is_in(JUDGES):
            _come_back(write, gone)
            write.created = gone
        elif gone in event.mentioned():
            # Signing up gives the player's link, so typing a name must not be enough to become that player.
            cause = Msg("“{name}” has left this event.", name=write.before.names[gone])
            fix = Msg("If that is you, sign up again from your personal link, or ask the organiser.")
            raise no("name_taken", cause, fix, field="name")
        else:
            earlier = event.entrants.pop(gone)
            listing.newcomer(write, self.name, self.club, field="name")
            write.change_entrant(
                event.last_id,
                team=earlier.team,
                paid=earlier.paid,
                unranked=earlier.unranked,
                guest=earlier.guest,
            )


class AddEntrants(Command):
    action = "add_entrants"
    title = Msg("Add players")
    who = SENIORS

    names: Annotated[
        str,
        Meta(min_length=1, max_length=200_000),
        Ask(
            Msg("Nicknames"),
            Msg(
                "One on each line, or paste a list from a chat or a spreadsheet. To tell two apart, add a "
                "club or city: Owl (Lviv)."
            ),
            widget="names",
        ),
    ]
    arrived: Annotated[bool, Ask(Msg("They are here already"))] = False
    review: bool = False
    """The page's form sets it. Without it, a list is shown only if a line was not taken as typed."""

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {"review": True}

    def perform(self, write: Write[Event]) -> None:
        event, pasted = write.event, Pasted(self.names, "names")
        placed, waiting = list[Listed](), list[Listed]()
        for each in (*pasted.players, *pasted.reserves):
            status: Any = "entered" if each.section == "players" and has_room(event) else "waiting"
            name, club = listing.named(write, each.cell, each.club, field="names")
            listing.enter(write, Entrant(name, club, each.team, status, arrived=self.arrived))
            (placed if status == "entered" else waiting).append(each)
        write.questions += pasted.doubts()
        if not pasted.is_as_typed or (self.review and (len(placed) > 1 or waiting)):
            write.questions += as_read(placed, waiting)
        if any(each.team for each in placed):
            listing.ask_about_teammates(write)


class Tick(Command):
    action = "tick"
    title = Msg("Tick paid or arrived")
    who = JUDGES

    entrant: Id
    box: Literal["paid", "arrived"]
    ticked: bool = False

    def grounds(self, view: View[Any]) -> Grounds:
        return listing.who_is(view, self.entrant)

    def perform(self, write: Write[Event]) -> None:
        write.change_entrant(self.entrant, **{self.box: self.ticked})
        if self.box != "arrived" or not self.ticked:
            return
        listing.refuse_if_thrown_out(write, self.entrant)
        if write.event.kind.has_queue:  # whoever the host lets in at the door is in the queue
            listing.admit(write, self.entrant)
            make_room(write)
        elif write.entrant(self.entrant).status == "left":
            _come_back(write, self.entrant)
            if write.entrant(self.entrant).status == "waiting":
                name = write.before.names[self.entrant]
                write.questions.append(
                    Msg("{player} had left, and no place is free: they join the waiting list.", player=name)
                )


class Admit(Command):
    action = "admit"
    title = Msg("Admit a player")
    explains = Msg(
        "Gives a place to someone who waits, is a reserve or has left. A full event gains a place."
    )
    who = SENIORS

    entrant: Player
    arrived: Annotated[bool, Ask(Msg("They are here already"))] = True

    def grounds(self, view: View[Any]) -> Grounds:
        return listing.who_is(view, self.entrant)

    def perform(self, write: Write[Event]) -> None:
        listing.admit(write, self.entrant, arrived=self.arrived)
        make_room(write)


class CheckInAll(Command):
    action = "check_in_all"
    title = Msg("Check everyone in")
    who = SENIORS

    def grounds(self, view: View[Any]) -> Grounds:
        """Someone who signed up from home a moment ago is not among “everyone”."""
        placed = with_a_place(view.event)
        return {("placed", each): Ground(view.names[each], True, STATUSES["entered"]) for each in placed}

    def perform(self, write: Write[Event]) -> None:
        for number in with_a_place(write.event):
            write.change_entrant(number, arrived=True)
