"""Swiss sheets that hold a knockout, or say a result twice."""

import io

import openpyxl
import pytest

import judgedesk
from tests.support.slips import codes, fault, faults, figures, matches, saved, workbook

SWISS = ["1,Ana,50,Beto,20", "1,Carla,10,Dario,40", "2,Ana,50,Dario,20", "2,Beto,30,Carla,10"]
SWISS += ["3,Ana,50,Carla,20", "3,Beto,10,Dario,40"]
HEADINGS = "round,player1,score1,player2,score2"


def lines(*rows):
    return "\n".join(rows).encode()


def staged(heading, usual, last):
    return lines(f"{heading},{HEADINGS}", *(f"{usual},{each}" for each in SWISS), f"{last},4,Ana,10,Dario,60")


def said(result, code):
    (only,) = (each for each in result.warnings if each.code == code)
    return only


KNOCKOUTS = {
    "a stage": (staged("stage", "swiss", "elimination"), 8),
    "in Spanish": (staged("Fase", "Suizo", "Final"), 8),
    "in Ukrainian": (staged("Етап", "", "Півфінал"), 8),
    "a numbered play-off": (staged("phase", "Swiss", "Playoffs"), 8),
    "an unknown stage": (staged("stage", "1", "2"), 8),
    "a remark": (staged("Notas", "", "Top 2"), 8),
    "a round": (lines(HEADINGS, *SWISS, "final,Ana,10,Dario,60"), 8),
    "a round's remark": (lines(HEADINGS, *SWISS, "Ronda 4 (semifinal),Ana,10,Dario,60"), 8),
    "a title": (lines(HEADINGS, *SWISS, "Top cut", "4,Ana,10,Dario,60"), 9),
    "numbered play-offs": (lines(HEADINGS, *SWISS, "Playoffs", "4,Ana,10,Dario,60"), 9),
    "a title over a round's": (lines(HEADINGS, *SWISS, "Чвертьфінал", "Round 4", ",Ana,10,Dario,60"), 10),
    "a sheet": (
        workbook(
            Suizo=[each.split(",") for each in (HEADINGS, *SWISS)],
            Final=[HEADINGS.split(","), [4, "Ana", 10, "Dario", 60]],
        ),
        2,
    ),
}


REFUSED = ("an unknown stage",)


@pytest.mark.parametrize("kind", KNOCKOUTS)
def test_a_knockout_orders_its_players_or_is_refused_at_its_row_and_never_counts_as_a_round(kind):
    data, row = KNOCKOUTS[kind]
    if kind in REFUSED:
        assert (fault(data).row, "knockout" in fault(data).message) == (row, True)
    result = judgedesk.score(data, skip_invalid=kind in REFUSED)
    assert result.standings[0]["player"] == ("Ana" if kind in REFUSED else "Dario")
    assert figures(result, "Ana", "points", "victory_points") == [9, 90]
    assert figures(result, "Dario", "points", "victory_points") == [6, 60]


def test_a_knockout_with_no_sign_but_its_size_is_asked_about():
    assert said(judgedesk.score(lines(HEADINGS, *SWISS, "4,Ana,10,Dario,60")), "maybe_knockout").row == 8


@pytest.mark.parametrize(
    "data",
    [
        staged("stage", "Day one", "day one"),
        staged("Notas", "", "Pasa a semifinales"),
        staged("Estado", "final", "final"),
        lines("Shop cup: Swiss and top 8", HEADINGS, *SWISS, "4,Ana,10,Dario,60"),
    ],
)
def test_what_only_sounds_like_a_knockout_is_read(data):
    assert figures(judgedesk.score(data), "Dario", "points") == [9]


@pytest.mark.parametrize(
    "headings",
    [
        "Round,Player 1,Player 1 Points,Player 2,Player 2 Points",
        "round-number,player1,player1points,player2,player2points",
        "Rnd,P1,P1 Score,P2,P2 Score",
        "Ronda,Jugador 1,Jugador 1 bajas,Jugador 2,Jugador 2 bajas",
        "Ronda,Jugador,Puntos,Rival,Puntos",
        "Тур,Гравець 1,Очки гравця 1,Гравець 2,Очки гравця 2",
    ],
)
def test_a_totals_heading_may_name_its_player_first_or_last(headings):
    result = judgedesk.score(lines(headings, "1,Ana,50,Beto,20"))
    assert figures(result, "Ana", "points", "victory_points") == [3, 30]


def with_points(*rows):
    return lines("Ronda,Jugador 1,Jugador 2,Bajas 1,Bajas 2,Puntos 1,Puntos 2", *rows)


@pytest.mark.parametrize("cells", ["50,20,0,3", "50,20,1,1", "20,20,3,0"])
def test_points_that_give_another_winner_than_the_totals_are_a_fault_that_shows_both(cells):
    found = fault(with_points("1,Cy,Di,9,0,3,1", f"1,Ana,Bo,{cells}"))
    assert (found.code, found.row) == ("two_winners", 3)
    assert f"Bajas 1 = {cells[:2]}" in found.message
    assert f"Puntos 2 = {cells[-1]}" in found.message


def test_points_that_only_differ_are_said_once_with_the_likely_setting():
    data = with_points("1,Ana,Bo,50,35,3,1", "1,Cy,Di,0,12,1,3", "1,Ed,,,,3,")
    assert "close_loss_margin = 15" in said(judgedesk.score(data), "points_differ").message
    assert "points_differ" not in codes(judgedesk.score(data, settings={"close_loss_margin": 15}))


@pytest.mark.parametrize("rows", [("0,0", "3,0"), ("3,0", "6,3")], ids=["before", "after"])
def test_running_points_are_no_witness_but_are_said_to_be_left_out(rows):
    result = judgedesk.score(with_points(f"1,Ana,Bo,50,20,{rows[0]}", f"2,Ana,Cy,20,50,{rows[1]}"))
    assert "numbers_ignored" in codes(result)


def test_tournament_points_are_never_taken_for_totals():
    data = lines("round,player 1,player 2,match points 1,match points 2", "1,Ana,Bo,3,0")
    assert fault(data).code == "missing_columns"
    assert "small_totals" in codes(
        judgedesk.score(lines(HEADINGS, *(f"1,A{at},3,B{at},0" for at in range(4))))
    )


def test_a_named_loser_must_have_lost():
    data = lines(f"{HEADINGS},Perdedor", "1,Ana,50,Bo,20,Bo", "1,Cy,50,Di,20,Cy")
    assert [(each.code, each.row) for each in faults(data)] == [("two_winners", 3)]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (lines(f"{HEADINGS},Ganador,Sanción", "1,Ana,50,Bo,20,Ana,Ana"), "winner_forfeits"),
        (lines(HEADINGS, "1,Ana,0,Bo,0"), "zero_totals"),
        (lines(f"{HEADINGS},Bonus", "1,Ana,50,Bo,20,5"), "numbers_ignored"),
        (matches('1,"Ana,Bo,5,0\n1,Cy",Di,5,0'), "swallowed_rows"),
    ],
)
def test_a_reading_that_may_not_be_what_was_meant_is_stated(data, code):
    assert said(judgedesk.score(data), code).row == 2


def test_hidden_rows_count_and_say_so():
    book = openpyxl.load_workbook(
        io.BytesIO(workbook(Games=[each.split(",") for each in (HEADINGS, *SWISS)]))
    )
    book["Games"].row_dimensions[3].hidden = True
    assert "others: 3." in said(judgedesk.score(saved(book)), "hidden_rows").message
