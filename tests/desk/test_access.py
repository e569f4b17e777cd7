"""Every route and every command against every role."""

import re

import pytest

from judgedesk._events.registry import KINDS
from judgedesk._events.running import EditEvent

ORGANISERS = {"organiser", "co-organiser"}
SENIORS = ORGANISERS | {"head"}
JUDGES = SENIORS | {"judge", "other judge"}
STAFF = JUDGES | {"department"}
PLAYERS = {"player", "other player"}
INVITED = STAFF | PLAYERS | {"spectator"}
ACCOUNTS = {"organiser", "stranger"}
ALL = INVITED | {"public", "stranger"}

E, API = "e/<slug:slug>/", "api/v1/events/<slug:slug>"

# A route, examples of it, and who gets a 200 there. Everyone else is turned away.
ROUTES = {
    "": [("/", ALL)],
    "healthz": [("/healthz", ALL)],
    "static/<slug:version>/<str:name>": [("/static/1/desk.css", ALL)],
    "sign-in/": [("/sign-in/", ALL)],
    "sign-out/": [("/sign-out/", set())],
    "invite/": [("POST /invite/", set())],
    "join/<slug:token>/": [("/join/unknown/", set())],
    "new/<slug:game>/": [("/new/mafia/", ACCOUNTS), ("/new/swiss/", ACCOUNTS)],
    "upload/": [("/upload/", ACCOUNTS)],
    E: [("", ALL), ("?round=1", ALL)],
    E + "rounds/": [("rounds/", ALL)],
    E + "rounds/<n:number>/": [("rounds/1/", ALL)],
    E + "rounds/<n:number>/<n:table>/": [("rounds/1/1/", ALL), ("rounds/2/1/", ALL)],
    E + "players/": [("players/", ALL)],
    E + "players/<n:entrant>/": [("players/1/", ALL)],
    E + "rules/": [("rules/", ALL)],
    E + "projector/": [("projector/", ALL)],
    E + "fairness/": [("mafia fairness/", ALL), ("swiss fairness/", set())],
    E + "protocol/<n:number>/<n:table>/": [
        ("mafia protocol/2/1/", SENIORS | {"judge"}),
        ("swiss protocol/2/1/", set()),
    ],
    E + "results/<n:number>/": [("swiss results/2/", JUDGES), ("mafia results/2/", set())],
    E + "do/<slug:action>/": [("do/finish/", ORGANISERS)],
    E + "desk/": [("desk/", STAFF)],
    E + "desk/players/": [("desk/players/", JUDGES)],
    E + "desk/staff/": [("desk/staff/", ORGANISERS)],
    E + "desk/links/<slug:kind>/<n:subject>/": [("desk/links/entrant/1/", ORGANISERS)],
    E + "desk/history/": [("desk/history/", SENIORS)],
    E + "desk/more/": [("desk/more/", STAFF)],
    E + "desk/export/<slug:form>/": [
        (f"desk/export/{form}/", ORGANISERS) for form in ("json", "xlsx", "csv", "backup")
    ],
    E + "print/<slug:paper>/": [
        *((f"print/{paper}/", STAFF) for paper in ("standings", "diplomas")),
        *((f"print/{paper}-cards/", ORGANISERS) for paper in ("staff", "player")),
        *(
            (f"mafia print/{paper}/", STAFF)
            for paper in ("seating", "seating-by-player", "protocols", "crib")
        ),
        *((f"swiss print/{paper}/", STAFF) for paper in ("pairings", "slips")),
    ],
    "api/v1/openapi.json": [("/api/v1/openapi.json", ALL)],
    "api/v1/event.schema.json": [("/api/v1/event.schema.json", ALL)],
    "api/v1/events": [("/api/v1/events", ALL)],
    API: [("api", ALL)],
    API + "/standings": [("api/standings", ALL)],
    API + "/players/<n:entrant>": [("api/players/1", ALL)],
    API + "/export": [("api/export", ORGANISERS)],
    API + "/<slug:action>": [("POST api/freeze", set())],  # a cookie never writes
}

_COMMANDS = [
    (ALL, "sign_up"),
    (ORGANISERS, "edit_event change_settings use_rulebook save_staff remove_staff freeze announce finish"),
    (ORGANISERS, "reopen revert merge_entrants split_entrant set_plan"),
    (SENIORS, "add_entrants check_in_all edit_entrant remove_entrant draw_seating keep_apart substitute"),
    (SENIORS, "swap_seat assign_judge make_cut decline_final void_game withdraw_ruling disqualify"),
    (SENIORS, "fix_table draw_round publish_round discard_round swap_players take_bye play_off"),
    (JUDGES, "tick save_protocol give_ruling start_clock extend_table check_deck enter_result"),
    (JUDGES, "enter_results rule no_show lift_ruling"),
    (JUDGES | PLAYERS, "leave save_deck"),
    (STAFF | PLAYERS, "appeal"),
    (SENIORS | {"department"}, "decide_appeal"),
    ({"head", "department"}, "decide"),
    (PLAYERS, "report_result"),
]
COMMANDS = {action: allowed for allowed, actions in _COMMANDS for action in actions.split()}


def routes(patterns, prefix=""):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def test_the_tables_leave_nothing_out(desk):
    from judgedesk._desk import urls

    assert set(routes(urls.urlpatterns)) == ROUTES.keys()
    assert {action for kind in KINDS.values() for action in kind.commands} == COMMANDS.keys()
    assert set(desk.ROLES) == ALL


@pytest.mark.parametrize("public", [True, False], ids=["public", "private"])
@pytest.mark.parametrize("game", KINDS)
def test_every_route_against_every_role(desk, game, public):
    venue = desk.Venue(game, prepare=lambda running: running.do(EditEvent("Cup", public=public)))
    for example, allowed in (each for examples in ROUTES.values() for each in examples):
        word, _, path = example.rpartition(" ")
        if word in KINDS and word != game:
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


@pytest.mark.parametrize("game", KINDS)
def test_every_command_against_every_role_by_page_and_by_api(desk, game):
    venue = desk.Venue(game)
    for action in KINDS[game].commands:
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
    from judgedesk._desk import access

    path, name = access.account_link("organiser"), "Invited"
    account = {"username": name, "password1": "a long pass phrase", "password2": "a long pass phrase"}
    assert desk.client().post(path, account | {"password1": "1", "password2": "1"}).status_code == 422
    assert desk.client().post(path, account).status_code == 302
    assert desk.client().post(path, account | {"username": "Second"}).status_code == 404
    browser = desk.client()
    assert browser.post("/sign-in/", {"username": name, "password": "wrong"}).status_code == 422
    assert browser.post("/sign-in/", {"username": name, "password": account["password1"]}).status_code == 302
    assert (browser.get("/new/swiss/").status_code, browser.post("/invite/").status_code) == (200, 403)
