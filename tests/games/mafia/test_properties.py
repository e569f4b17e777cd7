"""What must hold for any games at all."""

import decimal
import json

from hypothesis import given
from hypothesis import strategies as st

import judgedesk
from judgedesk._reports.formats import FORMATS
from judgedesk._sheets.delimited import write_delimited
from judgedesk._sheets.grid import Dialect
from tests.support.mafia.random_games import SETTINGS, add_penalty, events
from tests.support.slips import grid, row, sheet, table

PARTS = ("base", "extra", "best_move", "compensation", "penalty")


@given(events(), SETTINGS)
def test_the_parts_and_the_lines_add_up_to_the_total(games, settings):
    result = judgedesk.score(sheet(*games), settings=settings)
    for each in result.standings:
        lines = result.explain(each["player"]).lines
        assert sum(each[part] for part in PARTS) == each["total"] == sum(line["amount"] for line in lines)
        assert all(
            sum(line["amount"] for line in lines if line["part"] == part) == each[part] for part in PARTS
        )
        assert all(line["clause"] for line in lines)


@given(events(), SETTINGS, st.randoms(use_true_random=True))
def test_the_order_of_games_and_rows_changes_nothing(games, settings, chance):
    headings, *rows = grid(*games)
    before = judgedesk.score(sheet(*games), settings=settings)
    after = judgedesk.score(table([headings, *chance.sample(rows, len(rows))]).encode(), settings=settings)
    assert (after.standings, after.awards) == (before.standings, before.awards)


@given(events(), SETTINGS, st.randoms(use_true_random=True))
def test_a_penalty_never_raises_a_score(games, settings, chance):
    before = judgedesk.score(sheet(*games), settings=settings)
    for slip in games[0]:
        add_penalty(slip, chance)
    after = judgedesk.score(sheet(*games), settings=settings)
    assert all(each["total"] <= row(before, each["player"])["total"] for each in after.standings)


@given(events(), st.sampled_from(["en", "uk", "es"]))
def test_what_we_write_we_read_back_the_same(games, lang):
    first = judgedesk.score(sheet(*games), lang=lang)
    form = first._report().form()
    for written in (first.render("xlsx"), write_delimited([form.headings, *form.rows], Dialect()).encode()):
        assert judgedesk.score(written)._opened.reading.record == first._opened.reading.record
    assert json.loads(first.render("json"), parse_float=decimal.Decimal)["standings"] == first.standings


@given(events())
def test_a_callers_decimal_precision_changes_no_output(games):
    def outputs():
        result = judgedesk.score(sheet(*games), settings={"final_weight": "1.25"})
        return [result.render(form) for form in FORMATS if form != "xlsx"]

    expected = outputs()
    with decimal.localcontext(prec=2):
        assert outputs() == expected
