"""Seating quality and time, as a Markdown table. Exits with 1 if any seed misses a target."""

import argparse
import random
import sys
from statistics import mean
from time import process_time

from judgedesk._games.mafia.seating import Request, Seating, draw_seating, measure

# Players, rounds, and the largest acceptable S. As many tables play as can be filled.
SHAPES = [
    (20, 10, 4500),
    (30, 10, 4592),
    (30, 12, 6390),
    (40, 12, 6450),
    (35, 14, 6430),
    (50, 15, 9900),
    (60, 12, 6760),
    (100, 15, 11100),
    (14, 14, None),
    (24, 12, None),
    (47, 12, None),
    (80, 10, None),
    (200, 20, None),
    (500, 30, None),
    (1000, 60, None),
]


def random_squares(seating: Seating, seed: int) -> int:
    """The same players in each round, at tables drawn by lot."""
    chance, rounds = random.Random(seed), []
    for games in seating.rounds:
        playing = [name for game in games for name in game]
        chance.shuffle(playing)
        rounds.append([playing[first : first + 10] for first in range(0, len(playing), 10)])
    return measure(Seating(rounds, [])).squares


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=6, help="seeds for each shape")
    parser.add_argument("--most-players", type=int, default=1000, help="skip larger shapes")
    options = parser.parse_args()

    print("| players × rounds | bound | random | ours, best–worst | target | worst over bound | CPU s |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    missed = []
    for players, rounds, target in SHAPES:
        if players > options.most_players:
            continue
        request = Request([str(number + 1) for number in range(players)], rounds, players // 10)
        ours, by_lot, seconds, bound = [], [], [], 0
        for seed in range(options.seeds):
            start = process_time()
            seating = draw_seating(request, seed=seed)
            seconds.append(process_time() - start)
            squares, bound = measure(seating)[:2]
            ours.append(squares)
            by_lot.append(random_squares(seating, seed))
        shape = f"{players} × {rounds}"
        print(
            f"| {shape} | {bound} | {mean(by_lot):.0f} | {min(ours)}–{max(ours)} | {target or '–'} "
            f"| {max(ours) / bound - 1:.2%} | {mean(seconds):.1f} |",
            flush=True,
        )
        if target and max(ours) > target:
            missed.append(shape)
    if missed:
        print(f"Missed the target: {', '.join(missed)}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
