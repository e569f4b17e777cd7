import json
from decimal import Decimal
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from judgedesk._cli import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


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
