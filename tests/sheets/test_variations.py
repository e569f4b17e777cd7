"""Small ways in which clubs' sheets differ. A sound game is read, and a refusal names one true cause."""

import pytest

import judgedesk
from tests.support.mafia.blocks import CLEAN, WON, block, doubts
from tests.support.slips import ROLES, SEATS, fault, faults, figures, game, points, row, sheet, table

MOVE = "ПУ;1;Кращий хід;8;9;10"
ECHOED = "Перемога:;;Місто;Мафія;Мафія;Дон"
WIDE = "Фоли;;;Доп"
DRAWN = "Перемога:;Нічия"


def everyone(cell):
    return dict.fromkeys(SEATS, cell)


def listed(*games):
    """Each game is its players' names, roles and answers to “won?”."""
    rows = [[seat, *each] for columns in games for seat, each in enumerate(zip(*columns, strict=True), 1)]
    return table([["Номер", "Игрок", "Роль", "Победил"], *rows]).encode()


RED_WIN = (SEATS, ROLES, ["Да"] * 7 + ["Нет"] * 3)


def test_the_automatic_extra_lapses_in_a_draw():
    result = judgedesk.score(block(DRAWN, headings="АД;Доп", **everyone("0,2") | {"don": "0,2;-0,4"}))
    assert figures(result, "c2", "extra", "total") == points("0", "0.5")
    assert figures(result, "don", "extra", "total") == points("0", "0.1")
    assert doubts(result).count("auto_extra_lapsed") == 1


def test_a_judges_extra_in_a_draw_is_still_a_fault():
    said = fault(block(DRAWN, headings="АД;Доп", **everyone("0,2") | {"don": "0,2;0,4"}))
    assert (said.code, "here is 0.4" in said.message) == ("extra_in_draw", True)


def test_in_a_draw_nobody_has_won():
    result = judgedesk.score(block(DRAWN, headings="Победил", **everyone("Нет")))
    assert [each["total"] for each in result.standings] == points("0.5") * 10
    assert fault(block(DRAWN, headings="Победил", **everyone("Нет") | {"don": "Да"})).code == "two_results"


@pytest.mark.parametrize("inserted", ["", ";;;;;", ";гарна гра"])
def test_a_row_between_the_best_move_and_its_roles_changes_nothing(inserted):
    assert judgedesk.score(block(MOVE, inserted, ECHOED, headings=WIDE)).standings == CLEAN


@pytest.mark.parametrize("left", [b"", b"2;;;\n"])
@pytest.mark.parametrize("result", [WON, ECHOED])
def test_nine_players_are_refused_as_that(left, result):
    data = block(MOVE, result, headings=WIDE).replace(b"2;c2;citizen\n", left)
    assert "9 players, not 10" in fault(data).message


def test_missing_roles_are_one_fault_and_no_quarrel_about_the_result():
    data = block(MOVE, ECHOED, headings=WIDE).replace(b";mafia\n", b";\n").replace(b";don\n", b";\n")
    said = fault(data)
    assert (said.code, said.row, "Likewise in rows 10, 11." in said.message) == ("bad_role", 9, True)


@pytest.mark.parametrize("seats", ["3", "3,5", "3 і 5"])
@pytest.mark.parametrize("reason", ["Дон", "Фінал", "Перемога: Мафія", "КХ 1 2 3"])
def test_a_reason_is_no_player_title_or_label(seats, reason):
    second = block(WON, c2="0,4")
    data = block(MOVE, WON, ";Номер;Коментарі до дод балів", f";{seats};{reason}") + second
    assert judgedesk.score(data).standings == judgedesk.score(block(MOVE, WON) + second).standings


def test_labels_after_the_reasons_are_still_read():
    assert judgedesk.score(block(";Номер;Коментарі", ";3;гарна гра", f";{MOVE}", WON)).standings == CLEAN


def test_a_template_whose_formulas_already_say_who_won_is_empty():
    result = judgedesk.score(listed(RED_WIN, ([""] * 10, [""] * 10, ["Да"] * 10)))
    assert (row(result, "don")["games"], "games_skipped" in doubts(result)) == (1, True)


def test_a_seated_game_with_the_templates_roles_is_not_played_yet():
    seated = block("Перемога:")
    for role in (b"sheriff", b"mafia", b"don"):
        seated = seated.replace(b";%s\n" % role, b";citizen\n")
    result = judgedesk.score(block(MOVE, WON) + seated)
    assert (result.standings, doubts(result)) == (CLEAN, ["games_skipped"])


def test_winners_in_both_teams_are_called_that():
    assert "Players of both teams have “Да”" in fault(listed((SEATS, ROLES, ["Да"] * 10))).message


def test_a_best_move_in_every_row_is_one_fault():
    said = fault(sheet(game("red", **everyone({"best_move_hits": "1"}))))
    assert (said.code, "Likewise in rows 3, 4," in said.message) == ("best_move_misplaced", True)


def test_each_amount_that_a_best_move_can_earn_is_offered_once():
    data = sheet(game("red", c2={"first_killed": "yes", "best_move_points": "1"}))
    assert "one of: 0, 0.5, 0.8." in fault(data, settings={"best_move_one": "0"}).message


def test_blocks_side_by_side_are_called_that_whatever_gaps_their_headings_have():
    lines = block(headings=WIDE, **everyone(";;;")).splitlines()
    data = b"\n".join(line + b";;" + line for line in lines)
    assert [each.code for each in faults(data)] == ["side_by_side"]


def test_an_automatic_extra_off_the_step_names_the_setting():
    said = faults(block(WON, headings="АД;Доп", **everyone("0,3")) * 10)
    assert (len(said), "--set extra_step=0.1" in said[0].message) == (10, True)


def test_a_refused_sum_names_its_automatic_part():
    said = fault(block(WON, headings="АД;Доп", c2="0,3;0,4")).message
    assert "0.7 is not an allowed extra. That includes the automatic extra of 0.3." in said
