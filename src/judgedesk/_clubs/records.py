"""A club's records and its hosts' figures. They read only the events' summaries, so nothing is scored."""

import heapq
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from judgedesk._clubs.results import RECORD_PLACES, Attended, BestGame, Hosted
from judgedesk._clubs.season import shared_ranks
from judgedesk._core.points import add


class Feat(NamedTuple):
    player: int
    figure: Decimal | int
    event: int | None = None
    """The position of the event in which it was reached, if it belongs to one."""
    game: BestGame | None = None


class HostFigures(NamedTuple):
    events: int
    total: Hosted


def best(feats: Iterable[Feat]) -> list[tuple[int, Feat]]:
    """Each with its rank, and with all who share the last. A player stands once, with their earliest best."""
    own: dict[int, Feat] = {}
    for feat in feats:
        if feat.figure > (own[feat.player].figure if feat.player in own else 0):
            own[feat.player] = feat
    least = min(heapq.nlargest(RECORD_PLACES, (each.figure for each in own.values())), default=0)
    kept = [each for each in own.values() if each.figure >= least]
    kept.sort(key=lambda each: (-each.figure, each.event or 0, each.player))
    return list(zip(shared_ranks([each.figure for each in kept]), kept, strict=True))


def counted(counts: Mapping[int, int]) -> list[Feat]:
    return [Feat(player, count) for player, count in counts.items()]


def totals(events: Sequence[Attended]) -> tuple[list[Feat], list[Feat]]:
    """Each player's games, and their wins."""
    games, wins = Counter[int](), Counter[int]()
    for event in events:
        for player, placing in event.placings.items():
            games[player] += placing.games
            wins[player] += placing.wins
    return counted(games), counted(wins)


def runs(events: Sequence[Attended]) -> Iterable[Feat]:
    """Wins in a row, which go on from one event to a player's next."""
    going, longest = Counter[int](), Counter[int]()
    for at, event in enumerate(events):
        for player, run in event.runs.items():
            carried = going[player] + run.opening
            going[player] = carried if run.opening == run.games else run.closing
            if (reached := max(carried, run.longest)) > longest[player]:
                longest[player] = reached
                yield Feat(player, reached, at)


def event_points(events: Sequence[Attended]) -> Iterable[Feat]:
    most: dict[int, Decimal] = {}
    for at, event in enumerate(events):
        for player, placing in event.placings.items():
            if placing.points > most.get(player, 0):
                most[player] = placing.points
                yield Feat(player, placing.points, at)


def game_points(events: Sequence[Attended]) -> Iterable[Feat]:
    for at, event in enumerate(events):
        for game in event.summary.best_games:
            if (player := event.players.get(game.entrant)) is not None:
                yield Feat(player, game.points, at, game)


def hosts(events: Sequence[Attended], who: Callable[[str], Hashable]) -> dict[Hashable, HostFigures]:
    """By `who`, which knows one person under several names. Each has their latest name."""
    found: dict[Hashable, list[tuple[int, Hosted]]] = {}
    for at, event in enumerate(events):
        for each in event.summary.hosts:
            found.setdefault(who(each.name), []).append((at, each))
    return {
        person: HostFigures(len({at for at, _ in own}), _together([each for _, each in own]))
        for person, own in found.items()
    }


def _together(own: Sequence[Hosted]) -> Hosted:
    wins = sum(each.wins[0] for each in own), sum(each.wins[1] for each in own)
    return Hosted(own[-1].name, sum(each.games for each in own), wins, add(each.extras for each in own))
