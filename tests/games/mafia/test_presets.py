"""Every preset against its worked cases in `cases/`, and through the files that it writes."""

import csv
import re
import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

import judgedesk
from judgedesk._core.i18n import LANGUAGES
from judgedesk._games.mafia.schema import IMAFIA
from judgedesk._games.registry import GAMES
from tests.support.samples import sample
from tests.support.slips import SEATS, codes, fault, faults, game, killed, row, sheet

MAFIA = GAMES["mafia"]
PRESETS = [name for name in MAFIA.rulebooks if name != IMAFIA.stem]
CASES = [
    pytest.param(path.stem, case, id=f"{path.stem}-{at}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.toml"))
    for at, case in enumerate(tomllib.loads(path.read_text("utf-8"), parse_float=Decimal)["case"], start=1)
]
PARTS = ("base", "extra", "best_move", "compensation", "penalty")
IMAFIA_NUMBER = re.compile(r"(?i)imafia|gold|department|(clause|under) ?\d|\d\.\d\.\d")


def sheet_of(games):
    played = []
    for each in games:
        cells = {
            name: each.get(name, {}) | ({"left": "yes"} if seat in each.get("left", ()) else {})
            for seat, name in enumerate(SEATS, start=1)
        }
        played += [game(each["result"], stage=each.get("stage", ""), **cells)] * each.get("times", 1)
    return sheet(*played)


def picked(result, expected):
    return {player: {key: row(result, player)[key] or 0 for key in keys} for player, keys in expected.items()}


@pytest.mark.parametrize(("name", "case"), CASES)
def test_a_worked_case(name, case):
    data = sheet_of(case["games"])
    if "refused" in case:
        assert [each.code for each in faults(data, rulebook=name)] == case["refused"]
        return
    result = judgedesk.score(data, rulebook=name)
    assert case.keys() & {"standings", "season"}
    assert codes(result) == case.get("warns", [])
    assert picked(result, case.get("standings", {})) == case.get("standings", {})
    for each in result.standings:
        assert sum(each[part] for part in PARTS) == each["total"]
    for player in case.get("standings", ()):
        lines = result.explain(player).lines
        assert sum(line["amount"] for line in lines) == row(result, player)["total"]
        assert {line["clause"] for line in lines} <= MAFIA.built_in(name).clauses.keys()
    if "season" in case:
        assert (
            picked(judgedesk.series([data] * case.get("events", 1), rulebook=name), case["season"])
            == case["season"]
        )


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_says_where_it_is_from_in_every_language(name):
    book = MAFIA.built_in(name)
    assert (book.name, book.preset, book.changed, book.warnings) == (name, name, {}, [])
    own = [each.wording for each in book.clauses.values()]
    assert all(each.by_language.keys() == set(LANGUAGES) for each in (book.title, *own))
    assert set(book.clause_of.values()) <= book.clauses.keys()
    if name != "blank":
        assert book.clauses["source"].wording.by_language["en"].endswith("No federation has checked it.")
        assert "assumed" in book.clauses


@pytest.mark.parametrize("name", [name for name in PRESETS if name != "imafia-club"])
def test_nothing_of_imafia_shows_under_another_preset(name):
    data = sheet(
        game("black", c2=killed("8 9"), c3={"minus": "0.5"}), game("draw", stage="final", don=killed())
    )
    result = judgedesk.score(data, rulebook=name)
    said = [
        str(result),
        *(str(result.explain(player)) for player in ("c2", "c3", "don")),
        *map(str, result.warnings),
        *map(str, faults(sheet(game("red", c2={"extra": "7"}, c3={"penalties": "what?"})), rulebook=name)),
        *map(str, MAFIA.blank(MAFIA.rules(MAFIA.built_in(name))).hints.values()),
    ]
    assert [each for each in said if IMAFIA_NUMBER.search(each)] == []


def test_the_rules_list_the_presets(cli):
    listed = cli("rules", "mafia", "--format", "json").json["presets"]
    assert [each["rulebook"] for each in listed] == list(MAFIA.rulebooks)
    assert "No federation has checked it" in " ".join(cli("rules", "fiim").out.split())


@pytest.mark.parametrize("name", ["fiim", "mafclub", "polemica"])
def test_a_workbook_keeps_every_fact_and_its_preset(name):
    for case in tomllib.loads(Path(__file__).with_name("cases").joinpath(f"{name}.toml").read_text("utf-8"))[
        "case"
    ]:
        if "standings" in case:
            first = judgedesk.score(sheet_of(case["games"]), rulebook=name)
            again = judgedesk.score(first.render("xlsx"))
            assert again.standings == first.standings
            assert "saved_preset" in codes(again)


def club_rules(tmp_path, text, extends="blank"):
    (tmp_path / "club.toml").write_text(f'extends = "{extends}"\n{text}', "utf-8")
    return tmp_path / "club.toml"


def test_a_penalty_can_grow_over_an_event_and_into_its_final(tmp_path):
    book = club_rules(tmp_path, '[clauses.F1]\ngrows = "event"\naway = true', "fsm")
    card = {"penalties": "F1"}
    data = sheet(
        game("red", stage="final", c2=card),
        game("red", c2=card, c3=card),
        game("red", c2={"penalties": "F1; F1"}),
        {"player": "c2", **card},
    )
    result = judgedesk.score(data, rulebook=book)
    charged = [
        str(-line["amount"].normalize()) for line in result.explain("c2").lines if line["clause"] == "F1"
    ]
    assert charged == ["0.15", "0.3", "0.45", "0.6", "0.75"]
    assert row(result, "c3")["penalty"] == Decimal("-0.15")


def test_a_clubs_own_numbering_is_known_in_a_ruling_under_blocks(tmp_path):
    book = club_rules(tmp_path, '[clauses."1.2"]\nen = "Late."\nminus = 0.5\ndiscipline = true\naway = true')
    rows = [f"{each['seat']},{each['player']},{each['role']}," for each in game("red")]
    data = "\n".join(["№,Гравець,Роль,Штраф", *rows, "Перемога,Місто", "", ",c2,,1.2"]).encode()
    assert row(judgedesk.score(data, rulebook=book), "c2")["total"] == Decimal("0.5")


def test_an_empty_cell_among_written_automatic_extras_is_not_guessed():
    written = {name: {"auto_extra": "0.3"} for name in SEATS[1:]}
    assert fault(sheet(game("red", **written)), rulebook="fiim").code == "bad_auto_extra"


def test_colours_and_bonuses_are_refused_where_the_rulebook_has_none():
    data = sheet(game("red", c2=killed("8", named_red="3"), c3={"bonus_clauses": "G1"}))
    assert {each.code for each in faults(data)} == {"bad_colours", "unknown_bonus"}


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ("plus = 1\nminus = 1", "cannot have: minus"),
        ('earned_by = "survival"', "Give its points as plus"),
        ("plus = { don = 1 }", "each role"),
        ("plus = -1", "cannot be “-1”"),
        ('range = [0.1, 1]\ngrows = "game"', "Only a fixed minus"),
    ],
)
def test_a_clause_that_cannot_work_is_refused(tmp_path, terms, said):
    book = club_rules(tmp_path, f'[clauses.G1]\nen = "Something."\n{terms}')
    assert said in str(fault(sheet(game("red")), rulebook=book))


@pytest.mark.parametrize("season", ["22", "26"])
def test_the_clubs_preset_scores_its_real_sheets_as_its_own_file_does(season):
    def table(rulebook):
        result = judgedesk.score(sample(f"club/season-{season}.csv"), rulebook=rulebook, skip_invalid=True)
        return {each["player"]: [each[key] for key in ("games", "wins", *PARTS)] for each in result.standings}

    assert table("club-rating") == table(sample("club/figures.toml"))


@pytest.mark.parametrize("season", ["22", "26"])
def test_the_clubs_preset_gives_its_real_tables(season):
    table = judgedesk.series([sample(f"club/season-{season}.csv")], rulebook="club-rating", skip_invalid=True)
    with sample(f"club/season-{season}.table.csv").open(encoding="utf-8") as file:
        expected = list(csv.DictReader(file))
    ranked = [each for each in table.standings if each["rank"]]
    assert [each["player"] for each in ranked] == [each["player"] for each in expected]
    for ours, theirs in zip(ranked, expected, strict=True):
        assert abs(ours["rating"] - Decimal(theirs["rating"])) <= Decimal("0.0005")


def test_every_preset_has_cases():
    assert {each.values[0] for each in CASES} == set(PRESETS)
