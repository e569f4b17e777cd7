"""A laptop's data folder loses its secret, or is moved from under the desk."""

import sys

import pytest

from tests.support.desks import Desk
from tests.support.trials.crashes import Judge
from tests.support.trials.phone import ask, once
from tests.support.trials.visitor import owner_of


def test_a_missing_secret_is_not_replaced_in_silence(tmp_path):
    desk, log = Desk(tmp_path / "desk", ""), tmp_path / "log"
    with log.open("w") as errors, desk.serving(log=errors) as served:
        owner_of(served)
    assert not log.read_text(), "a new desk has lost nothing"
    (desk.folder / "secret-key").unlink()
    said = desk.run("link").stderr
    assert ("secret-key" in said, "Everyone is signed out" in said) == (True, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows moves no folder that is in use")
def test_the_health_check_fails_while_the_data_folder_is_away(laptop, event, tmp_path):
    judge = Judge(event, 1)
    with (tmp_path / "log").open("w") as log, laptop.serving(log=log) as served:
        once(served.url, judge.write)
        once(served.url, judge.prepare)
        assert ask(served.url, "/healthz").status == 200
        away = laptop.folder.rename(tmp_path / "away")
        assert ask(served.url, "/healthz").status == 503
        assert once(served.url, judge.send).json()["errors"][0]["code"] == "data_moved"
        away.rename(laptop.folder)
        assert ask(served.url, "/healthz").status == 200
