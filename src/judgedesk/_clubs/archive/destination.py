"""The event that an import's games go to."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from judgedesk._clubs.archive.found import Found, TableAt, count_games
from judgedesk._clubs.archive.marks import Mark
from judgedesk._events.export import EventFile
from judgedesk._events.kinds import EventKind


@dataclass(eq=False)
class Destination:
    """An event that the club has, or one that is to be made."""

    title: str
    date: datetime.date | None
    kind: EventKind
    slug: str = ""
    """Empty until it is made."""
    revision: str = ""
    load: Callable[[], list[Found]] = list
    """Gives the games of an event that the club has, as they stand today."""
    is_imported: bool = True
    marks: list[Mark] = field(default_factory=list)
    """Those of the `new` games come last, in the same order."""
    new: list[Found] = field(default_factory=list)
    export: EventFile | None = None
    """An event file comes in as it is."""
    replaced: dict[TableAt, Found | None] = field(default_factory=dict)
    """The file's version of a table, or None for one that moves to another event."""
    unrated: list[TableAt] = field(default_factory=list)
    """Tables that are to count no longer."""
    is_redated: bool = False

    def index_of(self, mark: Mark) -> int | None:
        return next((at for at, each in enumerate(self.marks) if each is mark), None)

    def unsaved(self, mark: Mark) -> int | None:
        """Its place among the `new` games, if it is one of them."""
        at, saved = self.index_of(mark), len(self.marks) - len(self.new)
        return None if at is None or at < saved else at - saved

    def brought(self) -> list[Found]:
        """The new games, and the new versions of old ones."""
        return [*self.new, *filter(None, self.replaced.values())]

    def gained(self) -> int:
        """The new games, less those that move to another event."""
        return count_games(self.new) - list(self.replaced.values()).count(None)


class Twin(NamedTuple):
    """The club's copy of a game."""

    mark: Mark
    event: Destination

    def days(self) -> tuple[datetime.date | None, ...]:
        """As it was imported, and as its event is dated now."""
        return self.mark.date, self.event.date or self.mark.date
