"""What must hold for any games at all."""

import decimal
import json

from hypothesis import given
from hypothesis import strategies as st

import judgedesk
from judgedesk._reports.formats import FORMATS
from judgedesk._sheets.delimited import write_delimited
from judgedesk._sheets.grid import Dialect
from tests.games.mafia.test_penalties import CLAUSES, NEED_APPROVAL
from tests.support.slips import ROLES, grid, row, sheet, table

NAMES = [
    "Owl",
    "Сова",
    "=1+1",
    "<b>",
    "O'Hara",
    "Búho",
    "'@home",
    "a, b",
    'say "hi"',
    "12",
    "-_-x",
    "<r>x</r>",
    "Їжак",
]
PARTS = ("base", "extra", "best_move", "compensation", "penalty")
SETTINGS = st.fixed_dictionaries(
    {
        "distance": st.sampled_from(["auto", 8, 10]),
        "final_weight": st.sampled_from(["1", "1.2", "1.3"]),
        "carry_over": st.sampled_from(["1", "0.5", "0"]),
    }
)


def add_penalty(slip, chance):
    written = chance.choice([each[0] for each in CLAUSES if slip["role"] in each[1] and each[0] != "4.7.3"])
    if chance.random() < 0.1:
        written = written.partition("=")[0] + "=0"
    if written.startswith(NEED_APPROVAL) or written.endswith("=0"):
        slip["approved_by"] = "Head"
    slip["penalties"] = "; ".join(filter(None, (slip.get("penalties"), written)))


def random_game(chance):
    result, stage = chance.choice(["red", "black", "draw"]), chance.choice(["", "", "final"])
    seated = zip(chance.sample(NAMES, 10), chance.sample(ROLES, 10), strict=True)
    slips = [
        {"stage": stage, "seat": seat, "player": name, "role": role, "result": result}
        for seat, (name, role) in enumerate(seated, start=1)
    ]
    named = " ".join(map(str, chance.sample(range(1, 11), chance.randint(1, 3))))
    move = chance.choice([{}, {"best_move": named}, {"best_move_hits": chance.randint(0, 3)}])
    chance.choice(slips).update(first_killed="yes", **move)
    for slip in slips:
        if result == "draw":
            slip["left"] = chance.choice(["", "yes"])
        elif fifths := chance.choice([0, 0, *range(11)]):
            slip["extra"] = decimal.Decimal(fifths) / 5
            if fifths > 8 or chance.random() < 0.1:
                slip[chance.choice(["approved_by", "extra_approved_by"])] = "Head"
        while chance.random() < 0.25:
            add_penalty(slip, chance)
        if chance.random() < 0.1:
            slip[chance.choice(["minus", "discipline"])] = chance.choice(["-0.3", "1.9", "-2.5"])
    return slips


@st.composite
def events(draw):
    chance = draw(st.randoms(use_true_random=True))
    ruling = {"player": chance.choice(NAMES), "penalties": "6.7=0.5", "approved_by": "Head"}
    return [random_game(chance) for _ in range(draw(st.integers(1, 6)))] + [ruling] * draw(st.integers(0, 1))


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
