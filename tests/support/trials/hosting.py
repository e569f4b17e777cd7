"""The files in `deploy`, at work: two desks on one PostgreSQL, behind nginx with TLS.

Only names, paths and ports are changed. The test plays systemd's part, and runs the unit's own command.
"""

import asyncio
import re
import shlex
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support import ROOT
from tests.support.desks import Desk, started
from tests.support.trials.programs import free_ports, program

DEPLOY = ROOT / "deploy"

_MAIN = """daemon off;
pid {folder}/nginx.pid;
error_log {folder}/error.log info;
worker_rlimit_nofile 20000;
events {{ worker_connections 8192; }}
http {{
    client_body_temp_path {folder}/body;
    proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/fastcgi;
    scgi_temp_path {folder}/scgi;
    uwsgi_temp_path {folder}/uwsgi;
    include {folder}/judgedesk.conf;
}}
"""


def _changed(text, changes):
    for old, new in changes.items():
        assert old in text, f"deploy no longer has {old}"
        text = text.replace(old, str(new))
    return text


def _wait_for(port, process):
    while process.poll() is None:
        with socket.socket() as probe:
            if not probe.connect_ex(("127.0.0.1", port)):
                return
        time.sleep(0.05)
    raise AssertionError(f"{process.args} stopped")


class Host:
    def __init__(self, folder, database, stack):
        self.folder, self.desk, self._stack = folder, Desk(folder / "data", database), stack
        self._plain, self._secure, *self.ports = free_ports(4)
        self.url, self.plain_url = f"https://localhost:{self._secure}", f"http://localhost:{self._plain}"
        self.processes = {}
        own = {
            "https://desk.example.org": self.url,
            "/var/lib/judgedesk": self.desk.folder,
            "postgresql:///judgedesk": database,
        }
        settings = re.findall(r"^(\w+)=(.*)", _changed((DEPLOY / "judgedesk.env").read_text(), own), re.M)
        self.environment = self.desk.environment() | dict(settings)

    def start_desk(self, port):
        line = re.search(r"^ExecStart=(.*)", (DEPLOY / "judgedesk@.service").read_text(), re.M)[1]
        own = {"/opt/judgedesk/bin": shlex.quote(str(Path(sys.executable).parent)), "%i": port}
        log = self._stack.enter_context((self.folder / "desks.log").open("a"))
        served = started(shlex.split(_changed(line, own)), self.environment, log)
        self.processes[port] = self._stack.enter_context(served).process

    def start_nginx(self):
        folder = self.folder
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "privkey.pem"]
        name = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
        line = [program("openssl"), "req", "-x509", *key, *name, "-out", "fullchain.pem"]
        subprocess.run(line, cwd=folder, capture_output=True, check=True)
        self.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
        own = {
            "127.0.0.1:8001": f"127.0.0.1:{self.ports[0]}",
            "127.0.0.1:8002": f"127.0.0.1:{self.ports[1]}",
            "listen 80;": f"listen 127.0.0.1:{self._plain};",
            "listen 443 ": f"listen 127.0.0.1:{self._secure} ",
            "/etc/letsencrypt/live/desk.example.org": folder,
            "/var/log/nginx": folder,
            "server_name desk.example.org": "server_name localhost",
            "desk.example.org": f"localhost:{self._secure}",
        }
        (folder / "judgedesk.conf").write_text(_changed((DEPLOY / "nginx.conf").read_text(), own))
        (folder / "nginx.conf").write_text(_MAIN.format(folder=folder))
        line = [program("nginx"), "-c", folder / "nginx.conf", "-e", folder / "error.log"]
        self.nginx = self._stack.enter_context(subprocess.Popen(line))
        self._stack.callback(self.nginx.terminate)
        _wait_for(self._secure, self.nginx)

    def logs(self):
        return {each.name: each.read_text() for each in self.folder.glob("*.log")}

    def in_charge(self, event):
        """The port of the desk that answered for this event last, if any has."""
        answered = re.findall(rf'"{event.api}.*:(\d+)" "[^"]*"$', self.logs()["judgedesk.log"], re.M)
        return int(answered[-1]) if answered else None

    async def _answered_by(self, ports, event):
        async with asyncio.timeout(60):
            while (port := self.in_charge(event)) not in ports:
                await asyncio.sleep(0.2)
        return port

    async def lose_the_desk(self, event, pause):
        """The event's desk is killed and comes back. Then it is stopped, as for an upgrade, and stays so."""
        await asyncio.sleep(pause)
        port = await self._answered_by(self.ports, event)
        self.processes[port].kill()
        await asyncio.sleep(pause)
        await self._answered_by(set(self.ports) - {port}, event)
        await asyncio.to_thread(self.start_desk, port)
        await self._answered_by({port}, event)
        await asyncio.sleep(pause)
        self.processes[port].terminate()
        await asyncio.to_thread(self.processes[port].wait)
        await asyncio.sleep(pause)


@contextmanager
def host(database):
    """Nothing runs yet, so that events can be stored first."""
    program("nginx")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        Path(folder).chmod(0o755)  # started by root, nginx's workers are nobody
        yield Host(Path(folder), database, stack)
