"""Quick proofs, by counting, that the hard constraints cannot be met."""

from collections.abc import Iterator

import numpy as np

from judgedesk._core.text import alphabetical

from .arrays import where
from .lineup import Lineup
from .request import SEATS, Impossible, Reason, Request
from .shares import Shares


def find_teams(lineup: Lineup) -> list[list[int]]:
    """Groups who are all kept from each other, largest first: those given, and those that pairs add up to."""
    kept_from = [sum(1 << other for other in where(row)) for row in lineup.apart]
    teams = {tuple(team) for team in lineup.teams if len(team) > 1}
    for player in where(lineup.apart.any(axis=0)):
        team, left = [player], kept_from[player]
        for other in sorted(where(lineup.apart[player]), key=lambda other: -kept_from[other].bit_count()):
            if left >> other & 1:
                team.append(other)
                left &= kept_from[other]
        teams.add(tuple(sorted(team)))
    return [list(team) for team in sorted(teams, key=lambda team: (-len(team), team))]


def obstacles(lineup: Lineup, shares: Shares, teams: list[list[int]]) -> Iterator[Impossible]:
    """Each proof that no seating exists, the easiest to understand first."""
    for team in teams:
        if shares.owed[team].sum() > lineup.tables * lineup.rounds:
            yield Impossible(Reason.TEAM_TOO_LARGE, lineup.named(team))
    for player in where(lineup.apart.any(axis=0)):
        friends = ~lineup.apart[player]
        if np.minimum(shares.allowed[friends], shares.owed[player]).sum() < SEATS * shares.owed[player]:
            yield Impossible(Reason.KEPT_FROM_TOO_MANY, lineup.named([player]))
    yield from _empty_seats(lineup, shares, teams)
    for circle, room in odd_circles(lineup):
        if shares.owed[circle].sum() > room * lineup.rounds:
            yield Impossible(Reason.ODD_CIRCLE, [lineup.names[player] for player in circle])
    if lineup.avoids.any():
        yield from _judging(lineup, shares, teams)


def is_ruled_out(request: Request) -> bool:
    """Whether counting alone, with no search, shows that no seating exists."""
    lineup = Lineup(request, 0)
    return any(obstacles(lineup, Shares(lineup), find_teams(lineup)))


def _empty_seats(lineup: Lineup, shares: Shares, teams: list[list[int]]) -> Iterator[Impossible]:
    spare = int(shares.allowed.sum()) - lineup.seated * lineup.rounds
    counted: set[int] = set()
    for team in teams:
        members = [player for player in team if player not in counted]
        lost = int(shares.allowed[members].sum()) - lineup.tables * lineup.rounds
        if lost > 0:
            spare -= lost
            if spare < 0:
                reason = Reason.TOO_MANY_TEAMS if counted else Reason.TEAM_TOO_LARGE
                yield Impossible(reason, lineup.named([*counted, *members]))
            counted.update(members)


def odd_circles(lineup: Lineup) -> Iterator[tuple[list[int], int]]:
    """Circles that cannot all play at once, with how many can: every other player, at each table.

    Breadth first, two players kept apart at the same depth close an odd circle.
    """
    if lineup.tables > 2:
        return
    path: dict[int, list[int]] = {}
    for root in where(lineup.apart.any(axis=0)):
        if root in path:
            continue
        path[root] = [root]
        queue = [root]
        for player in queue:
            closed = False  # one circle a player keeps a dense graph cheap
            for other in where(lineup.apart[player]):
                if other not in path:
                    path[other] = [*path[player], other]
                    queue.append(other)
                elif not closed and len(path[other]) == len(path[player]):
                    closed = True
                    shared = sum(a == b for a, b in zip(path[player], path[other], strict=True))
                    circle = path[player][shared - 1 :] + path[other][shared:][::-1]
                    yield circle, len(circle) // 2 * lineup.tables


def _judging(lineup: Lineup, shares: Shares, teams: list[list[int]]) -> Iterator[Impossible]:
    accepts, rounds = ~lineup.avoids, lineup.rounds
    unjudged = where(~accepts.any(axis=0) & (shares.owed > 0))
    if unjudged:
        yield Impossible(Reason.TOO_FEW_JUDGES, lineup.named(unjudged))

    can_work = np.minimum((accepts * shares.allowed).sum(axis=1) // SEATS, rounds)
    can_work[accepts.sum(axis=1) < SEATS] = 0
    if can_work.sum() < lineup.tables * rounds:
        names = sorted((lineup.judge_names[judge] for judge in where(can_work < rounds)), key=alphabetical)
        yield Impossible(Reason.JUDGE_AVOIDS_TOO_MANY, names)

    for team in teams:
        if shares.owed[team].sum() > accepts[:, team].any(axis=1).sum() * rounds:
            yield Impossible(Reason.TOO_FEW_JUDGES, lineup.named(team))
    for player in where(accepts.sum(axis=0) < lineup.tables):
        confined = ~accepts[lineup.avoids[:, player]].any(axis=0)
        if shares.owed[confined].sum() > SEATS * accepts[:, player].sum() * rounds:
            yield Impossible(Reason.TOO_FEW_JUDGES, lineup.named(where(confined)))
