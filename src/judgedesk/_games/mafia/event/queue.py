"""A club evening's queue: who plays next, and who hosts."""

from collections import Counter
from typing import NamedTuple

from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.facts import Evening
from judgedesk._games.mafia.record import SEATS


class Turn(NamedTuple):
    entrant: int
    waited: int
    """The games seated without them since they last played, or since they came."""
    games: int


class Queue(NamedTuple):
    turns: list[Turn]
    """Everyone who is here, the first in line first."""
    players: list[int]
    """The next ten, or as many as there are."""
    host: int | None

    def seen(self) -> str:
        return " ".join(map(str, (self.host or 0, *sorted(self.players))))


def busy(event: MafiaEvent) -> set[int]:
    """Those who play or host a game that has no result yet."""
    return {
        each for _, table in event.open_tables() for each in (*table.players, event.host_of(table)) if each
    }


def turns(event: MafiaEvent) -> list[Turn]:
    """The longest wait, then the fewest games, then the order of the list."""
    games = Counter(player for _, _, table in event.tables() for player in table.players)
    until = {other: number for number, each in event.rounds_in_order() for other in (number, *each.beside)}
    last = {player: until[number] for number, _, table in event.tables() for player in table.players}
    since = {each: max(last.get(each, 0), event.entrants[each].arrived_after) for each in event.present()}
    waiting = (
        Turn(each, sum(number > after for number in event.rounds), games[each])
        for each, after in since.items()
    )
    return sorted(waiting, key=lambda turn: (-turn.waited, turn.games, turn.entrant))


def queue(event: MafiaEvent) -> Queue:
    choice, in_line, at_tables = event.evening or Evening(), turns(event), busy(event)
    here = [turn.entrant for turn in in_line]
    free = [each for each in here if each not in at_tables]
    # With ten free, the next game can begin at another table. Otherwise it follows the one under way.
    order = free if len(free) >= SEATS else here
    picked = [each for each in reversed(choice.picked) if each in here]  # the latest choice first
    host = choice.host if choice.host in here else _next_host(event, order, picked)
    rest = [each for each in order if each not in (*picked, *choice.resting)]
    return Queue(in_line, [each for each in picked + rest if each != host][:SEATS], host)


def _next_host(event: MafiaEvent, order: list[int], picked: list[int]) -> int | None:
    """Whoever hosted longest ago; of those who have not hosted yet, the last in line to play."""
    hosted = {event.host_of(table): number for number, _, table in event.tables()}
    hosts = [each for each in reversed(order) if event.entrants[each].hosts and each not in picked]
    return min(hosts, key=lambda each: hosted.get(each, 0), default=None)
