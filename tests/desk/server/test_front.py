"""What lies between a socket and Django: headers, the log, and accepting connections."""

import asyncio
import gc
import logging
import re
import socket
import sys
import weakref
from unittest import mock

import pytest
import uvicorn
from django.http import HttpRequest

from judgedesk._desk.server import asgi
from judgedesk._desk.server.exchange import Request, answer_by_django
from judgedesk._desk.server.logs import NoTokens
from judgedesk._desk.server.windows import PatientServer
from tests.support.desk.routes import ROUTES
from tests.support.trials.hosting import DEPLOY
from tests.support.trials.phone import Phone

STRICT = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class Flaky(socket.socket):
    """As on Windows, when a phone has hung up already."""

    failures = 0

    def accept(self):
        arrived = super().accept()
        if not self.failures:
            self.failures += 1
            arrived[0].close()
            raise OSError(22, "The specified network name is no longer available")
        return arrived


def served(listener, work):
    async def run():
        config = uvicorn.Config(
            asgi.Front(), lifespan="off", ws="none", http=asgi.Connection, log_config=None
        )
        server = PatientServer(config)
        serving = asyncio.create_task(server.serve([listener]))
        try:
            async with asyncio.timeout(60), Phone(f"http://127.0.0.1:{listener.getsockname()[1]}") as phone:
                return await work(phone)
        finally:
            server.should_exit = True
            await serving

    listener.bind(("127.0.0.1", 0))
    listener.listen()
    return asyncio.run(run())


@pytest.mark.skipif(sys.platform == "win32", reason="there asyncio does not call a socket's own accept")
def test_a_connection_that_fails_as_it_is_accepted_does_not_stop_the_desk(desk):
    async def work(phone):
        with pytest.raises((OSError, asyncio.IncompleteReadError)):
            await phone.ask("/healthz")
        return (await phone.ask("/healthz")).status

    assert served(Flaky(), work) == 200


def test_a_request_that_never_ends_is_dropped(desk, monkeypatch):
    monkeypatch.setattr(asgi, "_SILENT_SECONDS", 0.1)
    monkeypatch.setattr(asgi, "_BODY_SECONDS", 0.1)

    async def answer_to(phone, sent):
        reader, writer = await asyncio.open_connection("127.0.0.1", int(phone.url.rpartition(":")[2]))
        writer.write(b"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n" + sent)
        try:
            return await reader.read(12)
        finally:
            writer.close()

    async def work(phone):
        return await answer_to(phone, b"Acc"), await answer_to(phone, b"\r\nhalf")

    assert served(socket.socket(), work) == (b"", b"HTTP/1.1 408")


def test_every_kind_of_answer_has_the_strict_policy_and_hides_its_path_from_referrers(desk):
    venue = desk.Venue("swiss", 4)
    link = f"/join/{venue.token('judge')}/"

    async def work(phone):
        return [
            await phone.ask(link),
            await phone.ask(venue.url),
            await phone.ask(link, host="stranger.example"),
            await phone.ask(link, b""),
            await phone.ask("/join/unknown/"),
            await phone.ask(link, content_length=10**9),
        ]

    replies = served(socket.socket(), work)
    assert [each.status for each in replies] == [200, 200, 400, 403, 404, 413]
    for each in replies:
        assert each.headers["content-security-policy"] == STRICT
        assert each.headers["referrer-policy"] == "strict-origin"


@pytest.mark.parametrize("route", [each for each in ROUTES if ":token>" in each])
def test_no_route_gets_its_token_into_a_log(route):
    path = "/" + re.sub("<.*?>", "1", route.replace("<slug:token>", "SECRET"))
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (path,)})
    assert NoTokens().format(record) == "Internal Server Error: " + path.replace("SECRET", "…")
    nginx = (DEPLOY / "nginx.conf").read_text()
    assert "SECRET" not in re.match(re.search(r"~(\S+) +\$1/-;", nginx)[1], path)[1]
    assert re.search(re.search(r"location ~ (\S+) {\s+error_log /dev/null", nginx)[1], path)


def test_a_token_in_a_traceback_is_not_logged(desk):
    token = desk.Venue("swiss", 4).token("judge")
    error = KeyError(f"Bearer {token}")
    logged = NoTokens().format(logging.makeLogRecord({"exc_info": (KeyError, error, None)}))
    assert logged.strip() == "KeyError: 'Bearer …'"


def test_a_page_leaves_neither_its_event_nor_its_request_to_the_garbage_collector(desk):
    from judgedesk._desk.storage import live, store

    venue = desk.Venue("mafia")
    gc.collect()
    gc.disable()
    try:
        for path in ("", "players/1/", "rounds/"):
            assert answer_by_django(Request("GET", venue.url + path, "", {"host": "localhost"})).status == 200
        view = weakref.ref(store.view_of(venue.stored))
        live.latest.cache_clear()
        assert view() is None
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        assert not [each for each in gc.garbage if isinstance(each, HttpRequest)]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()


def test_an_answers_head_and_body_leave_together():
    from judgedesk._desk.server.asgi import Connection

    async def application(_scope, _receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"3")]})
        await send({"type": "http.response.body", "body": b"Owl"})

    async def written(header):
        state, wire = uvicorn.server.ServerState(), mock.Mock()
        wire.get_extra_info.return_value, wire.is_closing.return_value = None, False
        connection = Connection(uvicorn.Config(application, log_config=None, access_log=False), state, {})
        connection.connection_made(wire)
        connection.data_received(b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: %b\r\n\r\n" % header)
        await asyncio.gather(*state.tasks)
        return [(name, *given) for name, given, _ in wire.method_calls if name in ("write", "close")]

    for header, then in ((b"keep-alive", []), (b"close", [("close",)])):
        (name, data), *rest = asyncio.run(written(header))
        assert (name, data[:12], data[-7:], rest) == ("write", b"HTTP/1.1 200", b"\r\n\r\nOwl", then)
