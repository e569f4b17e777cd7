"""The page that each signed-in phone holds. A poll that would find it unchanged never reaches Django.

Such a poll gets a 304 and nothing else, and only after the database has said that its sign-in still holds.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.conf import settings
from django.http import parse_cookie

from judgedesk._desk.server.crowd import Crowd
from judgedesk._desk.server.exchange import Answer, Request

_MOST_PAGES = 5000
# In seconds. A page polls every 3, so a change shows within 5.
_CHECK_AFTER = 0.6
_OLDEST = 1.0

_Key = tuple[str, ...]


def _key(request: Request, etag: str) -> _Key:
    """All that a page depends on, beside what the database holds."""
    headers, cookies = request.headers, parse_cookie(request.headers.get("cookie", ""))
    signed_in = (cookies.get(name, "") for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME))
    return *request.address(), *signed_in, headers.get("authorization", ""), etag.removeprefix("W/")


class HeldPages:
    """On a quiet desk each poll checks its page. In a crowd all are checked together, and no poll waits."""

    def __init__(
        self, inner: Callable[[Request], Awaitable[Answer]], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._inner, self._clock = inner, clock
        self._pages: OrderedDict[_Key, Answer] = OrderedDict()
        self._crowd = Crowd()
        self._checking: asyncio.Task[None] | None = None
        self._all_checked = float("-inf")
        self._thread = ThreadPoolExecutor(1)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    async def answer(self, request: Request) -> Answer:
        if request.method != "GET" or request.is_anonymous():
            return await self._inner(request)
        if request.is_poll() and (key := _key(request, request.headers["if-none-match"])) in self._pages:
            self._pages.move_to_end(key)
            await self._check(key)
            if known := self._pages.get(key):
                return known
        answer = await self._inner(request)
        if answer.held:
            self._pages[_key(request, answer.held.etag)] = answer.unchanged(answer.held.etag)
            if len(self._pages) > _MOST_PAGES:
                self._pages.popitem(last=False)
        return answer

    async def _check(self, key: _Key) -> None:
        now = self._clock()
        if not self._crowd.is_joined(now):
            return await self._forget_changed({key: self._pages[key]})
        if now - self._all_checked > _CHECK_AFTER and not self._checking:
            self._checking = asyncio.create_task(self._check_all(now))
        if now - self._all_checked > _OLDEST and self._checking:
            await asyncio.shield(self._checking)
        return None

    async def _check_all(self, began: float) -> None:
        await self._forget_changed(dict(self._pages))
        self._all_checked, self._checking = began, None

    async def _forget_changed(self, pages: dict[_Key, Answer]) -> None:
        from judgedesk._desk.service.holding import unchanged_among  # it needs Django set up

        held, unchanged = [page.held for page in pages.values() if page.held], set()
        with suppress(Exception):  # Django then meets the same trouble, and knows how to say it
            unchanged = await asyncio.get_running_loop().run_in_executor(self._thread, unchanged_among, held)
        for key, page in pages.items():
            if page.held not in unchanged:
                self._pages.pop(key, None)
