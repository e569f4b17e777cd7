"""The application that uvicorn serves. A request takes a thread only once all of it has arrived."""

import asyncio
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

_THREADS = 8
_BODY_SECONDS = 60


class WholeBodies:
    """Without this, a few phones that stall in mid-upload would hold every thread."""

    def __init__(self, inner: Any) -> None:
        self._inner = inner

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if int(dict(scope["headers"]).get(b"content-length", 0)) > settings.LARGEST_BODY:
            await _refuse(send, 413)
            return
        body = bytearray()
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                while True:
                    message = await receive()
                    if message["type"] != "http.request":
                        return
                    body += message.get("body", b"")
                    if len(body) > settings.LARGEST_BODY:
                        await _refuse(send, 413)
                        return
                    if not message.get("more_body"):
                        break
        except TimeoutError:
            await _refuse(send, 408)
            return
        headers = [
            pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")
        ]
        headers.append((b"content-length", str(len(body)).encode()))

        async def whole() -> dict[str, Any]:
            return {"type": "http.request", "body": bytes(body)}

        await self._inner(scope | {"headers": headers}, whole, send)


async def _refuse(send: Any, status: int) -> None:
    await send({"type": "http.response.start", "status": status, "headers": [(b"connection", b"close")]})
    await send({"type": "http.response.body"})


def application() -> WholeBodies:
    wsgi: Any = get_wsgi_application()
    return WholeBodies(WSGIMiddleware(wsgi, workers=_THREADS))
