"""What aiohttp hands each request to. A request takes a thread only once all of it has arrived."""

import asyncio
import gc
import sys

import django
from aiohttp import web
from django.conf import settings
from django.urls import get_resolver

from judgedesk._core.i18n import Msg, speaking
from judgedesk._core.limits import ARCHIVE_BYTES, MB
from judgedesk._core.problems import Problem
from judgedesk._desk.server.exchange import Answer, Request, request_of
from judgedesk._desk.server.held import HeldPages
from judgedesk._desk.server.lanes import BusyError, Lanes, is_archive
from judgedesk._desk.server.shared import SharedPages

_BODY_SECONDS = 120
_ANSWER_SECONDS = 180
_ARCHIVE_SECONDS = 900
_SMALL_BODY = 64 * 1024
_ALL_BODIES = ARCHIVE_BYTES + 32 * MB
# While a page is drawn, each call on a socket waits this long for its turn. Python's own figure is 5 ms.
_SWITCH_SECONDS = 0.001

_BUSY = Problem("busy", Msg("The desk is busy."), Msg("Wait a moment, and send it again."))
_STALLED = Problem(
    "stalled", Msg("The request did not arrive whole."), Msg("Wait a moment, and send it again.")
)


class _TooLargeError(Exception):
    pass


class Front:
    def __init__(self) -> None:
        self._lanes = Lanes()
        self._signed_in = HeldPages(self._lanes.answer)
        self._pages = SharedPages(self._signed_in.answer)
        self._arrived_bytes = 0

    def close(self) -> None:
        self._signed_in.close()
        self._lanes.close()

    async def answer(self, arriving: web.BaseRequest) -> web.Response:
        """It is cancelled when the phone hangs up. A page then leaves its queue, but a write stays."""
        request, chunks = request_of(arriving), list[bytes]()
        try:
            if arriving.body_exists:
                await self._read(request, arriving, chunks)
                request = request._replace(body=b"".join(chunks))
            answering = self._pages.answer(request)
            answer = await (asyncio.shield(answering) if request.method == "POST" else answering)
        except _TooLargeError:
            cause = Msg(
                "The file is larger than the limit of {megabytes} MB.",
                megabytes=(ARCHIVE_BYTES if is_archive(request) else settings.LARGEST_UPLOAD) // MB,
            )
            fix = Msg("Go back, and choose a smaller file.")
            answer = _refusal(request, 413, Problem("too_large", cause, fix))
        except (TimeoutError, web.RequestPayloadError):
            answer = _refusal(request, 408, _STALLED)
        except BusyError:
            answer = _refusal(request, 503, _BUSY)
        finally:
            self._arrived_bytes -= sum(map(len, chunks))
        headers = [*answer.headers, ("server", "judgedesk")]
        response = web.Response(status=answer.status, headers=headers, body=answer.body)
        if len(answer.body) > _SMALL_BODY:
            await _send_in_time(arriving, response)
        return response

    async def _read(self, request: Request, arriving: web.BaseRequest, chunks: list[bytes]) -> None:
        """Large bodies share one allowance of memory. A result is small, and always has room."""
        is_large = is_archive(request)
        most = ARCHIVE_BYTES + MB if is_large else settings.LARGEST_BODY  # the form's own parts come on top
        if (arriving.content_length or 0) > most:
            raise _TooLargeError
        if request.headers.get("expect", "").lower() == "100-continue" and arriving.transport:
            arriving.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        size = 0
        async with asyncio.timeout(_ARCHIVE_SECONDS if is_large else _BODY_SECONDS):
            async for chunk in arriving.content.iter_any():
                chunks.append(chunk)
                size += len(chunk)
                self._arrived_bytes += len(chunk)
                if size > most:
                    raise _TooLargeError
                if size > _SMALL_BODY and self._arrived_bytes > _ALL_BODIES:
                    raise BusyError


async def _send_in_time(arriving: web.BaseRequest, response: web.Response) -> None:
    """aiohttp would wait for ever for a phone that has stopped reading."""
    try:
        async with asyncio.timeout(_ANSWER_SECONDS):
            await response.prepare(arriving)
            await response.write_eof()
    except (TimeoutError, ConnectionError):
        if arriving.transport:
            arriving.transport.abort()


def _refusal(request: Request, status: int, problem: Problem) -> Answer:
    from judgedesk._desk.web.pages import errors  # it needs Django set up

    with speaking(request.language()):
        response = errors.trouble(request.path, status, problem)
    return Answer(status, [(name.lower(), value) for name, value in response.items()], response.content)


def get_ready() -> None:
    """Once, in a process that is to serve."""
    django.setup()
    _ = get_resolver().url_patterns  # imports every page now, and not under the first spectator
    # A full collection stops every request, so it is made rare, and spared the walk through all that code.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 10, 15)
    sys.setswitchinterval(_SWITCH_SECONDS)
