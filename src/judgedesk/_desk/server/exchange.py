"""A whole request and a whole answer, as plain values: they can be shared, or sent to another process."""

import io
import sys
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

_UNPREFIXED = ("CONTENT_LENGTH", "CONTENT_TYPE")


class Request(NamedTuple):
    method: str
    path: str
    query: str
    headers: dict[str, str]
    """By their names in lower case."""
    body: bytes = b""
    client: str = ""
    server: tuple[str, int] = ("localhost", 80)
    is_for_few: bool = False
    """It renews a shared page that hardly anyone reads."""

    def is_anonymous(self) -> bool:
        cookies = self.headers.get("cookie", "")
        return "authorization" not in self.headers and settings.SESSION_COOKIE_NAME not in cookies

    def is_poll(self) -> bool:
        """A browser that opens a page again also names the version it holds, but asks for HTML."""
        return "if-none-match" in self.headers and "text/html" not in self.headers.get("accept", "")

    def language(self) -> str:
        chosen = parse_cookie(self.headers.get("cookie", "")).get(settings.LANGUAGE_COOKIE_NAME, "")
        return _language(chosen[:20], self.headers.get("accept-language", "")[:500])


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    """Their names are in lower case."""
    body: bytes = b""

    def header(self, name: str) -> str:
        return next((value for each, value in self.headers if each == name), "")


@lru_cache(maxsize=256)
def _language(chosen: str, accepted: str) -> str:
    request = HttpRequest()
    request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = chosen
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted
    return get_language_from_request(request)


def request_of(scope: dict[str, Any]) -> Request:
    headers: dict[str, str] = {}
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
        if "_" not in name:  # WSGI would take it for the same name with hyphens
            between = "; " if name == "cookie" else ","
            headers[name] = f"{headers[name]}{between}{value}" if name in headers else value
    client, server = scope["client"] or ("", 0), scope["server"] or ("localhost", 80)
    query = scope["query_string"].decode("latin-1")
    return Request(scope["method"], scope["path"], query, headers, b"", client[0], server)


def _environ(request: Request) -> dict[str, Any]:
    named = {name.upper().replace("-", "_"): value for name, value in request.headers.items()}
    # A proxy that says nothing is taken to speak TLS, or the redirect to HTTPS would go round for ever.
    is_secure = settings.SECURE_SSL_REDIRECT and named.get("X_FORWARDED_PROTO") != "http"
    return {name if name in _UNPREFIXED else f"HTTP_{name}": value for name, value in named.items()} | {
        "REQUEST_METHOD": request.method,
        "PATH_INFO": request.path.encode().decode("latin-1"),
        "QUERY_STRING": request.query,
        "CONTENT_LENGTH": str(len(request.body)),
        "REMOTE_ADDR": request.client,
        "SERVER_NAME": request.server[0],
        "SERVER_PORT": str(request.server[1]),
        "SERVER_PROTOCOL": "HTTP/1.1",
        "wsgi.url_scheme": "https" if is_secure else "http",
        "wsgi.input": io.BytesIO(request.body),
        "wsgi.errors": sys.stderr,
    }


@cache
def _django() -> WSGIHandler:
    return WSGIHandler()


def answer_by_django(request: Request) -> Answer:
    headers: list[tuple[str, str]] = []

    def start_response(_status: str, given: list[tuple[str, str]], *_: object) -> Any:
        headers.extend((name.lower(), value.strip()) for name, value in given)

    response: Any = _django()(_environ(request), start_response)
    try:
        return Answer(response.status_code, headers, b"".join(response))
    finally:
        response.close()
