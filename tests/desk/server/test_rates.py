"""Every client here has the same address, as at a venue."""

import importlib
import secrets
from collections import OrderedDict

import pytest
from django.test import override_settings

from judgedesk._events.running import EditEvent

PASSWORD = "a long pass phrase"


@pytest.fixture
def rates(desk):
    return importlib.import_module("judgedesk._desk.web.rates")  # it needs an open desk


@pytest.fixture
def clock(rates, monkeypatch):
    now = [0]
    for rate in vars(rates).values():
        if isinstance(rate, rates.Rate):
            monkeypatch.setattr(rate, "_clock", lambda: now[0])
            monkeypatch.setattr(rate, "_rested_at", OrderedDict())
    with override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"]):
        yield now


def account():
    from django.contrib.auth.models import User

    return User.objects.create_user(secrets.token_hex(4), password=PASSWORD).username


def sign_in(browser, name, password=PASSWORD, **more):
    return browser.post("/sign-in/", {"username": name, "password": password}, **more)


def test_guessing_a_password_is_slowed_and_locks_nobody_out(desk, clock):
    name, own = account(), desk.client()
    assert [sign_in(own, name).status_code for _ in range(15)] == [302] * 15
    assert [sign_in(desk.client(), name, "guess").status_code for _ in range(11)] == [422] * 10 + [429]
    refused = sign_in(desk.client(), name)
    assert (refused.status_code, refused["Retry-After"]) == (429, "30")
    assert "Wait 30 seconds." in refused.text
    assert sign_in(own, name).status_code == 302
    assert sign_in(desk.client(), account()).status_code == 302
    clock[0] += 30
    assert sign_in(desk.client(), name).status_code == 302


@pytest.mark.parametrize(("address", "allowed"), [("192.0.2.{}", 50), ("2001:db8::{}", 10)])
def test_many_addresses_do_not_give_many_more_guesses(desk, clock, address, allowed):
    name = account()
    tries = [sign_in(desk.client(), name, "guess", REMOTE_ADDR=address.format(at)) for at in range(55)]
    assert [each.status_code for each in tries] == [422] * allowed + [429] * (55 - allowed)


def test_one_browser_that_keeps_signing_up_does_not_stop_a_whole_venue(desk, clock):
    venue = desk.Venue("swiss", 4, lambda running: running.do(EditEvent("Open", signup_open=True)))
    path, prank = venue.url + "do/sign_up/", desk.client()
    prank.get(path)
    assert [prank.post(path).status_code for _ in range(60)] == [422] * 20 + [429] * 40
    assert desk.client().post(path, {"name": "Сова"}).status_code == 302
    others = [desk.client().post(f"{venue.api}/sign_up", "", "application/json") for _ in range(280)]
    assert [each.status_code for each in others] == [400] * 279 + [429]
    assert others[-1].json()["errors"][0]["code"] == "too_often"
    assert venue.get("judge", "desk/").status_code == venue.get("public").status_code == 200
    clock[0] += 1
    assert desk.client().post(path, {"name": "Búho"}).status_code == 302


def test_a_rate_remembers_only_so_many_keys(rates):
    rate = rates.Rate(1, every=60, clock=lambda: 0)
    for key in range(20_001):
        rate.spend(key)
    rate.spend(0)
    with pytest.raises(rates.TooOftenError):
        rate.spend(20_000)
