"""Every penalty clause, with figures taken from the rulebook and not from our data file."""

import json
from decimal import Decimal as D  # noqa: N817

import pytest

import judgedesk
from tests.support.mafia.clauses import ANYONE, BLACK, CLAUSES, NEED_APPROVAL, RED
from tests.support.slips import codes, fault, figures, game, killed, points, row, scored, sheet


def charged(written, player="citizen", result="black", **slip):
    return game(result, **{player: {"penalties": written, **slip}})


@pytest.mark.parametrize(
    ("written", "who", "won", "lost", "drawn"), CLAUSES, ids=[each[0] for each in CLAUSES]
)
def test_clause(written, who, won, lost, drawn):
    clause = written.partition("=")[0]
    slip = {"approved_by": "Head"} if clause in NEED_APPROVAL else {}
    slip |= killed() if clause == "4.7.3" else {}
    for player in ANYONE:
        results = ("red", "black", "draw") if player in RED else ("black", "red", "draw")
        if player not in who:
            found = fault(sheet(charged(written, player, results[1], **slip)))
            assert (found.code, found.clause) == ("wrong_role", clause)
            continue
        for result, minus in zip(results, (won, lost, drawn), strict=True):
            standings = scored(charged(written, player, result, **slip))
            discipline = -D(minus) if clause.startswith("6.") else 0
            assert figures(standings, player, "penalty", "discipline") == [-D(minus), discipline]
            assert (clause, -D(minus)) in [
                (each["clause"], each["amount"]) for each in standings.explain(player).lines
            ]
            assert ("penalty_lapsed" in codes(standings)) == (minus == "0")


def test_3_1_there_are_no_other_penalties(cli):
    (book,) = json.loads(cli("rules", "mafia", "--format", "json").out)["rulebooks"]
    listed = {each["clause"] for each in book["clauses"] if "penalty" in each}
    assert listed == {each[0].partition("=")[0] for each in CLAUSES} | {"5.3.3"}
    for written, code in [
        ("4.9.9", "unknown_clause"),
        ("7.1", "unknown_clause"),
        ("4.2.4", "not_a_penalty"),
        ("4.8.4", "not_a_penalty"),
    ]:
        assert fault(sheet(charged(written))).code == code


def test_5_3_3_costs_the_don_more_than_the_mafia():
    result = scored(game("red", mafia={"penalties": "5.3.3"}, don={"penalties": "5.3.3"}))
    assert [row(result, each)["penalty"] for each in BLACK] == points("-1", "-1.5")
    assert fault(sheet(charged("5.3.3", "sheriff"))).code == "wrong_role"


def test_4_7_3_is_only_for_the_first_killed():
    assert fault(sheet(charged("4.7.3"))).code == "wrong_role"


@pytest.mark.parametrize(
    ("clause", "tenths"),
    [
        ("3.5", range(1, 21)),
        ("4.1.1", range(1, 5)),
        ("4.1.2", (6, 14)),
        ("4.1.4", (1, 2, 3, 4, 6, 10)),
        ("4.5.1", range(2, 7)),
        ("4.5.2", (6, 10)),
        pytest.param("4.6.7", range(1, 21), id="Reading: 4.6.7"),
        ("6.7", range(5, 21)),
    ],
)
def test_where_the_judge_chooses_only_the_listed_amounts_pass(clause, tenths):
    tries = [charged(f"{clause}=-{D(tenth) / 10}", approved_by="Head") for tenth in range(1, 23)]
    result = judgedesk.score(sheet(*tries, charged(f"{clause}=0.25", approved_by="Head")), skip_invalid=True)
    accepted = [-line["amount"] * 10 for line in result.explain("citizen").lines if line["clause"] == clause]
    assert accepted == list(tenths)
    if clause != "4.1.2":
        assert fault(sheet(charged(clause, approved_by="Head"))).code == "amount_missing"


def test_an_amount_given_for_a_fixed_clause_must_be_the_rulebooks():
    assert row(scored(charged("4.2.1=1")), "citizen")["penalty"] == -1
    assert fault(sheet(charged("4.2.1=0.5"))).code == "bad_amount"


@pytest.mark.parametrize("written", ["3.5=1", "6.7=1", "6.8", "6.9"])
def test_some_clauses_need_approval(written):
    assert fault(sheet(charged(written, extra_approved_by="Head"))).code == "penalty_not_approved"


def test_3_6_a_waiver_needs_approval_and_stays_on_record():
    assert fault(sheet(charged("4.2.2=0"))).clause == "3.6"
    last = scored(charged("4.2.2=0", approved_by="Head")).explain("citizen").lines[-1]
    assert (last["clause"], last["reason"], last["amount"]) == ("4.2.2", "waived", 0)


@pytest.mark.parametrize("clause", ["4.1.1", "4.5.1"])
def test_3_6_an_optional_clause_is_waived_freely(clause):
    assert row(scored(charged(f"{clause}=0")), "citizen")["penalty"] == 0


def test_3_3_penalties_add_up_even_under_one_clause():
    assert row(scored(charged("5.1.1; 5.1.1; 4.8.3; 6.1", "don", "red")), "don")["penalty"] == D("-2.1")


def test_3_4_game_penalties_stop_at_2_and_discipline_comes_on_top():
    result = scored(charged("4.2.2; 4.3.1; 6.4", minus="0.3", discipline="1"))
    assert figures(result, "citizen", "penalty", "discipline") == points("-4.5", "-2.5")
    assert [
        each["amount"] for each in result.explain("citizen").lines if each["reason"] == "penalty_cap"
    ] == points("0.5")


@pytest.mark.parametrize(("setting", "minuses"), [("lost", "010"), ("not_won", "011"), ("always", "111")])
def test_reading_section_4_6_follows_its_setting(setting, minuses):
    for result, minus in zip(("red", "black", "draw"), minuses, strict=True):
        assert row(
            scored(charged("4.6.8; 4.7.1=0", result=result, approved_by="H"), section_4_6=setting), "citizen"
        )["penalty"] == -int(minus)


@pytest.mark.parametrize(
    ("written", "result", "code"),
    [
        ("4.6.1; 4.6.1", "black", "clause_twice"),
        ("6.4; 6.6", "black", "clauses_overlap"),
        ("6.5", "red", "offender_not_lost"),
    ],
)
def test_doubtful_penalties_warn(written, result, code):
    assert codes(scored(charged(written, "sheriff", result))) == [code]


def test_bare_minuses_of_either_sign_count_with_one_warning_for_the_file():
    result = scored(game("red", c2={"minus": "0.3"}, c3={"minus": "-0.5"}, c4={"discipline": "-1"}))
    assert [row(result, each)["penalty"] for each in ("c2", "c3", "c4")] == points("-0.3", "-0.5", "-1")
    assert codes(result) == ["unattributed_penalties"]
    assert result.explain("c2").lines[-1]["reason"] == "unattributed"


def test_a_bare_minus_above_2_is_discipline():
    result = scored(game("red", c2={"minus": "-2.5"}, c3={"minus": "2"}))
    assert [row(result, each)["discipline"] for each in ("c2", "c3")] == points("-2.5", "0")
    assert "bare_discipline" in codes(result)


def test_3_2_a_bare_minus_keeps_to_the_step():
    assert fault(sheet(game("red", c2={"minus": "-0.25"}))).clause == "3.2"


@pytest.mark.parametrize(
    ("cell", "penalty"), [("6.1", "-0.5"), ("6,1", "-0.5"), ("-6.1", "-6.1"), ("1.2", "-1.2"), ("4", "-4")]
)
def test_in_a_column_that_holds_both_an_unsigned_clause_number_is_the_clause(cell, penalty):
    assert row(scored(game("red", c2={"Штраф": cell})), "c2")["penalty"] == D(penalty)


def test_a_clause_number_in_the_column_of_bare_amounts_is_not_read_in_silence():
    assert "amount_or_clause" in codes(scored(game("red", c2={"discipline": "6.1"})))


@pytest.mark.parametrize(
    ("slips", "result", "clause", "penalty"),
    [
        ({"c2": "4.1.2", "c3": "4.1.2=1.4"}, "black", "4.1.2", "-0.6"),
        ({"c2": "4.1.3", "c3": "4.6.8"}, "black", "4.1.2", "-1"),
        ({"c2": "4.7.2", "c3": "4.2.3"}, "black", "4.2.4", "-0.6"),
        ({"c2": "4.1.3", "sheriff": "4.8.3"}, "black", "4.8.4", "-1"),
        ({"mafia": "5.3.4"}, "black", "5.3.4", "-2"),
    ],
)
def test_an_exemption_that_may_apply_warns_but_the_penalty_is_charged(slips, result, clause, penalty):
    standings = scored(game(result, **{player: {"penalties": written} for player, written in slips.items()}))
    assert [(each.code, each.clause) for each in standings.warnings] == [("exemption", clause)]
    assert row(standings, next(iter(slips)))["penalty"] == D(penalty)


def test_no_exemption_is_suggested_without_its_cause():
    assert codes(scored(game("red", c2={"penalties": "4.1.3"}, don={"penalties": "4.8.3; 5.3.4"}))) == []


def test_6_7_a_ruling_needs_no_game():
    result = scored(game("red"), {"player": "c2", "penalties": "6.7=1.5", "approved_by": "Head"})
    assert figures(result, "c2", "total", "discipline", "games") == points("0.5", "-1.5", "1")
    assert fault(sheet(game("red"), {"player": "c2", "penalties": "4.2.2"})).code == "needs_game"
    assert fault(sheet(game("red"), {"player": "c2", "penalties": "6.7=1"})).code == "penalty_not_approved"
