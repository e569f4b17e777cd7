"""Gives out the seats at each table so that every player has each seat about as often.

A player who has seat A too often and seat B too seldom changes with whoever has B in one of those games.
That one may pass the change on in another game, and so on, until it reaches someone who gains by it or
loses nothing. Without played rounds there always is such a player (de Werra's balanced edge colouring),
so everyone's counts end within one. With them it can be impossible, and the search wanders for a while.
"""

from judgedesk._core.dice import Dice

from .arrays import Ints
from .request import SEATS

_WANDERING = 12_000


def give_seats(games: list[list[int]], past_seats: Ints, dice: Dice) -> None:
    """Reorders each game in place."""
    for game in games:
        dice.shuffle(game)
    seats = _Seats(games, past_seats)
    players = range(len(past_seats))
    while sum(seats.level(player) for player in players):
        pass
    uneven = [player for player in players if seats.could_be_evener(player)]
    for step in range(_WANDERING):
        if not uneven:
            break
        player = uneven[dice.below(len(uneven))] if step % 2 else dice.below(len(players))
        seats.wander(player, dice)
        if step % len(players) == 0:
            uneven = [player for player in players if seats.could_be_evener(player)]
    while sum(seats.level(player) for player in players):
        pass


class _Seats:
    def __init__(self, games: list[list[int]], past_seats: Ints) -> None:
        self.games = games
        self.count: list[list[int]] = past_seats.tolist()
        # [player][seat]: the new games in which they have it.
        self.held: list[list[list[int]]] = [[[] for _ in range(SEATS)] for _ in self.count]
        for number, game in enumerate(games):
            for seat, player in enumerate(game):
                self.count[player][seat] += 1
                self.held[player][seat].append(number)

    def could_be_evener(self, player: int) -> bool:
        count = self.count[player]
        return any(held and count[seat] > min(count) + 1 for seat, held in enumerate(self.held[player]))

    def level(self, player: int) -> bool:
        """Makes changes that lower the sum of squared seat counts, and says whether there were any."""
        count, changed = self.count[player], False
        if max(count) - min(count) > 1:
            order = sorted(range(SEATS), key=count.__getitem__)
            for often in reversed(order):
                for seldom in order:
                    while count[often] - count[seldom] > 1 and self._pass_on(player, often, seldom, 1):
                        changed = True
        return changed

    def wander(self, player: int, dice: Dice) -> None:
        """Makes a change that is no worse, which may open the way for a better one."""
        count = self.count[player]
        held = [seat for seat in range(SEATS) if self.held[player][seat]]
        if held:
            often = held[dice.below(len(held))]
            others = [seat for seat in range(SEATS) if count[seat] < count[often]]
            others = others or [seat for seat in range(SEATS) if seat != often]
            seldom = others[dice.below(len(others))]
            if not self._pass_on(player, often, seldom, 1):
                self._pass_on(player, often, seldom, 0)

    def _pass_on(self, first: int, often: int, seldom: int, least_gain: int) -> bool:
        """Breadth first, for a chain that lowers the sum of squares by twice `least_gain` or more."""
        count, games = self.count, self.games
        # Those along the chain lose and gain each seat once, so only its two ends count.
        limit = count[first][often] - count[first][seldom] - 2 - least_gain
        reached_by: dict[int, int] = {}
        queue = [first]
        for player in queue:
            for number in self.held[player][often]:
                other = games[number][seldom]
                if other in reached_by:
                    continue
                reached_by[other] = number
                if least_gain == 0 if other == first else count[other][often] - count[other][seldom] <= limit:
                    while (other := self._exchange(reached_by[other], often, seldom)) != first:
                        pass
                    return True
                queue.append(other)
        return False

    def _exchange(self, number: int, often: int, seldom: int) -> int:
        """Returns the player who gave up `often`."""
        game = self.games[number]
        for old, new in ((often, seldom), (seldom, often)):
            player = game[old]
            self.count[player][old] -= 1
            self.count[player][new] += 1
            self.held[player][old].remove(number)
            self.held[player][new].append(number)
        game[often], game[seldom] = game[seldom], game[often]
        return game[seldom]
