"""Teaching a layout, and seeing one game as it was read."""

import copy
import json

import pytest

import judgedesk
from judgedesk._api.layouts import open_laid_out, show_game
from judgedesk._core.problems import RefusedError
from judgedesk._games.mafia.sheet.pointing import teach
from judgedesk._games.mafia.sheet.reader import FileReader
from judgedesk._games.mafia.sheet.taught import UNTAUGHT, Lesson, Taught
from judgedesk._sheets.grid import Sheet
from tests.support.mafia.blocks import RULES, WON, block
from tests.support.slips import SEATS, codes, fault, game, killed, row, scored, table, workbook

CLEAN = scored(
    game("red", citizen=killed("8 9 10"), c2={"extra": "0.4"}),
    game("black", citizen=killed("8 9 10"), c2={"extra": "0.4"}),
).standings


def strange(*, headings=True, citizen="К", repeats=True, gap=1):
    """Two games, with no heading, label, role or result that the reader knows."""
    rows = []
    for winner in ("Світлі", "Темні"):
        rows += [["Хто", "Ким", "Премія"]] * (headings and (repeats or not rows))
        roles = [citizen] * 6 + ["Зірка", "Т", "Т", "Бос"]
        rows += [[name, role, "0,4" * (name == "c2")] for name, role in zip(SEATS, roles, strict=True)]
        rows += [["", "", "Впав", "1", "8", "9", "10"], ["", "", "Узяли", winner], *[[]] * gap]
    return rows


def pointed(rows, top):
    sheet, taught = Sheet("", "", rows), UNTAUGHT
    for down, column, kind, meaning in (
        (0, 0, "columns", "player"),
        (0, 1, "columns", "role"),
        (0, 1, "roles", "citizen"),
        (6, 1, "roles", "sheriff"),
        (7, 1, "roles", "mafia"),
        (9, 1, "roles", "don"),
        (1, 2, "columns", "extra"),
        (10, 3, "cells", "first_killed"),
        *((10, column, "cells", "best_move") for column in (4, 5, 6)),
        (11, 3, "cells", "result"),
        (11, 3, "results", "red"),
    ):
        taught = teach(taught, sheet, (top + down, column), kind, meaning, top)
    return taught.plus(Lesson("results", "темні", "black"))


@pytest.mark.parametrize("gap", [0, 1])
@pytest.mark.parametrize("citizen", ["К", ""])
@pytest.mark.parametrize(("headings", "repeats"), [(True, True), (True, False), (False, False)])
def test_a_sheet_that_is_refused_gets_in_by_pointing(headings, repeats, citizen, gap):
    rows = strange(headings=headings, repeats=repeats, citizen=citizen, gap=gap)
    data = table(rows, ";").encode()
    assert "--layout" in fault(data).message
    layout = pointed(rows, int(headings)).to_toml().encode()
    assert judgedesk.score(data, layout=layout).standings == CLEAN
    assert judgedesk.score(workbook(Notes=[["Pens", "3"]], Games=rows), layout=layout).standings == CLEAN


def test_a_result_under_the_roles_is_no_eleventh_player():
    data = b"".join(block(f";Узяли;{word}", headings="Доп") for word in ("Мирний", "Мафія"))
    assert row(judgedesk.score(data, layout=b'cells.C11 = "result"'), "don")["wins"] == 1


def test_a_column_is_remembered_by_its_heading_wherever_it_moves():
    rows = [line.split(";") for line in block(WON, headings="Премія", c2="0,4").decode().splitlines()]
    layout = teach(UNTAUGHT, Sheet("", "", rows), (2, 3), "columns", "extra").to_toml()
    assert layout == '[headings]\n"Премія" = "extra"\n'
    result = judgedesk.score(block(WON, headings="Фоли;ПРЕМІЯ", c2="1;0,4"), layout=layout.encode())
    assert (str(row(result, "c2")["extra"]), "numbers_ignored" in codes(result)) == ("0.4", False)


def test_a_column_taught_by_its_letter_is_doubted_under_another_heading():
    result = judgedesk.score(block(WON, headings="Штраф", c2="0,4"), layout=b'columns.D = "extra"')
    assert "layout_differs" in codes(result)


def test_ignoring_settles_twin_columns_and_a_second_result():
    data = block(WON, "Результат;Мафія", headings="Доп;Доп", c2="0,4;9")
    assert fault(data).code == "twin_columns"
    assert fault(data, layout=b'columns.E = "ignore"').code == "two_results"
    assert fault(data, layout=b'columns.E = "ignore"\ncells.B11 = "result"').code == "two_results"
    result = judgedesk.score(data, layout=b'columns.E = "ignore"\ncells.B12 = "ignore"')
    assert str(row(result, "c2")["total"]) == "2.4"


def test_a_layout_comes_back_from_its_file_and_leaves_the_sheet_alone():
    rows = strange()
    before, taught = copy.deepcopy(rows), pointed(rows, 1).plus(Lesson("marks", 'a "b"\\\x7f', "yes"))
    assert set(Taught.from_toml(taught.to_toml()).lessons) == set(taught.lessons)
    FileReader([Sheet("", "", rows)], RULES, taught).reading()
    assert rows == before


@pytest.mark.parametrize(
    ("layout", "said"),
    [
        ('colums.A = "player"', "Did you mean “columns”?"),
        ('columns.A = "playr"', "Did you mean “player”?"),
        ('columns."С" = "player"', "Latin letters"),
        ('cells.C = "result"', "C12"),
        ("columns.A = 3", "“3”"),
        ("columns.A = player", "not valid TOML"),
        ('columns.B = "ignore"', "no column holds the player"),
    ],
)
def test_a_bad_layout_is_refused_with_its_cause(layout, said):
    assert said in fault(block(WON), layout=layout.encode()).message


def test_a_cell_cannot_be_taught_before_the_games_are_found():
    with pytest.raises(RefusedError):
        teach(UNTAUGHT, Sheet("", "", strange()), (12, 3), "cells", "result")


def shown(data, label):
    result = show_game(open_laid_out(data, None, None, None, None, None), label, "en")
    (only,) = json.loads(result.render("json"))["games"]
    facts = {(each["field"], each["seat"]): (each["value"], *each["cells"]) for each in only["facts"]}
    return result, only["state"], facts


def test_one_game_is_shown_with_the_cell_of_each_fact():
    data = block(
        "ПУ;1;КХ;8;9;10", WON, ";2;гарна гра", above=["Дата;01.10.2026;Ведучий;Сокіл"], c2="0,4", c3="-0,3"
    )
    result, state, facts = shown(data + block("Перемога;Хтось"), "1")
    assert state == "read"
    assert (
        facts.items()
        >= {
            ("result", None): ("red", "B14"),
            ("first_killed", None): ("1", "B13"),
            ("best_move", None): ("8 9 10", "D13", "E13", "F13"),
            ("date", None): ("01.10.2026", "B1"),
            ("judge", None): ("Сокіл", "D1"),
            ("role", 10): ("don", "C12"),
            ("extra", 2): ("0.4", "D4"),
            ("penalties", 3): ("-0.3", "D5"),
            ("comment", 2): ("гарна гра", "C15"),
        }.items()
    )
    assert "D13:F13" in str(result)


def test_a_faulty_game_is_shown_as_typed_with_its_faults():
    result, state, facts = shown(block(WON) + block("Перемога;Хтось"), "2")
    assert (state, facts["result", None], codes(result)) == ("faulty", ("Хтось", "B24"), ["bad_result"])
    assert fault(block(WON), lambda data: shown(data, "3")).code == "unknown_game"
