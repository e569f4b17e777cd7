"""The main path under what Windows and macOS do differently. These run on either as they are."""

import asyncio
import sys
from contextlib import AsyncExitStack

import judgedesk
from judgedesk._desk.server.running import allow_many_connections
from tests.support.desks import Desk
from tests.support.slips import EXAMPLES
from tests.support.trials.phone import Phone


def test_a_cyrillic_folder_a_western_code_page_and_few_open_files(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    # A text file that is opened with no encoding would be read in the system's code page.
    monkeypatch.setenv("PYTHONWARNDEFAULTENCODING", "1")
    monkeypatch.setenv("PYTHONWARNINGS", "always::EncodingWarning")
    like_macos = () if sys.platform == "win32" else ("sh", "-c", 'ulimit -S -n 256; exec "$@"', "sh")
    desk = Desk(tmp_path / "Мій клуб #1, año 100%", "", like_macos)
    workbook, backup = tmp_path / "Кубок міста.xlsx", tmp_path / "копія.json"
    for arguments in (
        ("import", EXAMPLES / "mafia.csv", "--event", "cup"),
        ("export", "cup", "--output", workbook),
        ("backup", "--output", backup),
        ("restore", backup),
    ):
        ran = desk.run(*arguments, "--lang", "uk")
        assert (ran.returncode, "Warning" in ran.stderr) == (0, False), ran.stderr
    assert judgedesk.score(workbook).standings == judgedesk.score(EXAMPLES / "mafia.csv").standings

    async def crowd(url):
        """More than the 256 files of macOS, and the 512 sockets of Windows' select."""
        allow_many_connections()
        async with AsyncExitStack() as stack:
            phones = [await stack.enter_async_context(Phone(url)) for _ in range(600)]
            return [await each.ask("/e/cup/") for each in phones]

    log = tmp_path / "log"
    with log.open("wb") as errors, desk.serving(log=errors) as served:
        assert desk.folder.name in served.printed
        assert {(each.status, "Сова" in each.text) for each in asyncio.run(crowd(served.url))} == {
            (200, True)
        }
    assert not log.read_bytes()
