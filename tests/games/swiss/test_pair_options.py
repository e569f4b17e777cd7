"""Keeping apart, stated byes and spread pair-downs, from files to output."""

from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest

import judgedesk
from tests.support.slips import codes, matches

ROUND_1 = ("1,A,B,50,0", "1,C,D,40,0", "1,E,F,30,0")
# A, E and I are on 6, and I went down to B in round 2.
PAIRED_DOWN = [
    f"{row[0]},{row[1]},{row[2]},50,20"
    for row in ["1AB", "1CD", "1EF", "1GH", "1IJ", "2AC", "2EG", "2IB", "2DF", "2HJ"]
]


def tables(pairing):
    return {"".join(sorted(pair)) for pair in pairing.pairs}


def points(data):
    return {row["player"]: (row["points"], row["byes"]) for row in judgedesk.score(data).standings}


def went_down(**settings):
    drawn = (judgedesk.pair(matches(*PAIRED_DOWN), seed=seed, settings=settings) for seed in range(30))
    return {first for each in drawn for first, second in each.pairs if first in "AEI" and second not in "AEI"}


def test_whoever_went_down_last_round_stays_up_only_under_the_setting():
    assert went_down() == set("AEI")
    assert went_down(spread_pair_downs=True) == went_down(spread_pair_downs="yes") == set("AE")


def test_the_check_and_the_reasons_know_of_spreading(cli):
    third = ("3,A,E,,", "3,I,C,,", "3,G,B,,", "3,D,H,,", "3,F,J,,")
    Path("played.csv").write_bytes(matches(*PAIRED_DOWN, *third))
    Path("before.csv").write_bytes(matches(*PAIRED_DOWN))
    check, spread = ("pair", "played.csv", "--check", "--format", "json"), ("--set", "spread_pair_downs=yes")
    assert (cli(*check).json["broken_priority"], cli(*check, *spread).json["broken_priority"]) == (None, 5)
    assert "I has been paired down more" in " ".join(
        cli("pair", "before.csv", "--explain", *spread).out.split()
    )


def test_a_named_pair_is_kept_apart_up_to_its_round():
    data = matches(*ROUND_1[:2])
    assert tables(judgedesk.pair(data, apart=[["a", "C"]], apart_rounds=2)) == {"AD", "BC"}
    assert tables(judgedesk.pair(data, apart=[["A", "C"]], apart_rounds=1)) == {"AC", "BD"}
    played = matches(*ROUND_1[:2], "2,A,C,,", "2,B,D,,")
    assert judgedesk.check_pairing(played).optimal
    assert judgedesk.check_pairing(played, apart=[["A", "C"]]).broken_priority == 1


def test_keeping_apart_yields_as_little_as_possible_and_says_so(cli):
    Path("players.csv").write_text("player,club\nA,Sur\nB,SUR\nC,sur\nD,Sur\nE,Norte\nF,\n")
    drawn = cli("pair", "--players", "players.csv", "--set", "clubs_apart=2", "--format", "json").json
    (pair,) = [each for each in drawn["pairs"] if set(each) <= set("ABCD")]
    assert drawn["not_kept_apart"] == [pair]
    assert any(each["code"] == "not_kept_apart" and pair[0] in each["message"] for each in drawn["warnings"])


def test_teammates_never_yield_though_clubmates_do():
    listed = b"player,club,team\nA,Sur,X\nB,Sur,X\nC,Sur,Y\nD,Sur,Y\n"
    for seed in range(10):
        assert not tables(judgedesk.pair(players=listed, seed=seed, settings={"clubs_apart": "all"})) & {
            "AB",
            "CD",
        }


def test_keeping_clubs_apart_with_no_clubs_is_remarked_on():
    assert "no_clubs" in codes(judgedesk.pair(matches(*ROUND_1), settings={"clubs_apart": "all"}))


def test_a_workbook_carries_groups_clubs_and_byes_to_the_next_round(cli):
    Path("players.csv").write_text("player,club\nA,Sur\nB,Sur\nC,Sur\nD,\nE,\nF,\nG,\nH,\nI,\n")
    options = ("--set", "clubs_apart=all", "--apart", "D,E,F", "--apart-rounds", 2, "--bye", "I=0,5")
    assert cli("pair", "--players", "players.csv", *options, "-o", "one.xlsx").status == 0
    book = openpyxl.load_workbook("one.xlsx")
    for row in list(book.worksheets[0].iter_rows(min_row=2, max_row=5)):
        row[3].value = row[4].value = 20
    book.save("one.xlsx")
    assert points("one.xlsx")["I"] == (Decimal("0.5"), 1)
    for seed in range(20):
        drawn = judgedesk.pair("one.xlsx", seed=seed, drop=["I"])
        assert not tables(drawn) & {"AB", "AC", "BC", "DE", "DF", "EF"}


def test_a_stated_bye_is_appended_and_scored_beside_the_draws_own(cli):
    Path("results.csv").write_bytes(matches(*ROUND_1))
    rows = cli("pair", "results.csv", "--bye", "A=1", "--format", "csv").out
    played = matches(*ROUND_1) + rows.encode()
    assert (points(played)["A"], sum(byes for _, byes in points(played).values())) == ((4, 1), 2)
    assert "two_byes" not in codes(judgedesk.score(played))
    assert judgedesk.check_pairing(played).optimal


@pytest.mark.parametrize("row", ["2,A,bye=1,,", "2,A,Descansa = 1,,", "2,BYE=1.0,A,,"])
def test_a_bye_written_in_advance_counts_once_its_round_is_paired(cli, row):
    Path("results.csv").write_bytes(matches(*ROUND_1, row, "3,B,bye=2,,"))
    assert points("results.csv")["A"] == (3, 0)
    drawn = cli("pair", "results.csv", "--format", "json").json
    assert (drawn["round"], drawn["sitting_out"], len(drawn["pairs"])) == (2, {"A": 1}, 2)
    played = Path("results.csv").read_bytes() + cli("pair", "results.csv", "--format", "csv").out.encode()
    assert points(played)["A"] == (4, 1)


@pytest.mark.parametrize(("stated", "takers"), [(0, "E"), (1, "E"), (3, "ABCD")])
def test_only_a_stated_bye_that_paid_in_full_uses_up_a_players_turn(stated, takers):
    """A draw pays 3 here, so nobody has fewer points than E."""
    data = matches("1,A,B,9,9", "1,C,D,9,9", f"1,E,bye={stated},,")
    byes = {judgedesk.pair(data, seed=seed, settings={"draw": 3}).bye for seed in range(30)}
    assert byes == set(takers)


@pytest.mark.parametrize(
    "options",
    [
        ("--bye", "A"),
        ("--bye", "A=x"),
        ("--bye", "A=-1"),
        ("--bye", "Z=1"),
        ("--bye", "A=1", "--bye", "a=2"),
        ("--bye", "A=1", "--bye", "A=2"),
        ("--bye", "A=1", "--drop", "A"),
        ("--bye", "A=1", "--check"),
        ("--apart", "A"),
        ("--apart", "A,Z"),
        ("--apart-rounds", "2"),
    ],
)
def test_bad_options_are_refused(cli, options):
    Path("results.csv").write_bytes(matches(*ROUND_1))
    done = cli("pair", "results.csv", *options)
    assert (done.status, done.out) == (2, "")


def test_a_bye_with_no_number_names_its_cell():
    with pytest.raises(judgedesk.BadInputError, match="bye=half"):
        judgedesk.score(matches(*ROUND_1, "1,G,bye=half,,"))


def test_a_long_plan_stays_possible_when_two_sit_a_round_out():
    """Without E and F, the other four could not play four rounds."""
    drawn = judgedesk.pair(matches(*ROUND_1), byes={"E": 0, "F": 0}, rounds=4)
    assert "plan_impossible" not in codes(drawn)
    assert "plan_impossible" in codes(judgedesk.pair(matches(*ROUND_1), drop=["E", "F"], rounds=4))


def test_faults_and_warnings_cite_the_rulebooks_own_clauses(cli):
    rules = ("rounds", "pairing", "totals", "bye")
    Path("shop.toml").write_text(
        'extends = "compensated-swiss"\nname = "shop"\n[rules]\n'
        + "".join(f'{rule} = "{at}.1"\n' for at, rule in enumerate(rules, 1))
        + "".join(f'[clauses."{at}.1"]\nen = "Ours."\n' for at in range(1, 5))
    )
    warned = judgedesk.score(matches(*ROUND_1, "2,A,B,1,0", "2,C,E,,"), rulebook="shop.toml").warnings
    assert {each.code: each.clause for each in warned} == {
        "too_few_rounds": "1.1",
        "few_players": "1.1",
        "rematch": "2.1",
        "open_table": "3.1",
    }
    for rows, options, clause in (
        (["x,A,B,1,0"], {}, "1.1"),
        (["1,A,B,x,0"], {}, "3.1"),
        (ROUND_1, {"rounds": 1}, "1.1"),
        (ROUND_1, {"byes": {"A": "x"}}, "4.1"),
    ):
        with pytest.raises(judgedesk.BadInputError) as error:
            judgedesk.pair(matches(*rows), rulebook="shop.toml", **options)
        assert [each.clause for each in error.value.problems] == [clause]
