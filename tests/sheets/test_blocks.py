"""Protocol blocks as people really save them: each reads like the clean one, or says why not."""

from decimal import Decimal as D  # noqa: N817

import pytest

import judgedesk
from tests.support.mafia.blocks import CLEAN, WON, block, doubts
from tests.support.slips import (
    codes,
    fault,
    figures,
    game,
    grid,
    killed,
    points,
    row,
    sheet,
    workbook,
)


@pytest.mark.parametrize("headings", ["", "Доп", "Доп;Штраф", "Доп;Штраф;Фоли;a;b;c"])
@pytest.mark.parametrize(
    "labels",
    [
        "ПУ;1;Кращий хід;8;9;10",
        "ПУ;1;Кращий хід;8;;9;;10",
        "ПУ;1;КХ;8;-;9;10",
        "ПУ;1;КХ;8;9;10;;;;;;5",
        "ПУ;1.0;КХ;8.0;9.0;10.0",
        "ПУ;1;КХ;8;9;10;гарно",
        "ПУ 1;КХ 8 9 10",
        "ПУ - 1;КХ — 8, 9 і 10",
        "ПУ: 1, КХ: 8 9 10",
        "ПУ: citizen;КХ: 8;9;10",
        "ПУ;КХ\n1;8 9 10",
        "ПУ;КХ\ncitizen;8;9;10",
        "Перший вбитий (ПУ);1\nКращий хід (КХ);8;9;10",
        "ПУ;1;КХ;8 9 10\nКХ;10 9 8",
    ],
)
def test_the_first_killed_and_the_best_move_under_a_block_of_any_width(headings, labels):
    result = judgedesk.score(block(labels, WON, headings=headings))
    assert (result.standings, doubts(result)) == (CLEAN, [])


def test_a_result_under_its_label_is_not_a_player():
    data = block("ПУ;КХ;Перемога", "1;8 9 10;Мафія")
    assert figures(judgedesk.score(data), "citizen", "wins", "best_move") == points("0", "0.8")


@pytest.mark.parametrize("labels", ["ПУ;1;КХ;8;9;;;;;;10", "ПУ;1;КХ;8;9;0", "ПУ;1;КХ;8;9;0,5"])
def test_a_helper_cell_is_not_a_third_seat(labels):
    assert row(judgedesk.score(block(labels, WON)), "citizen")["best_move"] == D("0.5")


@pytest.mark.parametrize("labels", ["ПУ;1;КХ;8;9;;10", "ПУ;1;КХ;8;9;#REF!", "У цій грі ПУ був 1"])
def test_what_may_be_a_seat_is_not_passed_over_in_silence(labels):
    assert doubts(judgedesk.score(block(labels, WON))) == ["label_unread"]


def test_labels_beside_a_block_count_only_where_it_is_silent():
    for data in (block(WON, c2=";;;ПУ;1", c3=";;;КХ;8 9 10"), block(f"{WON};;;;ПУ;1;КХ;8 9 10")):
        result = judgedesk.score(data)
        assert (result.standings, doubts(result)) == (CLEAN, ["label_beside"] * 2)
    result = judgedesk.score(block("ПУ;1;КХ;8 9 10", WON, c2=";;;ПУ;4", c3=";;;Перемога мафії;3"))
    assert (result.standings, doubts(result)) == (CLEAN, [])


@pytest.mark.parametrize("headings", ["ПУ;КХ;;;Доп", "ПУ;КХ;;", "ПУ;Кращий хід (КХ);;"])
def test_a_best_moves_heading_may_be_merged_over_its_seats(headings):
    result = judgedesk.score(block(WON, headings=headings, citizen="+;8;9;10"))
    assert (result.standings, doubts(result)) == (CLEAN, [])


@pytest.mark.parametrize(
    ("headings", "cells", "penalty", "warned"),
    [
        ("Штраф;;Доп", "4.2.1;6.2", "-1.5", False),
        ("Штраф;;Доп", ";6.2", "-0.5", False),
        ("Штраф;", "4.2.1;6.2", "-1.5", False),
        ("Штраф;;Доп", "4.2.1;-0,3", "-1.3", "merged_heading"),
        ("Штраф;", "4.2.1;-1", "-1", "unheaded_numbers"),
        ("Штраф;;Доп", "4.2.1;запізнився", "-1", False),
    ],
)
def test_a_penalties_heading_may_be_merged(headings, cells, penalty, warned):
    result = judgedesk.score(block("Перемога;Мафія", headings=headings, c2=cells))
    assert row(result, "c2")["penalty"] == D(penalty)
    assert [code for code in doubts(result) if code != "unattributed_penalties"] == [warned] * bool(warned)


@pytest.mark.parametrize(
    "said",
    [
        "Перемога:;Місто;FALSE;Мафія;TRUE",
        "Перемога:;FALSE;Місто;TRUE;Мафія",
        "Перемога:;Місто;;Мафія;x",
        "Перемога міста;FALSE;Перемога мафії;TRUE",
        "Перемога:;Мафія;Не рейтинг;FALSE",
        "Перемога - Мафія",
        "Перемога:;Мафія\nРезультат;Чорні",
        "Перемога:;Мафія\nПереможець;don\nПеремога міста;5",
    ],
)
def test_a_result_among_several_values_is_read_where_it_is_clear(said):
    assert row(judgedesk.score(block(said)), "don")["wins"] == 1


@pytest.mark.parametrize(
    ("said", "code"),
    [
        ("Перемога:;Місто;Не рейтинг", "two_results"),
        ("Перемога:;Не рейтинг;Місто", "two_results"),
        ("Перемога:;Місто;TRUE;Мафія;TRUE", "two_results"),
        ("Перемога:;Місто;x;Мафія", "two_results"),
        ("Перемога:;Місто;FALSE;Мафія;FALSE", "no_result"),
        (f"{WON}\nПеремога:;Мафія", "two_results"),
        (f"{WON}\nПУ;1\nПУ;2", "two_labels"),
        (f"{WON}\nПУ;1;2", "two_labels"),
    ],
)
def test_labels_that_contradict_each_other_are_refused(said, code):
    assert fault(block(said)).code == code


def test_a_label_under_a_games_title_belongs_to_that_game():
    data = block(WON, "", above=["Гра 1"]) + block("Перемога;Мафія", above=["Гра 2", "ПУ;2;КХ;8 9 10"])
    expected = sheet(game("red"), game("black", c2=killed("8 9 10")))
    assert judgedesk.score(data).standings == judgedesk.score(expected).standings


def test_an_untitled_label_between_two_games_is_pointed_out():
    data = block(WON, "") + block("Перемога;Мафія", above=["ПУ;2"])
    assert doubts(judgedesk.score(data)) == ["label_between"]


WITH_FINAL = judgedesk.score(sheet(game("red"), game("black", stage="final"))).standings
WITHOUT = judgedesk.score(sheet(game("red"), game("black"))).standings
FINALS = ["Фінал 1", "Фінальна гра 1", "Финальный стол", "Фінал. Гра 1 (26.09)", "Финал 26.09", "Final game"]
NOT_FINALS = ["Півфінал 1", "Semi-final", "1-2 фіналу", "Полуфинал, игра 1", "Final results"]


def named(name):
    """The second game, with the name in each place where people put one."""
    yield block(WON, "") + block("Перемога;Мафія", above=[name])
    yield workbook(Ігри=grid(game("red")), **{name: grid(game("black"))})
    for column in ("game", "round", "table"):
        yield sheet(game("red"), [{**slip, column: name} for slip in game("black")])


@pytest.mark.parametrize("name", FINALS)
def test_a_final_is_known_by_its_name(name):
    assert WITH_FINAL != WITHOUT
    for data in named(name):
        assert judgedesk.score(data).standings == WITH_FINAL


@pytest.mark.parametrize("name", NOT_FINALS)
def test_a_semi_final_is_not_the_final_and_says_so(name):
    for data in named(name):
        result = judgedesk.score(data)
        assert result.standings == WITHOUT
        assert "stage_unclear" in codes(result)


def test_a_written_stage_wins_over_the_games_name():
    second = [{**slip, "game": "Фінал 1"} for slip in game("black", stage="qualifying")]
    assert judgedesk.score(sheet(game("red"), second)).standings == WITHOUT


def test_a_block_pasted_twice_is_pointed_out():
    assert doubts(judgedesk.score(block(WON, "") * 2)) == ["game_repeated"]


def test_under_blocks_a_ruling_needs_its_clause():
    under = ["Підсумки", ";c2;;-0,3", ";c3;;6.7=0.5;Сокіл"]
    result = judgedesk.score(block(WON, "", *under, headings="Штраф;Погоджено"))
    assert [row(result, each)["penalty"] for each in ("c2", "c3")] == points("0", "-0.5")
    assert doubts(result) == ["summary_row"]
