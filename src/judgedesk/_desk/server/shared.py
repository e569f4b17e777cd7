"""Spectators share their pages: what one was sent is kept, and given to the next who asks for the same."""

import asyncio
import gzip
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from django.conf import settings

from judgedesk._desk.server.crowd import Crowd
from judgedesk._desk.server.exchange import Answer, Request
from judgedesk._desk.server.lanes import declared_by
from judgedesk._desk.web.etags import matches

_MANY_READERS = 3
# The rest are seconds. A page polls every 3, so a result shows within 5.
_OLDEST = 1.8
_RENEW_AFTER = 1.0
_AHEAD = 2.2  # this long after a poll, its page is made ready for the next
_KEPT_BYTES = 32 * 1024 * 1024
_OVERHEAD_BYTES = 4096

_Key = tuple[str, ...]


@dataclass
class _Page:
    plain: Answer
    packed: Answer
    unchanged: Answer
    etag: str
    made: float
    checked: float
    is_immutable: bool
    readers: int = 0
    """Since it was checked."""

    def answer(self, request: Request) -> Answer:
        self.readers += 1
        if matches(self.etag, request.headers.get("if-none-match", "")):
            return self.unchanged
        return self.packed if "gzip" in request.headers.get("accept-encoding", "") else self.plain


def _page(answer: Answer, made: float) -> _Page | None:
    """None if the answer is not for sharing. A page with a form sets a cookie, and so never is."""
    cookies = {value.partition("=")[0] for name, value in answer.headers if name == "set-cookie"}
    etag, is_immutable = answer.header("etag"), "immutable" in answer.header("cache-control")
    if answer.status != 200 or not (etag or is_immutable) or cookies - {settings.LANGUAGE_COOKIE_NAME}:
        return None
    packed = plain = answer
    if not answer.header("content-type").startswith(("image/png", "image/webp")):
        plain = answer._replace(headers=[*answer.headers, ("vary", "Accept-Encoding")])
        body = gzip.compress(answer.body, 4)
        headers = [each for each in plain.headers if each[0] != "content-length"]
        packed = Answer(
            200, [*headers, ("content-encoding", "gzip"), ("content-length", str(len(body)))], body
        )
    return _Page(plain, packed, plain.unchanged(etag), etag, made, made, is_immutable)


def _is_for_anyone(request: Request) -> bool:
    shared_by = declared_by(request.path).shared_by
    is_among_them = shared_by == "everyone" or (shared_by == "the public" and request.is_anonymous())
    return request.method == "GET" and is_among_them


class SharedPages:
    """On a quiet desk every request checks its page. In a crowd nobody waits while that is done."""

    def __init__(
        self, inner: Callable[[Request], Awaitable[Answer]], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._inner, self._clock = inner, clock
        self._pages: OrderedDict[_Key, _Page] = OrderedDict()
        self._bytes = 0
        self._renewing: dict[_Key, asyncio.Task[_Page | Answer]] = {}
        self._expected: dict[_Key, Request] = {}
        self._preparing: asyncio.Task[None] | None = None
        self._crowd = Crowd()

    async def answer(self, request: Request) -> Answer:
        if not _is_for_anyone(request):
            return await self._inner(request)
        now, headers = self._clock(), request.headers
        is_crowd = self._crowd.is_joined(now)
        key = request.address()
        page, renewing = self._pages.get(key), self._renewing.get(key)
        if page and page.is_immutable:
            self._pages.move_to_end(key)
            return page.answer(request)
        # A page tells its reader the desk's time, so one that is opened must be new as well as unchanged.
        is_poll = "if-none-match" in headers
        age = now - (page.checked if is_poll else page.made) if page else _OLDEST
        if is_crowd:
            asyncio.get_running_loop().call_later(_AHEAD, self._expect, key, request)
            if page and age < _OLDEST:
                if age > _RENEW_AFTER and not renewing:
                    self._renew(key, request, may_check=is_poll)
                return page.answer(request)
        may_check = is_poll or age < _OLDEST
        found = await asyncio.shield(renewing or self._renew(key, request, may_check=may_check))
        if isinstance(found, _Page):
            return found.answer(request)
        return await self._inner(request) if renewing else found

    def _expect(self, key: _Key, request: Request) -> None:
        self._expected[key] = request
        if self._preparing is None or self._preparing.done():
            self._preparing = asyncio.create_task(self._prepare())

    async def _prepare(self) -> None:
        """For pages with few readers, such as a player's. One at a time, to leave room for the judges."""
        while self._expected:
            key = next(iter(self._expected))
            request, page = self._expected.pop(key), self._pages.get(key)
            is_due = page and not page.is_immutable and self._clock() - page.checked > _RENEW_AFTER - 0.1
            if is_due and key not in self._renewing:
                await asyncio.wait([self._renew(key, request, may_check=True)])

    def _renew(self, key: _Key, request: Request, *, may_check: bool) -> asyncio.Task[_Page | Answer]:
        def done(task: asyncio.Task[_Page | Answer]) -> None:
            del self._renewing[key]
            if not task.cancelled():
                task.exception()  # those who wait hear of it; if nobody does, the next request tries again

        task = self._renewing[key] = asyncio.create_task(self._fetch(key, request, may_check))
        task.add_done_callback(done)
        return task

    async def _fetch(self, key: _Key, request: Request, may_check: bool) -> _Page | Answer:
        old, began = self._pages.get(key) if may_check else None, self._clock()
        is_for_few = old is not None and old.readers < _MANY_READERS and request.is_poll()
        headers = request.headers | {"if-none-match": old.etag if old else "", "x-part": ""}  # all of it
        answer = await self._inner(request._replace(headers=headers, is_for_few=is_for_few))
        if old and answer.status == 304:
            old.checked, old.readers = began, 0
            self._keep(key, old)
            return old
        page = _page(answer, began)
        self._keep(key, page)
        return page or answer

    def _keep(self, key: _Key, page: _Page | None) -> None:
        if key in self._pages:
            self._bytes -= _size(key, self._pages.pop(key))
        if page:
            self._pages[key] = page
            self._bytes += _size(key, page)
        while self._bytes > _KEPT_BYTES:
            self._bytes -= _size(*self._pages.popitem(last=False))


def _size(key: _Key, page: _Page) -> int:
    return sum(map(len, key)) + len(page.plain.body) + len(page.packed.body) + _OVERHEAD_BYTES
