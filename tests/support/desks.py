"""Real desks for tests: a database of their own, and the product as a process on loopback.

JUDGEDESK_TEST_POSTGRES, the URL of a server's maintenance database, runs them on PostgreSQL.
"""

import os
import re
import secrets
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

import psycopg


@contextmanager
def database_url():
    """Empty for SQLite."""
    server = os.environ.get("JUDGEDESK_TEST_POSTGRES")
    if not server:
        yield ""
        return
    name = f"desk_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{server.rpartition('/')[0]}/{name}"
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Served(NamedTuple):
    url: str
    entry: str
    """The organiser's way in, as the desk printed it."""
    printed: str
    process: subprocess.Popen


class Desk(NamedTuple):
    folder: object
    database: str
    launcher: tuple = ()
    """A command that starts the product, such as one that takes root's powers away."""

    def environment(self):
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("JUDGEDESK_", "DJANGO_", "PYTHONDONTWRITEBYTECODE"))
        }
        return inherited | {
            "DATABASE_URL": self.database,
            "JUDGEDESK_DATA": str(self.folder),
            "LANGUAGE": "en",
        }

    def _line(self, *arguments):
        return [*self.launcher, sys.executable, "-m", "judgedesk", *map(str, arguments)]

    def run(self, *arguments):
        return subprocess.run(
            self._line(*arguments),
            env=self.environment(),
            capture_output=True,
            encoding="utf-8",
            check=False,
            timeout=300,
        )

    def serving(self, command="serve", *arguments, log=None):
        line = self._line(command, "--host", "127.0.0.1", "--port", 0, *arguments)
        return started(line, self.environment(), log)


@contextmanager
def started(line, environment, log=None):
    with subprocess.Popen(
        line, env=environment, stdout=subprocess.PIPE, stderr=log, encoding="utf-8"
    ) as process:
        try:
            printed = ""
            while "Ctrl+C" not in printed:
                said = process.stdout.readline()
                assert said, f"the desk stopped after printing: {printed}"
                printed += said
            entry = re.findall(r"https?://\S+", printed)[-1]
            yield Served(re.match(r"https?://[^/]+", entry)[0], entry, printed, process)
        finally:
            process.terminate()


@contextmanager
def new_desk(folder):
    with database_url() as url:
        yield Desk(folder, url)
