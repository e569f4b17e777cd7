"""A sheet is its own witness: what it says twice must agree, and what was not read is said."""

from decimal import Decimal as D  # noqa: N817

import pytest

import judgedesk
from judgedesk._cli.output import print_warnings
from tests.support.mafia.blocks import WON, block, doubts
from tests.support.slips import (
    ROLES,
    SEATS,
    codes,
    fault,
    faults,
    figures,
    game,
    grid,
    points,
    row,
    scored,
    sheet,
    table,
)

BLACKS = ("mafia", "m2", "don")
MOVE = "ПУ;2;Кращий хід;3;6;4;;;Дод.бали;TRUE"


def per_player(red, black):
    return {name: black if name in BLACKS else red for name in SEATS}


def test_a_distant_tick_does_not_choose_among_the_roles_of_the_best_move():
    def under(result):
        said = f"Перемога:;;{result};Мирний;Мирний;Мирний;;;К-ть гравців;TRUE"
        return block(MOVE, said, headings="Фоли;;;;Штраф;КХ;Доп")

    assert row(judgedesk.score(under("Мафія")), "don")["wins"] == 1
    assert "1 game is skipped as unrated" in fault(under("Не рейтинг")).message
    assert fault(under("")).code == "no_result"


@pytest.mark.parametrize(
    ("headings", "cells", "totals"),
    [
        ("Доп.баллы -", (";", "0,2"), ("2", "0.8")),
        ("Доп.баллы +;Доп.баллы -", ("0,4;", ";0,2"), ("2.4", "0.8")),
        ("Плюс;Минус", ("0,4;", ";0,2"), ("2.4", "0.8")),
        ("Бали (+);Бали (−)", ("0,4;", ";0,2"), ("2.4", "0.8")),
        ("Доп +/-", ("0,4", "-0,2"), ("2.4", "0.8")),
        ("АД;Доп", ("0,2;0,4", "0,2;-0,5"), ("2.6", "0.7")),
    ],
)
def test_a_sign_in_a_heading_or_before_an_extra_is_part_of_it(headings, cells, totals):
    result = judgedesk.score(block(WON, headings=headings, citizen=cells[0].lstrip(";"), mafia=cells[1]))
    assert [row(result, each)["total"] for each in ("citizen", "mafia")] == points(*totals)


def test_a_dash_after_one_blocks_headings_is_no_column_of_minuses():
    data = block(WON, headings="Доп") * 2 + block(WON, headings="Доп;-", c2=";0,3")
    result = judgedesk.score(data)
    assert (row(result, "c2")["penalty"], "unheaded_numbers" in codes(result)) == (0, True)


@pytest.mark.parametrize(
    ("heading", "cells", "shown"),
    [
        ("Виграв", per_player("ні", "так"), "D2"),
        ("Бал", per_player("0", "1"), "D9"),
        ("Бал", per_player("", "3"), "D9"),
        ("Бал", per_player("1", "2") | {"c2": "1,4", "don": "2,6"}, "D9"),
        ("Бал", per_player("2", "1") | {"c2": "1", "don": "2"}, "D3"),
    ],
)
def test_a_label_that_the_rows_contradict_is_a_fault_with_both_cells(heading, cells, shown):
    found = fault(block(WON, headings=heading, **cells))
    assert found.code == "two_results"
    assert f"cell {shown}" in found.message
    assert "“Місто” in cell B12" in found.message


def test_a_title_that_habitually_repeats_the_result_must_agree():
    def season(*titles):
        said = [WON, "Перемога;Мафія"] * 2 + [WON]
        return b"".join(
            block(each, "", above=[f"Дата;01.10.2026;;{title}"])
            for each, title in zip(said, titles, strict=True)
        )

    assert fault(season("Місто", "Мафія", "Місто", "Мафія", "Мафія")).code == "two_results"
    assert row(judgedesk.score(season(*["Мафія"] * 5)), "c2")["wins"] == 3  # the club's name


def test_a_note_that_a_game_is_unrated_is_not_passed_over():
    for data in (block(WON, "Не рейтинг"), block(WON, c2=";;;Не рейтинг")):
        assert doubts(judgedesk.score(data)) == ["unrated_note"]


def test_other_figures_are_said_once_with_their_settings():
    data = block(WON, headings="Бал", **per_player("1", "0")) + block(
        "Перемога;Мафія", headings="Бал", **per_player("0", "1")
    )
    (warning,) = (each for each in judgedesk.score(data).warnings if each.code == "points_differ")
    assert "--set win=1 --set loss=0" in warning.message
    assert "points_differ" not in codes(judgedesk.score(data, settings={"win": 1, "loss": 0}))


def test_extras_off_the_step_name_the_likely_one():
    found = faults(block(WON, c2="0,3", c3="0,5", c4="0,3"))
    assert all("--set extra_step=0.1" in each.message for each in found)


def test_a_column_of_numbers_that_is_left_out_is_said_with_the_standings(capsys):
    result = judgedesk.score(block(WON, headings="Фоли;Премія", c2="2;0,4"))
    assert "Not counted: the numbers in 1 column (Премія)." in str(result)
    print_warnings(result.warnings)
    assert "column “Премія”, value “0,4”" in capsys.readouterr().err.splitlines()[-1]


def test_many_warnings_of_one_cause_are_shown_as_a_few(capsys):
    print_warnings(scored(*[game("red", don={"first_killed": "yes"})] * 30).warnings)
    lines = capsys.readouterr().err.splitlines()
    assert len(lines) == 4
    assert lines[-1].startswith("27 more warnings")


def test_each_nameless_seat_is_a_guest_outside_the_ranking():
    rows = grid(game("red", c2={"player": ""}, c3={"player": "/"}), game("black", c2={"player": " "}))
    rows[0][rows[0].index("player")] = "Гравець"
    result = judgedesk.score(table(rows).encode())
    assert [each["games"] for each in result.standings if not each["rank"]] == [1, 1, 1]
    assert figures(result, "citizen", "games", "wins") == [2, 1]
    assert judgedesk.score(result.render("xlsx")).standings == result.standings


def test_labels_may_stand_to_the_left_of_the_players():
    def rows(result, red, black):
        labels = [["Победа", result], ["ПУ", 1], ["ЛХ", 8, 9, 10], *[[]] * 7]
        return [
            [seat, *label, *[""] * (4 - len(label)), name, role, black if name in BLACKS else red]
            for seat, (label, name, role) in enumerate(zip(labels, SEATS, ROLES, strict=True), start=1)
        ]

    headings = ["Номер", "", "", "", "", "Игрок", "Роль", "Победил"]
    result = judgedesk.score(
        table([headings, *rows("Город", "Да", "Нет"), *rows("Не рейтинг", "Нет", "Нет")]).encode()
    )
    assert figures(result, "citizen", "games", "total") == [1, D("2.8")]


def test_a_game_without_a_result_does_not_borrow_its_neighbours():
    nameless = block(headings="Доп").split(b"\n", 1)[1]
    assert fault(block(headings="Доп") + nameless + WON.encode()).code == "no_result"
    above = block("") + block("", above=[WON]) + block(above=["Перемога;Мафія"])
    assert [each.code for each in faults(above)] == ["label_between", "label_between", "no_result"]


def test_a_lone_1_is_not_taken_for_a_result_or_a_seat():
    assert fault(sheet(game("", citizen={"result": "1"}))).code == "bad_result"
    data = sheet(game("red", c4={"ПУ": "4"}), game("red", c5={"ПУ": "1"}))
    assert fault(data).code == "bad_mark"


def test_a_first_killed_who_is_only_inferred_is_said():
    assert doubts(judgedesk.score(block(WON, headings="КХ", c4="0"))) == ["first_killed_inferred"]


@pytest.mark.parametrize("labels", ["Впав;4", "ПУ;4;Заповіт;8;9;10", "ПУ;4\nЗаповіт;8 9 10"])
def test_seats_after_an_unknown_label_are_pointed_out(labels):
    assert doubts(judgedesk.score(block(labels, WON))) == ["label_unknown"]


@pytest.mark.parametrize("between", [[], [[]]])
def test_a_bad_seat_spoils_only_its_own_game(between):
    headings, *rows = (
        each[2:] for each in grid(game("red", citizen={"seat": "?"}), game("red"), game("black"))
    )
    data = table([headings, *rows[:10], *between, *rows[10:20], *between, *rows[20:]]).encode()
    assert fault(data).code == "bad_seat"
    assert figures(judgedesk.score(data, skip_invalid=True), "citizen", "games", "wins") == [2, 1]
