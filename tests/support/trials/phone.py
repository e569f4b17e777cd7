"""A small HTTP client, so light that a thousand of them can share a machine with the desk."""

import asyncio
import gzip
import json
import re
import time
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import msgspec

from tests.support.trials.stage import protocol

LOST = (OSError, asyncio.IncompleteReadError)


class Reply(NamedTuple):
    status: int
    headers: dict
    sent: bytes
    seconds: float

    @property
    def text(self):
        return (gzip.decompress(self.sent) if self.headers.get("content-encoding") else self.sent).decode()

    def json(self):
        return json.loads(self.text)


class Phone:
    """It keeps one connection and its cookies, as a browser does."""

    def __init__(self, url, tls=None, **headers):
        self.url, self._address, self._tls = url, urlsplit(url), tls
        self._headers = {"host": self._address.netloc, "accept_encoding": "gzip"} | headers
        self._streams, self.cookies = None, {}

    def hang_up(self):
        if self._streams:
            self._streams[1].transport.abort()
        self._streams = None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        self.hang_up()

    async def ask(self, path, body=None, **headers):
        began = time.perf_counter()
        headers = self._headers | headers
        if self.cookies:
            headers["cookie"] = "; ".join(map("=".join, self.cookies.items()))
        if body is not None:
            headers |= {"content_length": len(body), "origin": self.url}
        head = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
        request = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\n{head}\r\n".encode() + (
            body or b""
        )
        try:
            async with asyncio.timeout(120):
                if self._streams is None or self._streams[0].at_eof():
                    self.hang_up()
                    self._streams = await asyncio.open_connection(
                        "127.0.0.1",
                        self._address.port,
                        ssl=self._tls,
                        server_hostname=self._tls and "localhost",
                    )
                self._streams[1].write(request)
                return Reply(*await self._read(self._streams[0]), time.perf_counter() - began)
        except BaseException:
            self.hang_up()
            raise

    async def _read(self, reader):
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        pairs = [(name.lower(), value) for name, _, value in (line.partition(": ") for line in lines)]
        self.cookies.update(
            value.split(";")[0].split("=", 1) for name, value in pairs if name == "set-cookie"
        )
        status, headers, body = int(first.split()[1]), dict(pairs), b""
        if "transfer-encoding" in headers:
            while chunk := (await reader.readexactly(int(await reader.readline(), 16) + 2))[:-2]:
                body += chunk
        elif status != 304:
            body = await reader.readexactly(int(headers.get("content-length", 0)))
        if headers.get("connection") == "close":
            self.hang_up()
        return status, headers, body

    async def submit(self, path, file=None, **fields):
        """Opens a page and sends its form."""
        page = await self.ask(path)
        fields["csrfmiddlewaretoken"] = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        if file is None:
            return await self.ask(
                path, urlencode(fields).encode(), content_type="application/x-www-form-urlencoded"
            )
        parts = [(f'name="{name}"', value.encode()) for name, value in fields.items()]
        parts.append(('name="file"; filename="results.csv"', file))
        body = b"".join(
            f"--cut\r\nContent-Disposition: form-data; {name}\r\n\r\n".encode() + value + b"\r\n"
            for name, value in parts
        )
        return await self.ask(path, body + b"--cut--\r\n", content_type="multipart/form-data; boundary=cut")

    async def sign_in(self, token):
        reply = await self.submit(f"/join/{token}/")
        assert reply.status == 302, reply
        return reply

    async def call(self, path, token, command=None, key=""):
        body = None if command is None else msgspec.json.encode(command)
        return await self.ask(path, body, authorization=f"Bearer {token}", idempotency_key=key)

    async def enter(self, event, number, table, key="", **more):
        """The judge of that table confirms its protocol."""
        path, command = f"{event.api}/save_protocol", protocol(number, table, **more)
        return await self.call(path, event.judges[table - 1], command, key or f"{number}-{table}")


def ask(url, path, body=None, **headers):
    return once(url, lambda phone: phone.ask(path, body, **headers))


def once(url, work, tls=None):
    async def run():
        async with Phone(url, tls) as phone:
            return await work(phone)

    return asyncio.run(run())
