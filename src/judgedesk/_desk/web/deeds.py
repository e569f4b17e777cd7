"""One entry of the history, with the names that its sentence needs."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

import msgspec

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.service.chronicle import Chronicle
from judgedesk._desk.service.history import ShownEntry
from judgedesk._desk.web import wording
from judgedesk._events.facts import Entrant, Event, Round, Staff, Table
from judgedesk._events.history import with_values
from judgedesk._events.view import View

T = TypeVar("T")
_MOST_DETAILS = 3


class Changed(NamedTuple, Generic[T]):
    key: str
    before: T | None
    after: T | None

    @property
    def id(self) -> int:
        return int(self.key)

    @property
    def at(self) -> tuple[int, int]:
        """A result's round and table."""
        number, table = self.key.split("-")
        return int(number), int(table)

    @property
    def latest(self) -> T:
        """What it is, or what it was until it was removed."""
        found = self.before if self.after is None else self.after
        if found is None:
            raise LookupError(self.key)
        return found


class Reseated(NamedTuple):
    round: int
    before: Table | None
    after: Table


class Deed:
    """Asked for what the entry lacks, it raises one of `MISFITS`: an imported log may say anything."""

    def __init__(self, view: View[Event], log: Chronicle, shown: ShownEntry, under: int | None) -> None:
        """`under` is the round in whose heading the sentence will stand."""
        self.view, self.log, self.shown, self.under = view, log, shown, under

    def of(self, field: str, kind: type[T]) -> list[Changed[T]]:
        def typed(value: object) -> T | None:
            return None if value is None else msgspec.convert(value, kind, str_keys=True)

        changes = (each for each in self.shown.changes if each.field == field)
        return [Changed(each.key or "", typed(each.before), typed(each.after)) for each in changes]

    def one(self, field: str, kind: type[T]) -> Changed[T]:
        return self.of(field, kind)[0]

    def keys(self, field: str) -> list[Changed[None]]:
        return [Changed(each.key or "", None, None) for each in self.shown.changes if each.field == field]

    def name(self, entrant: int) -> Text:
        """Their name now, by which the reader knows them. The log has that of one who is gone."""
        if entrant in self.view.names:
            return self.view.names[entrant]
        then = self.log.replaced(self.shown.number, "entrants", entrant, Entrant)
        gone = then or next(
            (each.latest for each in self.of("entrants", Entrant) if each.id == entrant), None
        )
        return gone.name if gone else Msg("Player")

    def names(self, entrants: Iterable[int]) -> list[Text]:
        return [self.name(each) for each in entrants]

    def players(self, wanted: Callable[[Changed[Entrant]], object] = bool) -> list[Text]:
        """Those whose line in the entry list changed."""
        return [self.name(each.id) for each in self.of("entrants", Entrant) if wanted(each)]

    def judge(self, staff: int) -> Text:
        found = self.view.event.staff.get(staff) or self.log.replaced(
            self.shown.number, "staff", staff, Staff
        )
        return found.name if found else Msg("Judge")

    @cached_property
    def _rounds(self) -> list[Changed[Round]]:
        return self.of("rounds", Round)

    def round(self, number: int) -> Text:
        """Its name at the time: a dropped round's number may since have gone to the final."""
        own = (each.latest for each in self._rounds if each.id == number)
        then = next(own, None) or self.log.replaced(self.shown.number, "rounds", number, Round)
        if then is None:
            return wording.round_name(self.view, number)
        return with_values(self.view.event, {("rounds", number): then}).round_name(number)

    def rounds(self) -> list[Text]:
        return [self.round(each.id) for each in self.keys("rounds")]

    def table(self, number: int, table: int) -> Text:
        if number == self.under:
            return Msg("table {table}", table=table)
        return Msg("{round}, table {table}", round=self.round(number), table=table)

    def tables(self) -> list[Text]:
        """Those whose results changed."""
        return [self.table(*each.at) for each in self.keys("results")]

    def seated(self, number: int, table: int) -> tuple[int, ...]:
        """Who sat there at the time, though the round may have been drawn again since."""
        then = self.log.replaced(self.shown.number, "rounds", number, Round)
        played = then or self.view.event.rounds.get(number)
        found = played.table(table) if played else None
        return found.players if found else ()

    def reseated(self) -> list[Reseated]:
        """The tables that are new, or that changed in any way."""
        found = []
        for each in self._rounds:
            old = {table.number: table for table in (each.before.tables if each.before else ())}
            new = each.after.tables if each.after else ()
            found += [Reseated(each.id, old.get(it.number), it) for it in new if it != old.get(it.number)]
        return found

    def dropped(self) -> list[tuple[int, Table]]:
        """The tables that are gone, each with its round."""
        return [
            (each.id, table)
            for each in self._rounds
            for table in (each.before.tables if each.before else ())
            if not (each.after and each.after.table(table.number))
        ]

    def moves(self) -> list[tuple[int, int]]:
        """Who gave up a seat, and to whom."""
        pairs = (
            pair
            for _, before, after in self.reseated()
            if before
            for pair in zip(before.players, after.players, strict=False)
        )
        return [pair for pair in dict.fromkeys(pairs) if pair[0] != pair[1]]

    def details(self) -> Text:
        """The first few changes, each as its name and its new value."""
        lines = wording.what_changed((), self.shown.changes, self.view)
        said = [Joined(": ", each.what, each.after) for each in lines[:_MOST_DETAILS]]
        return Joined("; ", *said, "…" if len(lines) > _MOST_DETAILS else "")


MISFITS = (LookupError, ValueError, msgspec.DecodeError)
Sentences = Mapping[str, Callable[[Deed], Text]]
"""By action, what follows the name of whoever did it. No translation may need that person's gender."""
