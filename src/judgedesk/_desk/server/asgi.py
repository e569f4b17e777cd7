"""The application that uvicorn serves. A request takes a thread only once all of it has arrived."""

import asyncio
import gc
import sys
from typing import Any, cast

import django
from django.conf import settings
from django.urls import get_resolver
from uvicorn.protocols.http.h11_impl import H11Protocol

from judgedesk._core.i18n import Msg, speaking
from judgedesk._core.limits import ARCHIVE_BYTES, MB
from judgedesk._core.problems import Problem
from judgedesk._desk.server.exchange import Answer, Request, request_of
from judgedesk._desk.server.lanes import BusyError, Lanes, end_with_parent, is_archive
from judgedesk._desk.server.shared import SharedPages

_BODY_SECONDS = 120
_ARCHIVE_SECONDS = 900
_SMALL_BODY = 64 * 1024
_ALL_BODIES = ARCHIVE_BYTES + 32 * MB
_SILENT_SECONDS = 90
# While a page is drawn, each call on a socket waits this long for its turn. Python's own figure is 5 ms.
_SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0002

_BUSY = Problem("busy", Msg("The desk is busy."), Msg("Wait a moment, and send it again."))
_STALLED = Problem(
    "stalled", Msg("The request did not arrive whole."), Msg("Wait a moment, and send it again.")
)


class _TooLargeError(Exception):
    pass


class _Gathering:
    """A transport that sends an answer's head and body in one write.

    Once nginx has a head, it can no longer ask the other desk, so a kill between the two would be an error.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._waiting: list[bytes] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._flush)
        self._waiting.append(data)

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        if waiting and not self._transport.is_closing():
            self._transport.write(b"".join(waiting))


class Connection(H11Protocol):
    """Dropped if it gets nowhere: uvicorn itself waits for ever for the rest of a request's headers."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(cast(asyncio.Transport, _Gathering(transport)))
        self._watch = self.loop.call_later(_SILENT_SECONDS, self._look, None)

    def _look(self, earlier: object) -> None:
        if self.cycle is earlier and (not self.cycle or self.cycle.response_complete):
            self.transport.abort()
        else:
            self._watch = self.loop.call_later(_SILENT_SECONDS, self._look, self.cycle)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)


class Front:
    def __init__(self) -> None:
        self._lanes = Lanes()
        self._pages = SharedPages(self._lanes.answer)
        self._held = 0

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        await (
            self._live(receive, send) if scope["type"] == "lifespan" else self._answer(scope, receive, send)
        )

    async def _live(self, receive: Any, send: Any) -> None:
        await receive()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self._lanes.close()
        await send({"type": "lifespan.shutdown.complete"})

    async def _answer(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        request, chunks = request_of(scope), list[bytes]()
        try:
            if "content-length" in request.headers or "transfer-encoding" in request.headers:
                await self._read(request, receive, chunks)
                request = request._replace(body=b"".join(chunks))
            answer = await self._pages.answer(request)
        except ConnectionError:
            return
        except _TooLargeError:
            cause = Msg(
                "The file is larger than the limit of {megabytes} MB.",
                megabytes=(ARCHIVE_BYTES if is_archive(request) else settings.LARGEST_UPLOAD) // MB,
            )
            fix = Msg("Check that it is the right file, or split it.")
            answer = _refusal(request, 413, Problem("too_large", cause, fix))
        except TimeoutError:
            answer = _refusal(request, 408, _STALLED)
        except BusyError:
            answer = _refusal(request, 503, _BUSY)
        finally:
            self._held -= sum(map(len, chunks))
        headers = [(name.encode(), value.encode("latin-1")) for name, value in answer.headers]
        await send({"type": "http.response.start", "status": answer.status, "headers": headers})
        await send({"type": "http.response.body", "body": answer.body})

    async def _read(self, request: Request, receive: Any, chunks: list[bytes]) -> None:
        """Large bodies share one allowance of memory. A result is small, and always has room."""
        is_large = is_archive(request)
        most = ARCHIVE_BYTES + MB if is_large else settings.LARGEST_BODY  # the form's own parts come on top
        if int(request.headers.get("content-length", 0)) > most:
            raise _TooLargeError
        size, more = 0, True
        async with asyncio.timeout(_ARCHIVE_SECONDS if is_large else _BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] != "http.request":
                    raise ConnectionError
                chunk, more = message["body"], message["more_body"]
                chunks.append(chunk)
                size += len(chunk)
                self._held += len(chunk)
                if size > most:
                    raise _TooLargeError
                if size > _SMALL_BODY and self._held > _ALL_BODIES:
                    raise BusyError


def _refusal(request: Request, status: int, problem: Problem) -> Answer:
    from judgedesk._desk.web.pages import errors  # it needs Django set up

    with speaking(request.language()):
        response = errors.trouble(request.path, status, problem)
    headers = [(name.lower(), value) for name, value in response.items()]
    return Answer(status, [*headers, ("content-length", str(len(response.content)))], response.content)


def application() -> Front:
    django.setup()
    end_with_parent()
    _ = get_resolver().url_patterns  # imports every page now, and not under the first spectator
    # A full collection stops every request, so it is made rare, and spared the walk through all that code.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], 200)
    sys.setswitchinterval(_SWITCH_SECONDS)
    return Front()
