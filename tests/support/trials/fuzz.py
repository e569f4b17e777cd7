"""Sound files, spoiled at random. A reader may refuse one, but nothing may crash on it."""

import io
import json
import random
import re
import traceback
import zipfile
from collections import Counter
from contextlib import suppress
from functools import cache

import judgedesk
from judgedesk._api.archive import ImportPlan
from judgedesk._api.checking import check_file
from judgedesk._api.events import imported
from judgedesk._api.logs import replay
from judgedesk._api.outcome import operation
from judgedesk._core.json_file import dumps
from judgedesk._reports.formats import FORMATS
from judgedesk._sheets.people import read_people
from tests.support.mafia.blocks import WON, block
from tests.support.slips import EXAMPLES, ROLES, game, killed, matches, sheet, workbook
from tests.support.trials.names import tour
from tests.support.trials.old_data import VERSIONS

WORDS = [
    *(
        "",
        " ",
        "0",
        "1",
        "2",
        "10",
        "11",
        "-1",
        "0,5",
        "-0.3",
        "1e9",
        "1e-999999",
        "NaN",
        "²",
        "٣",
        "9" * 5000,
    ),
    *(
        "1/3",
        "2 5 9",
        "1 1 1",
        "31.02.2026",
        "2026-10-03",
        "0001-01-01T00:00:00+23:00",
        "9999-12-31",
        "12:30",
    ),
    *("yes", "red", "draw", "unrated", "don", "final", "semifinal", "playoff", "both", "BYE", "Owl", "1-1"),
    *("4.2.1", "6.7=1", "4.1.1=0", "=1+1", "#REF!", "ПУ", "КХ", "Гра 2", "player", "{x}", "%s"),
    *('"', "'", "\0", "\n", "\x1b[2J", "\u202e", "\ufeff", "İ", "😀", "x" * 301),
]
VALUES = [
    *WORDS,
    "\ud800",
    None,
    True,
    False,
    0,
    1,
    2,
    3,
    10,
    11,
    -1,
    10**6,
    10**9,
    10**30,
    0.5,
    [],
    {},
    [1, 1],
]


def _bytes(chance, data):
    at, to = sorted(chance.randrange(len(data) + 1) for _ in range(2))
    return chance.choice(
        [
            data[:at],
            data[:at] + chance.randbytes(2) + data[at + 1 :],
            data[:at] + data[to:],
            data[:to] + data[at:],
            data.decode("utf-8", "replace").encode(
                chance.choice(["utf-16", "cp1251", "utf-16-be"]), "replace"
            ),
        ]
    )


def _cells(chance, data):
    mark = ";" if data.count(b";") > data.count(b",") else ","
    rows = [line.split(mark) for line in data.decode().split("\n")]
    row, other = chance.choice(rows), chance.choice(rows)
    at, kind = chance.randrange(len(row)), chance.random()
    if kind < 0.5:
        row[at] = chance.choice(WORDS)
    elif kind < 0.7:
        row[at] = chance.choice(other[at : at + 1] or other)
    elif kind < 0.8:
        row[at : at + chance.randrange(2)] = [chance.choice(other)] * chance.randrange(2) or row[:1]
    elif kind < 0.9:
        rows.insert(chance.randrange(len(rows)), row)
    else:
        rows = [each for each in rows if each is not row] or [[""]]
    return "\n".join(map(mark.join, rows)).encode()


def _xml(chance, data):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out, "w") as target:
        chosen = chance.choice([*source.namelist(), *["xl/worksheets/sheet1.xml"] * 20])
        for name in source.namelist():
            text = source.read(name).decode()
            spots = list(re.finditer(r'(?<==")[^"]*|(?<=>)[^<]+|<\w[^>]*/>', text)) if name == chosen else []
            if spots:
                spot = chance.choice(spots)
                new = chance.choice([chance.choice(WORDS), chance.choice(spots)[0], "b", "d", "e"])
                text = text[: spot.start()] + new + text[spot.end() :]
            target.writestr(name, text)
    return out.getvalue()


def _places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


def _json(chance, data):
    root = json.loads(data)
    places = list(_places(root["event"] if "event" in root and chance.random() < 0.7 else root))
    node, key = chance.choice(places)
    kind, old = chance.random(), node[key]
    if kind < 0.3:
        node[key] = chance.choice(VALUES)
    elif kind < 0.55:
        node[key] = chance.choice([each for each in VALUES if type(each) is type(old)] or VALUES)
    elif kind < 0.75:
        node[key] = json.loads(json.dumps(chance.choice([at[name] for at, name in places if name == key])))
    elif kind < 0.9:
        del node[key]
    elif isinstance(node, list):
        node.insert(chance.randrange(len(node)), old)
    else:
        node[chance.choice(["0", "1", "7", "1-1", "2-9", "1000000"])] = node.pop(key)
    return json.dumps(root).encode()


def _toml(chance, data):
    spot = chance.choice(list(re.finditer(r"[\w.-]+|\"[^\"\n]*\"", text := data.decode())))
    new = chance.choice([json.dumps(chance.choice(VALUES)), chance.choice(WORDS), "inf", "2026-01-01"])
    return (text[: spot.start()] + new + text[spot.end() :]).encode()


def _results(chance, data):
    skips = chance.random() < 0.7
    scored = judgedesk.score(data, skip_invalid=skips, lang=chance.choice(["en", "uk", "es"]))
    scored.render(chance.choice(FORMATS))
    for row in scored.standings[:1]:
        scored.explain(row["player"]).render("table")
    with operation("en"):
        written = dumps(imported(data, "fuzz", "", skip_invalid=skips).content)
        plan = ImportPlan(scored.game, _rulebook(scored.game), {}, evenings=True)
        plan.add(plan.read([("fuzz", data)], None))
    try:
        again = judgedesk.score(written)
    except judgedesk.BadInputError as error:
        raise AssertionError(f"what was imported cannot be read back: {error}") from None
    assert again.standings == scored.standings
    if scored.game == "swiss":
        with suppress(judgedesk.BadInputError):
            judgedesk.pair(data, seed=1).render(chance.choice(FORMATS))
    if chance.random() < 0.3:
        with operation("en"):
            check_file(written, "fuzz", None, None).render("table")


@cache
def _rulebook(name):
    return imported((EXAMPLES / f"{name}.csv").read_bytes(), "", "").content.event.rulebook


def _log(chance, data):
    replay(data, None, None, "en").render(chance.choice(FORMATS))
    _results(chance, data)


def _names(_chance, data):
    with operation("en"):
        read_people(data, "fuzz", None)


def _rules(_chance, data):
    from judgedesk._events.running import UseRulebook
    from tests.support.events.table import Mafia

    with operation("en"):
        Mafia().do(UseRulebook(data.decode("utf-8", "replace")))


def their_log():
    """Made up, in the format of mafiaratings: the three blacks are voted out in turn."""
    roles = {"citizen": "civ", "mafia": "maf"}
    players = [{"name": f"P{at}", "role": roles.get(role, role)} for at, role in enumerate(ROLES, 1)]
    players[0]["nominating"] = [None, 8, 9, 10]
    players[1]["warnings"] = [{"round": 1, "time": "speaking", "speaker": 2}]
    players[2] |= {"death": {"round": 1, "type": "night"}, "legacy": [8, 9, 1], "bonus": [0.2, "bestPlayer"]}
    for day, black in enumerate(players[7:], 1):
        black |= {"death": {"round": day, "type": "day"}, "shooting": [3]}
    return json.dumps({"winner": "civ", "players": players}).encode()


@cache
def readers():
    """Each one's sound files, how they are spoiled, and what reads them."""
    mafia = sheet(
        game("red", citizen=killed("8 9 10"), c2={"extra": "0.4"}, don={"penalties": "6.2", "minus": "0.1"}),
        game("draw", stage="final", c3={"left": "yes"}),
    )
    blocks = block("ПУ;1;Кращий хід;8;9;10", WON, above=["Гра 1;Стіл 1;03.10.2026"], c2="0,4;0,3") + block(
        "ПУ;КХ;Перемога", "1;8 9 10;Мафія", above=["", "Фінал, гра 2"]
    )
    swiss = matches(
        "1,A,B,50,35", "1,C,D,,,,both", "1,E,", "2,A,C,9,9,A", "2,B,E,,,,,E", "2,D,", "playoff,A,B,,,A"
    )
    books = [
        workbook(Games=[line.split(mark) for line in data.decode().split("\n")])
        for data, mark in ((mafia, ","), (blocks, ";"), (swiss, ","))
    ]
    old = VERSIONS[-1]
    return {
        "mafia sheets": ([mafia, blocks], _cells, _results),
        "Swiss sheets": ([swiss, (EXAMPLES / "swiss.csv").read_bytes()], _cells, _results),
        "workbooks": (books, _xml, _results),
        "lists of names": (
            ["№;Гравець;Клуб\n1;Сова;Львів\n2;Owl;\n".encode(), b"1. Ana\n2. Bo\n"],
            _cells,
            _names,
        ),
        "game logs": ([(old / "game.json").read_bytes(), their_log()], _json, _log),
        "event files": (
            [(old / f"{name}.json").read_bytes() for name in ("cup", "evening", "open")],
            _json,
            _results,
        ),
        "rulebooks": ([(EXAMPLES / "club.toml").read_bytes()], _toml, _rules),
    }


def spoiled(name, seed):
    """The same each time, so that a crash's seed gives its file."""
    chance, (sound, spoil, _) = random.Random(f"{name} {seed}"), readers()[name]
    data = chance.choice(sound)
    for _ in range(chance.choice([1, 1, 1, 2, 4])):
        with suppress(IndexError):  # nothing is left to spoil
            data = spoil(chance, data)
    return _bytes(chance, data) if chance.random() < 0.1 else data


def _outcome(name, seed, data):
    try:
        readers()[name][2](random.Random(seed), data)
    except judgedesk.BadInputError as error:
        return "refused" if str(error) else "refused in silence"
    return "accepted"


def _crash(error, seed):
    last = traceback.extract_tb(error.__traceback__)[-1]
    return (last.filename, last.lineno), f"seed {seed}: {traceback.format_exc(limit=-4)}"


def fuzz(name, seeds):
    """How many files were accepted and refused, and one seed for each place that crashed."""
    counts, crashes = Counter(), {}
    for seed in seeds:
        data = spoiled(name, seed)
        try:
            counts[_outcome(name, seed, data)] += 1
        except Exception as error:
            crashes.setdefault(*_crash(error, seed))
    return counts, list(crashes.values())


def on_the_desk(venues, seeds):
    """Spoiled event files that are accepted must also open on every page. `venues` is the `desk` fixture."""
    from judgedesk._desk.storage import creating

    (user, browser), counts, crashes = venues.organiser(), Counter(), {}
    for seed in seeds:
        try:
            with operation("en"):
                content = imported(spoiled("event files", seed), "fuzz", "").content
                slug = creating.create(content.event, content.history, user, logs=content.logs).slug
        except judgedesk.BadInputError:
            counts["refused"] += 1
            continue
        try:
            faults = tour(browser, [f"/e/{slug}/", f"/e/{slug}/desk/"], within=f"/e/{slug}/")[1]
            assert faults == {}
            counts["accepted"] += 1
        except Exception as error:
            crashes.setdefault(*_crash(error, seed))
    return counts, list(crashes.values())
