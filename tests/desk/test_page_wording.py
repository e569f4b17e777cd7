"""A page shows no setting's key and no flag of the command line."""

import ast
import html
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import judgedesk
from judgedesk._events.running import ChangeSettings
from judgedesk._games.mafia.event.final import MakeCut
from judgedesk._games.registry import GAMES
from tests.support.slips import game, grid, killed, matches, sheet, workbook

KEYS = [key for each in GAMES.values() for key in each.schema.settings if "_" in key]
FLAG = r"(?<![\w-])--[a-z]{3}|judgedesk (?:score|template|rules|import|restore)"


@pytest.fixture
def venues(desk):
    """Its module can be imported only once the desk is open."""
    from tests.support.desk import venue

    return venue


def jargon(page):
    text = re.sub(r"(?s)<(script|style|textarea).*?</\1>|<[^>]*>", " ", page.text)
    return re.findall("|".join([FLAG, *KEYS]), html.unescape(text))


def with_a_final(running):
    running.play_on()
    running.do(ChangeSettings({"final_weight": "1.5", "carry_over": "0.5"}))
    running.do(MakeCut(1))
    running.play_on()


@pytest.mark.parametrize("name", GAMES)
def test_an_events_pages(venues, name):
    change = {
        "mafia": with_a_final,
        "swiss": lambda running: running.do(ChangeSettings({"close_loss_margin": "15"})),
    }
    venue = venues.Venue(name, prepare=change[name])
    leader = venue.running.view.ids[venue.running.view.scored().standings[0]["player"]]
    for path in ("", "rules/", "desk/", "desk/history/", "do/change_settings/", f"players/{leader}/"):
        page = venue.get("organiser", path)
        assert (path, page.status_code, jargon(page)) == (path, 200, [])
        assert "we follow the rule" not in page.text


UPLOADS = {
    "a code page": lambda: matches("1,Лелека,Ґава,50,35").decode().encode("cp1251"),
    "mixed encodings": lambda: matches("1,Сова,Їжак,5,0", "") + "1,Ґава,Ян,5,0".encode("cp1251"),
    "saved settings": lambda: judgedesk.score(sheet(game("red")), settings={"final_weight": 2}).render(
        "xlsx"
    ),
    "a short distance": lambda: sheet(game("black", c2=killed(Notes="late"))),
    "a finer step": lambda: sheet(game("red", c2={"extra": "0.3", "penalties": "9.9"})),
    "a sheet twice": lambda: workbook(One=grid(game("red")), Two=grid(game("red"))),
    "too few columns": lambda: b"round,player_a,player_b\n1,A,B",
    "no headings": lambda: b"Dear all",
    "a backup": lambda: b'{"format": "judgedesk-backup"}',
}


@pytest.mark.parametrize("kind", UPLOADS)
def test_what_is_said_of_an_upload(venues, kind):
    page = venues.organiser()[1].post("/upload/", {"file": SimpleUploadedFile("games.csv", UPLOADS[kind]())})
    assert 'class="notice' in page.text
    assert jargon(page) == []


def test_below_the_commands_a_flag_is_named_only_to_the_command_line():
    package = Path(judgedesk.__file__).parent
    found = []
    for path in (
        path
        for name in ("_core", "_sheets", "_games", "_events", "_clubs")
        for path in (package / name).rglob("*.py")
    ):
        if not re.search(FLAG, text := path.read_text("utf-8")):
            continue
        nodes = list(ast.walk(ast.parse(text)))
        typed = {inner for node in nodes if getattr(node, "arg", "") == "command" for inner in ast.walk(node)}
        messages = (
            node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Msg"
        )
        found += [
            (path.name, each.lineno)
            for each in messages
            if each not in typed and re.search(FLAG, each.args[0].value)
        ]
    assert found == []
