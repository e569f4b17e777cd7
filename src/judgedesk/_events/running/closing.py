"""Commands that hide the standings, announce them, and close or reopen an event."""

from typing import Any

from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import RefusedError
from judgedesk._events.commands import RUNNERS, Command, Reason, Write, no
from judgedesk._events.facts import Announcement, Event
from judgedesk._events.grounds import Grounds, standings
from judgedesk._events.prizes import PODIUM
from judgedesk._events.view import View


class Freeze(Command):
    action = "freeze"
    title = Msg("Hide or show the public standings")
    who = RUNNERS
    when_final = True

    frozen: bool = False

    def perform(self, write: Write[Event]) -> None:
        write.event.progress = replace(write.event.progress, frozen=self.frozen)


def _shared_prizes(view: View[Event]) -> list[Text]:
    if not view.event.kind.has_prizes:
        return []
    scored = view.scored()
    return [
        Msg("Place {rank} is shared: {names}.", rank=rank, names=tied)
        for rows in (scored.rows, scored.teams)
        for rank in range(1, PODIUM + 1)
        if len(tied := [row.name for row in rows if row.rank == rank]) > 1
    ]


def refuse_if_blocked(write: Write[Event], *, appeals_block: bool) -> None:
    event = write.event
    blockers = event.blockers(write.rules)
    if not appeals_block:
        blockers = blockers[: len(blockers) - len(event.open_appeals())]
    if blockers or not (event.results or event.kind.has_queue):
        listed = Joined("; ", *(each.text for each in blockers[:5]))
        raise no("unfinished", event.kind.unfinished, listed or Msg("It has no results."))
    if fault := event.closing_fault(write.rules):
        raise RefusedError(fault)
    write.questions += (*_shared_prizes(View(event)), *event.doubts(write.rules))


class Announce(Command):
    action = "announce"
    title = Msg("Mark the standings as provisional")
    explains = Msg("Play is over, and appeals can still be made.")

    def grounds(self, view: View[Any]) -> Grounds:
        return standings(view)

    def perform(self, write: Write[Event]) -> None:
        refuse_if_blocked(write, appeals_block=False)
        write.event.progress = replace(write.event.progress, status="provisional")


class Finish(Command):
    action = "finish"
    title = Msg("Close the event")
    explains = Msg(
        "The standings become final and public, and are kept as announced. You can reopen the event later."
    )
    who = RUNNERS

    def grounds(self, view: View[Any]) -> Grounds:
        return standings(view)

    def perform(self, write: Write[Event]) -> None:
        refuse_if_blocked(write, appeals_block=True)
        stays_hidden = write.event.progress.frozen and write.event.ceremony.is_on()
        if stays_hidden:
            write.questions.append(Msg("The standings stay hidden until the ceremony ends."))
        write.event.progress = replace(write.event.progress, status="final", frozen=stays_hidden)
        write.event.info = replace(write.event.info, signup_open=False)
        write.event.announcements[write.event.new_id()] = Announcement(
            write.now, View(write.event).table_now()
        )


class Reopen(Command):
    action = "reopen"
    title = Msg("Reopen the event")
    explains = Msg("The table as first announced is kept, and any difference from it is shown.")
    who = RUNNERS
    when_final = True

    reason: Reason

    def perform(self, write: Write[Event]) -> None:
        write.event.progress = replace(write.event.progress, status="running")
