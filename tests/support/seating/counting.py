"""The tests' own counting, which uses nothing of the engine but its types."""

from collections import Counter
from itertools import combinations, groupby

from judgedesk._games.mafia.seating import Request, draw_seating


def names(count, prefix="p"):
    return [f"{prefix}{number}" for number in range(count)]


def teams(count, size):
    return [names(count * size)[first : first + size] for first in range(0, count * size, size)]


def drawn(players, rounds, tables=None, *, seed=1, effort=2, **options):
    """A seating, checked against the hard constraints."""
    players = names(players) if isinstance(players, int) else players
    request = Request(players, rounds, tables or len(players) // 10, **options)
    seating = draw_seating(request, seed=seed, effort=effort)
    check(request, seating)
    return seating


def check(request, seating):
    past = len(request.played)
    assert seating.rounds[:past] == list(request.played)
    assert len(seating.rounds) == past + request.rounds
    for number, games in enumerate(seating.rounds[past:], past):
        assert [len(game) for game in games] == [10] * request.tables
        assert len(playing(games) & set(request.players)) == 10 * request.tables
        assert all(len(set(game) & set(group)) <= 1 for game in games for group in request.apart)
        if request.judges:
            assert len(set(seating.judges[number]) & set(request.judges)) == request.tables
            for game, judge in zip(games, seating.judges[number], strict=True):
                assert not set(game) & set(request.judge_avoids.get(judge, ()))


def playing(games):
    return {name for game in games for name in game}


def meetings(rounds):
    return Counter(frozenset(pair) for games in rounds for game in games for pair in combinations(game, 2))


def squares(rounds):
    return sum(times * times for times in meetings(rounds).values())


def games_played(rounds, players):
    counted = Counter(name for games in rounds for name in playing(games))
    return [counted[name] for name in players]


def spread(counts):
    return max(counts) - min(counts)


def seat_spread(rounds, players):
    had = Counter((name, seat) for games in rounds for game in games for seat, name in enumerate(game))
    return max(spread([had[name, seat] for seat in range(10)]) for name in players)


def host_spread(rounds, hosts, players):
    """`hosts` is [round][table]: the judges, or the tables' numbers."""
    had = Counter(
        (name, host)
        for games, row in zip(rounds, hosts, strict=True)
        for game, host in zip(games, row, strict=True)
        for name in game
    )
    everyone = {host for row in hosts for host in row}
    return max(spread([had[name, host] for host in everyone]) for name in players)


def table_spread(rounds, players):
    return host_spread(rounds, [range(len(games)) for games in rounds], players)


def longest_wait(rounds, players):
    present = [playing(games) for games in rounds]
    runs = (groupby(name in round_ for round_ in present) for name in players)
    return max((len(list(run)) for each in runs for plays, run in each if not plays), default=0)
