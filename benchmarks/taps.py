"""Taps on the console for games' logs, in Chromium: `python -m benchmarks.taps LOG…`."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from judgedesk._games.mafia.event.log_files import read_log
from judgedesk._games.mafia.play import steps
from judgedesk._games.registry import GAMES, load_rulebook
from tests.support.browser.console import practising
from tests.support.browser.person import PHONE
from tests.support.browser.room import find_browser
from tests.support.desks import new_desk

KINDS = {
    "speeches": (steps.Next,),
    "nominations": (steps.Nominate, steps.Withdraw),
    "votes": (steps.Vote, steps.Lift),
    "nights": (steps.Shoot, steps.Check, steps.BestMove),
    "the rest": (object,),
}


def counted(page, played):
    console, taps = practising(page, played.settings), dict.fromkeys(KINDS, 0)
    for step in played.steps:
        before = console.taps
        console.play([step])
        taps[next(name for name, kinds in KINDS.items() if isinstance(step, kinds))] += console.taps - before
    assert console.held().left == played.state.left
    return [console.taps, *taps.values()]


def main(paths):
    book = load_rulebook(GAMES["mafia"], None, {})[1]
    with (
        tempfile.TemporaryDirectory() as folder,
        new_desk(Path(folder)) as desk,
        desk.serving() as served,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_browser(playwright))
        page = browser.new_page(base_url=served.url, viewport=PHONE)
        print("log", "steps", "taps", *KINDS, sep="\t")
        for path in paths:
            played = read_log(path.read_bytes(), path.name, book)
            print(path.name, len(played.steps), *counted(page, played), sep="\t")


if __name__ == "__main__":
    main(map(Path, sys.argv[1:]))
