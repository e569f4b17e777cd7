"""Throw-away servers and disks for the trials. Each lives in a folder of its own, and listens on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

IS_ROOT = sys.platform == "linux" and os.geteuid() == 0


def lacking(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this needs {what}")


def program(name):
    places = [os.environ["PATH"], "/usr/sbin", *sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")))]
    return shutil.which(name, path=os.pathsep.join(places)) or lacking(name)


def free_ports(count):
    probes = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [probe.getsockname()[1] for probe in probes]
    for probe in probes:
        probe.close()
    return ports


def as_ordinary_user():
    """A launcher. Root may write anywhere, until its capabilities are taken away."""
    return (program("setpriv"), "--bounding-set=-all", "--inh-caps=-all") if IS_ROOT else ()


@contextmanager
def small_disk(megabytes):
    with tempfile.TemporaryDirectory() as folder:
        line = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "none", folder]
        if not IS_ROOT or subprocess.run(line, check=False).returncode:
            pytest.skip("only root, on Linux, can mount a small disk")
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    with pytest.raises(OSError, match="No space"), (disk / "ballast").open("wb") as ballast:
        ballast.writelines(iter(lambda: bytes(4096), None))
    yield
    (disk / "ballast").unlink()


class Postgres:
    def __init__(self, folder):
        self._folder, (self._port,) = folder, free_ports(1)
        if IS_ROOT:  # as whom PostgreSQL refuses to run
            shutil.chown(folder, "postgres")
        self._run("initdb", "-U", "judgedesk", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    def new_database(self):
        server, name = f"postgresql://judgedesk@127.0.0.1:{self._port}", f"desk_{secrets.token_hex(6)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    @contextmanager
    def crashed(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def _run(self, name, *arguments, check=True):
        line = [program(name), "-D", self._folder, *arguments]
        user = "postgres" if IS_ROOT else None
        subprocess.run(line, user=user, cwd=self._folder, stdout=subprocess.DEVNULL, check=check)

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "start", "-w", "-l", Path(self._folder, "log"), "-o", options)

    def stop(self, check=True):
        """With no checkpoint and no goodbye, as in a crash."""
        self._run("pg_ctl", "stop", "-m", "immediate", check=check)


@contextmanager
def own_postgres():
    program("initdb")
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(folder)
        try:
            server.start()
            yield server
        finally:
            server.stop(check=False)
