"""A top cut in a sheet: reading it, its places, and pairing it."""

import json
import random
from pathlib import Path

import pytest

import judgedesk
from tests.support.slips import codes, fault, faults, figures

HEADINGS = "round,player_a,player_b,score_a,score_b,winner,forfeit,expelled"
QUARTERS = ["quarterfinal,S1,S8,10,40", "quarterfinal,S2,S7,40,10", "quarterfinal,S3,S6,40,10"]
QUARTERS += ["quarterfinal,S4,S5,20,20,S5"]
SEMIS = ["semifinal,S8,S5,40,10", "semifinal,S2,S3,10,40"]
LAST = ["third,S5,S2,40,10", "final,S8,S3,40,10"]


def swiss(players=12):
    """One round that leaves S1, S2, S3… in order, by their margins, above as many losers."""
    return [f"1,S{at},L{at},{200 - at},0" for at in range(1, players + 1)]


def sheet(*rows, players=12):
    return "\n".join([HEADINGS, *swiss(players), *rows]).encode()


def order(result, count=9):
    return [row["player"] for row in result.standings[:count]]


def paired(data, size=8, **options):
    settings = {"top_cut": size, **options.pop("settings", {})}
    return judgedesk.pair(data, rounds=1, settings=settings, **options)


def test_places_go_by_the_round_reached_then_the_swiss_table_and_no_figure_changes():
    result = judgedesk.score(sheet(*QUARTERS, *SEMIS, *LAST))
    assert order(result) == ["S8", "S3", "S5", "S2", "S1", "S4", "S6", "S7", "S9"]
    assert [row["rank"] for row in result.standings[:9]] == list(range(1, 10))
    assert figures(result, "S8", "swiss_rank", "reached") == [8, "final"]
    assert not [code for code in codes(result) if "cut" in code]
    keys = ("points", "victory_points", "wins", "losses", "byes")
    for row in judgedesk.score(sheet()).standings:
        assert figures(result, row["player"], *keys) == [row[key] for key in keys]
    assert json.loads(result.render("json"))["top_cut"]["champion"] == "S8"
    assert [(line["round"], line["amount"]) for line in result.explain("S8").lines][-1] == ("final", 0)


def test_with_no_match_for_third_the_swiss_table_orders_the_beaten_semifinalists():
    assert order(judgedesk.score(sheet(*QUARTERS, *SEMIS, LAST[1])), 4) == ["S8", "S3", "S2", "S5"]


def test_while_it_is_played_those_still_in_stand_above_those_who_are_out():
    rows = [QUARTERS[0], "quarterfinal,S2,S7,,", "quarterfinal,S3,S6,,", "quarterfinal,S4,S5,,"]
    assert order(judgedesk.score(sheet(*rows))) == ["S8", "S2", "S3", "S4", "S5", "S6", "S7", "S1", "S9"]


@pytest.mark.parametrize(
    "words",
    [
        ("Quarter-finals", "Semi-final", "3rd place", "Grand final"),
        ("Top 8", "Top 4", "Bronze match", "Top 2"),
        ("QF", "SF", "Match for third", "Final"),
        ("Cuartos de final", "Semifinales", "3º y 4º puesto", "La final"),
        ("Ronda 2 (cuartos)", "Semis", "Tercer puesto", "FINAL"),
        ("Чвертьфінал", "Півфінали", "Матч за 3 місце", "Фінал"),
        ("1/4 фіналу", "1/2 фіналу", "Матч за третє місце", "фінал"),
        ("Топ-8", "Полуфинал", "За 3-е место", "Финал"),
        ("Top 8",) * 4,
        ("Eliminatoria",) * 4,
    ],
)
@pytest.mark.parametrize("as_titles", [False, True])
def test_peoples_own_names_for_the_rounds(words, as_titles):
    rows = []
    for word, group in zip(words, (QUARTERS, SEMIS, LAST[:1], LAST[1:]), strict=True):
        rows += [word] * as_titles + [("" if as_titles else word) + row[row.index(",") :] for row in group]
    result = judgedesk.score(sheet(*rows))
    assert result.standings == judgedesk.score(sheet(*QUARTERS, *SEMIS, *LAST)).standings
    assert ("knockout_inferred" in codes(result)) == (len(set(words)) == 1)


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        (["final,S1,S2,20,20"], "cut_undecided"),
        (["final,S1,S2,,,,both"], "cut_undecided"),
        ([*QUARTERS, "semifinal,S1,S5,40,10"], "bad_bracket"),
        ([*QUARTERS, "semifinal,S9,S5,40,10"], "bad_bracket"),
        ([*QUARTERS, *SEMIS, "third,S8,S2,40,10"], "bad_bracket"),
        (["final,S1,S2,30,20", "final,S3,S4,30,20"], "bad_bracket"),
        (["final,S1,Stranger,30,20"], "bad_bracket"),
        (["semifinal,S1,S4,30,20", "semifinal,S1,S3,30,20"], "plays_twice"),
        (["knockout,S1,S4,30,20", "knockout,S1,S3,30,20"], "knockout"),
    ],
)
def test_a_match_that_no_knockout_could_have_is_refused_at_its_row(rows, code):
    last = faults(sheet(*rows))[-1]
    assert (last.code, last.row) == (code, 13 + len(rows))


def test_a_knockouts_title_ends_the_play_offs_above_it():
    rows = ["1,X,LX,198,0", "Desempate", ",S2,X,1,9", "Final", ",S1,X,10,30"]
    assert order(judgedesk.score(sheet(*rows)), 3) == ["X", "S1", "S2"]


def test_a_remark_beside_a_swiss_match_makes_no_knockout_of_it():
    data = b"round,player_a,player_b,score_a,score_b,notes\n1,A,B,50,0,Top 2\n1,C,D,50,0,"
    assert (fault(data).code, fault(data).row) == ("knockout", 2)


def test_a_missing_match_warns_in_the_standings_and_stops_the_pairing():
    data = sheet(*QUARTERS[:3])
    assert "cut_incomplete" in codes(judgedesk.score(data))
    assert fault(data, judgedesk.pair).code == "cut_incomplete"


def test_a_cut_that_is_not_seeded_counts_with_a_warning():
    result = judgedesk.score(sheet("semifinal,S1,S2,30,0", "semifinal,S3,S4,0,30"))
    assert ("cut_not_seeded" in codes(result), order(result, 4)) == (True, ["S1", "S4", "S2", "S3"])


@pytest.mark.parametrize("size", [2, 4, 8, 16, 32])
def test_if_the_better_seed_always_wins_every_round_is_first_against_last(size):
    rows, left = [], size
    while left > 1:
        random.Random(left).shuffle(rows)  # a sheet's rows may be in any order
        pairs = paired(sheet(*rows, players=32), size)
        seeds = sorted(sorted(int(name[1:]) for name in pair) for pair in pairs.pairs)
        assert seeds == [[at, left + 1 - at] for at in range(1, left // 2 + 1)]
        rows += [f"{pairs.round},S{better},S{worse},30,0" for better, worse in seeds]
        left //= 2
    assert pairs.round == "final"
    assert fault(sheet(*rows, players=32), judgedesk.pair).code == "event_over"


def test_an_upset_keeps_its_place_in_the_bracket_and_the_third_goes_with_the_final():
    assert paired(sheet(*QUARTERS)).pairs == [("S8", "S5"), ("S2", "S3")]
    assert paired(sheet(*QUARTERS, *SEMIS)).pairs == [("S8", "S3")]
    last = paired(sheet(*QUARTERS, *SEMIS), settings={"third_place": "yes"})
    assert (last.round, last.pairs) == ("final", [("S8", "S3"), ("S5", "S2")])


def test_one_who_declines_is_replaced_by_the_next_and_ranks_below_the_cut():
    pairs = paired(sheet(), 4, drop=["S2"]).pairs
    assert pairs == [("S1", "S5"), ("S3", "S4")]
    result = judgedesk.score(sheet(*(f"semifinal,{a},{b},30,0" for a, b in pairs)))
    assert order(result, 6) == ["S1", "S3", "S4", "S5", "S2", "S6"]
    assert "cut_not_seeded" not in codes(result)


def test_one_who_leaves_during_the_cut_gives_a_walkover_and_went_out_in_that_round():
    semis = paired(sheet(*QUARTERS), drop=["S2"])
    assert (semis.pairs, semis.bye) == ([("S8", "S5")], "S3")
    result = judgedesk.score(sheet(*QUARTERS, SEMIS[0], "semifinal,S3", LAST[1]))
    assert order(result, 5) == ["S8", "S3", "S2", "S5", "S1"]


def test_a_tie_on_the_line_goes_to_the_lot_with_a_warning_unless_it_is_played_off():
    rows = ["1,X,LX,198,0"]  # level with S2
    drawn = [paired(sheet(*rows), 2, seed=seed) for seed in range(12)]
    assert {each.pairs[0] for each in drawn} == {("S1", "S2"), ("S1", "X")}
    assert "cut_line_tied" in codes(drawn[0])
    settled = [paired(sheet(*rows, "playoff,S2,X,1,9"), 2, seed=seed) for seed in range(12)]
    assert {(each.pairs[0], "cut_line_tied" in codes(each)) for each in settled} == {(("S1", "X"), False)}


def test_the_swiss_goes_on_until_its_planned_rounds_are_played():
    assert judgedesk.pair(sheet(), settings={"top_cut": 8}).round == 2
    assert fault(sheet("final,S1,S2,,"), judgedesk.pair).code == "open_table"


def test_the_command_gives_rows_to_append_and_a_workbook_comes_back_the_same(cli):
    Path("cup.csv").write_bytes(sheet(*QUARTERS, *SEMIS) + b"\n")
    rows = cli("pair", "cup.csv", "--set", "third_place=yes", "--format", "csv").out.split()
    assert [row.rstrip(",") for row in rows] == ["final,S8,S3", "third,S5,S2"]
    result = judgedesk.score(sheet(*QUARTERS, *SEMIS, *LAST))
    assert judgedesk.score(result.render("xlsx")).standings == result.standings
