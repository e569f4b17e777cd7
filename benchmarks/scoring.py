"""`judgedesk score` against merely reading the file: `uv run python benchmarks/scoring.py`."""

import csv
import random
import sys
import tempfile
from pathlib import Path

from measure import JUDGEDESK, run, timed, verdict

REPEATS = 7
HEADINGS = ["game", "seat", "player", "role", "result", "first_killed", "best_move", "extra", "penalties"]
PENALTIES = {
    "citizen": ["4.2.1", "4.1.1=0.3", "6.1", "4.7.2; 6.2", "-0.4"],
    "sheriff": ["4.6.1", "6.2"],
    "mafia": ["5.1.1", "6.3"],
    "don": ["5.3.1", "5.1.2"],
}


def game_rows(chance, game, players):
    """An extra in every second row, and a penalty in every twelfth."""
    roles = chance.sample(["citizen"] * 6 + ["sheriff", "mafia", "mafia", "don"], 10)
    result, killed = chance.choice(["red", "black"]), roles.index("citizen")
    for at, (player, role) in enumerate(zip(players, roles, strict=True)):
        kill = ["yes", " ".join(map(str, chance.sample(range(1, 11), 3)))] if at == killed else ["", ""]
        extra = chance.choice(["0.2", "0.4", "0.6", "0.8", "1", "1.4"]) if chance.random() < 0.5 else ""
        penalty = chance.choice(PENALTIES[role]) if chance.random() < 1 / 12 else ""
        yield [game, at + 1, player, role, result, *kill, extra, penalty]


def write_games(path, games):
    """A club of 300."""
    chance = random.Random(1)
    players = [f"Гравець {number}" for number in range(10 if games <= 10 else 300)]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(HEADINGS)
        for game in range(1, games + 1):
            writer.writerows(game_rows(chance, game, chance.sample(players, 10)))
    return path


def read_only(path):
    with path.open(encoding="utf-8", newline="") as file:
        for _row in csv.DictReader(file):
            pass


def main():
    with tempfile.TemporaryDirectory() as folder:
        files = {
            games: write_games(Path(folder, f"{games}.csv"), games) for games in (10, 1000, 10_000, 30_000)
        }
        runs = {games: [] for games in files}
        reading, starting = [], []
        for _ in range(REPEATS):
            for games, path in files.items():
                runs[games].append(run([JUDGEDESK, "score", path]))
            reading.append(timed(lambda: read_only(files[10_000])))
            starting.append(run([sys.executable, "-c", "pass"])[0])
    best = {games: min(results) for games, results in runs.items()}
    print("| Games | Seconds | MB |\n|--:|--:|--:|")
    for games, (seconds, megabytes) in best.items():
        print(f"| {games:,} | {seconds:.3f} | {megabytes:.0f} |")
    print(f"\nDictReader: {min(reading):.3f} s. Bare Python: {min(starting):.3f} s. The best of {REPEATS}.\n")
    each = {games: (seconds - best[10][0]) / games for games, (seconds, _) in best.items()}
    print("| Measure | Ours | Target | |\n|:--|--:|:--|:--|")
    return all(
        [
            verdict("10,000 games ÷ `csv.DictReader`", best[10_000][0] / min(reading), most=12),
            verdict("10,000 games, MB", best[10_000][1], most=300),
            verdict("Time per game past the start, 10,000 ÷ 1,000", each[10_000] / each[1000], most=1.5),
            verdict("Time per game past the start, 30,000 ÷ 1,000", each[30_000] / each[1000], most=1.5),
            verdict("10 games ÷ a bare Python start", best[10][0] / min(starting), most=10),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
