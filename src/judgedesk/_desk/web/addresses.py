"""The names by which this desk may be reached."""

import ipaddress
import re
import socket
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

from judgedesk._core.files import write_file

# Linux and macOS give an interface's short name. Windows gives the adapter's description.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|vmenet|lxc|lxd|podman|utun|tun|tap|wg|zt)"
    r"|virtual|vmware|hyper-v|vpn|wireguard|wintun|tailscale|zerotier|hamachi|anyconnect|bluetooth|loopback",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_HERE = ("localhost", "127.0.0.1", "::1")


class Network(NamedTuple):
    address: str
    adapter: str

    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.adapter))


def networks() -> list[Network]:
    """The likeliest to be the venue's Wi-Fi first."""

    def doubt(each: Network) -> tuple[bool, bool, bool, str]:
        is_wired = not _WIRELESS.search(each.adapter)
        return each.is_virtual(), is_wired, not each.address.startswith("192.168."), each.address

    found = [
        Network(address.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not address.ip.startswith(("127.", "169.254."))
    ]
    return sorted(found, key=doubt)


def _choice_file() -> Path:
    """Not in the database: it is true of this computer alone, and must not travel with a backup."""
    return Path(settings.DATA, "address")


def choose(network: Network | None) -> None:
    if network is None:
        _choice_file().unlink(missing_ok=True)
    else:
        write_file(_choice_file(), " ".join(network).encode())


def choice() -> Network | None:
    """As it was when the organiser chose it."""
    try:
        address, _, adapter = _choice_file().read_text("utf-8", "replace").partition(" ")
    except FileNotFoundError:
        return None
    return Network(address, adapter)


def chosen_among(found: list[Network]) -> Network | None:
    """The choice follows its adapter, since the next venue's router gives it another address."""
    wanted = choice()
    same = [each for each in found if wanted and each.adapter == wanted.adapter]
    return wanted if wanted in same else next(iter(same), None)


def lan_addresses() -> list[str]:
    """The one for QR codes first."""
    found = networks()
    chosen = chosen_among(found)
    return [each.address for each in sorted(found, key=lambda each: each != chosen)]


def is_choosable() -> bool:
    """Not on a server, nor on a desk that was told to listen on one address."""
    return bool(settings.LISTENS_ON_LAN and not settings.PUBLIC_URL)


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
    if is_choosable():
        host = _host(request)
        if host in _HERE and (found := lan_addresses()):
            return f"http://{found[0]}:{request.get_port()}"
        # The laptop itself reaches every one of its addresses, so its own is no proof that phones do.
        if host == request.META.get("REMOTE_ADDR") and (chosen := chosen_among(networks())):
            return f"http://{chosen.address}:{request.get_port()}"
    return f"{request.scheme}://{request.get_host()}"
