"""A club's archive may be larger than any other request."""

import asyncio

import pytest

from judgedesk._core.limits import MB


@pytest.mark.parametrize(
    ("path", "cookie", "megabytes", "is_taken"),
    [
        ("/c/owls/import/", "judgedesk_session=1", 50, True),
        ("/c/owls/import/", "judgedesk_session=1", 52, False),
        ("/c/owls/import/", "", 17, False),
        ("/restore/", "judgedesk_session=1", 50, True),
        ("/upload/", "judgedesk_session=1", 17, False),
    ],
)
def test_the_front_waits_for_a_large_body_only_of_an_archive(desk, path, cookie, megabytes, is_taken):
    from judgedesk._desk.server.asgi import Front

    headers = [(b"content-length", str(megabytes * MB).encode()), (b"cookie", cookie.encode())]
    scope = {"type": "http", "method": "POST", "path": path, "query_string": b"", "headers": headers}
    happened = []

    async def receive():
        happened.append("asked for the body")
        return {"type": "http.disconnect"}

    async def send(message):
        happened.append(message.get("status"))

    asyncio.run(Front()(scope | {"client": None, "server": None}, receive, send))
    assert happened[0] == ("asked for the body" if is_taken else 413)
