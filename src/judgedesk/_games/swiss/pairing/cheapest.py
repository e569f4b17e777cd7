"""The best round by priorities 1, 3 and 4.

A point group is *open* while we pretend that its members have no history. The runs of closed groups between
open ones are then independent, and their optima add up to a lower bound. If real members of each open group
can play the parts that the runs give them, the bound is met. A group whose members cannot is closed.
"""

from collections import Counter
from collections.abc import Set
from typing import NamedTuple

from .blossom import blossom
from .field import Field, Pair, ordered
from .matching import NOBODY, left_over, pair_up
from .run import ABOVE, BELOW, BYE, Partners, Run
from .sweep import sweep

_TOP = -1  # an open group with no members, above all the others
_SMALL_GROUP = 8
_LONG_RUN = 12  # groups
_TIGHT = 3  # a club of over a third of the field
_TIGHT_SWEEP = 16  # players


def cheapest(field: Field, no_bye: Set[int] = frozenset(), *, is_tight: bool = False) -> list[Pair] | None:
    """None if every round has a rematch, or gives the bye to one of `no_bye`.

    In a tight field, many are barred from much of it, so a run has too many good outcomes for the sweep.
    """
    if left_over(range(field.size), field.may_meet) > 1:
        return None
    if field.keeps_apart:
        is_tight = _TIGHT * max(len(each.apart) for each in field.entrants) > field.size
        return (
            _with_a_majority(field, no_bye)
            or cheapest(field.strict(), no_bye, is_tight=is_tight)
            or _yielding(field, no_bye)
        )
    if field.size % 2 == 0:
        return _Ladder(field, [], is_tight=is_tight).pair()
    for members in field.bye_classes():
        candidates = [player for player in members if player not in no_bye]
        if candidates and can_rest(field, candidates):
            return _Ladder(field, candidates, is_tight=is_tight).pair()
    return None


def _with_a_majority(field: Field, no_bye: Set[int]) -> list[Pair] | None:
    """A club of over half the field must meet itself, and does so least if everyone else meets the club.

    Those are exactly the rounds of a field in which the others have all met, and may not rest. None if there
    is no such club, or no such round.
    """
    club, _ = Counter(frozenset(each.apart) for each in field.entrants if each.apart).most_common(1)[0]
    inside = {each.name for each in field.entrants if each.name in club and club - each.apart <= {each.name}}
    if 2 * len(inside) <= field.size:
        return None
    outside = set(field.names) - inside
    entrants = [
        each._replace(
            met=each.met | (each.apart - inside if each.name in inside else each.apart | outside),
            apart=frozenset(),
        )
        for each in field.entrants
    ]
    barred = no_bye | {at for at, name in enumerate(field.names) if name in outside}
    return cheapest(Field(entrants), barred, is_tight=True)


def _yielding(field: Field, no_bye: Set[int]) -> list[Pair] | None:
    """Which pairs yield bears on every group at once, so the whole field is one run."""
    everyone = list(range(field.size))
    byes = [player for player in everyone if player not in no_bye] if field.size % 2 else []
    found = blossom(Run(field, everyone, field.points, None, byes))
    if any(other == BELOW for _, other in found):
        return None
    return [(one, field.bye if other == BYE else other) for one, other in found]


def can_rest(field: Field, candidates: list[int]) -> bool:
    """Whether the absence of one of these lets the rest be paired."""
    # The bye chooses first: it has so few partners that finding it one later takes a quadratic search.
    return not left_over([BYE, *range(field.size)], Partners(field, set(candidates)).may_meet)


class _Rung(NamedTuple):
    group: int  # an open one
    arrivals: list[int]  # players from above who need a partner in it
    pairs_above: int


class _Ladder:
    """Pairs a field that is known to have a legal round."""

    def __init__(self, field: Field, bye_class: list[int], *, is_tight: bool) -> None:
        self._is_tight = is_tight
        self._field = field
        self._groups = field.groups()
        self._closed = [False] * len(self._groups)
        self._bye_class = bye_class
        self._bye_at = bye_class[0] if bye_class else field.size
        self._may_meet = Partners(field, set(bye_class)).may_meet
        self._filled: dict[tuple[int, ...], list[Pair] | None] = {}

    def pair(self) -> list[Pair]:
        pairs: list[Pair] = []
        rungs = [_Rung(_TOP, [], 0)]
        while rungs[-1].group < len(self._groups):
            group, arrivals, pairs_above = rungs[-1]
            del pairs[pairs_above:]
            below = group + 1
            while below < len(self._groups) and self._closed[below]:
                below += 1
            planned = self._pair_run(group, below)
            inside = self._fill(group, arrivals + [lower for higher, lower in planned if higher == ABOVE])
            if inside is None:
                rungs.pop()
                self._close(group, group - rungs[-1].group)
                continue
            arrivals = []
            for higher, lower in inside + planned:
                if higher == ABOVE:
                    continue
                if lower == BELOW:
                    arrivals.append(higher)
                else:
                    pairs.append(ordered(higher, self._field.bye if lower == BYE else lower))
            rungs.append(_Rung(below, arrivals, len(pairs)))
        return pairs

    def _close(self, group: int, run_length: int) -> None:
        self._closed[group] = True
        first = self._groups[group + 1 - run_length].start
        if self._is_tight and 2 * (self._groups[group].stop - first) > self._field.size:
            # It would be solved again for each group that joins it, at nearly the cost of the whole field.
            self._closed[group:] = [True] * (len(self._groups) - group)
        elif run_length >= _LONG_RUN:
            # Solving a long run again for each group that joins it would be quadratic, so double it.
            for later in range(group + 1, min(group + run_length, len(self._groups))):
                if len(self._groups[later]) > _SMALL_GROUP:
                    break
                self._closed[later] = True

    def _pair_run(self, above: int, below: int) -> list[Pair]:
        """The cheapest pairs for the groups between two open ones, with stand-ins for those two."""
        field = self._field
        start = 0 if above == _TOP else self._groups[above].stop
        stop = self._groups[below].start if below < len(self._groups) else field.size
        # With an open group below anything can be finished, so only the head count sends a player down.
        lent = (start - (self._bye_at < start)) % 2
        if start == stop:
            return [(ABOVE, BELOW)] * lent
        members = list(range(start, stop))
        byes = self._bye_class if start <= self._bye_at < stop else []
        if stop == field.size:
            lent = left_over([BYE, *members] if byes else members, self._may_meet)
        run = Run(
            field,
            players=[ABOVE] * lent + members,
            points=[field.points[start - 1]] * lent + field.points[start:stop],
            floor=field.points[stop] if stop < field.size else None,
            byes=[player - start + lent for player in byes],
        )
        found = blossom(run) if self._is_tight and len(members) > _TIGHT_SWEEP else sweep(run) or blossom(run)
        return [(run.players[one], other if other < 0 else run.players[other]) for one, other in found]

    def _fill(self, group: int, guests: list[int]) -> list[Pair] | None:
        """Gives each guest a member of an open group, and pairs the other members among themselves."""
        if group == _TOP:
            return []
        members = self._groups[group]
        if self._bye_at in members:
            guests = [BYE, *guests]
        if len(members) <= _SMALL_GROUP:
            return self._seat(guests, members)
        key = (group, *guests)  # a large group is asked again whenever the run below it grows
        if key not in self._filled:
            self._filled[key] = self._seat(guests, members)
        return self._filled[key]

    def _seat(self, guests: list[int], members: range) -> list[Pair] | None:
        downs = self._field.downs
        from_below = [guest for guest in guests if guest == BELOW or guest >= members.stop]
        # The bound takes it that those who go down are the members who have gone down least.
        fewest = sorted(downs[members.start : members.stop])[: len(from_below)]
        most = max(fewest, default=0)

        start, stop, among_members = members.start, members.stop, self._field.may_meet

        def may_meet(one: int, other: int) -> bool:
            if start <= one < stop and start <= other < stop:
                return among_members(one, other)
            if one not in members:
                one, other = other, one
            if one not in members or (downs[one] > most and other in from_below):
                return False
            return self._may_meet(one, other)

        players = [*guests, *members]
        mate = pair_up(players, may_meet)
        if NOBODY in mate:
            return None
        going_down = (players[mate[at]] for at, guest in enumerate(guests) if guest in from_below)
        if sum(downs[player] for player in going_down) > sum(fewest):
            return None
        return [(players[at], players[other]) for at, other in enumerate(mate) if at > other]
