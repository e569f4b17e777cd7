"""The command that undoes an entry of the history."""

from typing import Annotated

from judgedesk._core.i18n import Msg
from judgedesk._events import history
from judgedesk._events.commands import Ask, Command, Write, no
from judgedesk._events.facts import Event, Id, Note, table_key
from judgedesk._events.running.closing import Finish

# These may change who sat at a table that has its result, and so may their reverts.
_RESEATING = ("swap_seat", "merge_entrants", "split_entrant", "revert")


class Revert(Command):
    action = "revert"
    title = Msg("Undo a change")

    entry: Id
    reason: Annotated[Note, Ask(Msg("Reason"))] = ""

    def perform(self, write: Write[Event]) -> None:
        entry = write.log(self.entry)
        if entry is None or not entry.changes:
            raise no("nothing_to_undo", Msg("This entry changed nothing that can be undone."))
        before = write.before.event
        write.event = after = history.reverted(before, entry)
        after.announcements = dict(before.announcements)  # what was read out stays read out
        gone = before.rounds.keys() - after.rounds.keys() - {0}
        moved = any(
            table_key(number, table.number) in after.results
            and table_key(number, table.number) in before.results  # else it comes back with its players
            and number in after.rounds
            and (now := after.rounds[number].table(table.number))
            and now.players != table.players
            for number, _, table in before.tables()
        )
        if (gone and min(gone) < after.last_round()) or (moved and entry.action not in _RESEATING):
            raise no(
                "changed_since",
                Msg("Later rounds or results depend on this draw."),
                Msg("Undo the later changes that depend on it first."),
            )
        if after.progress.status == "final":  # undoing a reopening closes the event, with all that this needs
            Finish().perform(write)
        write.previews = True
