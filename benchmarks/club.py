"""A club's archive at two sizes: `uv run python benchmarks/club.py`.

Each size has a process and a SQLite folder of its own. Pages are asked for in that process, with no network,
no ETag and none of the server's sharing of pages. It counts processor time, which varies less than the clock.

With `--beside CHECKOUT`, it measures only the first table of a new process, here and in that other version.
That version's libraries must be at hand too: for 0.1.0, `uv run --with uvicorn`.
"""

import argparse
import csv
import datetime
import io
import itertools
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from measure import verdict
from scoring import HEADINGS, game_rows

SIZES = (3000, 30_000)
REPEATS = 15
GAMES_AN_EVENING = 5
EVENINGS_A_FILE = 100
IMPORTS = {"import": "Import", "import again": "The same import again"}
PAGES = {
    "event": "An evening's page",
    "usual": "The median player's page",
    "busiest": "The busiest player's page",
    "season": "The table of a season of all time",
    "rating": "The rating",
    "front": "The club's front page",
    "records": "The records",
    "home": "The desk's first page",
}
HOW = {"": "", " corrected": ", after a correction", " first": ", after a restart"}
SYLLABLES = [one + other for one in "бвгдзклмнпрстфхш" for other in "аеиоу"]


def timed(work):
    """Seconds, and the result."""
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def peak(used):
    return used.ru_maxrss / 1024 ** (1 + (sys.platform == "darwin"))


def archive(games):
    """CSV files, and each player's games. Thirteen come to an evening, some far more often than others."""
    chance, files, played = random.Random(1), [], Counter()
    players = set()
    while len(players) < games // 10:
        players.add("".join(chance.sample(SYLLABLES, 4)).title())
    players = sorted(players)
    keenness = list(itertools.accumulate(chance.lognormvariate(0, 0.7) for _ in players))
    evenings = games // GAMES_AN_EVENING
    for first in range(0, evenings, EVENINGS_A_FILE):
        writer = csv.writer(text := io.StringIO())
        writer.writerow(["date", "judge", *HEADINGS])
        for evening in range(first, min(first + EVENINGS_A_FILE, evenings)):
            day, here = datetime.date(2026, 1, 1) - datetime.timedelta(evenings - evening), {}
            while len(here) < 13:
                here[chance.choices(players, cum_weights=keenness)[0]] = None
            for game in range(GAMES_AN_EVENING):
                table = chance.sample(list(here), 10)
                played.update(table)
                rows = game_rows(chance, evening * GAMES_AN_EVENING + game + 1, table)
                writer.writerows([day, "Чапля", *row] for row in rows)
        files.append((f"games-{len(files) + 1}.csv", text.getvalue().encode()))
    return files, played


class Desk:
    """Django's models can be imported only once a desk is open."""

    def __init__(self, folder):
        from django.test import Client

        from judgedesk._desk.server.startup import open_desk

        os.environ.pop("DATABASE_URL", None)
        open_desk(Path(folder))
        from judgedesk._desk.clubs import club_events
        from judgedesk._desk.server.front import get_ready

        get_ready()  # sets the garbage collector as a serving desk has it
        self.club = club_events.create_club("Owls", "mafia", None)
        self.club.seasons.create(number=1, name="All time", average=True, min_games=10, cut=10)
        self._browser = Client(HTTP_HOST="localhost")

    def page(self, path):
        seconds, answer = timed(lambda: self._browser.get(path))
        assert answer.status_code == 200, path
        return seconds

    def restart(self):
        """Forgets what was derived, as a new process would have."""
        from judgedesk._desk.clubs import reading
        from judgedesk._desk.seasons import scored
        from judgedesk._desk.storage import live

        for kept in (scored._keeper, reading._roll, reading._events, live.latest):
            kept.cache_clear()

    def first_event_of(self, name):
        from judgedesk._desk.models import StoredEvent

        return StoredEvent.objects.filter(appearances__player__name=name).order_by("date").first()

    def correct(self, stored):
        """The other side won its first game."""
        from judgedesk._desk.service import writing
        from judgedesk._desk.storage import store
        from judgedesk._events.commands import ORGANISER, Actor
        from judgedesk._events.running import Reopen
        from judgedesk._games.mafia.event.games import SaveProtocol, SeatInput

        organiser, event = Actor("Olena", ORGANISER), store.view_of(store.find(stored.slug)).event
        if event.progress.status == "final":
            writing.submit(stored, organiser, Reopen("A correction"))
        old = event.results["1-1"]
        seats, result = tuple(SeatInput(each.role) for each in old.seats), {"red": "black", "black": "red"}
        correction = SaveProtocol(1, 1, seats, result[old.result], seen=event.seen(1, 1), reason="Misheard")
        assert writing.submit(stored, organiser, correction).entry


def measure(games, folder):
    desk, (files, played) = Desk(folder), archive(games)
    from judgedesk._desk.imports.archive_import import move_in

    found, club = {}, desk.club
    for name, new in zip(IMPORTS, (games, 0), strict=True):
        found[name], added = timed(lambda: move_in(club, files, "Olena").games())
        assert (added, club.players.count()) == (new, len(played))
    by_games = sorted(played, key=played.__getitem__)
    people = {"usual": by_games[len(by_games) // 2], "busiest": by_games[-1]}
    pages = {who: f"{club.url}players/{club.players.get(name=name).number}/" for who, name in people.items()}
    old = desk.first_event_of(people["busiest"])
    pages |= {"event": f"/e/{old.slug}/", "season": f"{club.url}seasons/1/", "rating": f"{club.url}rating/"}
    pages |= {"front": club.url, "records": f"{club.url}records/", "home": "/"}
    for path in pages.values():  # templates are compiled once
        desk.page(path)
    for name, path in pages.items():
        desk.restart()
        found[f"{name} first"] = desk.page(path)
    times = defaultdict(list)
    for _ in range(REPEATS):
        for name, path in pages.items():
            times[name].append(desk.page(path))
    for _ in range(REPEATS):
        for name in ("event", "usual", "busiest"):
            desk.correct(old)
            times[f"{name} corrected"].append(desk.page(pages[name]))
    for name, repeats in (("season", REPEATS), ("rating", 3), ("front", 3), ("records", 3), ("home", 3)):
        for _ in range(repeats):
            desk.page(pages[name])
            desk.correct(old)
            times[f"{name} corrected"].append(desk.page(pages[name]))
    found |= {name: statistics.median(each) for name, each in times.items()}
    return found | {
        "MB": peak(resource.getrusage(resource.RUSAGE_SELF)),
        "games": {who: played[name] for who, name in people.items()},
    }


def measured(games):
    """In a process of its own."""
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measure, games, folder).result()


# These run under either version, in its own folder of benchmarks.
_IMPORT = """
import sys
from club import Desk, archive

club = Desk(sys.argv[1]).club
try:
    from judgedesk._desk.imports.archive_import import move_in
except ModuleNotFoundError:  # 0.1.0
    from judgedesk._desk.clubs.moving_in import move_in
move_in(club, archive(int(sys.argv[2]))[0], "Olena")
if sys.argv[3]:
    from judgedesk._desk.seasons import rules

    rules.give(season := club.seasons.model(club=club, number=2, name="By formulas"), sys.argv[3])
    season.save()
"""
_FIRST_TABLE = """
import os, sys, time
from pathlib import Path
from django.test import Client
import judgedesk
from judgedesk._desk.server.startup import open_desk

assert Path(judgedesk.__file__).is_relative_to(os.environ["PYTHONPATH"])
open_desk(Path(sys.argv[1]))
from judgedesk._desk.clubs.models import Club
try:
    from judgedesk._desk.server.front import get_ready
except ModuleNotFoundError:  # 0.1.0
    from judgedesk._desk.server.asgi import application as get_ready

get_ready()
club, browser = Club.objects.get(), Client(HTTP_HOST="localhost")
browser.get(f"{club.url}rules/")  # loads the pages' code, and scores nothing
start = time.process_time()
page = browser.get(f"{club.url}seasons/{sys.argv[2]}/")
print(time.process_time() - start)
assert page.status_code == 200 and page.text.count("/players/") >= club.players.count()
"""
_FORMULAS = """extends = "imafia-3.0.1"
[season]
rating = "100 * wins / games + bonus / games + bonus"
min_games = "0.3 * top_three_games"
figures.ci = "killed_first_lost * min(0.5, 1.25 * killed_first / games)"
figures.bonus = "extra + best_move + penalty + ci"
"""


def under(checkout, script, *arguments):
    """What a new process of that version prints, and its peak memory in MB."""
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    environment["PYTHONPATH"] = str(checkout / "src")
    command = [sys.executable, "-c", script, *map(str, arguments)]
    with subprocess.Popen(
        command, cwd=checkout / "benchmarks", env=environment, stdout=subprocess.PIPE
    ) as child:
        printed = child.stdout.read()
        _, status, used = os.wait4(child.pid, 0)
    assert status == 0, checkout
    return printed, peak(used)


def beside(other, games):
    """Each version imports the same archive, and then their restarts take turns."""
    ours = Path(__file__).resolve().parent.parent
    runs = {"The other version": (other, 1), "This one": (ours, 1), "This one, by formulas": (ours, 2)}
    with tempfile.TemporaryDirectory() as temporary:
        desks = {other: Path(temporary, "other"), ours: Path(temporary, "ours")}
        importing = {
            checkout: under(checkout, _IMPORT, desk, games, _FORMULAS if checkout == ours else "")[1]
            for checkout, desk in desks.items()
        }
        found = defaultdict(list)
        for _, (name, (checkout, season)) in itertools.product(range(3), runs.items()):
            printed, megabytes = under(checkout, _FIRST_TABLE, desks[checkout], season)
            found[name].append((float(printed), megabytes))
    seconds = {name: statistics.median(took for took, _ in each) for name, each in found.items()}
    print(f"| {games:,} games | First table, ms | Its process, MB | The import, MB |\n|:--|--:|--:|--:|")
    for name, (checkout, _) in runs.items():
        megabytes = max(each for _, each in found[name])
        print(f"| {name} | {seconds[name] * 1000:,.0f} | {megabytes:.0f} | {importing[checkout]:.0f} |")
    print("\n| Measure | Ours | Target | |\n|:--|--:|:--|:--|")
    theirs = seconds.pop("The other version")
    met = [verdict(f"{name}: times as quick", theirs / took, least=5) for name, took in seconds.items()]
    return all(met)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
    parser.add_argument("--games", type=int, default=SIZES[1], help="with --beside")
    options = parser.parse_args()
    if options.beside:
        return beside(options.beside.resolve(), options.games)
    small, large = sizes = [measured(games) for games in SIZES]
    print(f"| Milliseconds | {SIZES[0]:,} games | {SIZES[1]:,} games |\n|:--|--:|--:|")
    for name, title in IMPORTS.items():
        print(f"| {title} |", *(f"{each[name] * 1000:,.0f} |" for each in sizes))
    for name, title in PAGES.items():
        print(
            f"| {title} |",
            *(" · ".join(f"{each[name + how] * 1000:,.0f}" for how in HOW) + " |" for each in sizes),
        )
    print("\nA page: as usual · after a correction to an old game · first after a restart.")
    for games, each in zip(SIZES, sizes, strict=True):
        print(f"{games:,} games: {each['MB']:.0f} MB at the peak. The players' games: {each['games']}.")
    print("\n| Measure | Ours | Target | |\n|:--|--:|:--|:--|")
    growth = {
        **IMPORTS,
        "season first": "The season table from nothing",
        "season corrected": "The season table after a correction",
    }
    met = [
        verdict(
            f"{title}, per game, large ÷ small", large[name] / small[name] * SIZES[0] / SIZES[1], most=1.5
        )
        for name, title in growth.items()
    ]
    for games, each in zip(SIZES, sizes, strict=True):
        for how, when in list(HOW.items())[:2]:
            ratio = max(each["usual" + how], each["busiest" + how]) / each["event" + how]
            met.append(
                verdict(f"The slower player's page ÷ an event's, {games:,} games{when}", ratio, most=3)
            )
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
