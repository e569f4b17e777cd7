"""A top cut as a tree, worked out from its matches. The first round's are in the bracket's order."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from judgedesk._games.swiss.cut.stages import PLAYERS
from judgedesk._games.swiss.record import FINAL, SEMIFINAL, THIRD, Match, is_cut

Reach = tuple[int, int]
"""The round that a player has reached, and how they have done in it. The greater is the better."""
_OUT, _THIRD, _ALIVE, _CHAMPION = range(4)


class Slot(NamedTuple):
    """The place of one match, which may not be paired yet."""

    round: int
    match: Match | None
    feeders: tuple["Slot", ...] = ()

    def below(self) -> frozenset[str]:
        """All who began in this part of the bracket."""
        return frozenset(self.match.players() if self.match else ()).union(*map(Slot.below, self.feeders))

    def winner(self) -> str | None:
        """None until it is decided, and empty if nobody goes through."""
        if self.match is None:
            return "" if self.entrants() == ["", ""] else None
        return None if self.match.is_open() else self.match.goes_through()

    def loser(self) -> str | None:
        winner = self.winner()
        return self.match.opponent(winner) if self.match and winner else winner

    def entrants(self) -> list[str | None]:
        return [each.loser() if self.round == THIRD else each.winner() for each in self.feeders]

    def due(self, gone: Collection[str]) -> Match | None:
        """The match that its feeders give. One who is left alone goes through, except to third place."""
        entrants = self.entrants()
        players = [each for each in entrants if each and each not in gone]
        if None in entrants or len(players) < (2 if self.round == THIRD else 1):
            return None
        return Match(self.round, players[0], "".join(players[1:]))


class Bracket:
    def __init__(self, record: Iterable[Match], *, third_place: bool = False) -> None:
        self.matches = sorted((each for each in record if is_cut(each.round)), key=lambda each: each.round)
        self.rounds: dict[int, list[Slot]] = {}
        """In the order of play. Empty until the cut begins."""
        self.size = 0
        slots: list[Slot] = []
        for number, size in PLAYERS.items():
            played = self.played(number)
            if number == FINAL and slots and (third_place or self.played(THIRD)):
                self.rounds[THIRD] = [Slot(THIRD, next(iter(self.played(THIRD)), None), tuple(slots))]
            if slots:
                slots = self.rounds[number] = _fed_by(slots, played, number)
            elif played:
                self.size = size
                slots = self.rounds[number] = [Slot(number, each) for each in played]
                slots += [Slot(number, None)] * (size // 2 - len(played))

    def played(self, number: int) -> list[Match]:
        return [each for each in self.matches if each.round == number]

    def opening(self) -> list[Match]:
        return self.played(self.matches[0].round) if self.matches else []

    def slots(self) -> Iterator[Slot]:
        return (slot for slots in self.rounds.values() for slot in slots)

    def is_whole(self) -> bool:
        """Whether the first round has all its matches."""
        return 2 * len(self.opening()) == self.size

    def champion(self) -> str:
        return (self.rounds and self.rounds[FINAL][0].winner()) or ""

    def due(self, gone: Collection[str]) -> list[Match]:
        """The next round's matches that are not paired yet. The one for third goes with the final."""
        found = [match for slot in self.slots() if not slot.match and (match := slot.due(gone))]
        found.sort(key=lambda each: each.round == THIRD)
        return [each for each in found if min(each.round, THIRD) == min(found[0].round, THIRD)]

    def reached(self) -> dict[str, Reach]:
        """A winner who then gave their opponent a walkover went out in that round."""
        reach: dict[str, Reach] = {}
        for slot in self.slots():
            match, winner = slot.match, slot.winner()
            if slot.round == THIRD:
                reach |= {winner: (SEMIFINAL, _THIRD)} if match and winner else {}
                continue
            for player in filter(None, slot.entrants()):
                reach[player] = (slot.round, _OUT if match else _ALIVE)
            for player in match.players() if match else ():
                reach[player] = (slot.round, _ALIVE if winner is None else _CHAMPION * (player == winner))
        return reach


def _fed_by(before: list[Slot], played: list[Match], number: int) -> list[Slot]:
    """A match is fed by those that its players came from. Any other takes the next that are free."""
    came_from = {player: at for at, slot in enumerate(before) for player in slot.below()}
    free = list(range(len(before)))
    fed: list[tuple[list[int], Match | None]] = []
    for match in played:
        feeders = [at for at in dict.fromkeys(map(came_from.get, match.players())) if at in free]
        free = [at for at in free if at not in feeders]
        fed.append(([at for at in feeders if at is not None], match))
    fed += [([], None) for _ in range(len(before) // 2 - len(played))]
    for taken, _ in fed:
        while len(taken) < 2 and free:
            neighbour = taken[0] ^ 1 if taken else -1
            taken.append(free.pop(free.index(neighbour) if neighbour in free else 0))
    fed.sort(key=lambda each: sorted(each[0]))
    return [Slot(number, match, tuple(before[at] for at in sorted(taken))) for taken, match in fed]
