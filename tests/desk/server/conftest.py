import shutil

import pytest

from tests.support.desks import Desk
from tests.support.trials.programs import own_postgres
from tests.support.trials.stage import stage


@pytest.fixture(scope="session")
def staged(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("staged"), "")
    return desk, stage(desk, players=40, rounds=4, played=0)


@pytest.fixture
def event(staged):
    return staged[1]


@pytest.fixture
def laptop(staged, tmp_path):
    """A desk on SQLite that holds `event`."""
    return Desk(shutil.copytree(staged[0].folder, tmp_path / "desk"), "")


@pytest.fixture(scope="session")
def postgres():
    with own_postgres() as server:
        yield server
