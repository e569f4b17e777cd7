"""What lies between a socket and Django: headers, the log, and accepting connections."""

import asyncio
import gc
import logging
import re
import socket
import sys
import threading
import weakref

import pytest
from django.conf import settings
from django.http import HttpRequest

from judgedesk._core.limits import MB
from judgedesk._desk.server import front, lanes, serving
from judgedesk._desk.server.exchange import Answer, Request, answer_by_django
from judgedesk._desk.server.logs import NoTokens, OurFaults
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


def served(listener, work, **options):
    async def run():
        async with (
            asyncio.timeout(60),
            serving.answering(listener, **options),
            Phone(f"http://127.0.0.1:{listener.getsockname()[1]}") as phone,
        ):
            return await work(phone)

    with listener:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        return asyncio.run(run())


async def answer_to(phone, sent, size=12):
    reader, writer = await asyncio.open_connection("127.0.0.1", int(phone.url.rpartition(":")[2]))
    writer.write(sent)
    try:
        return await reader.read(size)
    finally:
        writer.close()


@pytest.mark.skipif(sys.platform == "win32", reason="there asyncio does not call a socket's own accept")
def test_a_connection_that_fails_as_it_is_accepted_does_not_stop_the_desk(desk):
    async def work(phone):
        with pytest.raises((OSError, asyncio.IncompleteReadError)):
            await phone.ask("/healthz")
        return (await phone.ask("/healthz")).status

    assert served(Flaky(), work, accepts_itself=True) == 200


def test_a_request_that_never_ends_is_dropped(desk, monkeypatch):
    monkeypatch.setattr(serving, "_SILENT_SECONDS", 0.1)
    monkeypatch.setattr(front, "_BODY_SECONDS", 0.1)

    head = b"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n"

    async def work(phone):
        return await answer_to(phone, head + b"Acc"), await answer_to(phone, head + b"\r\nhalf")

    assert served(socket.socket(), work) == (b"", b"HTTP/1.1 408")


def test_an_answer_that_is_never_read_is_dropped(desk, monkeypatch):
    monkeypatch.setattr(front, "_ANSWER_SECONDS", 0.5)
    monkeypatch.setattr(lanes, "answer_by_django", lambda _request: Answer(200, [], bytes(30 * MB)))

    async def work(phone):
        reader, writer = await asyncio.open_connection("127.0.0.1", int(phone.url.rpartition(":")[2]))
        writer.write(b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        await reader.readexactly(1)
        await asyncio.sleep(0.7)
        try:
            return len(await reader.read())
        finally:
            writer.close()

    assert served(socket.socket(), work) < 20 * MB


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


def test_an_answers_head_and_body_leave_together(desk):
    """Once nginx has a head, it can no longer ask the other desk, so a kill between the two is an error."""
    sent = []

    class Wire(socket.socket):
        def accept(self):
            arrived, address = super().accept()
            return Wire(fileno=arrived.detach()), address

        def send(self, data):
            sent.append(bytes(data))
            return super().send(data)

        def sendmsg(self, parts):
            return self.send(b"".join(parts))

    reply = served(Wire(), lambda phone: phone.ask("/healthz"))
    assert [(each[:12], each.endswith(reply.sent)) for each in sent] == [(b"HTTP/1.1 200", True)]


@pytest.mark.parametrize(
    ("path", "cookie", "megabytes", "status"),
    [
        ("/c/owls/import/", "judgedesk_session=1", 50, 100),
        ("/c/owls/import/", "judgedesk_session=1", 52, 413),
        ("/c/owls/import/", "", 17, 413),
        ("/restore/", "judgedesk_session=1", 50, 100),
        ("/upload/", "judgedesk_session=1", 17, 413),
    ],
)
def test_the_front_asks_for_a_large_body_only_of_an_archive(desk, path, cookie, megabytes, status):
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nCookie: {cookie}\r\n"
    sent = f"{head}Content-Length: {megabytes * MB}\r\n\r\n".encode()
    assert served(socket.socket(), lambda phone: answer_to(phone, sent)) == b"HTTP/1.1 %d" % status


@pytest.mark.parametrize(
    ("proxies", "forwarded", "client"),
    [
        ([], "203.0.113.9", "127.0.0.1"),
        (["127.0.0.1"], "", "127.0.0.1"),
        (["127.0.0.1"], "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        (["127.0.0.1", "10.0.0.0/8"], "198.51.100.1, 203.0.113.9, 10.1.2.3", "203.0.113.9"),
        (["10.0.0.0/8"], "203.0.113.9", "127.0.0.1"),
        (["*"], "198.51.100.1, 203.0.113.9", "198.51.100.1"),
    ],
)
def test_only_our_own_proxy_may_say_who_asks(desk, monkeypatch, proxies, forwarded, client):
    monkeypatch.setattr(settings, "PROXIES", proxies)
    monkeypatch.setattr(lanes, "answer_by_django", lambda request: Answer(200, [], request.client.encode()))
    assert served(socket.socket(), lambda phone: phone.ask("/", x_forwarded_for=forwarded)).text == client


def test_a_phone_that_hangs_up_is_drawn_no_page_but_its_write_is_made(desk, monkeypatch):
    released, answered = threading.Event(), []

    def answer(request):
        released.wait(30)
        answered.append(request.query)
        return Answer(200, [])

    monkeypatch.setattr(lanes, "answer_by_django", answer)

    async def work(phone):
        async def send(query, body):
            async with Phone(phone.url, cookie="judgedesk_session=1") as other:
                await other.ask(f"/e/cup/rules/?{query}", body)

        first = [asyncio.create_task(send("first", body)) for body in [None, b"x"] * 4]
        await asyncio.sleep(0.2)  # they now hold every thread
        late = [asyncio.create_task(send(*each)) for each in (("page", None), ("write", b"x"))]
        await asyncio.sleep(0.2)
        for each in late:
            each.cancel()
        await asyncio.sleep(0.2)
        released.set()
        await asyncio.gather(*first, send("last", None), send("last", b"x"))

    served(socket.socket(), work)
    assert set(answered) == {"first", "write", "last"}


def test_what_is_not_http_is_refused_and_not_logged(desk, caplog):
    sent = b"GET / HTTP/1.1\r\nHost localhost\r\n\r\n"
    logging.getLogger("aiohttp").addHandler(caplog.handler)
    try:
        assert served(socket.socket(), lambda phone: answer_to(phone, sent)).endswith(b" 400")
    finally:
        logging.getLogger("aiohttp").removeHandler(caplog.handler)
    assert [OurFaults().filter(each) for each in caplog.records] == [False]
