"""`judgedesk pair` against blossom on the full graph: `uv run python benchmarks/pairing.py`.

`--histories` leaves out the table of other sizes.
"""

import csv
import random
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import rustworkx
from measure import JUDGEDESK, run, timed, verdict

from judgedesk._games.swiss.pairing import Entrant, pair_round

REPEATS = 5
PLAYED = 5
COMPARED = 2048
SIZES = (32, COMPARED, 10_000, 100_000)


class History(NamedTuple):
    totals: object
    """Both totals of a match, from the dice and the first player's lead in skill."""
    name: str = "Jugador {}"
    drops: float = 0
    """The share who leave after each round."""


def by_skill(chance, lead):
    return tuple(max(0, round(chance.gauss(40 + 15 * each, 10))) for each in (lead, -lead))


def by_chance(chance, _lead):
    return chance.randrange(80), chance.randrange(80)


HISTORIES = {
    "Random totals": History(by_chance),
    "Clear wins only": History(lambda chance, _: chance.sample((50, 20), 2)),
    "Many draws and close losses": History(lambda chance, _: chance.choices((30, 35, 40, 45), k=2)),
    "By skill, Cyrillic names": History(by_skill, "Гравець Їжак {}"),
    "Drops and an odd field": History(by_skill, "Íñigo Peña {}", drops=0.04),
}


def write_event(folder, history, size):
    """Five rounds, paired properly. Gives the command, and the points and opponents of those who stay."""
    chance = random.Random(size)
    staying = size - bool(history.drops)
    leaving = round(size * history.drops)
    skill = {history.name.format(number): chance.gauss(0, 1) for number in range(staying + PLAYED * leaving)}
    points, met, byes = dict.fromkeys(skill, 0), defaultdict(set), Counter()
    folder.mkdir()
    with (folder / "results.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["round", "player_a", "player_b", "score_a", "score_b"])
        for number in range(1, PLAYED + 1):
            drawn = pair_round(
                [Entrant(name, points[name], byes[name], met[name]) for name in points], seed=1
            )
            for first, second in drawn.pairs:
                totals = history.totals(chance, skill[first] - skill[second])
                writer.writerow([number, first, second, *totals])
                margin = totals[0] - totals[1]
                for player, rival, lead in ((first, second, margin), (second, first, -margin)):
                    points[player] += 3 if lead > 0 else 1 if lead >= -10 else 0
                    met[player].add(rival)
            if drawn.bye:
                writer.writerow([number, drawn.bye, "", "", ""])
                points[drawn.bye] += 3
                byes[drawn.bye] += 1
            for name in chance.sample(list(points), leaving):
                del points[name]
    command = [JUDGEDESK, "pair", folder / "results.csv", "--seed", 1]
    if leaving:
        (folder / "players.txt").write_text("\n".join(points), encoding="utf-8")
        command += ["--players", folder / "players.txt"]
    return command, points, met


def full_graph(points, met):
    """With plain squared gaps for weights, an easier problem than the rulebook's."""
    names = list(points)
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(names)
    graph.add_edges_from(
        [
            (first, second, 10_000 - (points[name] - points[names[second]]) ** 2)
            for first, name in enumerate(names)
            for second in range(first)
            if names[second] not in met[name]
        ]
    )
    assert len(rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)) == len(names) // 2


def best_run(command):
    return min(run(command) for _ in range(REPEATS))


def across_histories(folder):
    print(f"| Five rounds, {COMPARED:,} players | Ours, s | rustworkx, s | Ratio |\n|:--|--:|--:|--:|")
    ratios = []
    for at, (title, history) in enumerate(HISTORIES.items()):
        command, *state = write_event(folder / f"history-{at}", history, COMPARED)
        ours, peer = best_run(command)[0], timed(lambda state=state: full_graph(*state))
        ratios.append(peer / ours)
        print(f"| {title} | {ours:.3f} | {peer:.1f} | {peer / ours:.0f} |", flush=True)
    print(f"\nFrom {min(ratios):.0f} to {max(ratios):.0f} times. Ours: best of {REPEATS}. rustworkx: once.\n")
    floor = best_run([sys.executable, "-c", "import click"])[0]
    print(f"Starting Python and importing click take {floor:.3f} s of each of ours.\n")
    return min(ratios)


def across_sizes(folder):
    print("| Players | Seconds | MB |\n|--:|--:|--:|")
    best = {}
    for size in SIZES:
        best[size] = best_run(write_event(folder / str(size), HISTORIES["Random totals"], size)[0])
        print(f"| {size:,} | {best[size][0]:.3f} | {best[size][1]:.0f} |", flush=True)
    print()
    each = {size: (seconds - best[32][0]) / size for size, (seconds, _) in best.items()}
    return each[100_000] / each[10_000], best[100_000][1]


def main():
    with tempfile.TemporaryDirectory() as folder:
        worst = across_histories(Path(folder))
        growth = None if "--histories" in sys.argv else across_sizes(Path(folder))
    print("| Measure | Ours | Target | |\n|:--|--:|:--|:--|")
    met = [verdict("rustworkx ÷ the whole command, on the worst history", worst, least=50)]
    if growth:
        met.append(verdict("Time per player past the start, 100,000 ÷ 10,000", growth[0], most=2))
        met.append(verdict("100,000 players, MB", growth[1], most=1024))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
