"""How one phase leads to the next."""

from msgspec.structs import replace

from judgedesk._games.mafia.play.state import Happening, Settings, State
from judgedesk._games.mafia.record import DRAW, SEATS

_QUIET_NIGHTS = 3
_LEAVING = ("voted_out", "lifted", "removed", "put_out")
_DECLARATIONS = ("forfeit", "red_concedes", "black_concedes", "declared")


def told(
    state: State, kind: str, seats: tuple[int, ...] = (), by: tuple[int, ...] = (), text: str = ""
) -> State:
    return replace(state, story=(*state.story, Happening(state.day, state.is_night(), kind, seats, by, text)))


def upheld(state: State) -> list[Happening]:
    """The story, in which a player who was reinstated has never left."""
    kept: list[Happening] = []
    for each in state.story:
        if each.kind == "reinstated":
            kept = [_without_leaving(earlier, each.seats[0]) for earlier in kept]
        kept.append(each)
    return kept


def _without_leaving(each: Happening, seat: int) -> Happening:
    is_leaving = each.kind in (*_LEAVING, "removed_leaving")
    return each._replace(seats=tuple(other for other in each.seats if other != seat)) if is_leaving else each


def put_out(state: State, seats: tuple[int, ...]) -> State:
    return decided(replace(state, left=(*state.left, *seats), quiet_nights=0))


def decided(state: State) -> State:
    """A result, once decided, is not decided again by who leaves after it."""
    blacks = len(state.blacks())
    won = "red" if not blacks else "black" if 2 * blacks >= len(state.living()) else ""
    return replace(state, result=state.result or won)


def with_roles(state: State, roles: tuple[str, ...]) -> State:
    """A win that came from counting the living is counted again, and the game goes on if there is none."""
    stands = state.result == DRAW or any(each.kind in _DECLARATIONS for each in state.story)
    state = decided(replace(state, roles=roles, result=state.result if stands else ""))
    if state.result:
        return state if state.phase == "last_word" else ended(state, state.result)
    if state.phase != "over":
        return state
    at_night = [each.at_night for each in state.story if each.kind in (*_LEAVING, "killed")][-1:]
    return begin_night(state) if at_night == [False] else begin_day(state)


def ended(state: State, result: str) -> State:
    return replace(state, result=result, phase="over", queue=(), victim=None)


def begin_day(state: State) -> State:
    if state.result:
        return ended(state, state.result)
    order = sorted(state.living(), key=lambda seat: (seat - state.opener - 1) % SEATS)
    return replace(
        state,
        phase="speech",
        queue=tuple(order),
        opener=order[0],
        spoken=(),
        nominees=(),
        has_nominated=False,
        tied=(),
        votes=(),
        victim=None,
    )


def end_speech(state: State) -> State:
    silenced = tuple(each for each in state.silenced if each != state.queue[0] or state.just_silenced)
    state = replace(state, spoken=(*state.spoken, state.queue[0]))
    state = replace(state, queue=state.queue[1:], has_nominated=False, silenced=silenced, just_silenced=False)
    return state if state.queue else end_speeches(state)


def end_speeches(state: State) -> State:
    nominees = state.nominees
    if state.vote_cancelled:
        return cancel_vote(state)
    if not nominees or (len(nominees) == 1 and state.day == 0):
        return begin_night(told(state, "no_vote"))
    if len(nominees) == 1:
        return vote_out(state, nominees, "voted_out")
    return replace(state, phase="vote", queue=nominees, votes=())


def cancel_vote(state: State) -> State:
    return begin_night(replace(told(state, "vote_cancelled"), vote_cancelled=False))


def count_votes(state: State, settings: Settings) -> State:
    """The last nominee's hands are those that have not been raised."""
    nominees = state.tied or state.nominees
    raised = {seat for hands in state.votes for seat in hands}
    votes = dict(
        zip(
            nominees,
            (*state.votes, tuple(seat for seat in state.living() if seat not in raised)),
            strict=True,
        )
    )
    state = told(state, "votes", nominees[-1:], votes[nominees[-1]])
    most = max(map(len, votes.values()))
    leaders = tuple(seat for seat in nominees if len(votes[seat]) == most)
    nobody_leaves = state.day == 0 and not settings.leave_on_day_0
    if nobody_leaves and (len(leaders) == 1 or leaders == state.tied):
        return begin_night(told(state, "spared", leaders))
    if len(leaders) == 1:
        return vote_out(state, leaders, "voted_out")
    if leaders != state.tied:
        return replace(told(state, "split", leaders), phase="split", queue=leaders, tied=leaders, votes=())
    if len(leaders) == len(state.living()):
        return begin_night(told(state, "stayed", leaders))
    return replace(state, phase="lift", queue=leaders)


def vote_out(state: State, seats: tuple[int, ...], kind: str, by: tuple[int, ...] = ()) -> State:
    return replace(
        put_out(told(state, kind, seats, by), seats), phase="last_word", queue=seats, is_morning=False
    )


def end_last_word(state: State) -> State:
    state = replace(state, queue=state.queue[1:])
    return state if state.queue else after_last_words(state)


def after_last_words(state: State) -> State:
    return begin_day(state) if state.is_morning else begin_night(state)


def begin_night(state: State) -> State:
    return (
        ended(state, state.result)
        if state.result
        else replace(state, phase="shot", day=state.day + 1, queue=())
    )


def end_shot(state: State, victim: int | None, settings: Settings) -> State:
    if victim is None:
        state = replace(state, quiet_nights=state.quiet_nights + 1)
        return ended(state, DRAW) if state.quiet_nights >= _QUIET_NIGHTS else replace(state, phase="don")
    is_first = state.first_killed is None and (state.day == 1 or settings.first_killed_after_miss)
    state = put_out(
        replace(state, victim=victim, first_killed=victim if is_first else state.first_killed), (victim,)
    )
    return end_checks(state, settings) if state.result else replace(state, phase="don")


def end_checks(state: State, settings: Settings) -> State:
    """The first killed has a best move, unless two or more left on day 0."""
    left_on_day_0 = sum(len(each.seats) for each in upheld(state) if each.day == 0 and each.kind in _LEAVING)
    has_move = settings.first_killed_names != "nothing" and left_on_day_0 < 2
    if state.victim and state.victim == state.first_killed and has_move:
        return replace(state, phase="best_move", queue=(state.victim,))
    return begin_morning(state)


def begin_morning(state: State) -> State:
    return (
        replace(state, phase="last_word", queue=(state.victim,), is_morning=True)
        if state.victim
        else begin_day(state)
    )


def without(state: State, seat: int) -> State:
    """Moves on after a player has gone with no last word, from whatever was happening."""
    was_first = state.queue[:1] == (seat,)
    state = replace(
        state,
        queue=tuple(each for each in state.queue if each != seat),
        nominees=tuple(each for each in state.nominees if each != seat),
        has_nominated=state.has_nominated and not was_first and state.nominees[-1:] != (seat,),
        just_silenced=state.just_silenced and not was_first,
        victim=None if state.victim == seat else state.victim,
    )
    if state.phase == "last_word":
        return state if state.queue else after_last_words(state)
    if state.result:
        return ended(state, state.result)
    if state.phase in ("vote", "split", "lift"):
        return cancel_vote(state)
    if state.phase == "best_move" and not state.queue:
        return begin_day(state)
    return end_speeches(state) if state.phase == "speech" and not state.queue else state
