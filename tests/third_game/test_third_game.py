"""A game that the product has never heard of runs an event through everything that games share."""

import html
import json
import re
import sys
from pathlib import Path

import pytest

from tests.support.desks import Desk, database_url
from tests.support.trials.visitor import Visitor, owner_of

# Bea beats Ana and Cai beats Dan, at 5 points a bout.
TABLE = [(1, "Bea", 5), (1, "Cai", 5), (3, "Ana", 0), (3, "Dan", 0)]
SEASON_TABLE = "/c/elbows/seasons/1/table.json"


class DeskWithWrestling(Desk):
    def _line(self, *arguments):
        return [sys.executable, "-m", "tests.third_game.desk", *map(str, arguments)]

    def environment(self):
        inherited = super().environment()
        return inherited | {"PYTHONPATH": inherited.get("PYTHONPATH") or str(Path(__file__).parents[2])}


@pytest.fixture
def desks(tmp_path):
    with database_url() as first, database_url() as second:
        yield DeskWithWrestling(tmp_path / "first", first), DeskWithWrestling(tmp_path / "second", second)


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page.decode())).split())


def sent(person, path, **fields):
    status, page = person.submit(path, **fields)
    assert (status, b'class="fault"' in page) == (200, False), words(page)
    return page


def table_of(visitor, path, key):
    return [(row["rank"], row["player"], row[key]) for row in json.loads(visitor.get(path))["standings"]]


def play(owner):
    sent(owner, "/clubs/new/", name="Elbows", game="wrestling", public="on")
    sent(owner, "/c/elbows/new/", name="Cup", date="2026-03-01", public="on")
    sent(owner, "/e/elbows-cup/do/add_entrants/", names="Ana\nBea\nCai\nDan", arrived="on", agreed="1")
    assert "Pair the bouts" in words(owner.get("/e/elbows-cup/desk/"))
    sent(owner, "/e/elbows-cup/do/pair_bouts/")
    assert "Winner – Ana Bea" in words(owner.get("/e/elbows-cup/do/enter_bout/?round=1&table=1"))
    sent(owner, "/e/elbows-cup/do/enter_bout/", round=1, table=1, winner="second")
    sent(owner, "/e/elbows-cup/do/save_staff/", name="Heron", role="judge")
    judge = Visitor(owner.url, owner.staff_tokens("elbows-cup")[0])
    assert judge.call("elbows-cup", "enter_bout", round=1, table=2, winner="first")[0] == 200
    sent(owner, "/e/elbows-cup/do/finish/", agreed="1")


def test_an_event_runs_through_the_pages_the_api_a_season_and_a_backup(desks, tmp_path):
    first, second = desks
    with first.serving() as served:
        owner, public = owner_of(served), Visitor(served.url)
        assert "New arm wrestling event" in words(owner.get("/"))
        play(owner)
        assert table_of(public, "/api/v1/events/elbows-cup/standings", "points") == TABLE
        assert "/api/v1/events/{slug}/enter_bout" in json.loads(public.get("/api/v1/openapi.json"))["paths"]
        assert "Elbows on the table" in (standings := words(public.get("/e/elbows-cup/")))
        assert "1 Bea 5 1 Cai 5 3 Ana 0 3 Dan 0" in standings
        naming = "rounds/ rounds/1/1/ players/ players/2/ projector/ share/ embed/ report/ desk/players/"
        for page in [*naming.split(), "desk/history/", "print/standings/", "print/diplomas/"]:
            assert "Bea" in words(owner.get(f"/e/elbows-cup/{page}")), page
        for page in ("rules/", "desk/", "desk/more/", "do/change_settings/"):
            assert "Cup" in words(owner.get(f"/e/elbows-cup/{page}")), page

        sent(owner, "/c/elbows/seasons/new/", name="Spring", method="sum")
        assert table_of(public, SEASON_TABLE, "total") == TABLE
        assert "Cup" in words(public.get("/c/elbows/players/2/"))
    assert first.run("backup", "--output", tmp_path / "backup.json").returncode == 0
    restored = second.run("restore", tmp_path / "backup.json")
    assert restored.returncode == 0, restored.stderr
    assert second.run("check").returncode == 0
    with second.serving() as served:
        assert table_of(Visitor(served.url), "/api/v1/events/elbows-cup/standings", "points") == TABLE
        assert table_of(Visitor(served.url), SEASON_TABLE, "total") == TABLE
