"""The API's clubs, players and seasons, and creating an event."""

import base64
import json
import secrets

import jsonschema
import pytest
from django.conf import settings
from django.test import override_settings

from judgedesk._events.running import Freeze

PASSWORD = "a long: пароль"
READS = ("", "/players", "/players/1", "/seasons", "/seasons/1")
WRITES = {
    "add_players": {"names": ["Lynx"]},
    "rename_player": {"player": 1, "name": "Crane"},
    "new_season": {"name": "Spring"},
    "new_mafia": {"name": "Cup"},
}


@pytest.fixture(autouse=True)
def _quick_passwords(desk):
    with override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"]):
        yield


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def basic(name, password=PASSWORD):
    return {"Authorization": "Basic " + base64.b64encode(f"{name}:{password}".encode()).decode()}


class Caller:
    """It holds every answer to the OpenAPI file."""

    def __init__(self, described, browser, headers=None):
        self.described, self.browser, self.headers = described, browser, headers or {}

    def get(self, path, **headers):
        return self._checked("get", path, self.browser.get(f"/api/v1/{path}", headers=self.headers | headers))

    def post(self, path, body, **headers):
        answer = self.browser.post(
            f"/api/v1/{path}", body, "application/json", headers=self.headers | headers
        )
        return self._checked("post", path, answer)

    def _checked(self, method, path, answer):
        parts = ["{id}" if part.isdigit() else part for part in path.split("/")]
        parts[1:2] = ["{slug}"] * (len(parts) > 1)
        response = self.described["paths"]["/api/v1/" + "/".join(parts)][method]["responses"][
            str(answer.status_code)
        ]
        if answer.status_code != 304:
            is_error = "$ref" in response
            schema = (
                {"$ref": "#/components/schemas/Errors"}
                if is_error
                else response["content"]["application/json"]["schema"]
            )
            jsonschema.Draft202012Validator(self.described | schema).validate(answer.json())
        return answer


@pytest.fixture
def caller(desk):
    described = desk.client().get("/api/v1/openapi.json").json()
    return lambda headers=None, browser=None: Caller(described, browser or desk.client(), headers)


@pytest.fixture
def account(desk):
    user, browser = desk.organiser()
    user.set_password(PASSWORD)
    user.save()
    browser.force_login(user)
    return user, browser


@pytest.fixture
def played(desk):
    """Makes a club with a public event that the citizens won, and a season."""
    from tests.support.seasons.club import Club, tournament

    def make(**details):
        club = Club(**details)
        club.event, club.api = club.hold(tournament("red")), f"clubs/{club.stored.slug}"
        club.season()
        return club

    return make


def host_token(club, name, **options):
    from judgedesk._desk.clubs import membership

    return bearer(membership.token_of(membership.add_host(club.stored, name, **options)))


def everyone(desk, caller, played, club):
    from judgedesk._desk.storage import access

    revoked = host_token(club, "Gone", is_organiser=True)
    club.stored.hosts.filter(name="Gone").update(revoked=True)
    owner = club.stored.owner
    owner.set_password(PASSWORD)
    owner.save()
    club.organiser.force_login(owner)
    return {
        "public": caller(),
        "stranger's browser": caller(browser=desk.organiser()[1]),
        "owner's browser": caller(browser=club.organiser),
        "owner's password": caller(basic(owner.username)),
        "host's browser": caller(browser=club.host()),
        "host": caller(host_token(club, "Wren")),
        "co-organiser": caller(host_token(club, "Owl", is_organiser=True)),
        "other club's": caller(host_token(played(), "Owl", is_organiser=True)),
        "event's link": caller(bearer(access.tokens(club.event, "entrant", [1])[1])),
        "revoked": caller(revoked),
    }


@pytest.mark.parametrize("public", [True, False], ids=["public", "private"])
def test_every_call_on_a_club_against_every_role(desk, caller, played, public):
    club = played(public=public)
    callers = everyone(desk, caller, played, club)
    unknown = dict.fromkeys(("owner's password", "event's link", "revoked"), 401)
    inside = dict.fromkeys(("owner's browser", "host's browser", "host", "co-organiser"), 200)
    for path in READS:
        statuses = {role: each.get(club.api + path).status_code for role, each in callers.items()}
        assert statuses == dict.fromkeys(callers, 200 if public else 404) | inside | unknown, path
    for action, body in WRITES.items():
        statuses = {
            role: each.post(f"{club.api}/{action}", body).status_code for role, each in callers.items()
        }
        expected = dict.fromkeys(callers, 403 if public else 404) | {"host": 403, "co-organiser": 200}
        assert statuses == expected | unknown, action


def test_a_clubs_token_has_its_role_in_that_clubs_events_alone(desk, caller, played):
    club = played()
    callers, freeze = everyone(desk, caller, played, club), f"events/{club.event.slug}/freeze"
    statuses = [
        callers[role].post(freeze, {}).status_code
        for role in ("host", "other club's", "revoked", "co-organiser")
    ]
    assert statuses == [403, 403, 401, 200]


def test_private_events_and_their_players_are_for_hosts(caller, played):
    from tests.support.seasons.club import TEN, tournament

    club = played()
    secret = club.hold(tournament("red", players=[*TEN[:9], "Shy"]), 2, public=False)
    public, host = caller(), caller(host_token(club, "Wren"))
    for path in READS:
        text = public.get(club.api + path).text
        assert secret.slug not in text, path
        assert "Shy" not in text, path
    shy = f"{club.api}/players/{club.number('Shy')}"
    assert (public.get(shy).status_code, host.get(shy).json()["name"]) == (404, "Shy")
    assert [each.get(f"{club.api}/players/1").json()["games"] for each in (public, host)] == [1, 2]
    assert host.get(f"{club.api}/seasons/1").json()["events"] == [club.event.slug, secret.slug]
    held = {"If-None-Match": host.get(club.api).headers["ETag"]}
    assert [each.get(club.api, **held).status_code for each in (public, host)] == [200, 304]


def test_hidden_points_reach_no_career_and_no_season(caller, played):
    club = played()
    career, table = f"{club.api}/players/1", f"{club.api}/seasons/1"
    assert caller().get(table).content == club.public.get(f"{club.url}seasons/1/table.json").content
    assert (caller().get(career).json()["total"], caller().get(career).json()["wins"]) == (2, 1)
    club.write(club.event, Freeze(True))
    for each in (caller(), caller(host_token(club, "Owl", is_organiser=True))):
        assert each.get(career).json() == {
            "id": 1,
            "name": "P1",
            "total": 0,
            "games": 0,
            "wins": 0,
            "events": [],
        }
        assert each.get(table).json()["standings"] == []


@pytest.mark.parametrize("action", ["new_mafia", "new_evening", "new_swiss", "new_club"])
def test_creating_takes_a_password_and_nothing_else(desk, caller, account, action):
    user, browser = account
    body = {"name": "Cup"} | ({"game": "swiss"} if action == "new_club" else {})
    refused = [
        caller(),
        caller(browser=browser),
        caller(basic(user.username, "wrong")),
        caller(basic("\0", "")),
        caller({"Authorization": "Basic é"}),
        caller(bearer(desk.Venue("swiss", 4).token("co-organiser"))),
    ]
    assert [each.post(action, body).status_code for each in refused] == [401] * len(refused)
    own = caller(basic(user.username))
    assert own.post(action, body, Origin="https://example.org").status_code == 403
    assert own.post(action, {"name": ""}).status_code == 400
    assert user.storedevent_set.count() + user.club_set.count() == 0
    assert own.post(action, body).status_code == 200
    assert user.storedevent_set.count() + user.club_set.count() == 1


def test_wrong_passwords_count_with_the_sign_in_pages(desk, caller, account):
    name = account[0].username
    for _ in range(5):
        assert desk.client().post("/sign-in/", {"username": name, "password": "?"}).status_code == 422
        assert caller(basic(name, "?")).post("new_swiss", {"name": "Cup"}).status_code == 401
    assert caller(basic(name)).post("new_swiss", {"name": "Cup"}).status_code == 429


def test_a_created_event_is_run_by_its_token_and_made_once_for_a_key(caller, account):
    user, browser = account
    own, body, key = caller(basic(user.username)), {"name": "Cup", "public": False}, {"Idempotency-Key": "1"}
    made = own.post("new_swiss", body, **key).json()
    assert own.post("new_swiss", body, **key).json() == made
    assert own.post("new_swiss", body).json()["slug"] != made["slug"]
    event, program = f"events/{made['slug']}", caller(bearer(made["token"]))
    assert program.post(f"{event}/add_entrants", {"names": "Lynx"}).json()["saved"]
    history = [(each["who"], each["action"]) for each in program.get(f"{event}/export").json()["history"]]
    name = user.username
    assert history == [(name, "new_swiss"), (name, "save_staff"), (f"{name} (API)", "add_entrants")]
    assert caller().get(event).status_code == 404
    assert f"{name} (API)" in browser.get(f"/e/{made['slug']}/desk/staff/").text


def test_a_club_is_made_and_run_and_each_request_may_come_twice(caller, account):
    def twice(who, path, body):
        first, second = (who.post(path, body, **{"Idempotency-Key": "1"}) for _ in range(2))
        assert (first.status_code, first.json()) == (200, second.json())
        return first.json()

    details = {
        "name": secrets.token_hex(4),
        "game": "swiss",
        "venue": "Hall",
        "public": False,
        "organiser": "Owl",
    }
    made = twice(caller(basic(account[0].username)), "new_club", details)
    club, program = f"clubs/{made['slug']}", caller(bearer(made["token"]))
    twice(program, f"{club}/add_players", {"names": ["Lynx", "Fox"]})
    assert twice(program, f"{club}/rename_player", {"player": 1, "name": "Crane"})["players"] == [
        {"id": 1, "name": "Crane", "aliases": ["Lynx"], "events": 0},
        {"id": 2, "name": "Fox", "aliases": [], "events": 0},
    ]
    season = twice(program, f"{club}/new_season", {"name": "Spring", "first_day": "2026-03-01", "cut": 4})
    assert program.get(f"{club}/seasons").json() == {"seasons": [season]}
    event = program.get("events/" + twice(program, f"{club}/new_swiss", {"name": "Cup"})["slug"]).json()
    assert (event["venue"], event["public"]) == ("Hall", False)
    assert [each["slug"] for each in program.get(club).json()["events"]] == [event["slug"]]
    saved = (
        json.loads(each.read_bytes()) for each in (settings.DATA / "backups").glob(f"club.{made['slug']}-*")
    )
    assert any(each["tables"]["seasons.season"] for each in saved)


@pytest.mark.parametrize(
    ("action", "body", "status", "code"),
    [
        ("add_players", {"names": "Lynx"}, 400, "bad_request"),
        ("rename_player", {"player": 99, "name": "Lynx"}, 422, "unknown_player"),
        ("rename_player", {"player": 1, "name": "P2"}, 422, "name_taken"),
        ("new_season", {"name": " "}, 422, "bad_value"),
        ("new_season", {"name": "Season 1", "cut": 4}, 422, "name_taken"),
        ("new_season", {"name": "A", "first_day": "2026-02-01", "last_day": "2026-01-01"}, 422, "bad_days"),
        ("new_swiss", {"name": "Of another game"}, 404, "not_found"),
    ],
)
def test_a_refused_write_changes_nothing(caller, played, action, body, status, code):
    club = played()
    program = caller(host_token(club, "Owl", is_organiser=True))
    before = [program.get(club.api + path).content for path in READS]
    answer = program.post(f"{club.api}/{action}", body)
    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (status, code)
    assert [program.get(club.api + path).content for path in READS] == before


def test_a_season_takes_its_own_rules_which_only_hosts_read(caller, played):
    club, rules = played(), 'extends = "imafia-3.0.1"\n[season]\nrating = "7 / 2"\n'
    program = caller(host_token(club, "Owl", is_organiser=True))
    refused = program.post(f"{club.api}/new_season", {"name": "Own", "rules": rules.replace("7", "x")})
    assert (refused.status_code, refused.json()["errors"][0]["code"]) == (422, "bad_formula")
    season, again = (
        program.post(f"{club.api}/new_season", {"name": "Own", "rules": rules}).json() for _ in "12"
    )
    assert (season["rules"], again) == (rules, season)
    assert caller().get(f"{club.api}/seasons").json()["seasons"][-1] == season | {"rules": None}
    assert program.get(f"{club.api}/seasons/{season['id']}").json()["standings"][0]["rating"] == 3.5
