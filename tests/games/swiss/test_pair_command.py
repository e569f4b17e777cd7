"""`judgedesk pair`, from files to output. The engine's exactness is tested in tests/games/swiss/pairing."""

import io
import itertools
import os
import random
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import judgedesk
from tests.support.slips import EXAMPLES, codes, fault, figures, matches, saved

ROUND_1 = ("1,A,B,50,0", "1,C,D,40,0", "1,E,F,30,25", "1,G,")


def playing(pairing):
    return sorted([*itertools.chain(*pairing.pairs), *filter(None, [pairing.bye])])


def test_round_1_is_drawn_from_a_list_and_repeated_by_its_seed(cli):
    Path("players.txt").write_text("1. Ana\n2. García, Bo\n\n3. Íñigo\n", "cp1252")
    first = cli("pair", "--players", "players.txt", "--format", "json").json
    assert sorted([*first["pairs"][0], first["bye"]]) == ["Ana", "García, Bo", "Íñigo"]
    assert cli("pair", "--players", "players.txt", "--format", "json", "--seed", first["seed"]).json == first


def test_tables_are_numbered_from_the_top_of_the_standings():
    for seed in range(10):
        pairing = judgedesk.pair(matches(*ROUND_1), seed=seed)
        assert pairing.pairs[0][0] == "A"
        assert pairing.bye in "BD"


def test_a_dropped_or_expelled_player_is_not_paired():
    data = matches(*ROUND_1[1:], "1,A,B,,,,,B")
    assert playing(judgedesk.pair(data, drop=["c "])) == list("ADEFG")
    listed = judgedesk.pair(data, players=list("ABDE"))
    assert (playing(listed), codes(listed)) == (list("ADE"), ["expelled_listed", "few_players"])
    assert fault(data, judgedesk.pair, drop=["Z"]).code == "unknown_player"


def test_a_late_entry_joins_on_0_points_with_a_warning():
    pairing = judgedesk.pair(matches(*ROUND_1), players=[*"abcdefg", "Late"], seed=1)
    assert next("".join(sorted(pair)) for pair in pairing.pairs if "Late" in pair) in (
        "BLate",
        "DLate",
        "FLate",
    )
    assert codes(pairing) == ["late_entry"]


def test_one_name_twice_in_the_list_is_refused():
    found = fault(None, judgedesk.pair, players=b"Ana\nBo\nana \n")
    assert (found.code, found.row) == ("listed_twice", 3)


def test_no_round_is_paired_while_a_table_is_open():
    found = fault(matches(*ROUND_1, "1,H,I,,"), judgedesk.pair)
    assert (found.code, found.row) == ("open_table", 6)


def test_a_forfeited_match_counts_as_a_meeting_and_a_dead_end_names_who_blocks(cli):
    Path("r.csv").write_bytes(matches("1,Ana,Bo,,,,both", "2,Cy,Ana,1,0", "3,Ana,Di,1,0"))
    ran = cli("pair", "r.csv", "--output", "next.xlsx")
    assert (ran.status, ran.out, Path("next.xlsx").exists()) == (2, "", False)
    assert "Ana: no new opponent is left" in ran.err


@pytest.mark.parametrize("name", ["next.xlsx", "next.csv"])
def test_the_seed_is_said_when_the_round_goes_to_a_spreadsheet(cli, name):
    Path("r.csv").write_bytes(matches(*ROUND_1))
    assert "--seed 77" in cli("pair", "r.csv", "--output", name, "--seed", 77).err


def test_the_plan_must_fit_the_field_and_the_sheet():
    assert fault(None, judgedesk.pair, players=list("ABCD"), rounds=4).code == "too_many_rounds"
    assert fault(matches(*ROUND_1), judgedesk.pair, rounds=1).code == "event_over"
    assert "plan_impossible" in codes(judgedesk.pair(matches(*ROUND_1), drop=list("DEFG"), rounds=6))


@pytest.mark.parametrize("size", [6, 7])
def test_appending_its_rows_round_after_round_plays_a_full_round_robin(cli, size):
    chance, rounds = random.Random(size), size - 1 + size % 2
    Path("players.txt").write_text("\n".join(f"P{at}" for at in range(size)))
    results = []
    for number in range(rounds):
        Path("r.csv").write_text("\n".join(results))
        source = ["r.csv"] if number else ["--players", "players.txt"]
        for line in cli("pair", *source, "--rounds", rounds, "--format", "csv", "--seed", 1).out.splitlines():
            is_table = line.endswith(",,") and not line.endswith(",,,")
            results.append(f"{line[:-1]}{chance.randrange(40)},{chance.randrange(40)}" if is_table else line)
    data = "\n".join(results).encode()
    result = judgedesk.score(data)
    assert codes(result) == ["few_players"]
    assert {(each["wins"] + each["draws"] + each["losses"], each["byes"]) for each in result.standings} == {
        (size - 1, size % 2)
    }
    assert all(judgedesk.check_pairing(data, round=at + 1, rounds=rounds).optimal for at in range(rounds))


def test_rows_for_appending_follow_the_sheets_columns_separator_and_encoding(cli):
    Path("r.csv").write_bytes(
        "Mesa;Jugador;Rival;Resultado;Ronda\r\n1;Íñigo;Bo;50-0;1\r\n2;Cy;Di;20-0;1".encode("cp1252")
    )
    rows = cli("pair", "r.csv", "--format", "csv", "--seed", 1).data
    assert rows.startswith("\r\n1;Íñigo;Cy;;2\r\n2;".encode("cp1252"))


def test_its_workbook_is_the_whole_event_and_is_scored_once_filled_in():
    pairing = judgedesk.pair(matches(*ROUND_1), seed=1)
    book = openpyxl.load_workbook(io.BytesIO(pairing.render("xlsx")))
    assert book.sheetnames[:3] == ["Matches", "By table", "By player"]
    for index in (6, 7, 8):
        book.active.cell(index, 4, 20)
        book.active.cell(index, 5, 0)
    assert figures(judgedesk.score(saved(book)), "A", "points", "victory_points") == [6, 70]


def test_half_points_are_paired_exactly():
    data = matches("1,A,B,9,0", "1,C,D,5,5", "1,E,F,5,5")
    pairing = judgedesk.pair(data, settings={"win": 1, "draw": "0.5", "close_loss": 0}, explain=True, seed=1)
    assert sorted(
        (str(move["points"]), str(move["opponent_points"])) for move in pairing.explanation["moves"]
    ) == [("0.5", "0"), ("1", "0.5")]


@pytest.mark.parametrize("lang", ["en", "uk", "es"])
def test_explain_covers_every_uneven_table_and_the_bye(lang):
    pairing = judgedesk.pair(EXAMPLES / "swiss.csv", explain=True, seed=1, lang=lang)
    points = {each["player"]: each["points"] for each in judgedesk.score(EXAMPLES / "swiss.csv").standings}
    uneven = {first for first, second in pairing.pairs if points[first] != points[second]}
    assert {move["player"] for move in pairing.explanation["moves"]} == uneven != set()
    assert pairing.explanation["bye"]["player"] == pairing.bye == "Espiga"
    assert max(map(len, str(pairing).splitlines())) <= 80


@pytest.mark.parametrize(
    ("second", "priority", "said"),
    [
        ("AC EG FD B", None, "is optimal"),
        ("AB CE GF D", 1, "rematches: A – B"),
        ("AC EB FD G", 2, "second bye"),
        ("AC GF BD E", 3, "0 byes and a score of 3"),
        ("AC EG B D F", 3, "more than one bye"),
        ("AC EB GF D", 4, "2 meet someone lower, where 0 would do"),
    ],
)
def test_check_names_the_first_priority_that_a_round_breaks(second, priority, said):
    rows = [f"2,{pair[0]},{pair[1:]},," for pair in second.split()]
    check = judgedesk.check_pairing(matches(*ROUND_1, *rows))
    assert (check.round, check.optimal, check.broken_priority) == (2, priority is None, priority)
    assert said in " ".join(str(check).split())
    assert check.render("xlsx").startswith(b"PK")


def test_a_seed_gives_the_same_round_in_another_process_whatever_the_order_of_rows():
    def drawn(rows, hash_seed):
        command = [sys.executable, "-m", "judgedesk", "pair", "-", "--seed", "7", "--explain"]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.run(
            command, input=matches(*rows), env=environment, capture_output=True, check=True
        ).stdout

    rows = [f"1,P{at},Q{at},{at % 3 * 10},5" for at in range(20)]
    assert drawn(rows, "1") == drawn(rows[::-1], "2")


def test_a_field_past_the_limit_is_refused():
    assert fault(None, judgedesk.pair, players=["x"] * 500_001).code == "too_many_players"
