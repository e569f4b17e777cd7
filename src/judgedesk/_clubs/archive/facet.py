"""What a game supplies so that a club can import its old files. A game may do without."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from judgedesk._clubs.archive.amending import Amend
from judgedesk._clubs.archive.found import Found, Gathering, Review, SheetsRead
from judgedesk._clubs.archive.known import Known
from judgedesk._core.i18n import Text
from judgedesk._core.json_file import JsonText
from judgedesk._events.kinds import EventKind
from judgedesk._events.view import View
from judgedesk._sheets.grid import Sheet


class ReadingTask(NamedTuple):
    """How one file is to be read, and where its faults and warnings go."""

    file: str
    rules: Any
    layout: str
    kind: EventKind
    """What the organiser says that the files hold."""
    review: Review


class Teaching(Protocol):
    """What a club can tell the reader about its sheets. A layout is the TOML text that keeps it."""

    def sayings(self) -> Mapping[Text, Mapping[str, Text]]:
        """What may be said of a cell: the beginnings of sentences, each with its endings by their keys."""

    def teach(self, layout: str, sheet: Sheet, cell: tuple[int, int], saying: str, top: int | None) -> str:
        """`top` is the row in which the cell's game begins, if that is known."""

    def lessons(self, layout: str) -> Mapping[str, Text]:
        """By the keys that `forget` takes."""

    def forget(self, layout: str, lesson: str) -> str: ...

    def holds_games(self, layout: str, sheet: Sheet) -> bool: ...


class GameArchive(NamedTuple):
    read_sheets: Callable[[Sequence[Sheet], ReadingTask], SheetsRead]
    found_in: Callable[[View[Any]], list[Found]]
    """The games that count in an event, each with its table, and then its rulings."""
    known: type[Known]
    fill: Callable[[Any, Sequence[Found]], None]
    """Puts games into a blank event, each table with its judge."""
    amend: type[Amend] = Amend
    teaching: Teaching | None = None
    read_logs: Callable[[Any, JsonText, ReadingTask], list[Gathering]] = lambda _record, _text, _task: []
    """Dates the record that was read from a file of step logs."""
