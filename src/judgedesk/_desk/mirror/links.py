"""A mirror's link, and the one request that a laptop makes with it."""

import http.client
import ipaddress
import re
import ssl
from contextlib import closing
from functools import cache
from urllib.parse import urlsplit

import msgspec

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._desk.mirror.pushes import Envelope, Receipt
from judgedesk._desk.storage.mirror_files import Pasted, Trouble
from judgedesk._desk.web.routes import url

SILENT_SECONDS = 20
_LONGEST_RECEIPT = 4096
_ORIGIN = r"https?://(?:[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63})*|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?"
_NEARBY = [
    ipaddress.ip_network(each)
    for each in ("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1/128", "fc00::/7")
]


class NotSentError(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__()
        self.trouble = trouble


def written(origin: str, token: str) -> str:
    """A browser never sends what follows the #, so a link that is opened by mistake gets into no log."""
    return f"{origin}{url('mirrors')}#{token}"


def read(text: str) -> tuple[str, str]:
    """Its origin and its token."""
    found = re.fullmatch(
        written(f"(?P<origin>{_ORIGIN})", "(?P<token>[a-z2-7]{26})"), text.strip().lower(), re.ASCII
    )
    try:
        host = urlsplit(found["origin"]).hostname if found and int(found["port"] or 0) < 2**16 else None
    except ValueError:
        host = None
    if not (found and host):
        fix = Msg("Copy all of it from the page “Mirrors” of the hosted desk.")
        raise refusal("bad_link", Msg("This is not a mirror's link."), fix)
    if found["origin"].startswith("http:") and not _is_nearby(host):
        cause = Msg("This link begins with http, so anyone on the way could read it and change the mirror.")
        raise refusal("plain_link", cause, Msg("Ask for one that begins with https."))
    return found["origin"], found["token"]


def _is_nearby(host: str) -> bool:
    """A name could lead anywhere."""
    try:
        return any(ipaddress.ip_address(host) in each for each in _NEARBY)
    except ValueError:
        return host == "localhost"


@cache
def _trusted() -> ssl.SSLContext:
    return ssl.create_default_context()


def post(link: Pasted, envelope: Envelope, body: bytes) -> Receipt:
    """http.client follows no redirect and asks no proxy, so nothing goes to any other address."""
    address = urlsplit(link.origin)
    connection = (
        http.client.HTTPSConnection(address.netloc, timeout=SILENT_SECONDS, context=_trusted())
        if address.scheme == "https"
        else http.client.HTTPConnection(address.netloc, timeout=SILENT_SECONDS)
    )
    headers = {"Authorization": f"Bearer {link.token}", "Content-Type": "application/octet-stream"}
    try:
        with closing(connection):
            connection.request("POST", url("mirror_push"), body, headers | envelope.headers())
            with connection.getresponse() as response:
                status, answer = response.status, response.read(_LONGEST_RECEIPT)
    except ssl.SSLCertVerificationError:
        raise NotSentError("certificate") from None
    except (OSError, http.client.HTTPException):
        raise NotSentError("offline") from None
    if status == 413:
        raise NotSentError("too_large")
    if status in (408, 429) or status >= 500:
        raise NotSentError("unavailable")
    try:
        return msgspec.json.decode(answer if status in (200, 401, 409) else b"", type=Receipt)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise NotSentError("not_a_desk") from None
