"""How fair a seating is, by plain counting that shares nothing with the search but the bound."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from .bound import lower_bound
from .request import SEATS, Seating


class Fairness(NamedTuple):
    """`squares` and `bound` cover everyone who was seated, leavers too; the rest cover `players`."""

    squares: int
    """S: the sum over pairs of (times met) squared."""
    bound: int
    """No seating with these counts of games has a smaller S."""
    fewest_meetings: int
    most_meetings: int
    players: list[str]
    meetings: list[list[int]]
    """In the order of `players`, with 0 on the diagonal."""
    fewest_games: int
    most_games: int
    seat_spread: int
    """The largest gap between one player's most and least frequent seat."""
    table_spread: int
    """The same for the tables of the last round."""
    judge_spread: int
    """The same for judges. A judge who is kept from a player counts as met 0 times."""
    longest_wait: int
    """The most rounds out in a row. One whose first game follows another's second is taken for a newcomer,
    who was not waiting before it."""


def measure(seating: Seating, players: Sequence[str] | None = None) -> Fairness:
    """`players` are the active ones; by default everyone seated, sorted."""
    met: Counter[tuple[str, str]] = Counter()
    rounds_of: defaultdict[str, list[int]] = defaultdict(list)
    seats: defaultdict[str, list[object]] = defaultdict(list)
    tables: defaultdict[str, list[object]] = defaultdict(list)
    for round_, games in enumerate(seating.rounds):
        for table, game in enumerate(games):
            met.update(combinations(sorted(game), 2))
            for seat, name in enumerate(game):
                rounds_of[name].append(round_)
                seats[name].append(seat)
                tables[name].append(table)
    judges: defaultdict[str, list[object]] = defaultdict(list)
    for games, names in zip(seating.rounds, seating.judges, strict=False):
        for game, judge in zip(games, names, strict=False):
            for name in game:
                judges[name].append(judge)

    active = sorted(rounds_of) if players is None else list(players)
    meetings = [[met.get((a, b) if a < b else (b, a), 0) for b in active] for a in active]
    pairs = [times for number, row in enumerate(meetings) for times in row[:number]]
    played = [len(rounds_of[name]) for name in active]
    by_round = [len(games) for games in seating.rounds]
    late = min((rounds[1] for rounds in rounds_of.values() if len(rounds) > 1), default=len(by_round))
    return Fairness(
        squares=sum(times**2 for times in met.values()),
        bound=lower_bound([len(rounds) for rounds in rounds_of.values()], by_round, met.total()),
        fewest_meetings=min(pairs, default=0),
        most_meetings=max(pairs, default=0),
        players=active,
        meetings=meetings,
        fewest_games=min(played, default=0),
        most_games=max(played, default=0),
        seat_spread=_spread((seats[name] for name in active), range(SEATS)),
        table_spread=_spread((tables[name] for name in active), range(by_round[-1] if by_round else 0)),
        judge_spread=_spread(
            (judges[name] for name in active), {judge for names in seating.judges for judge in names if judge}
        ),
        longest_wait=max((_longest_wait(rounds_of[name], len(by_round), late) for name in active), default=0),
    )


def _spread(histories: Iterable[list[object]], choices: Collection[object]) -> int:
    widest = 0
    for history in histories:
        counted = Counter(history)
        counts = [counted[choice] for choice in choices] or [0]
        widest = max(widest, max(counts) - min(counts))
    return widest


def _longest_wait(played: list[int], rounds: int, late: int) -> int:
    marks = [*played, rounds] if played and played[0] > late else [-1, *played, rounds]
    return max(after - before - 1 for before, after in pairwise(marks))
