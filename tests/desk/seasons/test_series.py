"""judgedesk series. Expected totals follow the rulebooks: 2 for a mafia win, and 1 for a loss."""

import io
import itertools
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import judgedesk
from judgedesk._clubs import season
from judgedesk._clubs.season import Method, Placing
from tests.support.slips import codes, faults, figures, game, matches, row, sheet

# Ana has 3, 0 and 3; Bo 0, 3 and 1 (a close loss); Cy 3 and 3; Di 0 and 0.
SWISS = [
    matches("1,Ana,Bo,50,10", "1,Cy,Di,50,10"),
    matches("1,Ana,Bo,10,50", "1,Cy,Di,50,10"),
    matches("1,Ana,Bo,50,45"),
]


def brief(result, *keys):
    return [tuple(each[key] for key in ("rank", "player", *keys)) for each in result.standings]


def saved(*sources):
    names = [f"{number}.csv" for number in range(1, len(sources) + 1)]
    for name, data in zip(names, sources, strict=True):
        Path(name).write_bytes(data)
    return names


def test_the_contract(cli):
    told = cli("series", *saved(*SWISS), "--best", 2, "--format", "json").json
    assert [(each["rank"], each["player"], each["total"], each["events"]) for each in told["standings"]] == [
        (1, "Ana", 6, 3),
        (1, "Cy", 6, 2),
        (3, "Bo", 4, 3),
        (4, "Di", 0, 2),
    ]
    assert [each["counted"] for each in told["standings"][0]["results"]] == [True, False, True]


def test_mafia_totals_are_exact_and_settings_reach_every_file():
    events = [sheet(game("red", citizen={"extra": "0.4"})), sheet(game("black"), game("red"))]
    alone = [row(judgedesk.score(each), "citizen")["total"] for each in events]
    assert alone == [Decimal("2.4"), 3]
    assert figures(judgedesk.series(events), "citizen", "total", "games", "wins") == [Decimal("5.4"), 3, 2]
    assert row(judgedesk.series(events, best=1), "citizen")["total"] == 3
    club = judgedesk.series(events, settings={"win": 1, "loss": 0})
    assert row(club, "citizen")["total"] == Decimal("2.4")


def test_an_average_needs_its_minimum():
    assert brief(judgedesk.series(SWISS, average=True, min_games=3, cut=3), "average", "qualified") == [
        (1, "Ana", 2, True),
        (2, "Bo", Decimal("1.3333"), True),
        (None, "Cy", 3, False),
        (None, "Di", 0, False),
    ]
    too_few = judgedesk.series(SWISS, average=True)
    assert {each["rank"] for each in too_few.standings} == {None}
    assert "nobody_ranked" in codes(too_few)


def test_averages_that_round_alike_are_still_told_apart():
    event = {"A": Placing(1, Decimal(1), 3, 0), "B": Placing(2, Decimal("0.3333"), 1, 0)}
    rows = season.table([event], Method(average=True), str)
    assert [(each.rank, each.average) for each in rows] == [(1, Decimal("0.3333")), (2, Decimal("0.3333"))]
    assert [season.places_shown(each, Method(average=True)) for each in (rows[:1], rows)] == [2, 4]
    assert [season.per_game(Decimal(each), 2) for each in ("0.0001", "-0.0001")] == [
        Decimal("0.0001"),
        Decimal("-0.0001"),
    ]


PLACINGS = st.builds(
    Placing,
    st.just(1),
    st.decimals(-1, 2, places=1),
    st.integers(0, 3),
    st.just(0),
    st.booleans(),
    remainders=st.just(""),
)
METHODS = st.builds(
    Method, st.booleans(), st.none() | st.integers(1, 4), st.integers(0, 4), st.integers(1, 4)
)


@given(st.lists(st.dictionaries(st.sampled_from("ABCDE"), PLACINGS), max_size=5), METHODS)
def test_the_table_agrees_with_brute_force(events, method):
    merits = {}
    for player in "ABCDE":
        own = [each[player] for each in events if player in each and each[player].counts]
        games, points = sum(each.games for each in own), [each.points for each in own]
        if not own:
            continue
        if games < max(method.min_games, method.average):
            merits[player] = None
        elif method.average:
            merits[player] = Fraction(sum(points)) / games
        else:
            merits[player] = max(map(sum, itertools.combinations(points, min(method.best or 9, len(own)))))
    ranked = [each for each in merits.values() if each is not None]
    ranks = {
        name: None if own is None else 1 + sum(each > own for each in ranked) for name, own in merits.items()
    }
    rows = season.table(events, method, str)
    assert {each.name: each.rank for each in rows} == ranks
    assert [each.rank or 9 for each in rows] == sorted(each or 9 for each in ranks.values())
    assert {each.name for each in rows if each.qualified} == {
        name for name, rank in ranks.items() if rank and rank <= method.cut
    }


def test_a_tie_at_the_cut_is_said_and_not_broken():
    result = judgedesk.series(SWISS, cut=1)
    assert result.finalists == ["Ana", "Cy"]
    assert "tie_at_cut" in codes(result)
    assert "tie_at_cut" not in codes(judgedesk.series(SWISS, cut=2))


@pytest.mark.parametrize("name", ["final.txt", "final.csv", "final.xlsx"])
def test_the_finalists_can_be_paired(cli, name):
    assert cli("series", *saved(*SWISS), "--cut", 2, "--finalists", "-o", name).status == 0
    assert sorted(cli("pair", "--players", name, "--format", "json").json["pairs"][0]) == ["Ana", "Cy"]


def test_spellings_meet_across_files():
    result = judgedesk.series(
        [matches("1,Сова,Peña,50,0"), matches("1,Cова,Pena,50,0"), matches("1,Сова,X,9,0")]
    )
    assert figures(result, "Сова", "total", "events") == [9, 3]
    assert len(result.standings) == 4
    assert {"names_merged", "similar_names"} <= set(codes(result))


def test_doubtful_files_are_named():
    expelled = matches("1,Ana,Bo,50,10", "2,Ana,Cy,,,,,Ana")
    result = judgedesk.series([SWISS[0], SWISS[0].replace(b",", b";"), expelled])
    assert row(result, "Ana")["total"] == 9
    assert {("same_event", "#2"), ("thrown_out_counted", "#3")} <= {
        (each.code, each.file) for each in result.warnings
    }


def test_every_files_faults_are_listed_at_once():
    bad = matches("1,Ana,Bo,50,10", "1,Cy,Di,many,10")
    assert [(each.file, each.row) for each in faults([bad, SWISS[0], bad], judgedesk.series)] == [
        ("#1", 3),
        ("#3", 3),
    ]
    assert row(judgedesk.series([bad, SWISS[0]], skip_invalid=True), "Ana")["total"] == 6
    assert len(faults(SWISS, judgedesk.series, settings={"nonsense": 1})) == 1


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((), "No file was named"),
        (("1.csv", "2.csv"), "A series is of one game"),
        (("1.csv", "--best", 0), "--best cannot be 0"),
        (("1.csv", "--cut", -1), "--cut cannot be -1"),
        (("1.csv", "--best", 1, "--average"), "Choose one"),
        (("1.csv", "--finalists"), "needs a cut line"),
        (("1.csv", "-o", "1.csv"), "would replace the input"),
    ],
)
def test_refusals(cli, arguments, said):
    saved(SWISS[0], sheet(game("red")))
    ran = cli("series", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err


def test_every_format_and_language():
    sources = [matches("1,=1+1,<b>,50,0"), *SWISS]
    result = judgedesk.series(sources, best=2, cut=2, lang="uk")
    for form in ("table", "markdown", "html", "csv"):
        assert "Ana" in result.render(form).decode()
    assert "Гравець" in str(result)
    assert b"<b>" not in result.render("html")
    cells = [
        cell
        for page in openpyxl.load_workbook(io.BytesIO(result.render("xlsx")))
        for line in page
        for cell in line
    ]
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}
    assert result.standings == judgedesk.series(sources, best=2, cut=2).standings
