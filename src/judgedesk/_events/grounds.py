"""What a write was made against, and what of that has changed since its writer looked."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem, RefusedError
from judgedesk._events.history import Change, plain
from judgedesk._events.view import View


class Ground(NamedTuple):
    """One thing that a writer relied on."""

    what: Text
    value: object
    """What is compared."""
    shown: Text


Grounds = Mapping[object, Ground]
"""A key finds the same ground in the event as it was and as it is."""


class Difference(NamedTuple):
    what: Text
    before: Text
    after: Text


class StaleError(RefusedError):
    """What the writer relied on has changed, or they would overwrite something that they never saw."""

    def __init__(self, moved: Sequence[Difference], unseen: Sequence[Change] = ()) -> None:
        cause = Msg("The event has changed since you opened this.")
        super().__init__(Problem("stale", cause, Msg("Check what you entered, and send it again.")))
        self.moved, self.unseen = moved, unseen


def moved_between(then: Grounds, now: Grounds) -> list[Difference]:
    moved = []
    for key, ground in {**then, **now}.items():
        old, new = then.get(key), now.get(key)
        if old is None or new is None or old.value != new.value:
            moved.append(Difference(ground.what, old.shown if old else "–", new.shown if new else "–"))
    return moved


def seats(view: View[Any], number: int, table: int, *, drafts: bool = False) -> dict[object, Ground]:
    """Who sits where at a table. A name counts too, since organisers also replace a player by renaming."""
    found = view.event.rounds.get(number)
    seated = found and (found.published or drafts) and found.table(table)
    if not seated:
        return {}
    where, names = view.event.table_name(number, table), [view.names[each] for each in seated.players]
    if len(names) <= 2:
        return {("seats", number, table): Ground(where, (seated.players, names), Joined(" – ", *names))}
    return {
        ("seats", number, table, at): Ground(Joined(" · ", where, Msg("Seat {seat}", seat=at)), each, each[1])
        for at, each in enumerate(zip(seated.players, names, strict=True), start=1)
    }


def draw(view: View[Any], number: int) -> dict[object, Ground]:
    """Every table of a round, a draft's too: only for commands of the staff."""
    found = view.event.rounds.get(number)
    return {
        key: ground
        for table in (found.tables if found else ())
        for key, ground in seats(view, number, table.number, drafts=True).items()
    }


def standings(view: View[Any]) -> dict[object, Ground]:
    """Each rank and total: only for commands of those who may see hidden standings."""
    return {
        ("standing", view.ids.get(row.player)): Ground(
            row.player, (row.rank, row.points), f"{row.rank or '–'} ({row.points})"
        )
        for row in view.table_now()
    }


def overwritten(then: View[Any], mine: Iterable[Change]) -> list[Change]:
    """Others' changes since `then` that a write would change again. Each keeps only the parts at stake."""
    found = []
    for change in mine:
        old = getattr(then.event, change.field)
        if change.key is not None:
            old = old.get(change.key, old.get(int(change.key)) if change.key.isdecimal() else None)
        seen, unseen = _at_stake(plain(old), change.before, change.after)
        if seen != unseen:
            found.append(Change(change.field, change.key, seen, unseen))
    return found


def _at_stake(then: Any, now: Any, mine: Any) -> tuple[Any, Any]:
    """`then` and `now`, without the parts that the writer saw or leaves alone."""
    if now in (mine, then) or not (then or now):
        return None, None
    if isinstance(now, dict) and isinstance(mine, dict):
        parts = {key: _at_stake((then or {}).get(key), now[key], mine.get(key)) for key in now}
        kept = {key: part for key, part in parts.items() if part[0] != part[1]}
        return {key: part[0] for key, part in kept.items()}, {key: part[1] for key, part in kept.items()}
    if isinstance(now, list) and isinstance(mine, list):
        rows = list(zip_longest(then or (), now, mine))
        if any(isinstance(each, dict) for row in rows for each in row):
            items = [_at_stake(*row) for row in rows]
            return [item[0] or {} for item in items], [item[1] or {} for item in items]
        if not any(old != held != new for old, held, new in rows):
            return None, None
    return then, now
