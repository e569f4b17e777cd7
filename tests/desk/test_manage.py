"""The page on which the desk is looked after. test_start.py stops a real desk from it."""

import datetime
import re
import sqlite3
from contextlib import closing

import ifaddr
import pytest
from django.test import override_settings

from judgedesk._core.problems import RefusedError
from judgedesk._desk.web import laptop as state
from judgedesk._events.running import Finish

NOBODY = "No phone has reached"


@pytest.fixture
def here(monkeypatch):
    monkeypatch.setattr(state, "here", state.Laptop())
    return state.here


def owner_of(desk):
    user, browser = desk.organiser()
    user.is_superuser = True
    user.save()
    return browser


def test_only_another_device_counts_as_a_phone_and_only_for_its_network(desk, here, monkeypatch, tmp_path):
    adapters = {"Wi-Fi": "192.168.1.5", "Ethernet": "10.0.0.7"}
    listed = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    owner = owner_of(desk)

    def after_a_visit(phone, address):
        desk.client().get("/", REMOTE_ADDR=phone, SERVER_NAME=address)
        page = owner.get("/manage/").text
        return NOBODY in page, re.findall(r"(\d+) devices? ha", page), re.search('data-live="(.+?)"', page)[1]

    with override_settings(LISTENS_ON_LAN=True, DATA=tmp_path):
        seen = [
            after_a_visit("192.168.1.5", "192.168.1.5"),
            after_a_visit("10.0.0.9", "10.0.0.7"),
            after_a_visit("192.168.1.20", "192.168.1.5"),
            after_a_visit("192.168.1.21", "192.168.1.5"),
        ]
        assert [each[:2] for each in seen] == [
            (True, []),
            (True, ["1"]),
            (False, ["1", "1"]),
            (False, ["2", "1"]),
        ]
        assert len({each[2] for each in seen}) == 4, "an open page renews itself"
        assert after_a_visit("192.168.1.21", "192.168.1.5")[1] == ["2", "1"]
        listed.clear()
        assert "on no network" in owner.get("/manage/").text


def test_a_hosted_desk_cannot_be_stopped(desk):
    owner = owner_of(desk)
    page = owner.get("/manage/").text
    assert ["/manage/stop/" in page, NOBODY in page, "/backup/" in page] == [False, False, True]
    assert owner.post("/manage/stop/").status_code == 404


def test_only_the_owner_stops_a_laptop_and_not_by_looking(desk, here):
    owner, other = owner_of(desk), desk.organiser()[1]
    assert not re.findall(r"/manage/\w+/|/backup/|/restore/", other.get("/manage/").text)
    assert [each.post("/manage/stop/").status_code for each in (other, desk.client())] == [403, 403]
    assert owner.get("/manage/stop/").status_code == 200
    assert not here.stopping.is_set()
    owner.post("/manage/stop/")
    assert here.stopping.is_set()


def test_the_owner_lets_an_organiser_choose_a_new_password(desk):
    user, stranger = desk.organiser()[0], desk.client()
    link = re.search(r"/join/\w+/", owner_of(desk).post(f"/manage/password/{user.pk}/").text)[0]
    assert user.username in stranger.get(link).text
    stranger.post(link, dict.fromkeys(("new_password1", "new_password2"), "another phrase"))
    user.refresh_from_db()
    assert (user.check_password("another phrase"), user.is_superuser) == (True, False)
    assert stranger.get(link).status_code == 404


def test_the_check_names_a_spoilt_backup(laptop, tmp_path):
    (tmp_path / "backups").mkdir(exist_ok=True)
    (tmp_path / "backups" / "cup.json").write_text("{", "utf-8")
    with override_settings(DATA=tmp_path):
        page = owner_of(laptop).get("/manage/check/").text
    assert ["1 fault found" in page, "cup.json" in page] == [True, True]


def test_a_database_that_is_being_written_is_not_called_damaged(desk, tmp_path, monkeypatch):
    from judgedesk._desk.backup import checking

    monkeypatch.setattr(checking.old_folder, "PATIENCE", 0)
    with closing(sqlite3.connect(tmp_path / "desk.sqlite3")) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        with pytest.raises(RefusedError) as refused:
            checking.of_sqlite(tmp_path / "desk.sqlite3")
    assert refused.value.faults[0].code == "database_away"
    assert checking.of_sqlite(tmp_path / "desk.sqlite3").verdict == "ok"


def test_the_laptop_is_awake_for_as_long_as_an_event_runs(desk, laptop, here, monkeypatch):
    from wakepy import modecount

    from judgedesk._desk.server import attendant

    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    closed = desk.Venue("swiss", players=4, prepare=lambda running: (running.play_on(), running.do(Finish())))
    with attendant.Wakefulness(here) as wakefulness:

        def later(hours):
            monkeypatch.setattr(
                attendant, "now", lambda: closed.running.now + datetime.timedelta(hours=hours)
            )
            wakefulness.renew()
            return here.is_kept_awake, modecount()

        assert later(0) == (None, 0)
        desk.Venue("swiss", players=4)
        assert [later(0), later(3.9), later(4.1), later(0)] == [(True, 1), (True, 1), (None, 0), (True, 1)]
    assert modecount() == 0
