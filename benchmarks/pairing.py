"""`judgedesk pair` against blossom on the full graph: `uv run python benchmarks/pairing.py`."""

import csv
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import rustworkx
from measure import JUDGEDESK, run, timed, verdict

from judgedesk._games.swiss.pairing import Entrant, pair_round

REPEATS = 5
PLAYED = 5


def write_event(path, size):
    """Five rounds, paired properly, with random totals. Returns everyone's points and opponents."""
    chance = random.Random(size)
    points = {f"Jugador {number}": 0 for number in range(size)}
    met = defaultdict(set)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["round", "player_a", "player_b", "score_a", "score_b"])
        for number in range(1, PLAYED + 1):
            for pair in pair_round(
                [Entrant(name, points[name], 0, met[name]) for name in points], seed=1
            ).pairs:
                totals = chance.randrange(80), chance.randrange(80)
                writer.writerow([number, *pair, *totals])
                for player, rival, lead in (
                    (*pair, totals[0] - totals[1]),
                    (*pair[::-1], totals[1] - totals[0]),
                ):
                    points[player] += 3 if lead > 0 else 1 if lead >= -10 else 0
                    met[player].add(rival)
    return points, met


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


def main():
    with tempfile.TemporaryDirectory() as folder:
        files = {size: Path(folder, f"{size}.csv") for size in (32, 2048, 10_000, 100_000)}
        states = {size: write_event(path, size) for size, path in files.items()}
        runs = {size: [] for size in files}
        for _ in range(REPEATS):
            for size, path in files.items():
                runs[size].append(run([JUDGEDESK, "pair", path, "--seed", 1]))
    best = {size: min(results) for size, results in runs.items()}
    peer = min(timed(lambda: full_graph(*states[2048])) for _ in range(2))
    print("| Players | Seconds | MB |\n|--:|--:|--:|")
    for size, (seconds, megabytes) in best.items():
        print(f"| {size:,} | {seconds:.3f} | {megabytes:.0f} |")
    print(f"\nrustworkx at 2,048: {peer:.1f} s, the better of 2. Ours: the best of {REPEATS}.\n")
    each = {size: (seconds - best[32][0]) / size for size, (seconds, _) in best.items()}
    print("| Measure | Ours | Target | |\n|:--|--:|:--|:--|")
    return all(
        [
            verdict("rustworkx ÷ the whole command, 2,048 players", peer / best[2048][0], least=30),
            verdict("Time per player past the start, 100,000 ÷ 10,000", each[100_000] / each[10_000], most=2),
            verdict("100,000 players, MB", best[100_000][1], most=1024),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
