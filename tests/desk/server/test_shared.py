import asyncio
import gzip

import pytest

from judgedesk._desk.server.exchange import Answer, Request
from judgedesk._desk.server.shared import SharedPages


class Room:
    """Shared pages over a desk whose every page is its version, by a clock that the test moves."""

    def __init__(self):
        self.now, self.version, self.asked, self.status, self.headers = 0, 1, 0, 200, []
        self.pages = SharedPages(self._desk, lambda: self.now)

    async def _desk(self, request):
        self.asked += 1
        await asyncio.sleep(0)
        etag = f'"{self.version}"'
        if self.status == 200 and request.headers.get("if-none-match") == etag:
            return Answer(304, [("etag", etag)])
        body = f"{self.version} {request.language()}".encode()
        return Answer(self.status, [("etag", etag), *self.headers], body)

    async def get(self, path="/e/cup/", **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return await self.pages.answer(Request("GET", path, "", named))

    async def crowd(self, path="/e/cup/", **headers):
        return await asyncio.gather(*(self.get(path, **headers) for _ in range(100)))


@pytest.fixture
def run(desk):
    with asyncio.Runner() as runner:
        yield runner.run


def test_a_quiet_desk_shows_a_result_at_once(run):
    room = Room()
    assert run(room.get()).body == b"1 en"
    assert run(room.get(if_none_match='W/"1"')).status == 304
    room.version = 2
    assert run(room.get(if_none_match='"1"')).body == b"2 en"


def test_a_crowd_shares_one_page_for_each_language(run):
    room = Room()
    assert {each.body for each in run(room.crowd())} == {b"1 en"}
    assert {each.body for each in run(room.crowd(accept_language="uk-UA"))} == {b"1 uk"}
    packed = run(room.get(cookie="django_language=uk", accept_encoding="gzip"))
    assert (gzip.decompress(packed.body), room.asked) == (b"1 uk", 2)


def test_a_crowd_never_gets_a_page_two_seconds_old(run):
    room = Room()
    run(room.crowd())
    room.version, room.now = 2, 1.99
    assert {each.body for each in run(room.crowd(if_none_match='"1"'))} == {b"2 en"}
    room.status, room.now = 404, 3.98  # the event is made private
    assert {each.status for each in run(room.crowd(if_none_match='"2"'))} == {404}


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/e/cup/", {"cookie": "judgedesk_session=x"}),
        ("/api/v1/events/cup", {"authorization": "Bearer x"}),
        ("/overlay/x/", {}),
    ],
)
def test_what_is_someones_own_is_neither_kept_nor_taken_from_the_crowd(run, path, headers):
    room = Room()
    run(room.crowd(path, **headers))
    room.version = 2
    assert {each.body for each in run(room.crowd(path))} == {b"2 en"}
    room.version = 3
    assert {each.body for each in run(room.crowd(path, **headers))} == {b"3 en"}


def test_a_page_that_sets_a_cookie_is_drawn_for_each(run):
    room = Room()
    room.headers = [("set-cookie", "judgedesk_csrf=x")]
    run(room.crowd())
    assert room.asked == 100


def test_what_never_changes_is_drawn_once(run):
    room = Room()
    room.headers = [("cache-control", "public, max-age=31536000, immutable")]
    run(room.get("/static/1/desk.css"))
    room.now = 1000
    assert (run(room.get("/static/1/desk.css", cookie="judgedesk_session=x")).body, room.asked) == (
        b"1 en",
        1,
    )
