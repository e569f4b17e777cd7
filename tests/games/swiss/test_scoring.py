"""Swiss matches, standings and sheets. Each figure is worked out from the rulebook."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import judgedesk
from tests.support.samples import sample
from tests.support.slips import codes, fault, figures, matches, row, workbook

SIZE_WARNINGS = {"few_rounds", "few_players", "too_few_rounds"}


def scored(*rows, **settings):
    return judgedesk.score(matches(*rows), settings=settings)


def doubts(result):
    return [code for code in codes(result) if code not in SIZE_WARNINGS]


def order(result):
    return [(each["rank"], each["player"]) for each in result.standings]


@pytest.mark.parametrize(
    ("slip", "ana", "bo"),
    [  # points, victory points, wins, draws, losses
        pytest.param("50,40", (3, 10, 1, 0, 0), (1, 0, 0, 0, 1), id="a loss by 10 is close"),
        pytest.param("39,50", (0, 0, 0, 0, 1), (3, 11, 1, 0, 0), id="a loss by 11 is not"),
        pytest.param("50,35", (3, 15, 1, 0, 0), (0, 0, 0, 0, 1), id="Reading: the rule beats its example"),
        pytest.param("30,30", (1, 0, 0, 1, 0), (1, 0, 0, 1, 0), id="equal totals are a draw"),
        pytest.param("0,0", (1, 0, 0, 1, 0), (1, 0, 0, 1, 0), id="0–0 is a draw and not an open table"),
        pytest.param("30,30,Bo", (1, 0, 0, 0, 1), (3, 0, 1, 0, 0), id="Reading: a loss by 0"),
        pytest.param("20,60,Ana", (3, 0, 1, 0, 0), (1, 0, 0, 0, 1), id="Reading: a winner behind wins by 0"),
        pytest.param(
            "50,10,Ana", (3, 40, 1, 0, 0), (0, 0, 0, 0, 1), id="Reading: a concession keeps its totals"
        ),
        pytest.param(",,,Bo", (3, 15, 1, 0, 0), (0, 0, 0, 0, 1), id="a forfeit"),
        pytest.param("60,58,Ana,Ana", (0, 0, 0, 0, 1), (3, 15, 1, 0, 0), id="a forfeit replaces the totals"),
        pytest.param("60,58,,both", (0, 0, 0, 0, 1), (0, 0, 0, 0, 1), id="Reading: a double forfeit"),
        pytest.param("60,58,,,Ana", (0, 0, 0, 0, 1), (3, 15, 1, 0, 0), id="Reading: expulsion is a forfeit"),
    ],
)
def test_match(slip, ana, bo):
    result = scored(f"1,Ana,Bo,{slip}")
    keys = ("points", "victory_points", "wins", "draws", "losses")
    assert [tuple(figures(result, each, *keys)) for each in ("Ana", "Bo")] == [ana, bo]
    assert doubts(result) == (["winner_behind"] if slip == "20,60,Ana" else [])


def test_a_margin_of_15_gives_the_sources_example_which_explanations_mention():
    assert row(scored("1,Ana,Bo,50,35", close_loss_margin=15), "Bo")["points"] == 1
    assert "close_loss_margin" in str(scored("1,Ana,Bo,50,35").explain("Bo"))
    assert "close_loss_margin" not in str(scored("1,Ana,Bo,50,34").explain("Bo"))


@pytest.mark.parametrize(
    "cells", ["Ana,", "Ana,BYE", "Ana,Descansa", "Ana,libre", "Ana,—", "BYE,Ana", "Ana,,0,0"]
)
def test_reading_a_bye_pays_3_and_no_victory_points_and_is_not_a_win(cells):
    assert figures(scored(f"1,{cells}"), "Ana", "points", "victory_points", "wins", "byes") == [3, 0, 0, 1]
    assert row(scored(f"1,{cells}", bye_victory_points=15), "Ana")["victory_points"] == 15


def test_reading_the_expelled_keep_earlier_results_and_are_last_with_no_rank():
    result = scored("1,Ana,Bo,90,0", "1,Cy,Di,20,15", "2,Ana,Cy,,,,,Ana")
    assert order(result) == [(1, "Cy"), (2, "Di"), (3, "Bo"), (None, "Ana")]
    assert figures(result, "Ana", "points", "victory_points") == [3, 90]


def test_points_then_victory_points_then_a_shared_rank():
    result = scored("1,A,B,40,0", "1,C,D,30,0", "1,E,F,30,0", "1,G,H,9,0")
    assert [rank for rank, _ in order(result)] == [1, 2, 2, 4, 5, 6, 6, 6]


def test_an_open_table_is_left_out_with_a_warning():
    result = scored("1,Ana,Bo,,", "1,Cy,Di,9,0")
    assert figures(result, "Ana", "points", "draws", "losses") == [0, 0, 0]
    assert doubts(result) == ["open_table"]


TIED = ("1,A,B,30,0", "1,C,D,30,0", "1,E,F,30,0", "1,G,H,30,0")


def test_a_playoff_orders_its_players_adds_no_points_and_is_in_every_export():
    result = scored(*TIED[:2], "playoff,A,C,10,50")
    assert order(result) == [(1, "C"), (2, "A"), (3, "B"), (3, "D")]
    assert figures(result, "C", "points", "victory_points", "wins") == [3, 30, 1]
    assert judgedesk.score(result.render("xlsx")).standings == result.standings
    assert b'"winner": "C"' in result.render("json")
    assert b"Play-off: C beat A" in result.render("html")


def test_playoffs_among_four_rank_the_beaten_finalist_second():
    result = scored(*TIED, "playoff,A,C,,,C", "playoff,E,G,5,9", "Desempate,C,G,1,1,G")
    assert order(result)[:4] == [(1, "G"), (2, "C"), (3, "A"), (3, "E")]


@pytest.mark.parametrize(
    ("wins", "ranks", "is_open"),
    [
        ("AC", {"A": 1, "E": 1, "C": 3}, True),
        ("AC AE", {"A": 1, "C": 2, "E": 2}, False),
        ("AC EA", {"E": 1, "A": 2, "C": 3}, False),
        ("AC AE CE", {"A": 1, "C": 2, "E": 3}, False),
        ("AC CE EA", {"A": 1, "C": 1, "E": 1}, True),
        ("AC CA", {"A": 1, "C": 1, "E": 1}, True),
        ("AC EG", {"A": 1, "E": 1, "C": 3, "G": 3}, True),
        ("AC AE", {"A": 1, "G": 1, "C": 3, "E": 3}, True),
        ("AC EG EA GC", {"E": 1, "A": 2, "G": 3, "C": 4}, False),
    ],
)
def test_a_place_stays_open_until_its_holder_is_separated_from_each_of_the_others(wins, ranks, is_open):
    played = (f"playoff,{winner},{loser},,,{winner}" for winner, loser in wins.split())
    result = scored(*TIED[: len(ranks)], *played)
    assert {player: rank for rank, player in order(result)[: len(ranks)]} == ranks
    assert ("playoff_incomplete" in codes(result)) == is_open
    assert (b"Place 1 is still open" in result.render("html")) == is_open


def test_a_playoff_may_be_a_rematch_but_needs_a_tie_and_a_winner():
    assert doubts(scored("1,A,B,5,5", "playoff,A,B,0,9")) == []
    untied = scored("1,A,B,30,0", "playoff,A,B,0,9")
    assert (order(untied)[0], doubts(untied)) == ((1, "A"), ["playoff_not_tied"])
    assert fault(matches("1,A,B,5,5", "playoff,A,B,7,7")).code == "playoff_undecided"


@pytest.mark.parametrize(
    ("players", "needed"), [(8, 3), (9, 4), (16, 4), (17, 5), (33, 6), (128, 7), (129, 8)]
)
def test_too_few_rounds_for_the_field_warns(players, needed):
    def played(rounds):
        first = [f"1,P{at},{f'P{at + 1},1,0' if at + 1 < players else ''}" for at in range(0, players, 2)]
        return codes(scored(*first, *(f"{number},P0,P{number + 1},1,0" for number in range(2, rounds + 1))))

    assert (played(needed - 1), played(needed)) == (["too_few_rounds"], [])


def test_a_small_short_event_only_warns():
    assert codes(scored("1,A,B,1,0")) == ["few_rounds", "few_players"]


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        (["1,A,B,1,0", "2,B,A,1,0"], "rematch"),
        (["1,A,", "1,B,"], "two_byes"),
        (["1,A,B,,,,,A", "2,A,C,1,0"], "plays_after_expulsion"),
        (["1,A,B,1,0", "3,A,C,1,0"], "missing_rounds"),
        (["1,A,,50,35"], "bye_with_total"),
    ],
)
def test_what_should_not_have_been_played_counts_with_a_warning(rows, code):
    assert doubts(scored(*rows)) == [code]


@pytest.mark.parametrize(
    ("slip", "code", "column"),
    [
        ("1,C,c,1,0", "self_pairing", "player_b"),
        ("1,A,B,9,0", "plays_twice", "player_a"),
        ("1,C,D,5,", "one_total", "score_b"),
        ("1,C,D,-5,0", "bad_total", "score_a"),
        ("1,C,D,5.5,0", "bad_total", "score_a"),
        ("1,C,D,1.000,0", "bad_total", "score_a"),
        ("1,C,D,5,0,A", "not_in_match", "winner"),
        ("1,C,D,5,0,,yes", "not_in_match", "forfeit"),
        ("1,C,D,5,0,empate", "uneven_draw", "winner"),
        ("0,C,D,5,0", "bad_round", "round"),
        ("1,,D,5,0", "no_player", "player_a"),
    ],
)
def test_a_bad_match_is_refused_or_with_skip_invalid_left_out(slip, code, column):
    found = fault(matches("1,A,B,9,0", slip))
    assert (found.code, found.row, found.column) == (code, 3, column)
    assert (
        judgedesk.score(matches("1,A,B,9,0", slip), skip_invalid=True).standings
        == scored("1,A,B,9,0").standings
    )


@pytest.mark.parametrize(
    "text",
    [
        "Ronda;Mesa;Jugador 1;Jugador 2;Bajas 1;Bajas 2\n1;1;Íñigo;Bo;50;35\n1;;Cy;Descansa;;\n2;1;Cy;Bo;3;1",
        "Ronda;Jugador;Rival;Resultado\nR1;Íñigo;Bo;50 – 35\n;Cy;;\n2ª;Cy;Bo;3:1",
        "Torneo\nRonda 1\nJugador;Bajas;Jugador;Bajas\nÍñigo;50;Bo;35\nCy;;BYE;\nRonda "
        "2\nCy;3;Bo;1\n\nGracias a todos",
        "Тур,Гравець А,Гравець Б,Очки А,Очки Б\n1,Íñigo,Bo,50,35\n1,Cy,,,\nТур,Гравець А,Гравець Б,Очки "
        "А,Очки Б\n2,Cy,Bo,3.0,1\nРазом,,,53,36",
    ],
)
def test_peoples_layouts_read_like_a_clean_sheet(text):
    assert (
        judgedesk.score(text.encode()).standings
        == scored("1,Íñigo,Bo,50,35", "1,Cy,", "2,Cy,Bo,3,1").standings
    )


def test_a_workbook_may_have_a_sheet_per_round():
    headings = ["Jugador A", "Jugador B", "Marcador"]
    data = workbook(**{"Ronda 1": [headings, ["A", "B", "9-0"]], "Ronda 2": [headings, ["A", "C", "0-20"]]})
    assert judgedesk.score(data).standings == scored("1,A,B,9,0", "2,A,C,0,20").standings


@pytest.mark.parametrize("cell", [datetime.datetime(2026, 1, 3), "03-ene", "dic-35"])
def test_totals_that_excel_turned_into_a_date_are_refused(cell):
    found = fault(workbook(Hoja=[["Ronda", "Jugador", "Rival", "Resultado"], [1, "A", "B", cell]]))
    assert (found.code, found.sheet, found.column) == ("date_in_cell", "Hoja", "Resultado")


def test_a_real_store_event():
    result = judgedesk.score(sample("swiss-store-event.csv"))
    expected = {
        "Xoán": [1, 12, 222],
        "Nuria": [2, 9, 299],
        "Óscar": [6, 9, 156],
        "Raúl": [6, 9, 156],
        "Joaquín": [10, 7, 15],
    }
    assert {name: figures(result, name, "rank", "points", "victory_points") for name in expected} == expected


@given(st.randoms(use_true_random=True))
def test_lines_add_up_order_is_nothing_forfeits_never_help_and_we_read_what_we_write(chance):
    rows = []
    for number in range(1, 5):
        seated = chance.sample(["Ana", "=Bo", "Íñigo", "Ді", "Ed", "Flo", "Gus"], 7)
        rows.append(f"{number},{seated.pop()},,,,,")
        for first, second in zip(seated[::2], seated[1::2], strict=True):
            rulings = f"{chance.choice(['', '', first])},{chance.choice([''] * 6 + [second, 'both'])}"
            rows.append(f"{number},{first},{second},{chance.randrange(30)},{chance.randrange(30)},{rulings}")
    result = scored(*rows)
    for each in result.standings:
        lines = result.explain(each["player"]).lines
        assert [sum(line[key] for line in lines) for key in ("amount", "victory_points")] == [
            each["points"],
            each["victory_points"],
        ]
    assert scored(*chance.sample(rows, len(rows))).standings == result.standings
    assert judgedesk.score(result.render("xlsx"))._opened.reading.record == result._opened.reading.record
    offender = rows[-1].split(",")[1]
    assert (
        row(scored(*rows[:-1], f"{rows[-1]},{offender}"), offender)["points"]
        <= row(result, offender)["points"]
    )
