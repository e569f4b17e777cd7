"""The race for first place: how it has gone, and what the last game can still change."""

from collections import Counter
from decimal import Decimal
from typing import Any, NamedTuple

from judgedesk._events.game import Standing
from judgedesk._events.view import View

_MOST_ROUNDS = 24
_RUNNERS = 5


class Race(NamedTuple):
    rounds: list[int]
    """Evenly spaced, where there are too many to score them all."""
    leaders: list[list[str]]
    """After each of those."""
    gaps: dict[str, list[Decimal | None]]
    """To the leader, for today's first few and whoever led longest. None before a player's first game,
    and once they have missed a cut."""


def races(view: View[Any]) -> dict[str, Race]:
    """Under "team" and "player", where there is anyone to rank."""
    event = view.event
    played = (
        number
        for number, _, table in event.tables()
        if 0 < number <= event.last_round()
        and table.rated
        and len(table.players) > 1
        and event.is_settled(number, table)
    )
    rounds = list(dict.fromkeys(played))
    rounds = rounds[:: -1 - max(len(rounds) - 1, 0) // _MOST_ROUNDS][::-1]
    tables: dict[str, list[list[Standing]]] = {"team": [], "player": []}
    for number in rounds:
        # Only the last round takes in play-offs. View.scored(number) would keep every ledger in memory.
        is_last = number == max(event.rounds)
        scored = (
            view.scored() if is_last else view.game.score(event.record(view.rules, number)[0], view.rules)
        )
        tables["team"].append(scored.teams)
        tables["player"].append([row for row in scored.rows if row.rank])
    return {
        kind: _race(rounds, [{row.name: row for row in rows} for rows in each])
        for kind, each in tables.items()
        if each and each[-1]
    }


def _race(rounds: list[int], tables: list[dict[str, Standing]]) -> Race:
    leaders = [[name for name, row in table.items() if row.rank == 1] for table in tables]
    longest = Counter(name for each in leaders for name in each if name in tables[-1]).most_common(1)
    runners = [*list(tables[-1])[:_RUNNERS], *(name for name, _ in longest)]

    def gap(name: str, table: dict[str, Standing]) -> Decimal | None:
        if name not in table:
            return None
        row, first = table[name], next(iter(table.values()))
        return row.points - first.points if row.stage == first.stage else None

    return Race(rounds, leaders, {name: [gap(name, table) for table in tables] for name in runners})
