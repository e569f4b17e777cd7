"""Whatever a person types stays text: in every page, sheet, picture, header and terminal."""

import json
import sys

import pytest

from judgedesk._cli.output import Destination
from judgedesk._reports.formats import FORMATS
from tests.support.slips import EXAMPLES, SEATS, game, sheet, table
from tests.support.trials import names
from tests.support.trials.names import awkward


@pytest.fixture(scope="module")
def made(desk):
    from tests.support.trials.furnished import furnish

    return furnish("awkward-", awkward)


def test_in_everything_that_the_desk_links_to(desk, made):
    browser = desk.client()
    browser.force_login(made.owner)
    events = [f"/e/{slug}/" for slug in made.tokens]
    club = f"/c/{made.club}/"
    starts = ["/", club, club + "seasons/", club + "seasons/2/picture.png", f"{events[1]}console/4/1/log/"]
    starts += [f"{events[1]}console/overlay/?table=1&roles=on&delay=0"]
    starts += [each + page for each in events for page in ("", "desk/", "picture.png", "embed/", "share/")]
    starts += [f"/join/{token}/" for token in made.tokens.values()]
    forms, faults = names.tour(browser, starts, within=(club, *events, "/overlay/"))
    assert faults == {}
    assert forms.keys() >= {"html", "csv", "xlsx", "png", "calendar"}
    assert forms["showing the text"] > 100


def test_in_what_each_command_prints(desk, made, cli, tmp_path):
    def written(name, data):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return name

    def exported(slug):
        token = {"Authorization": f"Bearer {made.tokens[slug]}"}
        return written(slug, desk.client().get(f"/api/v1/events/{slug}/export", headers=token).content)

    cup, _, swiss = map(exported, made.tokens)
    people = [awkward(name) for name in SEATS]
    listed = written("players.csv", table([["player"], *([name] for name in people)]))
    mafia = written("mafia.csv", sheet(game("red", **{name: {"player": awkward(name)} for name in SEATS})))
    played = [
        ["round", "player_a", "player_b", "score_a", "score_b"],
        [1, *people[:2], 9, 0],
        [1, *people[2:4], 9, 0],
    ]
    log = json.loads((EXAMPLES / "game.json").read_bytes()) | {"players": people}
    commands = [
        ("score", cup),
        ("score", swiss),
        ("score", mafia, "--explain", people[0]),
        ("series", cup, mafia),
        ("check", swiss),
        ("pair", written("swiss.csv", table(played)), "--players", listed, "--seed", 1),
        ("seat", "--players", listed, "--rounds", 1, "--seed", 1),
        ("replay", written("game.json", json.dumps(log))),
    ]
    for command in commands:
        for form in FORMATS:
            ran = cli(*command, "--format", form, "--output", "out")
            assert ran.status == 0, (command, ran.err)
            names.assert_plain(ran.err)
            data = (tmp_path / "out").read_bytes()
            (tmp_path / "out").unlink()
            names.CHECKS[form](data)
            names.assert_plain("" if form == "xlsx" else data.decode())


def test_in_refusals(cli, tmp_path):
    text = awkward("").replace("/", "")
    (tmp_path / "bad.csv").write_bytes(sheet(game(text, c2={"role": text, text: text, "penalties": text})))
    (tmp_path / "bad.json").write_text(json.dumps({"format": "judgedesk-event", "version": 1, text: 1}))
    for command in (
        ("score", "bad.csv"),
        ("score", "bad.json"),
        ("score", text),
        ("score", EXAMPLES / "mafia.csv", "--explain", text),
        ("score", EXAMPLES / "mafia.csv", "--set", f"win={text}"),
        ("import", "bad.csv", "--event", text),
        (text,),
    ):
        ran = cli(*command)
        assert (ran.status, "1+1" in ran.err) == (2, True), command
        names.assert_plain(ran.err)


def test_in_an_export_on_the_screen_which_keeps_its_values(capsysbinary, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    Destination("json", None).write(json.dumps([awkward("Сова")], ensure_ascii=False).encode())
    shown = capsysbinary.readouterr().out.decode()
    names.assert_plain(shown)
    assert json.loads(shown) == [awkward("Сова")]
