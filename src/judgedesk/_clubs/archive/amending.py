"""What a later import does to an event that is there, and its undoing. Neither is on a page or in the API."""

import datetime
from typing import Any

from msgspec.structs import replace

from judgedesk._clubs.archive.building import guest_names, judge_named
from judgedesk._clubs.archive.found import TableAt
from judgedesk._core.i18n import Msg
from judgedesk._events.commands import Command, Write, no
from judgedesk._events.facts import Event, Round, table_key
from judgedesk._events.history import reverted
from judgedesk._events.running import Revert, name_redated


class Amend(Command):
    """Each game comes as a small event of its own, in which it has been checked."""

    action = "import"
    title = Msg("Import from a file")
    when_final = True

    games: Event | None
    versions: list[tuple[TableAt, Event | None]]
    """An event of one table, which takes that table's place. None removes it."""
    unrated: list[TableAt]
    entrants: dict[str, int]
    """From a name in those events to the same person in this one."""
    date: datetime.date | None
    reason: str

    def perform(self, write: Write[Any]) -> None:
        event, ids = write.event, dict(self.entrants)
        seated = event.seated()
        for at, version in self.versions:
            _replace_table(event, at, version, _entered(event, version, ids) if version else {})
        for at in self.unrated:
            write.change_table(*at, rated=False)
        if self.games:
            self._add_games(event, self.games, _entered(event, self.games, ids))
        for entrant in seated - event.mentioned():  # a misspelt name leaves no player behind
            del event.entrants[entrant]
        if self.date:
            name = name_redated(event.info.name, event.info.date, self.date)
            event.info = replace(event.info, name=name, date=self.date)

    def _add_games(self, event: Event, more: Event, ids: dict[int, int]) -> None:
        for number, each, table in more.tables():
            at = self._round_for(event, number, each)
            there = event.rounds.get(at) or replace(each, tables=(), label=_free_label(event, each))
            added = replace(
                table,
                number=max((other.number for other in there.tables), default=0) + 1,
                players=tuple(ids[player] for player in table.players),
                judge=judge_named(event, more.staff[table.judge].name if table.judge else ""),
            )
            event.rounds[at] = replace(there, tables=(*there.tables, added))
            if result := more.results.get(table_key(number, table.number)):
                event.results[table_key(at, added.number)] = result

    def _round_for(self, event: Event, number: int, new: Round) -> int:
        """The round of the event that takes a table of this new one."""
        return number


class TakeBack(Command):
    """Unlike a plain revert, it leaves a closed event closed, and may give a table its old players."""

    action, title, when_final = Revert.action, Revert.title, True

    entry: int
    reason: str

    def perform(self, write: Write[Any]) -> None:
        entry = write.log(self.entry)
        if entry is None:
            raise no("nothing_to_undo", Msg("This entry changed nothing that can be undone."))
        write.event = reverted(write.before.event, entry)


def _entered(event: Event, more: Event, ids: dict[str, int]) -> dict[int, int]:
    """From each entrant of `more` to the event's, who is added if need be."""
    found, free = {}, guest_names(set(event.names().values()))
    for number, typed in more.names().items():
        name = next(free) if more.entrants[number].guest else typed
        if name not in ids:
            ids[name] = event.new_id()
            event.entrants[ids[name]] = replace(more.entrants[number], name=name)
        found[number] = ids[name]
    return found


def _replace_table(event: Event, at: TableAt, version: Event | None, ids: dict[int, int]) -> None:
    number, table = at
    tables = {each.number: each for each in event.rounds[number].tables}
    event.results.pop(table_key(*at), None)
    if version is None:
        del tables[table]
    else:
        ((own_round, _, own),) = version.tables()
        tables[table] = replace(tables[table], players=tuple(ids[each] for each in own.players))
        if result := version.results.get(table_key(own_round, own.number)):
            event.results[table_key(*at)] = result
    event.rounds[number] = replace(event.rounds[number], tables=tuple(tables.values()))
    if not tables:
        del event.rounds[number]


def _free_label(event: Event, new: Round) -> str:
    taken = {each.label or str(number) for number, each in event.rounds.items() if each.stage == new.stage}
    return "" if new.label in taken else new.label
