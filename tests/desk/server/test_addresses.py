"""Which of a laptop's addresses goes into a QR code. The adapters are made up, and never connected to."""

import re

import ifaddr
import pytest
from django.test import override_settings

from judgedesk._desk.web.addresses import lan_addresses

WIFI = "Intel(R) Wi-Fi 6 AX201 160MHz"
CABLE = "Realtek PCIe GbE Family Controller"


@pytest.fixture
def laptop(desk, monkeypatch, tmp_path):
    """Its adapters by their names, as Windows gives them."""
    adapters = {}

    def listed():
        return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]

    monkeypatch.setattr(ifaddr, "get_adapters", listed)
    with override_settings(LISTENS_ON_LAN=True, DATA=tmp_path):
        yield adapters


def in_the_code(venue):
    return re.search(
        r'href="http://([\d.]+):\d+/e/',
        venue.get("organiser", "projector/").text + venue.get("organiser", "desk/").text,
    )[1]


@pytest.mark.parametrize(
    "virtual",
    [
        "VirtualBox Host-Only Ethernet Adapter",
        "Hyper-V Virtual Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Microsoft Wi-Fi Direct Virtual Adapter #2",
        "TAP-Windows Adapter V9",
        "docker0",
    ],
)
@pytest.mark.parametrize("real", [WIFI, CABLE, "en0"])
def test_a_virtual_adapter_does_not_beat_a_real_one(laptop, virtual, real):
    laptop.update({virtual: "192.168.56.1", real: "10.0.0.7"})
    assert lan_addresses() == ["10.0.0.7", "192.168.56.1"]


def test_the_organiser_chooses_a_network_and_the_choice_follows_its_adapter(desk, laptop, tmp_path):
    laptop.update({WIFI: "192.168.1.5", CABLE: "10.0.0.7"})
    venue = desk.Venue("swiss", players=4)
    organiser, revision = venue.client("organiser"), venue.stored.revision
    assert in_the_code(venue) == "192.168.1.5"
    assert all(each in organiser.get("/address/").text for each in (*laptop, *laptop.values()))
    assert venue.client("head").post("/address/", {"address": "10.0.0.7"}).status_code == 403
    assert organiser.post("/address/", {"address": "10.0.0.8"}).status_code == 422
    assert organiser.post("/address/", {"address": "10.0.0.7"}).status_code == 302
    assert (in_the_code(venue), venue.stored.revision != revision) == ("10.0.0.7", True)
    assert CABLE in (tmp_path / "address").read_text("utf-8"), "where a restart and other workers find it"

    laptop[CABLE] = "10.0.3.4"
    assert in_the_code(venue) == "10.0.3.4"
    del laptop[CABLE]
    assert (in_the_code(venue), "not connected" in organiser.get("/address/").text) == ("192.168.1.5", True)
    laptop[CABLE] = "10.0.3.4"
    organiser.post("/address/")
    assert in_the_code(venue) == "192.168.1.5"
