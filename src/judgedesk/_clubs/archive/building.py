"""What every game needs to put an archive's games into an event."""

from collections.abc import Callable, Collection, Iterator
from itertools import count

from msgspec.structs import replace

from judgedesk._events.facts import Event, Round, Staff, Table
from judgedesk._sheets import names


def name_judges(event: Event, host_of: Callable[[Round, Table], str]) -> None:
    for number, each in event.rounds.items():
        tables = (replace(table, judge=judge_named(event, host_of(each, table))) for table in each.tables)
        event.rounds[number] = replace(each, tables=tuple(tables))


def guest_names(taken: Collection[str] = ()) -> Iterator[str]:
    return (name for number in count(1) if (name := f"?{number}") not in taken)


def judge_named(event: Event, name: str) -> int | None:
    """They join the staff if need be."""
    if not name:
        return None
    key = names.key(name)
    number = next((at for at, each in reversed(event.staff.items()) if names.key(each.name) == key), None)
    if number is None:
        event.staff[number := event.new_id()] = Staff(name)
    return number
