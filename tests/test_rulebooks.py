"""Our rulebooks, clubs' own, and `judgedesk rules`."""

import json
from decimal import Decimal as D  # noqa: N817
from pathlib import Path

import pytest

import judgedesk
from judgedesk._core.kinds import POINTS
from judgedesk._core.rulebook import Default, Setting
from judgedesk._events import view
from judgedesk._events.facts import PinnedFile
from judgedesk._games.registry import GAMES, load_rulebook
from tests.support.slips import (
    EXAMPLES,
    codes,
    fault,
    faults,
    figures,
    game,
    killed,
    matches,
    points,
    row,
    sheet,
)

PLAYED = sheet(game("red"))
OLD = Path(__file__).parent / "old" / "0.1.0"


@pytest.fixture
def club(tmp_path):
    def write(text, extends="imafia-3.0.1", name="club.toml"):
        (tmp_path / name).write_text(f'extends = "{extends}"\n{text}', "utf-8-sig")
        return tmp_path / name

    return write


@pytest.mark.parametrize("name", GAMES)
def test_every_clause_is_in_three_languages_and_every_setting_stands_beside_one(name):
    owner, book = load_rulebook(GAMES[name], None, {})
    texts = [clause.wording for clause in book.clauses.values()]
    texts += [clause.terms["exemption"] for clause in book.clauses.values() if "exemption" in clause.terms]
    assert all(len(set(text.by_language.values())) == 3 for text in texts)
    assert book.clause_of.keys() == book.settings.keys() == owner.schema.settings.keys()


@pytest.mark.parametrize("name", ["cup.json", "open.json"])
def test_a_rulebook_pinned_by_the_first_release_has_a_default_for_every_later_setting(name):
    event = json.loads((OLD / name).read_bytes())["event"]
    book = view.resolved(GAMES[event["game"]], tuple(PinnedFile(**each) for each in event["rulebook"]), {})[0]
    assert book.settings.keys() == GAMES[event["game"]].schema.settings.keys()
    assert set(book.clause_of.values()) <= book.clauses.keys()


def test_an_event_scores_as_before_when_a_setting_is_added(monkeypatch):
    before = judgedesk.score(OLD / "cup.json")
    later = Setting(POINTS, "A later bonus", Default("0", "table"))
    monkeypatch.setitem(GAMES["mafia"].schema.settings, "later_bonus", later)
    monkeypatch.setattr(view, "_resolved", view._resolved.__wrapped__)
    assert judgedesk.score(OLD / "cup.json").standings == before.standings
    files = tuple(
        PinnedFile(**each) for each in json.loads((OLD / "cup.json").read_bytes())["event"]["rulebook"]
    )
    book = view.resolved(GAMES["mafia"], files, {})[0]
    assert (book.settings["later_bonus"], book.clause_of["later_bonus"], book.changed) == (0, "table", {})
    assert view.resolved(GAMES["mafia"], files, {"later_bonus": "0.5"})[0].changed == {
        "later_bonus": D("0.5")
    }


@pytest.mark.parametrize("margin", [10, 15])
def test_a_swiss_event_of_the_first_release_does_not_claim_a_margin_that_it_may_not_use(margin):
    pinned = json.loads((OLD / "open.json").read_bytes())["event"]["rulebook"]
    assert "we follow the rule" in pinned[0]["toml"]
    book = view.resolved(
        GAMES["swiss"], tuple(PinnedFile(**each) for each in pinned), {"close_loss_margin": margin}
    )[0]
    assert book.settings["close_loss_margin"] == margin
    assert str(book.clauses["close_loss"].wording).endswith("so the margin is a setting.")


def test_the_example_club_pays_1_and_0_with_finer_extras_and_its_own_clause():
    data = sheet(game("red", c2={"extra": "0.3", "penalties": "7.1"}))
    result = judgedesk.score(data, rulebook=EXAMPLES / "club.toml")
    assert (result.rulebook, row(result, "c2")["total"], row(result, "don")["total"]) == (
        "owl-club",
        D("1.1"),
        0,
    )


def test_a_club_changes_caps_best_moves_compensation_and_clauses(club):
    book = club(
        """
        [settings]
        best_move_three = 1
        penalty_cap = 1
        long_rates = [0.25]
        distance = 12
        [clauses."4.1.1"]
        minus = -0.9
        [clauses."6.2"]
        withdrawn = true
        """
    )
    result = judgedesk.score(
        sheet(game("black", c2=killed("8 9 10", penalties="4.1.1; 4.7.2"))), rulebook=book
    )
    assert figures(result, "c2", "best_move", "compensation", "penalty") == points("1", "0.25", "-1")
    assert fault(sheet(game("red", c2={"penalties": "6.2"})), rulebook=book).code == "not_a_penalty"


def test_a_rulebook_extends_another_clubs_and_set_comes_last(club):
    club("[settings]\nwin = 2\ndraw = 0.5", "compensated-swiss", "league.toml")
    book = club("[settings]\nbye = 1\nwin = 4", "league.toml")
    result = judgedesk.score(
        matches("1,A,B,50,0", "1,C,D,5,5", "1,E,"), rulebook=book, settings={"win": "2,5"}
    )
    assert [each["points"] for each in result.standings] == points("2.5", "1", "0.5", "0.5", "0")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[settings]\nwinn = 1", "settings.winn is not known. Did you mean “win”?"),
        ("win = 1", "below a line that says [settings]"),
        ('[settings]\nwin = "many"', "settings.win cannot be “many”"),
        ("[settings]\nwin = true", "cannot be “true”"),
        ("[settings]\nwin = nan", "cannot be “NaN”"),
        ("[settings]\nwin = 1e999999", "cannot be"),
        ("[settings]\nextra_step = 0", "from 0.0001"),
        ("[settings]\nlong_rates = []", "a list"),
        ("[settings]\nwin = 0,5", "row 3"),
        ("[clauses.4.2.1]\nminus = 1", "in quotes"),
        ('[clauses."4.2.9"]\nminus = 1', "4.2.9 is not in the rulebook"),
        ('[clauses."4.2.1"]\nmins = 1', "Did you mean “minus”?"),
        ('[clauses."4.2.1"]\nwho = "doctor"', "one of: anyone"),
        ('[clauses."4.2.1"]\nminus = { won = 1 }', "won and lost"),
        ('[clauses."5.3.3"]\nwho = "anyone"', "each role"),
        ('[clauses."7.1"]\nen = "Late"\nwho = "red"', "fixed minus"),
        ("a = " + "[" * 5000 + "]" * 5000, "nested deeper"),
        ("a." * 5000 + "a = 1", "nested deeper"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_key_or_value_is_a_clear_error(club, text, said):
    found = fault(PLAYED, rulebook=club(text))
    assert found.file.endswith("club.toml")
    assert said in str(found)


def test_rulebooks_that_cannot_be_used(club):
    assert fault(PLAYED, rulebook=club("", "club.toml")).code == "extends_circle"
    assert fault(PLAYED, rulebook=club("", "")).code == "no_extends"
    assert fault(PLAYED, rulebook="imafia").code == "unknown_rulebook"
    assert fault(PLAYED, rulebook="compensated-swiss").code == "wrong_rulebook"
    found = faults(PLAYED, settings={"distance": "0", "compensation": "lots", "close_loss_margin": 5})
    assert [each.code for each in found] == ["bad_value", "bad_value", "unknown_key"]


def test_a_workbook_of_ours_scores_again_under_the_settings_that_made_it():
    data = sheet(game("red", stage="final", don={"extra": "1"}))
    first = judgedesk.score(data, settings={"final_weight": "1.2", "tie_breaks": []})
    again = judgedesk.score(first.render("xlsx"))
    assert (again.standings, codes(again)) == (first.standings, ["saved_settings"])
    assert row(judgedesk.score(first.render("xlsx"), settings={"final_weight": 2}), "c2")["total"] == 4
    assert row(judgedesk.score(first.render("xlsx"), rulebook="imafia-3.0.1"), "c2")["total"] == 2
    of_a_club = judgedesk.score(data, rulebook=EXAMPLES / "club.toml").render("xlsx")
    assert codes(judgedesk.score(of_a_club)) == ["saved_settings", "saved_rulebook"]


def found(cli, *words):
    books = cli("rules", *words, "--format", "json").json["rulebooks"]
    return [
        each.get("name") or each["clause"] for book in books for each in book["clauses"] + book["settings"]
    ]


@pytest.mark.parametrize("word", ["swearing", "ЛАЙКА", "palabrotas", "лайку"])
def test_rules_are_searched_in_any_language(cli, word):
    assert "6.2" in found(cli, word)
    assert "6.1" not in found(cli, word)


def test_rules_are_found_by_number_setting_and_game(cli):
    assert found(cli, "4.2") == ["4.2.1", "4.2.2", "4.2.3", "4.2.4"]
    assert found(cli, "swiss", "bye_victory") == ["bye_victory_points"]
    assert {"distance", "close_loss_margin"} <= set(found(cli))
    assert "No clause or setting" in cli("rules", "zzzzzz").err


def test_rules_show_a_clubs_figures_and_exemptions_beside_clauses(cli):
    assert "win = 1; loss = 0" in " ".join(cli("rules", "--rulebook", EXAMPLES / "club.toml").out.split())
    assert "Exemption (4.8.4)" in " ".join(cli("rules", "4.1.3").out.split())


def test_rules_list_a_season_too(cli):
    (book,) = cli("rules", "club-rating-sliding", "top_three", "--format", "json").json["rulebooks"]
    assert book["season"] == [{"name": "min_games", "value": "0.6 * top_three_games - 5"}]
    assert "season.rating" in cli("rules", "mafclub").out


def test_the_manual_names_every_setting_and_term():
    manual = "".join(path.read_text("utf-8") for path in Path(EXAMPLES.parent, "docs").glob("*.md"))
    names = [name for game in GAMES.values() for name in (*game.schema.settings, *game.schema.terms)]
    assert [name for name in names if f"`{name}`" not in manual] == []
