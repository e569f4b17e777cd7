"""Ranks, finals and awards."""

import csv
from decimal import Decimal as D  # noqa: N817

import pytest

import judgedesk
from tests.support.samples import sample
from tests.support.slips import codes, figures, game, killed, points, row, scored


def ranks(result, *players):
    return [row(result, player)["rank"] for player in players]


def test_reading_players_equal_on_everything_share_a_rank():
    result = scored(game("black", don={"extra": "0.2"}))
    assert [each["rank"] for each in result.standings] == [1, 2, 2, 4, 4, 4, 4, 4, 4, 4]


def test_reading_on_equal_totals_sigma_comes_before_wins():
    result = scored(game("red", don={"extra": "1"}))
    assert row(result, "don")["total"] == row(result, "sheriff")["total"]
    assert ranks(result, "don", "sheriff") == [1, 2]
    assert ranks(scored(game("red", don={"extra": "1"}), tie_breaks="wins, sigma"), "don", "sheriff") == [
        8,
        1,
    ]


def test_reading_then_wins_then_wins_as_sheriff_or_don_then_first_kills():
    gone = {"left": "yes"}
    result = scored(game("red", c2=killed()), game("draw", don=gone), game("draw", don=gone))
    assert {row(result, each)["total"] for each in ("sheriff", "c2", "c3", "don")} == {3}
    assert ranks(result, "sheriff", "c2", "c3", "don") == [1, 2, 3, 8]


def with_final(**settings):
    qualifying = game("red", c2={"extra": "1.6"}, citizen={"extra": "0.4"})
    final = game(
        "black", stage="final", c2={"player": "late"}, citizen=killed("8 9 10", extra="1", penalties="6.2")
    )
    return scored(qualifying, final, **settings)


def test_finalists_rank_above_everyone_else_and_carry_their_points():
    result = with_final()
    assert figures(result, "c2", "rank", "total") == points("11", "3.6")
    assert row(result, "citizen")["total"] == D("2.4") + D("2.4")


def test_final_weight_multiplies_all_five_parts_after_the_caps():
    result = with_final(final_weight="1.3", carry_over="0")
    parts = figures(result, "citizen", "base", "extra", "best_move", "compensation", "penalty", "total")
    assert parts == points("1.3", "1.04", "1.04", "0.39", "-0.65", "3.12")
    assert row(result, "c2")["total"] == D("3.6")


def test_awards_are_never_weighted():
    assert with_final(final_weight="1.3", carry_over="0.5").awards == with_final().awards
    assert with_final().awards["mvp"][:2] == [
        {"player": "c2", "value": D("1.6")},
        {"player": "citizen", "value": D("1.5")},
    ]


def test_a_roles_award_needs_a_game_in_that_role():
    awards = scored(game("red", sheriff={"penalties": "6.2"})).awards
    assert awards["sheriff"] == [{"player": "sheriff", "value": D("-0.5")}]
    assert [len(awards[each]) for each in ("mvp", "mafia", "don", "black", "killed_first")] == [3, 2, 1, 3, 0]


def published(name):
    return list(csv.reader(sample(f"imafia-series.published-{name}.csv").read_text("utf-8").splitlines()))[1:]


@pytest.mark.parametrize("name", ["imafia-series.csv", "imafia-series.blocks.csv"])
def test_a_real_series_gives_every_cell_that_the_federation_published(name):
    result = judgedesk.score(sample(name), settings={"compensation": "series"})
    shown = [line.split() for line in str(result).splitlines()[4:14]]

    def exact(cells):
        return [D(cell) if cell[-1].isdigit() and "/" not in cell else cell for cell in cells]

    assert list(map(exact, shown)) == list(map(exact, published("standings")))
    values = [[each["value"] for each in award] for award in result.awards.values()]
    assert values == [points(*award[2::2]) for award in published("awards")]
    assert set(codes(result)) <= {"unattributed_penalties", "ignored_columns", "guessed_encoding"}


def test_by_default_the_real_series_is_paid_by_2_1():
    standings = judgedesk.score(sample("imafia-series.csv")).standings
    assert [standings[1]["total"], standings[3]["total"]] == points("19.9", "18.6")
