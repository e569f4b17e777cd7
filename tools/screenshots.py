"""Redraws docs/images from the running demo: `uv run python tools/screenshots.py`."""

import base64
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from judgedesk._games.mafia.event.log_files import read_log
from judgedesk._games.mafia.play.steps import Foul, Vote
from judgedesk._games.registry import GAMES, load_rulebook

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.support.browser.console import Console  # noqa: E402
from tests.support.browser.person import Person  # noqa: E402
from tests.support.browser.room import find_browser  # noqa: E402
from tests.support.desks import Desk  # noqa: E402

IMAGES = ROOT / "docs" / "images"
PHONE = {"width": 360, "height": 585}


def save(page, name):
    page.screenshot(path=IMAGES / name)
    print(f"{name}: {(IMAGES / name).stat().st_size // 1000} KB")


def opened(browser, served, path, screen, *, signed_in=False, **options):
    person = Person(browser, served.url, screen, **options)
    if signed_in:
        person.page.goto(served.entry)
    person.page.goto(path)
    return person


def phones(browser, served):
    """A page with three phones' screens side by side."""
    judge = opened(browser, served, "/e/mafia/protocol/1/1/", PHONE, signed_in=True, locale="uk")
    expect(judge.main.get_by_role("status").first).not_to_be_empty()
    judge.main.evaluate("main => main.scrollIntoView()")
    spectator = opened(browser, served, "/e/swiss/", PHONE, locale="es", color_scheme="dark")
    player = opened(browser, served, "/e/mafia/players/2/", PHONE)
    return side_by_side(browser, [each.page.screenshot() for each in (judge, spectator, player)])


def consoles(browser, served):
    played = read_log(
        (ROOT / "examples" / "game.json").read_bytes(), "", load_rulebook(GAMES["mafia"], None, {})[1]
    )
    page = opened(browser, served, "/e/mafia/console/6/2/", PHONE, signed_in=True).page
    console = Console(page, played.settings, touch=False)
    console.is_received()
    voting = next(at for at, step in enumerate(played.steps) if isinstance(step, Vote))
    console.play([*played.steps[:5], Foul(8)])
    console.is_received()
    shots = [page.screenshot()]
    console.play(played.steps[5:voting])
    for seat in (1, 4, 5):
        console.seat(seat)
    console.is_received()
    shots.append(page.screenshot())
    page.locator("#roles").hover()
    page.mouse.down()
    return side_by_side(browser, [*shots, page.screenshot()])


def side_by_side(browser, pictures):
    shots = (base64.b64encode(each).decode() for each in pictures)
    page = browser.new_page(
        viewport={"width": 3 * (PHONE["width"] + 24) + 24, "height": PHONE["height"] + 48}
    )
    page.set_content(
        '<body style="display: flex; gap: 24px; margin: 24px; background: #c9d3e0">'
        + "".join(f'<img style="border-radius: 18px" src="data:image/png;base64,{each}">' for each in shots)
    )
    return page


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Desk(folder, "").serving("demo") as served,
        sync_playwright() as playwright,
    ):
        # Grey edges on letters, which scale better than coloured ones and make smaller files.
        browser = playwright.chromium.launch(
            executable_path=find_browser(playwright), args=["--disable-lcd-text"]
        )
        laptop = {"width": 1100, "height": 840}
        desk = opened(browser, served, "/e/mafia/desk/", laptop, signed_in=True)
        save(desk.page, "desk.png")
        save(phones(browser, served), "phones.png")
        save(consoles(browser, served), "console.png")
        projector = opened(browser, served, "/e/swiss/projector/", {"width": 1280, "height": 720})
        save(projector.page, "projector.png")


if __name__ == "__main__":
    main()
