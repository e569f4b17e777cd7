"""Merging two versions of one game, as two phones recorded it.

One version leads. A step of the other joins it in the turn where it was tapped, provided that every step
then still tells what it told. So a foul joins, and a nomination that would change a later vote does not.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.course import Move, moves
from judgedesk._games.mafia.play.log import shared_start, standing
from judgedesk._games.mafia.play.machine import IllegalStepError, apply
from judgedesk._games.mafia.play.state import Happening, Settings, State

_MOST_COMPARED = 1000  # the work grows as the square, and a long real game has 400
_ASIDES = (steps.Foul, steps.Note)
# What a judge taps to pass a moment that they did not see, while catching up on another phone.
_BLANKS = (steps.Check(), steps.BestMove(), steps.Shoot({}), steps.Lift())


class Addition(NamedTuple):
    number: int
    """The number of its step in the other version."""
    told: list[Happening]
    goes_on: bool
    """Whether it is all that the other version played after the leading one ends."""
    may_repeat: bool
    """The leading version has such a foul at another moment, which may be this one, entered from memory."""
    was_undone: bool

    def is_sure(self) -> bool:
        return not (self.may_repeat or self.was_undone)


class Merger(NamedTuple):
    steps: list[steps.Step]
    added: list[Addition]
    left_out: list[Move]
    taken_back: list[Move]
    """Moves that the other version has undone. They stay in the merged game."""

    def is_whole(self) -> bool:
        return not (self.left_out or self.taken_back) and all(each.is_sure() for each in self.added)


def merged(
    ours: Sequence[steps.Step],
    theirs: Sequence[steps.Step],
    settings: Settings,
    known: int = 0,
    wanted: Container[int] | None = None,
) -> Merger:
    """`known` is how many of their steps our log has seen. `wanted` limits the additions, by number."""
    our_numbered, their_numbered = _numbered(ours, settings), _numbered(theirs, settings)
    played = [move for _, move in our_numbered]
    shared = shared_start([move.step for move in played], [move.step for _, move in their_numbered])
    if len(played) + len(their_numbered) - shared > _MOST_COMPARED:
        return Merger([move.step for move in played], [], [move for _, move in their_numbered[shared:]], [])
    only_ours, only_theirs = _unmatched(our_numbered[shared:], their_numbered[shared:])
    is_another_deal = played and any(isinstance(move.step, steps.Deal) for _, move in only_theirs)
    last_day = their_numbered[-1][1].after.day if their_numbered else 0
    fouls = [_untimed(move.step) for _, move in only_ours if move.before.day <= last_day]
    added: list[Addition] = []
    left_out: list[Move] = []
    for number, late in only_theirs:
        further = next((each for each in added if each.goes_on and not isinstance(late.step, _ASIDES)), None)
        is_wanted = wanted is None or number in wanted or further
        joined = _joined(played, late, settings) if is_wanted and not is_another_deal else None
        if joined is None:
            left_out.append(late)
            continue
        if further:
            further.told.extend(late.told())
        else:
            goes_on = _place(_end(joined)) != _place(_end(played))
            may_repeat = isinstance(late.step, steps.Foul) and _untimed(late.step) in fouls
            added.append(Addition(number, list(late.told()), goes_on, may_repeat, number <= known))
        played = joined
    taken_back = [move for number, move in only_ours if number <= known]
    return Merger([move.step for move in played], added, left_out, taken_back)


_Numbered = list[tuple[int, Move]]


def _numbered(taken: Sequence[steps.Step], settings: Settings) -> _Numbered:
    numbers = (number for number, _ in standing(taken))
    return list(zip(numbers, moves(taken, settings), strict=True))


def _untimed(step: steps.Step) -> steps.Step:
    return replace(step, at=0)


def _end(played: Sequence[Move]) -> State:
    return played[-1].after if played else State()


def _place(state: State) -> object:
    """The point that a game has reached. A re-vote on a nominee is another point than the first vote."""
    return state.turn(), state.tied if state.phase in ("vote", "split") else ()


def _is_covered(late: Move, ours: Move) -> bool:
    if late.step.at and late.step == ours.step:
        return True
    if type(late.step) is not type(ours.step) or _place(late.before) != _place(ours.before):
        return False
    step = _untimed(late.step)
    return step == _untimed(ours.step) or (step in _BLANKS and _place(late.after) == _place(ours.after))


def _unmatched(ours: _Numbered, theirs: _Numbered) -> tuple[_Numbered, _Numbered]:
    """What both phones recorded counts once. The timer's steps are no part of the game."""
    only_ours, late = (
        [(number, move) for number, move in each if not isinstance(move.step, steps.Clock)]
        for each in (ours, theirs)
    )
    only_theirs = []
    for number, move in late:
        twins = (at for at, (_, each) in enumerate(only_ours) if _is_covered(move, each))
        if (twin := next(twins, None)) is None:
            only_theirs.append((number, move))
        else:
            del only_ours[twin]
    return only_ours, only_theirs


def _gist(move: Move) -> list[object]:
    """What a move adds to the story. A foul's count is left out, since adding an earlier foul raises it."""
    return [(each.kind, each.seats, each.by, "foul" in each.kind or each.text) for each in move.told()]


def _slot(played: Sequence[Move], late: Move) -> int | None:
    """Where a late move goes: just before its turn ends. A foul or a note may go to the nearest moment."""
    states = [*(move.before for move in played), _end(played)]
    slots = [at for at, state in enumerate(states) if _place(state) == _place(late.before)]
    if not slots and isinstance(late.step, _ASIDES):
        moment = late.before.day, not late.before.is_night()
        slots = [at for at, state in enumerate(states) if (state.day, not state.is_night()) <= moment]
    return slots[-1] if slots else None


def _joined(played: list[Move], late: Move, settings: Settings) -> list[Move] | None:
    """The moves with the late one among them, or None if it conflicts with them."""
    at = _slot(played, late)
    if at is None or late.fault:
        return None
    rest = played[at:]
    fills = bool(rest) and type(rest[0].step) is type(late.step) and _untimed(rest[0].step) in _BLANKS
    joined = played[:at]
    for old in (late, *rest[fills:]):
        state = _end(joined)
        try:
            move = Move(state, old.step, state if old.fault else apply(state, old.step, settings), old.fault)
        except IllegalStepError:
            return None
        if _gist(move) != _gist(old) or (old is not late and _place(state) != _place(old.before)):
            return None
        joined.append(move)
    before, after = _end(played), _end(joined)
    is_unmoved = (_place(before), before.left, before.result) == (_place(after), after.left, after.result)
    return joined if is_unmoved or not rest else None
