"""The page that each signed-in phone holds. A poll that would find it unchanged never reaches Django.

Such a poll gets a 304 and nothing else, and only after the database has said that its sign-in still holds.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.conf import settings
from django.http import parse_cookie

from judgedesk._desk.server.exchange import Answer, Request

_MOST_PAGES = 5000

_Key = tuple[str, ...]


def _key(request: Request, etag: str) -> _Key:
    """All that a page depends on, beside what the database holds."""
    headers, cookies = request.headers, parse_cookie(request.headers.get("cookie", ""))
    signed_in = (cookies.get(name, "") for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME))
    return *request.address(), *signed_in, headers.get("authorization", ""), etag.removeprefix("W/")


class HeldPages:
    def __init__(self, inner: Callable[[Request], Awaitable[Answer]]) -> None:
        self._inner = inner
        self._pages: OrderedDict[_Key, Answer] = OrderedDict()
        self._waiting: list[tuple[Answer, asyncio.Future[bool]]] = []
        self._checking: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    async def answer(self, request: Request) -> Answer:
        if request.method != "GET" or request.is_anonymous():
            return await self._inner(request)
        key = _key(request, request.headers.get("if-none-match", ""))
        if request.is_poll() and (known := self._pages.pop(key, None)):
            self._pages[key] = known
            if await self._is_unchanged(known):
                return known
            self._pages.pop(key, None)
        answer = await self._inner(request)
        if answer.held:
            self._pages[_key(request, answer.held.etag)] = answer.unchanged(answer.held.etag)
            if len(self._pages) > _MOST_PAGES:
                self._pages.popitem(last=False)
        return answer

    async def _is_unchanged(self, page: Answer) -> bool:
        verdict: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((page, verdict))
        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(self._check())
        return await verdict

    async def _check(self) -> None:
        """The polls that came during one check share the next, so the busier the desk, the cheaper each."""
        from judgedesk._desk.service.holding import unchanged_among  # it needs Django set up

        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            pages, unchanged = [page.held for page, _ in batch if page.held], set()
            with suppress(Exception):  # Django then meets the same trouble, and knows how to say it
                unchanged = await loop.run_in_executor(self._thread, unchanged_among, pages)
            for page, verdict in batch:
                if not verdict.done():
                    verdict.set_result(page.held in unchanged)
