"""The API, the log, and what a public page costs."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import jsonschema
import msgspec
import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connections
from openapi_spec_validator import validate

import judgedesk
from judgedesk._events.entrants import EditEntrant
from judgedesk._events.running import EditEvent
from tests.support.slips import EXAMPLES

RESULT = {"round": 2, "table": 1, "score_a": 50, "score_b": 45}


def test_every_write_is_logged_with_who_before_and_after(desk):
    venue = desk.Venue("swiss")
    answer = venue.call("judge", "enter_result", RESULT).json()
    entry = venue.history[answer["entry"] - 1]
    (change,) = entry.changes
    assert (entry.who, entry.action, change.before, change.after["score"]["totals"]) == (
        "Staff judge",
        "enter_result",
        None,
        [50, 45],
    )
    assert venue.call("co-organiser", "revert", {"entry": answer["entry"]}).status_code == 200
    assert "2-1" not in venue.event.results


def test_an_idempotency_key_writes_once(desk):
    venue = desk.Venue("swiss")
    first, again = (
        venue.call("head", "add_entrants", {"names": "Owl"}, **{"Idempotency-Key": "k"}) for _ in range(2)
    )
    assert (first.json(), len(venue.event.entrants)) == (again.json(), 21)
    other = venue.call("head", "add_entrants", {"names": "Fox"}, **{"Idempotency-Key": "k"})
    assert (other.status_code, other.json()["errors"][0]["code"]) == (422, "key_reused")


def test_a_line_left_out_of_an_uploaded_list_is_asked_about(desk):
    venue = desk.Venue("swiss")
    before = len(venue.event.entrants)
    listed = SimpleUploadedFile("list.txt", b"Nick\nOwl\nFox\n")
    page = venue.post("head", "add_entrants", names_file=listed).content.decode()
    assert "read as the heading" in page
    assert "Nick" in page
    assert len(venue.event.entrants) == before
    plain = SimpleUploadedFile("list.txt", b"Owl\nFox\n")
    assert venue.post("head", "add_entrants", names_file=plain, agreed="1").status_code == 302
    assert len(venue.event.entrants) == before + 2


def test_a_setting_with_few_values_is_chosen_from_a_list(desk):
    venue = desk.Venue("mafia")
    page = venue.get("co-organiser", "do/change_settings/?lang=es").content.decode()
    assert '<option value="auto" selected>Automático</option>' in page
    assert '<option value="series">Tabla de serie</option>' in page


def test_a_form_sent_twice_writes_once(desk):
    venue = desk.Venue("swiss")
    assert [
        venue.post("judge", "appeal", round=1, table=1, claim="No", key="k").status_code for _ in range(2)
    ] == [302, 302]
    assert len(venue.event.appeals) == 1


def test_a_second_version_of_a_result_is_kept_and_not_applied(desk):
    venue = desk.Venue("swiss")
    venue.call("judge", "enter_result", RESULT)
    assert venue.call("other judge", "enter_result", RESULT | {"score_b": 5}).status_code == 409
    assert (venue.event.results["2-1"].score.totals, venue.history[-1].set_aside["score_b"]) == ((50, 45), 5)
    seen = venue.client("judge").get(venue.api).json()["rounds"][1]["tables"][0]["seen"]
    correction = RESULT | {"score_b": 5, "seen": seen, "reason": "Typo"}
    tried = venue.call("other judge", "enter_result?dry_run=true", correction).json()
    assert (tried["saved"], bool(tried["ranks"]), venue.event.results["2-1"].score.totals) == (
        False,
        True,
        (50, 45),
    )
    assert venue.call("other judge", "enter_result", correction).json()["saved"]


def test_what_could_not_be_read_back_is_not_stored(desk):
    venue = desk.Venue("mafia")
    grows_when_stored = {"long_rates": ",".join("1" * 140)}
    assert venue.call("co-organiser", "change_settings", {"settings": grows_when_stored}).status_code == 422
    assert venue.event.settings == {}


def test_writers_at_the_same_moment_lose_nothing(desk):
    venue = desk.Venue("swiss")
    venue.token("head")

    def add(number):
        try:
            return venue.call("head", "add_entrants", {"names": f"New {number}"}).status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(add, range(30))) == {200}
    assert len(venue.event.entrants) == 50


@pytest.mark.parametrize("game", ["mafia", "swiss"])
def test_the_standings_are_the_json_of_score_with_an_etag(desk, game):
    venue, browser = desk.Venue(game), desk.client()
    answer = browser.get(venue.api + "/standings")
    assert answer.content == judgedesk.score(venue.get("organiser", "desk/export/json/").content).render(
        "json"
    )
    assert int(answer["Content-Length"]) == len(answer.content)
    held = {"If-None-Match": answer["ETag"]}
    assert browser.get(venue.api + "/standings", headers=held).status_code == 304
    venue.call("head", "edit_entrant", {"entrant": 1, "name": "Owl"})
    assert b"Owl" in browser.get(venue.api + "/standings", headers=held).content


def test_standings_as_of_a_round(desk):
    venue = desk.Venue("mafia", prepare=lambda running: running.play_on())
    games = [
        {row["games"] for row in desk.client().get(f"{venue.api}/standings{query}").json()["standings"]}
        for query in ("?round=1", "")
    ]
    assert games == [{1}, {2}]


def test_a_protocol_goes_in_by_the_api_with_exact_amounts(desk):
    venue = desk.Venue("mafia")
    body = msgspec.json.encode(venue.running.protocol(2, extras={1: "0.6"})).replace(b'"0.6"', b"0.6")
    assert venue.call("judge", "save_protocol", body).status_code == 200
    assert venue.event.results["2-1"].seats[0].extra == Decimal("0.6")


def test_the_committed_openapi_file_is_current_and_valid(desk):
    committed = json.loads((EXAMPLES.parent / "docs" / "openapi.json").read_bytes())
    assert desk.client().get("/api/v1/openapi.json").json() == committed, "run tools/schemas.py"
    validate(committed)


@pytest.mark.parametrize(
    ("game", "action", "body"),
    [("swiss", "enter_result", RESULT), ("mafia", "save_staff", {"name": "Heron"})],
)
def test_each_games_answers_are_as_the_openapi_file_says(desk, game, action, body):
    venue, described = desk.Venue(game), desk.client().get("/api/v1/openapi.json").json()
    answers = [
        ("Written", venue.call("co-organiser", action, body)),
        ("Errors", venue.call("co-organiser", action, {})),
    ]
    for path, item in described["paths"].items():
        if "get" in item and "/clubs/" not in path:  # test_club_api.py holds those to the file
            reference = item["get"]["responses"]["200"]["content"]["application/json"]["schema"]["$ref"]
            answer = venue.client("organiser").get(path.format(slug=venue.slug, id=1))
            answers.append((reference.rpartition("/")[2], answer))
    for name, answer in answers:
        jsonschema.validate(answer.json(), described | {"$ref": f"#/components/schemas/{name}"})


def test_a_backup_is_made_after_each_round(desk):
    venue = desk.Venue("swiss", players=4)

    def backups():
        return list((settings.DATA / "backups").glob(f"{venue.slug}-2*.json"))

    venue.call("judge", "enter_result", RESULT)
    assert backups() == []
    venue.call("judge", "enter_result", RESULT | {"table": 2})
    (made,) = backups()
    (saved,) = json.loads(made.read_bytes())["tables"]["desk.storedevent"]
    assert "2-2" in json.loads(saved["document"])["results"]


@pytest.mark.parametrize("game", ["mafia", "swiss"])
def test_a_public_page_is_light_and_its_queries_do_not_grow_with_the_players(desk, game):
    small, large = desk.Venue(game, 20), desk.Venue(game, 100)
    browser = desk.client()
    for page in (
        "",
        "rounds/",
        "rounds/1/1/",
        "players/",
        "players/1/",
        "projector/",
        "rules/",
        *["fairness/"] * (game == "mafia"),
    ):
        # The event's row, its facts, its club, its images, and at most one of the page's own.
        assert desk.queries(browser, small.url + page) == desk.queries(browser, large.url + page) <= 5, page
        html = browser.get(large.url + page).text
        files = {*re.findall(r'"(/static/[^"]+)"', html), "/static/1/search.js"}
        assert len(html.encode()) + sum(len(browser.get(each).content) for each in files) < 150_000, page


@pytest.mark.parametrize("game", ["mafia", "swiss"])
def test_users_text_stays_text(desk, game):
    hostile = "<script>'\"{a}{{7*7}}"

    def prepare(running):
        running.do(EditEvent(hostile, venue=hostile, about=hostile))
        for number in (1, running.seats(2)[0]):
            running.do(EditEntrant(number, f"{hostile}{number}", team=hostile))

    venue = desk.Venue(game, prepare=prepare)
    pages = [
        "",
        "rounds/",
        "rounds/2/1/",
        "players/",
        "players/1/",
        "projector/",
        "desk/",
        "desk/players/",
        "desk/history/",
    ]
    pages += ["do/edit_event/", "do/merge_entrants/", "print/standings/", "print/player-cards/"]
    for page in [*pages, "protocol/2/1/" if game == "mafia" else "do/enter_result/?round=2&table=1"]:
        html = venue.get("organiser", page).text
        assert ("&lt;script&gt;" in html, "<script>" in html) == (True, False), page
