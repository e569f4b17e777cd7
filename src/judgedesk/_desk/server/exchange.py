"""A whole request and a whole answer, as plain values: they can be shared, or sent to another process."""

import io
import sys
from contextlib import suppress
from functools import cache, lru_cache
from ipaddress import ip_address, ip_network
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import unquote

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from judgedesk._desk.web.queues import IN_A_RUSH

if TYPE_CHECKING:  # a worker that reads an upload needs no aiohttp, and models need Django set up
    from aiohttp import web

    from judgedesk._desk.service.holding import Held

_NOT_IN_304 = ("content-length", "content-type", "content-disposition", "set-cookie", "etag")
_LONGEST_LANGUAGES = 1000  # Django reads no more than half of that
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
    is_in_a_rush: bool = False

    def is_anonymous(self) -> bool:
        cookies = self.headers.get("cookie", "")
        return "authorization" not in self.headers and settings.SESSION_COOKIE_NAME not in cookies

    def is_poll(self) -> bool:
        """A browser that opens a page again also names the version it holds, but asks for HTML."""
        return "if-none-match" in self.headers and "text/html" not in self.headers.get("accept", "")

    def address(self) -> tuple[str, ...]:
        """Of a page, in its reader's language."""
        origin = self.headers.get("x-forwarded-proto", ""), self.headers.get("host", "")
        return *origin, self.path, self.query, self.language()

    def language(self) -> str:
        chosen = parse_cookie(self.headers.get("cookie", "")).get(settings.LANGUAGE_COOKIE_NAME, "")
        return _language(
            chosen[:_LONGEST_LANGUAGES], self.headers.get("accept-language", "")[:_LONGEST_LANGUAGES]
        )


@lru_cache(maxsize=256)
def _language(chosen: str, accepted: str) -> str:
    request = HttpRequest()
    request.COOKIES[settings.LANGUAGE_COOKIE_NAME], request.META["HTTP_ACCEPT_LANGUAGE"] = chosen, accepted
    return get_language_from_request(request)


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    """Their names are in lower case."""
    body: bytes = b""
    held: "Held | None" = None

    def unchanged(self, etag: str) -> "Answer":
        headers = [each for each in self.headers if each[0] not in _NOT_IN_304]
        return Answer(304, [*headers, ("etag", etag)], held=self.held)

    def header(self, name: str) -> str:
        return next((value for each, value in self.headers if each == name), "")


def request_of(arriving: "web.BaseRequest") -> Request:
    headers: dict[str, str] = {}
    for raw_name, raw_value in arriving.raw_headers:
        name, value = raw_name.decode("latin-1").lower(), raw_value.decode("latin-1")
        if "_" not in name:  # WSGI would take it for the same name with hyphens
            between = "; " if name == "cookie" else ","
            headers[name] = f"{headers[name]}{between}{value}" if name in headers else value
    address = arriving.rel_url
    path, query = (
        each.encode(errors="surrogateescape") for each in (address.raw_path, address.raw_query_string)
    )
    client = _behind_proxies(arriving.remote or "", headers.get("x-forwarded-for", ""))
    server = arriving.get_extra_info("sockname") or ("localhost", 80)
    return Request(arriving.method, unquote(path), query.decode("latin-1"), headers, b"", client, server[:2])


def _behind_proxies(peer: str, forwarded: str) -> str:
    """The nearest address that is not a proxy of ours. Anyone can write what stands further from us."""
    hops = [*forwarded.replace(",", " ").split(), peer]
    return next((each for each in reversed(hops) if not _is_proxy(each)), hops[0])


def _is_proxy(address: str) -> bool:
    for proxy in settings.PROXIES:
        with suppress(ValueError):
            if proxy in ("*", address) or ip_address(address) in ip_network(proxy):
                return True
    return False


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
        IN_A_RUSH: request.is_in_a_rush,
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
        return Answer(response.status_code, headers, b"".join(response), getattr(response, "held", None))
    finally:
        response.close()
