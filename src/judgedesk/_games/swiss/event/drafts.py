"""A round before it is published: who can be paired, at which tables, and on what standings."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import count

from judgedesk._core.dice import Dice
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import show
from judgedesk._core.problems import RefusedError
from judgedesk._events.facts import Table
from judgedesk._events.view import View
from judgedesk._games.swiss.event.event import SwissEvent
from judgedesk._games.swiss.pairing import Entrant, Round, pair_round
from judgedesk._games.swiss.rounds import Field

BYE_TABLE = 0


def field_before(view: View[SwissEvent], number: int) -> Field:
    sitting = view.event.sitting_out(number)
    players = sorted(view.names[each] for each in view.event.present() if each not in sitting)
    return Field(
        view.event.record(view.rules)[0], view.rules, players, number, [view.names[each] for each in sitting]
    )


def remembered(entrants: Sequence[Entrant], *, seed: int, rounds_after: int) -> Round:
    """A draw can be slow, so it is rehearsed before the event is locked, and its write finds it here."""
    frozen = tuple(each._replace(met=frozenset(each.met)) for each in entrants)
    return _drawn(frozen, seed=seed, rounds_after=rounds_after)


_drawn = lru_cache(maxsize=4)(pair_round)


def obstacle(view: View[SwissEvent], number: int) -> Text:
    """Why those who are here cannot be paired for this round. Empty if they can."""
    field = field_before(view, number)
    if len(field.totals) < 2:
        return Msg("Fewer than two players are left to pair.")
    # By Dirac's theorem a round exists while everyone can still meet half the field, so most need no search.
    if len(field.totals) < 2 * max(len(each.met) for each in field.entrants) + 3:
        try:
            field.draw(seed=0, rounds_after=0)
        except RefusedError as error:
            return error.faults[0].cause
    return ""


def hides_ranks(event: SwissEvent, number: int) -> bool:
    return event.progress.frozen and number > 1


def numbered(
    event: SwissEvent, number: int, pairs: Sequence[tuple[int, ...]], seed: int
) -> tuple[Table, ...]:
    """From the top of the standings, or by lot while those are hidden; around the tables that are fixed."""
    if hides_ranks(event, number):
        pairs = _by_lot(pairs, seed)
    free = free_tables(event)
    return in_order(
        [
            Table(BYE_TABLE if len(pair) < 2 else fixed_table(event, pair) or next(free), pair)
            for pair in pairs
        ]
    )


def in_order(tables: Sequence[Table]) -> tuple[Table, ...]:
    return tuple(sorted(tables, key=lambda table: (len(table.players) < 2, table.number)))


def fixed_table(event: SwissEvent, players: Sequence[int]) -> int | None:
    return min((event.fixed_tables[each] for each in players if each in event.fixed_tables), default=None)


def kept_tables(event: SwissEvent) -> set[int]:
    """A fixed table waits for its player, also through a bye or a match at their opponent's table."""
    return {table for player, table in event.fixed_tables.items() if event.is_expected(player)}


def free_tables(event: SwissEvent, taken: Collection[int] = ()) -> Iterator[int]:
    kept = kept_tables(event).union(taken)
    return (each for each in count(1) if each not in kept)


def table_for(event: SwissEvent, players: Sequence[int], taken: Collection[int]) -> int:
    fixed = fixed_table(event, players)
    return fixed if fixed and fixed not in taken else next(free_tables(event, taken))


def _by_lot(pairs: Sequence[tuple[int, ...]], seed: int) -> list[tuple[int, ...]]:
    """Sorted first, since the seed is public, and anyone could undo a shuffle of the ranking itself."""
    tables = sorted(tuple(sorted(pair)) for pair in pairs)
    Dice(seed, "swiss tables").shuffle(tables)
    return tables


def figures(view: View[SwissEvent], field: Field) -> tuple[tuple[int, str, int], ...]:
    return tuple(
        (view.ids[player], show(points), gained) for player, (points, gained) in field.totals.items()
    )


def outdated(view: View[SwissEvent]) -> Text:
    """What has changed of the standings that the draft was paired on. Empty if nothing has."""
    event, number = view.event, view.event.last_round()
    then = {entrant: (points, gained) for entrant, points, gained in event.paired_on}
    changed = [
        # A table's referee reads the Desk too, and may not see hidden standings.
        view.names[entrant]
        if event.progress.frozen
        else Joined(" ", view.names[entrant], Joined("", "(", _change(then[entrant], (points, gained)), ")"))
        for entrant, points, gained in figures(view, field_before(view, number))
        if then.get(entrant, (points, gained)) != (points, gained)
    ]
    if not changed:
        return ""
    return Msg(
        "Round {round} was paired on standings that have changed: {players}.", round=number, players=changed
    )


def _change(then: tuple[str, int], now: tuple[str, int]) -> Text:
    if then[0] != now[0]:
        return Msg("points: {before} → {after}", before=then[0], after=now[0])
    return Msg("victory points: {before} → {after}", before=then[1], after=now[1])
