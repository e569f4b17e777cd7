"""Redraws docs/images from the running demo: `uv run python tools/screenshots.py`."""

import base64
import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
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
PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1120, "height": 730}
PROJECTOR = {"width": 1280, "height": 720}
GAP = 20


def save(name, picture):
    """A palette makes a PNG a third of the size. It would draw a gradient as bands, so that takes a JPEG."""
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    if name.endswith(".png"):
        image = image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2)
    image.save(IMAGES / name, optimize=True, quality=90)
    print(f"{name}: {(IMAGES / name).stat().st_size // 1000} KB")


class Studio:
    def __init__(self, browser, served):
        self._browser, self._served = browser, served

    def opened(self, path, screen, eyes="spectator", **options):
        person = Person(self._browser, self._served.url, screen, reduced_motion="reduce", **options)
        person.page.goto(
            self._served.entry
        )  # the first page makes this language's events, and loads the font
        with person.page.expect_navigation():
            person.page.locator(f".eyes [value={eyes}]").click()
        person.page.goto(path, wait_until="networkidle")
        return person

    def shot(self, path, screen, eyes="spectator", **options):
        return last_shot(self.opened(path, screen, eyes, **options))

    def side_by_side(self, pictures):
        size = {"width": len(pictures) * (PHONE["width"] + GAP) + GAP, "height": PHONE["height"] + 2 * GAP}
        shots = (base64.b64encode(each).decode() for each in pictures)
        with self._browser.new_page(viewport=size) as page:
            page.set_content(
                f'<body style="display: flex; gap: {GAP}px; margin: {GAP}px; background: #c9d3e0">'
                + "".join(
                    f'<img style="border-radius: 18px" src="data:image/png;base64,{each}">' for each in shots
                )
            )
            return page.screenshot()


def last_shot(person):
    """Without the demo's bar, which a real desk lacks."""
    with person.context:
        person.page.evaluate("document.querySelector('.eyes')?.remove()")
        return person.page.screenshot()


def phones(studio):
    player = studio.opened("/e/swiss-es/", PHONE, "player", locale="es", color_scheme="dark")
    with player.page.expect_navigation():
        player.page.locator(".tabs a").first.click()
    return studio.side_by_side(
        [
            studio.shot("/e/mafia-uk/", PHONE, locale="uk"),
            last_shot(player),
            studio.shot("/e/prizes/protocol/2/1/", PHONE, "organiser"),
        ]
    )


def consoles(studio):
    played = read_log(
        (ROOT / "examples" / "game.json").read_bytes(), "", load_rulebook(GAMES["mafia"], None, {})[1]
    )
    judge = studio.opened("/e/mafia/console/6/2/", PHONE, "judge")
    page, console = judge.page, Console(judge.page, played.settings, touch=False)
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
    return studio.side_by_side([*shots, last_shot(judge)])


def bracket(studio):
    room = studio.opened("/e/top-cut/projector/", PROJECTOR)
    room.page.keyboard.press("ArrowRight")
    expect(room.page.locator(".bracket")).to_be_visible()
    return last_shot(room)


def podium(studio):
    organiser = studio.opened("/e/prizes/desk/ceremony/", PHONE, "organiser")
    organiser.press("Start the ceremony")
    if organiser.control("Yes, go on").count():
        organiser.press("Yes, go on")
    while (reveal := organiser.main.get_by_role("button", name="Reveal")).count():
        with organiser.page.expect_navigation():
            reveal.click()
    organiser.context.close()
    return studio.shot("/e/prizes/projector/", PROJECTOR)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Desk(folder, "").serving("demo") as served,
        sync_playwright() as playwright,
    ):
        # Grey edges on letters, which scale better than coloured ones and make smaller files.
        browser = playwright.chromium.launch(
            executable_path=find_browser(playwright), args=["--disable-lcd-text", "--disable-gpu"]
        )
        studio = Studio(browser, served)
        save("desk.png", studio.shot("/e/mafia/desk/", LAPTOP, "organiser"))
        save("phones.png", phones(studio))
        save("console.png", consoles(studio))
        save("club.png", studio.shot("/c/club/", LAPTOP))
        save("projector.png", bracket(studio))
        save("ceremony.jpg", podium(studio))


if __name__ == "__main__":
    main()
