"""`judgedesk seat`, from files to output. The search itself is tested in tests/games/mafia/seating."""

import csv
import io
import itertools
from collections import Counter
from pathlib import Path

import openpyxl
import pytest

import judgedesk
from judgedesk._cli import seat as command
from tests.support.slips import ROLES, codes, saved, table

QUICK = ("--seconds", "0.1", "--seed", "1", "--format", "json")


def tables(rounds):
    return [each for tables in rounds for each in tables]


def filled(data, rounds):
    headings, *rows = csv.reader(data.decode().splitlines())
    for row in rows[: rounds * 20]:
        row[headings.index("role")] = ROLES[int(row[headings.index("seat")]) - 1]
        row[headings.index("result")] = "red"
    return table([headings, *rows]).encode()


def test_the_report_agrees_with_a_count_of_the_seating(cli):
    seating = cli("seat", "--players", 20, "--rounds", 10, "--seed", 1, "--format", "json").json
    met = Counter(
        pair for each in tables(seating["rounds"]) for pair in itertools.combinations(sorted(each), 2)
    )
    report = seating["fairness"]
    assert report["squares"] == sum(times**2 for times in met.values()) == report["bound"] == 4500
    assert (report["fewest_meetings"], report["most_meetings"]) == (min(met.values()), max(met.values()))
    assert (seating["seed"], seating["warnings"]) == (1, [])


def test_uneven_games_warn_with_round_counts_that_would_be_even(cli):
    (warning,) = cli("seat", "--players", 25, "--rounds", 7, *QUICK).json["warnings"]
    assert warning["message"].endswith("would be even: 5, 10.")


def test_when_half_sit_out_the_halves_still_mix_unless_short_waits_are_asked_for():
    mixed, halves = (
        judgedesk.seat(20, 10, tables=1, seconds=0.2, short_waits=each) for each in (False, True)
    )
    assert len({frozenset(each) for each in tables(halves.rounds)}) == 2
    assert len({frozenset(each) for each in tables(mixed.rounds)}) == 10
    assert (halves.fairness["longest_wait"], mixed.fairness["longest_wait"]) == (1, 2)


def test_pairs_teams_and_judges_are_kept_apart(cli):
    Path("players.csv").write_text(
        "Нік;Команда\nСова;Ліс\nЇжак;ліс\n" + "".join(f"P{at};\n" for at in range(18)), "cp1251"
    )
    Path("judges.txt").write_text("Falcon\nRaven\n")
    options = ("--apart", "p1, P2", "--judges", "judges.txt", "--avoid", "falcon,P3", "--even-tables")
    seating = cli("seat", "--players", "players.csv", "--rounds", 4, *options, *QUICK).json
    for players, judge in zip(tables(seating["rounds"]), tables(seating["judges"]), strict=True):
        assert not {"Сова", "Їжак"} <= set(players)
        assert not {"P1", "P2"} <= set(players)
        assert not (judge == "Falcon" and "P3" in players)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--players 20 --rounds 3 --apart 1,2,3", "1, 2, 3 are teammates or kept apart"),
        ("--players 10 --rounds 3 --apart 1,2", "No seating is possible"),
        ("--players 20 --rounds 3 --apart 1,21", "“21”"),
        ("--players 20 --rounds 3 --apart 1,1", "two different players"),
        ("--players 20 --rounds 3 --tables 3", "from 1 to 2"),
        ("--players 20 --rounds 3 --judges 1", "1 judge for 2 tables"),
        ("--players 9 --rounds 3", "ten players"),
        ("--players 1001 --rounds 3", "limit of 1000"),
        ("--players 99999999999 --rounds 3", "limit of 1000"),
        ("--players 20 --rounds 61", "from 1 to 60"),
        ("--players 20 --rounds 3 --seconds nan", "--seconds"),
        ("--players 20 --rounds 3 --keep 1", "--played"),
    ],
)
def test_what_cannot_be_seated_is_refused_with_the_reason(cli, options, said):
    ran = cli("seat", *options.split())
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err


def test_its_sheets_are_scored_as_they_are_filled_in():
    seating = judgedesk.seat(20, 3, seconds=0.1)
    halfway = judgedesk.score(filled(seating.render("csv"), 2))
    assert ([each["games"] for each in halfway.standings], codes(halfway)) == ([2] * 20, ["games_skipped"])
    book = openpyxl.load_workbook(io.BytesIO(seating.render("xlsx")))
    assert book.sheetnames[:5] == ["Games", "By round", "By player", "Fairness", "Meetings"]
    for index in range(60):
        book.active.cell(index + 2, 6, ROLES[index % 10])
        book.active.cell(index + 2, 7, "black")
    result = judgedesk.score(saved(book))
    assert (sum(each["total"] for each in result.standings), codes(result)) == (6 * 13, [])


def test_the_heat_map_shows_how_often_each_pair_meets():
    seating = judgedesk.seat(20, 3, seconds=0.1)
    page = openpyxl.load_workbook(io.BytesIO(seating.render("xlsx")))["Meetings"]
    for first, second in itertools.permutations(range(1, 21), 2):
        met = sum({str(first), str(second)} <= set(each) for each in tables(seating.rounds))
        assert page.cell(first + 1, second + 2).value == met
    assert page.conditional_formatting
    assert seating.render("html").count(b'<td class="shade') == 20 * 19


def test_reseating_keeps_the_games_played_and_their_results():
    first = judgedesk.seat(20, 4, judges=2, seconds=0.1)
    played = filled(first.render("csv"), 2)
    players = [*map(str, range(2, 21)), "Reserve"]
    again = judgedesk.seat(players, 4, judges=2, played=played, seconds=0.1)
    assert (again.rounds[:2], again.judges[:2]) == (first.rounds[:2], first.judges[:2])
    assert [sorted(itertools.chain(*each)) for each in again.rounds[2:]] == [sorted(players)] * 2
    assert judgedesk.score(again.render("xlsx")).standings == judgedesk.score(played).standings
    assert judgedesk.seat(players, 4, played=played, keep=3, seconds=0.1).rounds[:3] == first.rounds[:3]


def test_a_sheet_that_may_hold_results_is_not_replaced_unasked(cli):
    Path("day.csv").write_text("results")
    options = ("seat", "--players", 10, "--rounds", 1, "--output", "day.csv")
    assert (cli(*options).status, Path("day.csv").read_text()) == (2, "results")
    assert cli(*options, "--force").status == 0


def test_a_long_search_shows_its_progress_and_clears_it(capsys, monkeypatch):
    monkeypatch.setattr(command, "_PATIENCE", 0)
    bar = command.ProgressBar()
    judgedesk.seat(40, 8, seconds=0.3, progress=bar)
    bar.close()
    *shown, last = filter(None, capsys.readouterr().err.split("\r"))
    assert len(shown) > 1
    assert all(line.startswith("Seating… [") for line in shown)
    assert last.isspace()
