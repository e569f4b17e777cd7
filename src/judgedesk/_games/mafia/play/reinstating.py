"""Taking back a player's leaving, and what came of it, when it is too late to undo."""

from collections.abc import Sequence

from msgspec.structs import replace

from judgedesk._games.mafia.play import flow
from judgedesk._games.mafia.play.state import LAST_FOUL, Settings, State
from judgedesk._games.mafia.record import SEATS


def reinstated(state: State, seat: int, settings: Settings) -> State:
    """The game as if the player had never left. Call it only during the speeches, or before the shot."""
    is_cause = _cancellers(state) == [seat]
    state = replace(
        flow.told(state, "reinstated", (seat,)),
        left=tuple(each for each in state.left if each != seat),
        fouls=_at_most(state.fouls, seat, LAST_FOUL - 1),
        technical_fouls=_at_most(state.technical_fouls, seat, settings.technical_fouls - 1),
    )
    if state.first_killed == seat:
        state = replace(state, first_killed=None, best_move=(), named_red=())
    if is_cause and state.vote_cancelled:
        state = replace(state, vote_cancelled=False)
    elif is_cause:
        state = replace(state, phase="speech", day=state.day - 1, votes=())
    return _in_the_day(state, seat) if state.phase == "speech" else state


def _at_most(counts: Sequence[int], seat: int, most: int) -> tuple[int, ...]:
    return tuple(min(count, most) if at == seat else count for at, count in enumerate(counts, start=1))


def _cancellers(state: State) -> list[int]:
    """Whose removals cancel the nearest vote, or cancelled the one that this night follows."""
    is_just_past = state.phase == "shot" and not state.vote_cancelled
    seats: list[int] = []
    for each in flow.upheld(state):
        if each.kind == "vote_cancelled" and is_just_past and each.day == state.day - 1:
            return seats
        if each.kind == "vote_cancelled":
            seats = []
        elif each.kind == "removed":
            seats += each.seats
    return seats if state.vote_cancelled else []


def _nominees(state: State) -> tuple[int, ...]:
    """Today's nominees, read from the story, since the state's list drops a player who leaves."""
    named: tuple[int, ...] = ()
    for each in (each for each in state.story if each.day == state.day):
        if each.kind == "nominees":
            named = each.seats
        elif each.kind in ("nominated", "withdrew"):
            others = tuple(seat for seat in named if seat not in each.seats)
            named = others + each.seats if each.kind == "nominated" else others
    return named


def _in_the_day(state: State, seat: int) -> State:
    """Restores the player's nomination, and a speech that they are owed: in its turn, or else next."""
    nominees = tuple(each for each in _nominees(state) if each == seat or each in state.nominees)
    state = replace(state, nominees=nominees)
    if state.tied and set(state.tied).isdisjoint(state.left):
        return replace(state, phase="split", queue=state.tied)
    queue = list(state.queue)
    if seat not in state.spoken:
        turn = (seat - state.opener) % SEATS
        queue.insert(1 + sum((each - state.opener) % SEATS < turn for each in queue[1:]), seat)
    state = replace(state, queue=tuple(queue), tied=())
    return state if queue else flow.end_speeches(state)
