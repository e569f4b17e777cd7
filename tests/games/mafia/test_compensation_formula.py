"""Compensation by a club's formula. Every amount is worked by hand."""

from decimal import Decimal

import pytest

import judgedesk
from tests.support.slips import game, killed, row, sheet

PLAIN = [game("red")] * 4


def scored(formula, *games, **settings):
    settings = {"compensation": "formula", "compensation_formula": formula} | settings
    return judgedesk.score(sheet(*games), settings=settings)


def paid(standings):
    return [
        str(each["amount"]) for each in standings.explain("citizen").lines if each["part"] == "compensation"
    ]


def test_thirds_add_up_to_the_exact_sum():
    """In 7 games B is round(2.8) = 3, so each of three lost first kills pays 3 / 9."""
    result = scored(
        "lost * killed_first / (3 * round(0.4 * games))", *[game("black", citizen=killed())] * 3, *PLAIN
    )
    assert paid(result) == ["0.3333", "0.3334", "0.3333"]
    assert row(result, "citizen")["compensation"] == 1
    assert "Killed first: 1 × 3 / (3 × round(0.4 × 7))" in " ".join(str(result.explain("citizen")).split())
    assert not result.warnings


def test_shares_go_by_result_and_hit():
    """In 8 games B is max(4, 3), so the rate for four first kills is 0.4."""
    formula = (
        "min(0.4, 0.4 * killed_first / max(4, round(0.4 * games))) * if(lost, 1, 0.5) * if(hits, 1, 0.5)"
    )
    kills = [
        game(result, citizen=killed(named)) for result in ("black", "red") for named in ("2 3 8", "2 3 4")
    ]
    assert list(map(Decimal, paid(scored(formula, *kills, *PLAIN)))) == [
        Decimal(n) / 10 for n in (4, 2, 2, 1)
    ]


def test_each_stage_counts_its_own_games_and_a_black_gets_nothing():
    games = [game("black", citizen=killed()), *PLAIN, game("draw", stage="final", citizen=killed())]
    games.append(game("red", stage="final", don=killed()))
    result = scored("games + distance / 100 + draw / 10", *games, distance=12)
    assert list(map(Decimal, paid(result))) == [Decimal("5.12"), Decimal("2.12")]
    assert row(result, "don")["compensation"] == 0


def test_a_formula_that_fails_on_some_game_warns_and_pays_nothing():
    result = scored("games ^ 10", game("black", citizen=killed()), *PLAIN)
    assert row(result, "citizen")["compensation"] == 0
    assert [each.code for each in result.warnings] == ["bad_formula"]


@pytest.mark.parametrize("formula", ["", "lost * wins"])
def test_a_mistake_is_refused(formula):
    with pytest.raises(judgedesk.BadInputError, match="compensation_formula, character"):
        scored(formula, *PLAIN)


def test_a_formula_that_is_not_switched_on_is_pointed_out():
    assert [each.code for each in scored("1", *PLAIN, compensation="auto").warnings] == ["idle_formula"]
