"""The names by which this desk may be reached."""

import ipaddress
import socket
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "utun", "tun", "vethernet")


def lan_addresses() -> list[str]:
    """The likeliest to be the venue's Wi-Fi first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not address.ip.startswith("192.168."), address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not address.ip.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(found)]


def _host(request: HttpRequest) -> str:
    return (urlsplit(f"//{request.get_host()}").hostname or "").rstrip(".")


def is_our_host(request: HttpRequest) -> bool:
    """A stranger's name that resolves to this laptop must not reach the desk (DNS rebinding)."""
    host, own = _host(request), socket.gethostname().lower()
    if host in ("localhost", own, f"{own.partition('.')[0]}.local", urlsplit(settings.PUBLIC_URL).hostname):
        return True
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def for_phones(request: HttpRequest) -> str:
    """The organiser may be on localhost, which is no use in a QR code."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    if (
        settings.LISTENS_ON_LAN
        and _host(request) in ("localhost", "127.0.0.1", "::1")
        and (found := lan_addresses())
    ):
        return f"http://{found[0]}:{request.get_port()}"
    return f"{request.scheme}://{request.get_host()}"
