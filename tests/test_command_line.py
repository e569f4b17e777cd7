"""What scripts and people see: streams, statuses, formats and languages."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import judgedesk
from tests.support.slips import EXAMPLES, ROLES, SEATS, codes, game, matches, row, saved, sheet

MAFIA, SWISS = EXAMPLES / "mafia.csv", EXAMPLES / "swiss.csv"


def python(*arguments, data=b"", **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        input=data,
        env=os.environ | environment,
        capture_output=True,
        check=False,
    )


def test_version(cli):
    assert cli("--version").out == f"judgedesk {judgedesk.__version__}\n"


def test_json_has_the_contracts_keys_and_exact_numbers(cli):
    Path("g.csv").write_bytes(sheet(*(game("red", c2={"extra": extra}) for extra in ("0.2", "0.4", "0.8"))))
    ran = cli("score", "g.csv", "--format", "json")
    assert (
        '{"rank": 1, "player": "c2", "total": 7.4, "games": 3, "wins": 3, "base": 6, "extra": 1.4, '
        in ran.out
    )
    assert list(ran.json["awards"]) == [
        "mvp",
        "citizen",
        "sheriff",
        "mafia",
        "don",
        "red",
        "black",
        "killed_first",
    ]
    assert (ran.json["rulebook"], ran.json["warnings"], ran.err) == ("imafia-3.0.1", [], "")


@pytest.mark.parametrize(
    "command",
    [
        ("score", MAFIA, "--explain", "Owl"),
        ("score", SWISS),
        ("rules",),
        ("pair", SWISS, "--seed", 1, "--explain"),
    ],
)
def test_json_does_not_depend_on_the_language(cli, command):
    assert len({cli(*command, "--format", "json", "--lang", lang).out for lang in ("en", "uk", "es")}) == 1


def test_warnings_go_to_standard_error_and_into_the_json_with_their_place(cli):
    Path("g.csv").write_bytes(sheet(game("red", c2={"penalties": "4.7.1"})))
    ran = cli("score", "g.csv", "--format", "json", "--lang", "es")
    (warning,) = ran.json["warnings"]
    assert ran.err.startswith("Aviso: g.csv, fila 3, columna «penalties», valor «4.7.1»: ")
    assert warning.pop("message") in ran.err
    assert warning == {
        "code": "penalty_lapsed",
        "file": "g.csv",
        "row": 3,
        "column": "penalties",
        "value": "4.7.1",
        "clause": "4.7.1",
    }


def test_bad_input_lists_its_first_50_faults_and_writes_nothing(cli):
    Path("g.csv").write_bytes(sheet(*[game("red", c2={"extra": "0.3"})] * 60))
    Path("out.json").write_text("old")
    ran = cli("score", "g.csv", "--output", "out.json")
    assert (ran.status, ran.out, Path("out.json").read_text()) == (2, "", "old")
    lines = ran.err.splitlines()
    assert lines[0] == (
        "Error: g.csv, row 3, column “extra”, value “0.3”: [game 1] 0.3 is not an allowed extra. "
        "(Clause 1.1.) Give from 0.2 to 2, in steps of 0.2. "
        "To use the figures that the sheet seems to have, add --set extra_step=0.1."
    )
    assert lines[50:] == ["These are the first 50 of 60 faults.", "Nothing was written."]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["score", "nowhere.csv"], "no such file"),
        (["score", "."], "folder"),
        (["score", MAFIA, "--explain", "Owll"], "Did you mean “Owl”?"),
        (["score", MAFIA, "--set", "distance"], "gives no value"),
        (["score", MAFIA, "--format", "xlsx"], "--output"),
        (["score", MAFIA, "--output", "no/such/folder.html"], "cannot be written"),
        (["score", MAFIA, "--sheet", "Two"], "no sheet"),
        (["score", MAFIA, "--formt", "json", "--lang", "uk"], "Параметра '--formt' немає"),
        (["pair", MAFIA], "is for mafia"),
        (["pair", SWISS, "--round", "2"], "--check"),
        (["seat", "--rounds", "x", "--players", "10", "--lang", "es"], "no es un número válido"),
    ],
)
def test_usage_errors(cli, arguments, said):
    ran = cli(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err


def test_the_input_is_never_overwritten(cli):
    Path("g.csv").write_bytes(MAFIA.read_bytes())
    assert cli("score", "g.csv", "--output", "./g.csv").status == 2
    assert Path("g.csv").read_bytes() == MAFIA.read_bytes()


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.json", b"{"),
        ("a.csv", b"\xef\xbb\xbfrank,player,total"),
        ("a.XLSX", b"PK"),
        ("a.html", b"<!doctype"),
        ("a.md", b"# Standings"),
    ],
)
def test_the_output_files_name_picks_the_format(cli, name, start):
    assert cli("score", MAFIA, "--output", name).out == ""
    assert Path(name).read_bytes().startswith(start)
    assert [path.name for path in Path().iterdir()] == [name]


@pytest.mark.parametrize("lang", ["en", "uk", "es"])
def test_tables_fit_80_columns_and_lose_no_name(cli, lang):
    long_name = "Пані " + "Довгоносенко-" * 5 + "Кінець"
    played = [game("red", stage="final", c2={"player": long_name, "extra": "1.4", "penalties": "6.4"})] * 120
    Path("g.csv").write_bytes(sheet(*played))
    weighted = ("score", "g.csv", "--set", "final_weight=1.27")
    for command in (
        weighted,
        (*weighted, "--explain", long_name),
        ("score", SWISS),
        ("rules",),
        ("seat", "--players", 70, "--rounds", 20, "--seconds", 0.05),
    ):
        ran = cli(*command, "--lang", lang)
        assert ran.status == 0
        assert max(map(len, ran.out.splitlines())) <= 80
    assert "Кінець" in cli(*weighted).out


def test_users_text_stays_text_in_every_format():
    hostile = ["=1+1", "<script>x</script>", "a|b*c*", "\x1b[2Jwiped", "{rank}", "@SUM(A1)"]
    result = judgedesk.score(matches(*(f"1,{name},P{at},5,0" for at, name in enumerate(hostile))))
    assert b"\x1b" not in result.render()
    assert b"<script>" not in result.render("html") + result.render("markdown")
    assert rb"a\|b\*c\*" in result.render("markdown")
    names = {each["player"] for each in csv.DictReader(result.render("csv").decode().splitlines())}
    assert {"'=1+1", "'@SUM(A1)", "{rank}"} <= names
    cells = [
        cell
        for page in openpyxl.load_workbook(io.BytesIO(result.render("xlsx")))
        for each in page
        for cell in each
    ]
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}


@pytest.mark.parametrize("lang", ["en", "uk", "es"])
def test_the_mafia_template_has_drop_downs_and_is_scored_once_filled_in(cli, lang):
    assert cli("template", "mafia", "--lang", lang).status == 0
    book = openpyxl.load_workbook("mafia.xlsx")
    page = book.active
    column = {cell.value: cell.column for cell in page[1]}
    lists = {
        rule.sqref.ranges.pop().min_col: rule.formula1
        for rule in page.data_validations.dataValidation
        if rule.type == "list"
    }
    assert lists[column["role"]] == '"citizen,sheriff,mafia,don"'
    assert {column[name] for name in ("result", "extra", "penalties")} <= lists.keys()
    assert page.column_dimensions[page.cell(1, column["penalties"]).column_letter].number_format == "@"
    for index, (name, role) in enumerate(zip(SEATS, ROLES, strict=True), start=2):
        page.cell(index, column["player"], name)
        page.cell(index, column["role"], role)
    page.cell(2, column["result"], "black")
    result = judgedesk.score(saved(book))
    assert (row(result, "don")["total"], codes(result)) == (2, ["games_skipped"])
    assert cli("template", "mafia").status == 2, "it may have been filled in by now"


def test_the_swiss_template_is_scored_once_filled_in():
    book = openpyxl.load_workbook(io.BytesIO(judgedesk.template("swiss")))
    book.active.append([1, "Ana", "Bo", 50, 45])
    assert [each["points"] for each in judgedesk.score(saved(book)).standings] == [3, 1]


def test_standard_input_and_the_locales_language_on_a_narrow_console():
    ran = python(
        "-m",
        "judgedesk",
        "score",
        data=MAFIA.read_bytes(),
        LANGUAGE="",
        LC_ALL="uk_UA.UTF-8",
        PYTHONIOENCODING="cp1252",
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert "Гравець" in ran.stdout.decode()


def test_scoring_a_text_file_imports_nothing_heavy():
    script = (
        f"import sys; from judgedesk._cli import run; run(['score', {str(MAFIA)!r}]); print(*sys.modules)"
    )
    loaded = set(python("-c", script).stdout.decode().splitlines()[-1].split())
    assert "click" in loaded
    assert not loaded & {"django", "numpy", "pydantic", "networkx", "openpyxl", "xlsxwriter"}
    assert not loaded & {"json", "chardet", "judgedesk._games.swiss.sheet.reader"}


def test_the_games_are_imported_only_once_a_command_has_paused_the_collector():
    loaded = python("-c", "import sys, judgedesk._cli; print(*sys.modules)").stdout.decode().split()
    assert "click" in loaded
    assert "judgedesk._games" not in loaded


def test_a_name_of_a_format_that_we_do_not_write_is_refused(cli):
    ran = cli("score", SWISS, "-o", "x.PDF")
    assert (ran.status, Path("x.PDF").exists()) == (2, False)
    assert ".html" in ran.err
    assert cli("score", SWISS, "-o", "x.pdf", "--format", "table").status == 0
    assert cli("score", SWISS, "-o", "x.txt").status == 0


def test_a_workbooks_rows_are_tall_enough_for_their_wrapped_text(cli):
    assert cli("template", "mafia", "-o", "t.xlsx").status == 0
    heights = [
        page.row_dimensions[cell.row].height
        for page in openpyxl.load_workbook("t.xlsx")
        for cells in page.iter_rows()
        for cell in cells
        if cell.alignment.wrap_text and len(cell.value or "") > 70
    ]
    assert heights
    assert min(heights) >= 30
