"""Mafia sheets as clubs keep them."""

import datetime
from decimal import Decimal as D  # noqa: N817

import pytest

import judgedesk
from judgedesk._api.events import imported
from judgedesk._api.outcome import operation
from judgedesk._core.json_file import dumps
from tests.support.slips import (
    SEATS,
    codes,
    fault,
    faults,
    figures,
    game,
    grid,
    killed,
    points,
    row,
    scored,
    sheet,
    table,
    workbook,
)

GAMES = (
    game("black", citizen=killed("8 9 2", extra="0.4"), don={"extra": "1.2", "penalties": "5.1.1"}),
    game("red", stage="final", c3={"penalties": "6.1"}),
    game("black", stage="final"),
)
CLEAN = scored(*GAMES).standings


def read(rows, delimiter=",", **options):
    return judgedesk.score(table(rows, delimiter).encode(), **options)


@pytest.mark.parametrize(
    "words",
    [
        "Гра Етап № Гравець Роль Перемога ПВ КХ Дод.бали Штрафи Мирний Шериф Мафія Дон Місто Мафія Фінал так",
        "Игра Стадия Место Ник Роль Победа ПУ ЛХ Доп Минус Мир. Ш Маф. Д Город Мафия Финал +",
        "Partida Fase Asiento Jugador Rol Resultado Primer-muerto MJ Extra Penalización Ciudadano Sheriff "
        "Mafioso Don Rojos Negros Final Sí",
        "ROUND Stage # Nickname Role Winner FK BM Bonus Penalty civ SHERIFF maf Don. red_win black_win "
        "Finals TRUE",
    ],
)
def test_headings_and_values_in_four_languages(words):
    canonical = "game stage seat player role result first_killed best_move extra penalties citizen sheriff "
    canonical += "mafia don red black final yes"
    said = dict(zip(canonical.split(), words.split(), strict=True))
    rows = [
        [cell if at == 3 and index else said.get(cell, cell) for at, cell in enumerate(each)]
        for index, each in enumerate(grid(*GAMES))
    ]
    assert read(rows, ";").standings == CLEAN


def first_rows_only(rows, *columns):
    return [
        [cell if at not in columns or index % 10 == 1 or not index else "" for at, cell in enumerate(each)]
        for index, each in enumerate(rows)
    ]


@pytest.mark.parametrize("columns", [(0, 1, 5), (1,), (5,), (0,)])
def test_merged_cells_name_the_game_stage_and_result_once(columns):
    assert read(first_rows_only(grid(*GAMES), *columns)).standings == CLEAN


def test_a_stage_merged_over_several_games_runs_on_with_a_warning():
    rows = first_rows_only(grid(*GAMES), 0, 1)
    rows[21][1] = ""
    assert read(rows).standings == CLEAN
    assert "stage_carried" in codes(read(rows))


def test_an_unmarked_game_after_marked_final_ones_is_qualifying():
    assert read(first_rows_only(grid(*GAMES[::-1]), 0, 1)).standings == CLEAN


@pytest.mark.parametrize(
    ("won", "lost"), [("won", "lost"), ("Перемога", "Поразка"), ("1", "0"), ("TRUE", "FALSE")]
)
def test_a_result_may_be_given_per_player(won, lost):
    def personal(each):
        return [
            {**slip, "result": won if (slip["seat"] > 7) == (slip["result"] == "black") else lost}
            for slip in each
        ]

    assert scored(*map(personal, GAMES)).standings == CLEAN


def test_results_that_contradict_each_other_are_refused():
    assert fault(sheet(game("red", don={"result": "won"}))).code == "two_results"


@pytest.mark.parametrize("dropped", [(), ("game",), ("seat",), ("game", "seat")])
@pytest.mark.parametrize("repeat", [True, False])
def test_games_are_told_apart_with_or_without_numbers_and_repeated_headings(dropped, repeat):
    headings, *rows = (
        [cell for at, cell in enumerate(each) if grid(*GAMES)[0][at] not in dropped] for each in grid(*GAMES)
    )
    between = [[], headings] if repeat else []
    assert read([headings, *rows[:10], *between, *rows[10:20], *between, *rows[20:]]).standings == CLEAN


def test_tables_and_dates_tell_apart_games_with_one_number():
    for column, values in (("table", "12"), ("Дата", ("01.10.2026", "02.10.2026"))):
        games = [[{**slip, "game": 1, column: value} for slip in game("red")] for value in values]
        assert figures(scored(*games), "c2", "games", "total") == [2, 4]


def test_a_column_that_numbers_the_rows_is_not_taken_for_seats():
    rows = [[index or "№", *each[:2], *each[3:]] for index, each in enumerate(grid(*GAMES))]
    assert read(rows).standings == CLEAN


def block(
    result="Мафія",
    *,
    title=("Дата", "01.10.2026", "Ведучий", "Victoria"),
    under=("ПУ", 1, "Кращий хід", 8, 9, 2),
    **cells,
):
    roles = ["Мирний"] * 6 + ["Шериф", "Мафія", "Мафія", "Дон"]
    rows = [
        [seat, name, role, "FALSE", "", 1 + ((seat > 7) == (result == "Мафія")), "", "", ""]
        for seat, (name, role) in enumerate(zip(SEATS, roles, strict=True), start=1)
    ]
    for name, changes in cells.items():
        for column, cell in changes.items():
            rows[SEATS.index(name)][column] = cell
    headings = ["№", "Гравець", "Роль", "Фоли", "", "Бал", "Штраф", "КХ", "Доп"]
    return [
        list(title),
        headings,
        *rows,
        list(under),
        ["Перемога:", "", result],
        ["", "Номер", "Коментарі"],
        [],
    ]


def test_protocol_blocks_read_like_rows():
    first = block(citizen={7: "0,5", 8: "0,4"}, don={6: "5.1.1", 8: "1,2"})
    finals = [
        block("Місто", title=["Фінал, гра №1"], under=["ПУ"], c3={6: "6,1"}),
        block(title=["Гра", 2], under=["ПУ", "-"]),
    ]
    for data in (
        table([*first, *finals[0], *finals[1]], ";").encode("cp1251"),
        workbook(Ігри=[*first, *finals[0], *finals[1]]),
    ):
        result = judgedesk.score(data)
        assert result.standings == CLEAN
        assert set(codes(result)) - {"guessed_encoding"} == {"ignored_columns", "short_distance"}


def test_notes_and_helper_cells_beside_and_between_blocks_change_nothing():
    noisy = block()
    noisy[1] += ["", "Гравець", "Бал"]
    noisy[4] += ["", "Хтось", 17]
    noisy[12] += ["", "", "", "", 5]
    noisy[-1:] = [[3, "c3", "гарна гра"], ["", 4, "ПУ"], ["Перенести на фінал"], ["", "Мафія грала добре"]]
    assert read([*noisy, *block()]).standings == read([*block(), *block()]).standings


def test_a_result_may_stand_above_its_block():
    def above(result):
        rows = block(result, title=["Гра 1", "Перемога", result])
        return rows[:13]

    assert (
        read([*above("Місто"), *above("Мафія"), *above("Мафія")]).standings
        == read([*block("Місто"), *block(), *block()]).standings
    )


def test_unrated_and_empty_blocks_are_skipped_with_one_warning():
    empty = block("", under=["ПУ", "", "Кращий хід"], **{name: {1: "", 2: "", 5: 0} for name in SEATS})
    result = read([*block("Не рейтинг", c2={1: ""}), *empty, *block()])
    assert row(result, "c2")["games"] == 1
    assert codes(result).count("games_skipped") == 1


def test_a_blocks_own_arithmetic_is_checked_but_does_not_count():
    result = read(block(citizen={7: "0,8"}, don={5: 1}))
    assert figures(result, "citizen", "best_move") + figures(result, "don", "total") == points("0.5", "2")
    assert [(each.code, each.row) for each in result.warnings if each.row] == [
        ("best_move_differs", 3),
        ("points_differ", 12),
    ]


def test_a_column_of_whole_totals_is_checked_as_such():
    result = read(block(citizen={5: "1,5"}, don={5: "2,4", 8: "0,4"}))
    assert "points_differ" not in codes(result)


def test_a_best_move_that_belongs_to_no_row_earns_nothing():
    result = read(block(under=["ПУ", "", "Кращий хід", 8, 9, 10]))
    assert sum(each["best_move"] for each in result.standings) == 0
    assert "best_move_unowned" in codes(result)


def test_a_doubtful_game_is_left_out_and_named_where_only_sound_ones_are_wanted():
    data = table(block() + block("Місто", under=["ПУ", "", "Кращий хід", 8, 9, 10])).encode()
    assert row(judgedesk.score(data), "don")["games"] == 2
    result = judgedesk.score(data, skip_invalid=True)
    assert row(result, "don")["games"] == 1
    (said,) = (each for each in result.warnings if "best move, but nobody" in each.message)
    assert (said.code, "[game 2]" in said.message) == ("skipped_invalid", True)
    assert row(judgedesk.series([data], skip_invalid=True), "don")["total"] == 2
    assert row(judgedesk.series([data]), "don")["total"] == 3


@pytest.mark.parametrize(
    ("asked", "games"),
    [({}, 2), ({"skip_invalid": True}, 1), ({"skip_invalid": True, "keep_doubtful": True}, 2)],
)
def test_an_import_leaves_out_a_doubtful_game_as_score_does(asked, games):
    data = table(block() + block("Місто", under=["ПУ", "", "Кращий хід", 8, 9, 10])).encode()
    with operation("en"):
        written = dumps(imported(data, "cup.csv", "", **asked).content)
    assert row(judgedesk.score(written), "don")["games"] == games


def test_best_move_points_alone_give_the_hits_and_the_first_killed():
    result = read(block(under=["ПУ"], **{name: {7: "0,8" if name == "c4" else "0"} for name in SEATS}))
    assert figures(result, "c4", "best_move", "killed_first") == points("0.8", "1")
    assert fault(table(block(under=["ПУ"], c4={7: "0,3"})).encode()).code == "bad_best_move"


@pytest.mark.parametrize(
    "cell", ["8 9 2", "8,9,2", "8, 9 і 2", "8;9;2", "8-9-2", "8.9.2", "892", "8,9", "8.9", "2002-09-08"]
)
def test_seats_of_a_best_move_in_any_punctuation(cell):
    assert row(scored(game("red", c3=killed(cell))), "c3")["best_move"] == D("0.5")


def test_ambiguous_best_moves_are_not_guessed_in_silence():
    assert fault(sheet(game("red", c3=killed("8.1")))).code == "bad_best_move"
    assert "seats_or_hits" in codes(scored(game("red", c3={"ЛХ": "2"})))


def test_the_first_killed_may_be_a_seat_number_in_a_column():
    result = scored(game("red", citizen={"ПУ": "4"}), game("red", citizen={"ПУ": "1"}))
    assert [row(result, each)["killed_first"] for each in ("citizen", "c4")] == [1, 1]


@pytest.mark.parametrize(
    ("cell", "penalty"),
    [
        ("4.2.1;6.2", "-1.5"),
        ("4.2.1, 6.2", "-1.5"),
        ("4.2.1,6.2", "-1.5"),
        ("4.2.1 6.2", "-1.5"),
        ("4.2.1 + 6.2", "-1.5"),
        ("п. 4.2.1.", "-1"),
        ("4.1.1 = −0,3", "-0.3"),
        ("4.1.1 (-0.3)", "-0.3"),
        ("4.1.1 -0.3", "-0.3"),
        ("4.1.1 - 0.3", "-0.3"),
        ("4.2.1; -0,3", "-1.3"),
        ("(0.3)", "-0.3"),
        ("—", "0"),
    ],
)
def test_penalties_in_any_punctuation(cell, penalty):
    assert row(scored(game("black", c2={"penalties": cell})), "c2")["penalty"] == D(penalty)


@pytest.mark.parametrize(
    ("column", "cell", "total"),
    [
        ("penalties", datetime.datetime(2001, 2, 4), "0"),
        ("penalties", datetime.datetime(2001, 4, 2), "0"),
        ("penalties", "04.02.2001", "0"),
        ("penalties", datetime.datetime(2026, 1, 6), "0.5"),
        ("penalties", "06.січ", "0.5"),
        ("extra", datetime.datetime(2026, 2, 1), "2.2"),
    ],
)
def test_what_excel_turned_into_a_date_is_recovered_with_a_warning(column, cell, total):
    result = judgedesk.score(workbook(Games=grid(game("black", c2={column: cell}))))
    assert (row(result, "c2")["total"], codes(result)) == (D(total), ["was_date"])


@pytest.mark.parametrize(
    "cell", [datetime.datetime(2026, 9, 26), datetime.datetime(2026, 6, 1), 46028, "6.10", "late"]
)
def test_a_penalty_that_cannot_be_recovered_is_refused(cell):
    assert fault(workbook(Games=grid(game("black", c2={"Штраф": cell})))).column == "Штраф"


def test_excels_numbers_are_read_as_excel_shows_them():
    result = judgedesk.score(workbook(Games=grid(game("red", c2={"extra": 0.2 + 0.4, "penalties": 6.1}))))
    assert figures(result, "c2", "extra", "discipline") == points("0.6", "-0.5")


def test_a_workbook_may_have_a_sheet_per_stage_and_sheets_of_notes():
    def without_stage(*games):
        return [[each[0], *each[2:]] for each in grid(*games)]

    data = workbook(Notes=[["Bring pens"]], Відбір=without_stage(GAMES[0]), Фінал=without_stage(*GAMES[1:]))
    assert judgedesk.score(data).standings == CLEAN
    assert codes(judgedesk.score(data))[:2] == ["ignored_sheets", "several_sheets"]
    assert row(judgedesk.score(data, sheet="відбір"), "c2")["games"] == 1


def test_a_copied_sheet_is_pointed_out():
    assert "game_repeated" in codes(judgedesk.score(workbook(One=grid(GAMES[1]), Copy=grid(GAMES[1]))))


@pytest.mark.parametrize(
    ("played", "code"),
    [
        (game("red")[:9], "not_ten"),
        (game("red", c2={"player": ""}), "no_player"),
        (game("red", c2={"player": "CITIZEN"}), "player_twice"),
        (game("red", c2={"role": "don"}), "wrong_roles"),
        (game("red", c2={"role": "doctor"}), "bad_role"),
        (game("red", c2={"seat": 1}), "bad_seat"),
        (game("red", c2={"left": "perhaps"}), "bad_mark"),
        (game("red", stage="quarterfinal"), "bad_stage"),
        (game("blue"), "bad_result"),
        (game(""), "no_result"),
    ],
)
def test_a_bad_game_is_refused_or_with_skip_invalid_left_out_and_named(played, code):
    data = sheet(game("black"), played)
    assert fault(data).code == code
    result = judgedesk.score(data, skip_invalid=True)
    assert [each["games"] for each in result.standings] == [1] * 10
    assert any("game 2" in each.message for each in result.warnings if each.code == "skipped_invalid")


def test_one_games_faults_are_all_listed_at_once():
    played = game(
        "red", c2={"role": "doctor"}, c3={"extra": "0.3"}, c4={"penalties": "5.1.1"}, c5={"player": ""}
    )
    assert [(each.row, each.column) for each in faults(sheet(played))] == [
        (3, "role"),
        (4, "extra"),
        (5, "penalties"),
        (6, "player"),
    ]


@pytest.mark.parametrize("cell", ["?", "Сокіл?", "pending", "очікує", "ще не погоджено", "Pendiente", "❌"])
def test_an_approval_that_is_awaited_or_denied_approves_nothing(cell):
    assert fault(sheet(game("red", c2={"extra": "2", "approved_by": cell}))).code == "extra_not_approved"


def test_a_count_out_of_three_is_not_taken_for_seats():
    assert fault(sheet(game("red", c3=killed("2/3")))).code == "bad_best_move"
    for cell, earned in (("2 з 3", "0.5"), ("3/3", "0.8")):
        assert row(scored(game("red", c3=killed(cell))), "c3")["best_move"] == D(earned)


def test_the_first_killed_may_be_named_in_a_column():
    assert row(scored(game("red", citizen={"ПУ": "C4"})), "c4")["killed_first"] == 1


def test_the_column_of_judges_that_we_write_is_quiet():
    assert "ignored_columns" not in codes(scored(game("red", citizen={"judge": "Сокіл"})))


def test_skipped_games_are_listed_by_kind():
    unrated = [{**slip, "table": 2} for slip in game("unrated")]
    (warning,) = (each for each in scored(game("red"), unrated, unrated).warnings if "skipped" in each.code)
    assert "2 games are skipped as unrated: game 2, table 2; game 3, table 2." in warning.message
