"""What a rulebook allows but was probably not meant, and wording that depends on where it is read."""

import pytest

from judgedesk._core.surface import on_page
from judgedesk._games.registry import GAMES, load_rulebook
from tests.support.slips import fault, matches


@pytest.mark.parametrize("name", GAMES)
def test_our_own_rulebooks_raise_no_doubt(name):
    assert load_rulebook(GAMES[name], None, {})[1].warnings == []


@pytest.mark.parametrize(
    "amount", ["minus = -0.5", "range = [-0.5, -0.1]", "minus = { won = -0.5, lost = 1 }"]
)
def test_a_negative_penalty_is_doubted(tmp_path, amount):
    (tmp_path / "c.toml").write_text(f'extends = "imafia-3.0.1"\n[clauses."7.1"]\nen = "Best"\n{amount}')
    (warning,) = load_rulebook(None, str(tmp_path / "c.toml"), {})[1].warnings
    assert (warning.code, "7.1" in warning.message()) == ("sign_ignored", True)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("mafia", {"win": -1}),
        ("mafia", {"win": -1, "loss": -2}),
        ("mafia", {"loss": 3}),
        ("swiss", {"draw": 4}),
    ],
)
def test_a_win_that_is_worth_less_than_not_winning_is_doubted(name, settings):
    assert [each.code for each in load_rulebook(GAMES[name], None, settings)[1].warnings] == ["odd_setting"]


def test_the_listing_of_the_rules_says_so_too(cli):
    assert "win (-1) is less than loss (1)" in cli("rules", "mafia", "--set", "win=-1").err


def test_a_page_names_a_setting_by_its_label_and_a_command_line_by_its_key():
    found = fault(matches("1,A,B,5,0"), settings={"close_loss_margin": "wide"})
    assert found.message.startswith("close_loss_margin cannot be")
    with on_page():
        assert found.message.startswith("“The widest margin of a close loss” cannot be")
