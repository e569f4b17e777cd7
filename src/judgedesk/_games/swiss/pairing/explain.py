"""Finding the reasons for a drawn round."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from judgedesk._core.text import alphabetical

from .cheapest import can_rest, cheapest
from .cost import cost_of
from .facts import Entrant, Outlook, Round
from .field import Field, drawn_field, ordered
from .matching import left_over
from .plan.lookahead import Lookahead
from .reasons import ByeReason, Explanation, Move, PassedClass, WhyDown, WhyOpponent, WhyPassed

_SWAPS_TO_TRY = 3  # where each needs a search of the planned rounds


def explain_round(entrants: Sequence[Entrant], drawn: Round, *, rounds_after: int = 0) -> Explanation:
    """`drawn` comes from `pair_round`, for these entrants and this plan: the reasons rest on that."""
    whole = drawn_field(entrants, seed=0)
    # No round of this narrower field lets more pairs yield, so the drawn one is its best too.
    field = whole.strict(but=whole.yielded(whole.numbered(drawn.pairs, drawn.bye)))
    plan = Lookahead(whole, 0 if drawn.outlook is Outlook.IMPOSSIBLE else rounds_after)
    reader = _Reader(field, drawn, plan)
    moves = [move for group in field.groups() for move in reader.moves(group)]
    return Explanation(moves, None if drawn.bye is None else _bye_reason(field, field.names.index(drawn.bye)))


def _bye_reason(field: Field, player: int) -> ByeReason:
    passed = []
    for members in field.bye_classes():
        first = field.entrants[members[0]]
        if player in members:
            break
        why = WhyPassed.PLANNED_ROUNDS if can_rest(field, members) else WhyPassed.REST_UNPAIRABLE
        passed.append(
            PassedClass(
                first.byes, first.points, sorted((field.names[at] for at in members), key=alphabetical), why
            )
        )
    fewest = not passed or passed[0].byes == first.byes
    return ByeReason(field.names[player], first.byes, first.points, fewest, len(members), passed)


class _Reader:
    def __init__(self, field: Field, drawn: Round, plan: Lookahead) -> None:
        self._field = field
        self._limited_by_plan = drawn.limited_by_plan
        self._plan = plan
        self._pairs = field.numbered(drawn.pairs, drawn.bye)
        self._mate = [0] * (field.size + 1)
        for one, other in self._pairs:
            self._mate[one], self._mate[other] = other, one

    def moves(self, group: range) -> Iterator[Move]:
        field, mate = self._field, self._mate
        left = self._free(group, group.start)
        movers = [player for player in left if mate[player] >= group.stop]
        if not movers:
            return
        shared = self._why_so_many(group, left, len(movers))
        for player in movers:
            why = shared
            if not any(field.may_meet(player, other) for other in left if other != player):
                why = WhyDown.ALONE if len(left) == 1 else WhyDown.MET_ALL
            yield Move(
                field.names[player],
                field.points[player],
                field.names[mate[player]],
                field.points[mate[player]],
                why,
                self._why_opponent(player, group),
                len(group),
                len(left),
                len(movers),
                self._alternative(
                    player, (at for at in group if field.downs[at] == field.downs[player]), group
                ),
                self._alternative(
                    player, (at for at in group if field.downs[at] > field.downs[player]), group
                ),
            )

    def _free(self, players: range, start: int) -> list[int]:
        """Those who neither have the bye nor meet someone placed before `start`."""
        return [player for player in players if start <= self._mate[player] < self._field.bye]

    def _why_so_many(self, group: range, left: list[int], movers: int) -> WhyDown:
        field = self._field
        if movers == 1:
            return WhyDown.ODD_GROUP
        if left_over(left, field.may_meet) == movers:
            return WhyDown.REMATCH_INSIDE
        if self._limited_by_plan:
            players = self._free(range(group.start, field.size), group.start)
            rest = Field([field.entrants[player] for player in players])
            if cost_of(rest, cheapest(rest) or []).groups[rest.points[0]].movers < movers:
                return WhyDown.PLANNED_ROUNDS
        return WhyDown.REST_UNPAIRABLE

    def _why_opponent(self, player: int, group: range) -> WhyOpponent:
        field, opponent = self._field, self._mate[player]
        stop = group.stop
        while field.points[stop] > field.points[opponent]:
            stop += 1
        between = range(group.stop, stop)
        if not self._free(between, 0):
            return WhyOpponent.NEAREST
        free = self._free(between, group.stop)
        if not free:
            return WhyOpponent.NEARER_TAKEN
        unmet = [other for other in free if field.may_meet(player, other)]
        if not unmet:
            return WhyOpponent.NEARER_MET
        if self._limited_by_plan:
            lower = [opponent, *self._free(range(group.stop, field.size), group.stop)]
            for nearer in unmet:
                if not left_over([other for other in lower if other != nearer], field.may_meet):
                    return WhyOpponent.PLANNED_ROUNDS
        return WhyOpponent.REST_UNPAIRABLE

    def _alternative(self, player: int, members: Iterable[int], group: range) -> str | None:
        """One of these members who stays, and could simply change seats with the player."""
        field, mate = self._field, self._mate
        swaps = (
            other
            for other in members
            if mate[other] in group
            and field.may_meet(other, mate[player])
            and field.may_meet(player, mate[other])
        )
        for other in islice(swaps, _SWAPS_TO_TRY):
            if self._plan.is_settled():
                return field.names[other]
            same = (pair for pair in self._pairs if player not in pair and other not in pair)
            changed = [ordered(other, mate[player]), ordered(player, mate[other])]
            if self._plan.outlook_after([*same, *changed]) is Outlook.POSSIBLE:
                return field.names[other]
        return None
