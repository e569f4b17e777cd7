"""Every route and every command against every role."""

import re

import pytest

from judgedesk._events.running import EditEvent
from judgedesk._games.registry import GAMES
from tests.support.desk.commands import COMMANDS
from tests.support.desk.roles import ACCOUNTS, ALL, INVITED, ORGANISERS
from tests.support.desk.routes import ROUTES


def routes(patterns, prefix=""):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def test_the_tables_leave_nothing_out(desk):
    from judgedesk._desk import urls

    assert set(routes(urls.urlpatterns)) == ROUTES.keys()
    assert {action for game in GAMES.values() for action in game.events.commands} == COMMANDS.keys()
    assert set(desk.ROLES) == ALL


@pytest.mark.parametrize("public", [True, False], ids=["public", "private"])
@pytest.mark.parametrize("game", GAMES)
def test_every_route_against_every_role(desk, game, public):
    venue = desk.Venue(game, prepare=lambda running: running.do(EditEvent("Cup", public=public)))
    for example, allowed in (each for examples in ROUTES.values() for each in examples):
        word, _, path = example.rpartition(" ")
        if word in GAMES and word != game:
            continue
        is_of_event = not path.startswith("/")
        address = (
            venue.api + path[3:] if path.startswith("api") else venue.url + path if is_of_event else path
        )
        statuses = {
            role: venue.client(role).generic("POST" if word == "POST" else "GET", address).status_code
            for role in ALL
        }
        expected = allowed & INVITED if is_of_event and not public else allowed
        assert {role for role, status in statuses.items() if status == 200} == expected, example
        assert set(statuses.values()) <= {200, 302, 403, 404, 405}, example
        if is_of_event and not public:
            assert statuses["public"] == statuses["stranger"] == 404, example


@pytest.mark.parametrize("game", GAMES)
def test_every_command_against_every_role_by_page_and_by_api(desk, game):
    venue = desk.Venue(game)
    for action in GAMES[game].events.commands:
        allowed = COMMANDS[action]
        assert {role for role in ALL if venue.get(role, f"do/{action}/").status_code != 403} == allowed, (
            action
        )
        posted = {role: venue.post(role, action, command="?").status_code for role in ALL}
        called = {role: venue.call(role, action, "?").status_code for role in ALL - ACCOUNTS}
        for statuses in (posted, called):
            assert statuses == {role: 400 if role in allowed else 403 for role in statuses}, action


def test_an_organiser_sees_only_their_own_events(desk):
    mine, theirs = desk.Venue("swiss"), desk.Venue("swiss")
    assert set(re.findall(r'href="/e/([^/]+)/', mine.client("organiser").get("/").text)) == {mine.slug}
    assert mine.client("head").get(theirs.url + "desk/").status_code == 403
    assert (
        desk.client()
        .post(theirs.api + "/freeze", headers={"Authorization": f"Bearer {mine.token('co-organiser')}"})
        .status_code
        == 403
    )


def test_a_link_signs_in_only_by_post_is_stored_hashed_and_can_be_revoked(desk):
    venue, phone = desk.Venue("swiss"), desk.client()
    token = venue.token("judge")
    assert token not in str(list(venue.stored.links.values()))
    assert phone.get(f"/join/{token}/").status_code == 200
    assert phone.get(venue.url + "desk/").status_code == 403
    phone.post(f"/join/{token}/")
    assert phone.get(venue.url + "desk/").status_code == 200
    venue.client("organiser").post(f"{venue.url}desk/links/staff/{venue.subjects['judge'][1]}/")
    assert (phone.get(venue.url + "desk/").status_code, phone.post(f"/join/{token}/").status_code) == (
        403,
        404,
    )
    assert phone.get(venue.api, headers={"Authorization": f"Bearer {token}"}).status_code == 401
    assert (venue.token("judge") != token, venue.history[-1].action) == (True, "revoke_link")


def test_a_removed_judge_is_out_at_once(desk):
    venue = desk.Venue("mafia")
    assert venue.get("judge", "desk/").status_code == 200
    venue.post("organiser", "remove_staff", staff=venue.subjects["judge"][1])
    assert venue.get("judge", "desk/").status_code == 403


def test_only_its_owner_and_the_organisers_see_a_players_link(desk):
    venue = desk.Venue("swiss")
    page, token = f"players/{venue.subjects['player'][1]}/", venue.token("player")
    assert {role for role in ALL if token in venue.get(role, page).text} == ORGANISERS | {"player"}


def test_strange_hosts_and_forged_forms_are_refused(desk):
    venue = desk.Venue("swiss")
    hosts = {
        "192.168.1.20:8000": 200,
        "[::1]": 200,
        "localhost": 200,
        "evil.example": 400,
        "localhost.evil.example": 400,
        "a b": 400,
    }
    assert {host: desk.client().get("/healthz", HTTP_HOST=host).status_code for host in hosts} == hosts
    strict = desk.client(enforce_csrf_checks=True)
    strict.cookies = venue.client("organiser").cookies
    assert (
        strict.post(venue.url + "do/freeze/", {"frozen": True}).status_code,
        venue.event.progress.frozen,
    ) == (403, False)


def test_an_account_link_works_once(desk):
    from judgedesk._desk.storage import access

    path, name = access.account_link("organiser"), "Invited"
    account = {"username": name, "password1": "a long pass phrase", "password2": "a long pass phrase"}
    assert desk.client().post(path, account | {"password1": "1", "password2": "1"}).status_code == 422
    assert desk.client().post(path, account).status_code == 302
    assert desk.client().post(path, account | {"username": "Second"}).status_code == 404
    browser = desk.client()
    assert browser.post("/sign-in/", {"username": name, "password": "wrong"}).status_code == 422
    assert browser.post("/sign-in/", {"username": name, "password": account["password1"]}).status_code == 302
    assert (browser.get("/new/swiss/").status_code, browser.post("/invite/").status_code) == (200, 403)
