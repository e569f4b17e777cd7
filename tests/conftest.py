import gc
import json
import os
from decimal import Decimal
from typing import NamedTuple
from unittest import mock

import pytest
from django.db import connections
from hypothesis import HealthCheck, settings

from judgedesk._cli import run
from judgedesk._desk.server.startup import open_desk
from tests.support.desks import database_url

pytest.register_assert_rewrite("tests.support.trials")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Otherwise every collection of garbage walks all the imported libraries and tests."""
    gc.freeze()


class Ran(NamedTuple):
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.data, parse_float=Decimal)


@pytest.fixture
def cli(capsysbinary, monkeypatch, tmp_path):
    """Runs a command in an empty folder, on an English system."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("LC_ALL", "C")

    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        out, err = capsysbinary.readouterr()
        return Ran(status, out, err.decode())

    return command


@pytest.fixture(scope="session")
def desk(tmp_path_factory):
    """The desk in this process, on a database of its own. Models can be imported only once it is open."""
    with database_url() as url:
        with mock.patch.dict(os.environ, DATABASE_URL=url):
            open_desk(tmp_path_factory.mktemp("desk"))
        from tests.support.desk import venue

        yield venue
        connections.close_all()
