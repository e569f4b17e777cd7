"""How many of the new games each player, and each judge, should have had after each round."""

import numpy as np

from .arrays import Ints
from .lineup import Lineup


def fair_share(past: Ints, rounds: int, places: int) -> tuple[Ints, Ints]:
    """The fewest and most new games each, if `places` a round always go to those who have had fewest."""
    level, above = 0, int(past.max()) + rounds + 1
    while above - level > 1:
        middle = (level + above) // 2
        if np.clip(middle - past, 0, rounds).sum() <= rounds * places:
            level = middle
        else:
            above = middle
    fewest = np.clip(level - past, 0, rounds)
    return fewest, fewest if fewest.sum() == rounds * places else np.clip(level + 1 - past, 0, rounds)


class Shares:
    def __init__(self, lineup: Lineup) -> None:
        rounds = lineup.rounds
        by_round = [fair_share(lineup.past_games, done + 1, lineup.seated) for done in range(rounds)]
        # Wishes, [round, player]: they give way to the hard constraints.
        self.fewest: Ints = np.array([fewest for fewest, _ in by_round])
        self.most: Ints = np.array([most for _, most in by_round])
        self.longest_wait = min(rounds, -(-lineup.benched // lineup.seated) + lineup.longer_waits)
        # Demands, [player]: a draw that cannot meet them is refused.
        self.owed: Ints = self.fewest[-1]
        self.allowed: Ints = self.most[-1]
        if lineup.resumed and lineup.benched:
            # An event under way has to go on, even if someone ends a game short or cannot catch up.
            even = np.minimum(self.owed, rounds * lineup.seated // lineup.size)
            self.owed = even - (even > 1)
            self.allowed = np.full(lineup.size, rounds)
