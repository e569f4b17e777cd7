"""Swiss sheets: merged headings, titles, and what is or is not a player."""

import pytest

import judgedesk
from tests.support.slips import codes, matches, workbook


def totals(data):
    return {each["player"]: each["points"] for each in judgedesk.score(data).standings}


@pytest.mark.parametrize("heading", ["Bajas", "Resultado"])
@pytest.mark.parametrize("cells", [[50, 35], [50, "-", 35]])
def test_one_heading_may_be_merged_over_both_totals(heading, cells):
    result = judgedesk.score(
        workbook(Games=[["Ronda", "Jugador 1", "Jugador 2", heading], [1, "Ana", "Bo", *cells]])
    )
    assert result.standings == judgedesk.score(matches("1,Ana,Bo,50,35")).standings


@pytest.mark.parametrize(
    "cells", ["Cy,*** BYE ***", "Cy,Nadie", "Cy,Sin rival", "Cy,N/A", "Descansa: Cy", "Cy (bye)"]
)
def test_a_bye_in_any_words(cells):
    assert totals(matches("1,Ana,Na,50,35", f"1,{cells}")) == {"Ana": 3, "Na": 0, "Cy": 3}


@pytest.mark.parametrize("note", ["Pausa para comer", "Pausa", "Comida 14:00"])
def test_a_note_among_merged_rounds_gets_no_bye(note):
    data = matches("1,Ana,Bo,50,35", ",Cy", f",{note}", "2,Ana,Cy,50,35", ",Bo")
    assert totals(data) == {"Ana": 6, "Bo": 3, "Cy": 3}
    assert "note_or_bye" in codes(judgedesk.score(data))


def test_a_doubtful_bye_counts_with_a_warning():
    assert "bye_or_note" in codes(judgedesk.score(matches("1,Ana,Bo,50,35", "1,Pausa para comer")))
    assert "bye_or_note" not in codes(judgedesk.score(matches("1,Ana,Bo,50,35", "1,Juan de la Cruz")))


@pytest.mark.parametrize("title", ["Ronda 2 (16:00)", "Ronda 2 - sábado", "Ronda 2 16:00", "Ronda 2;16:00"])
def test_a_rounds_title_may_have_a_remark(title):
    data = f"Ronda 1\nJugador;Rival;Resultado\nAna;Bo;50-35\n{title}\nAna;Cy;50-35".encode()
    assert totals(data) == {"Ana": 6, "Bo": 0, "Cy": 0}
