"""Encodings, separators, names, damaged files and limits."""

import io
import json
import tracemalloc

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import judgedesk
from judgedesk._core import limits
from judgedesk._core.files import read_file, read_stream
from judgedesk._core.problems import RefusedError
from judgedesk._games.registry import load_rulebook
from judgedesk._sheets.people import read_people
from tests.support.slips import (
    EXAMPLES,
    codes,
    fault,
    game,
    grid,
    matches,
    row,
    saved,
    scored,
    sheet,
    table,
    workbook,
)


def players(data, **options):
    return sorted(each["player"] for each in judgedesk.score(data, **options).standings)


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((each, ["Íñigo", "Ґава"]) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        ("cp1251", ["Лелека", "Ґава"]),
        ("cp1252", ["Íñigo", "María"]),
    ],
)
def test_encodings_and_separators(delimiter, encoding, names):
    text = table([["round", "player_a", "player_b", "score_a", "score_b"], [1, *names, 5, 0]], delimiter)
    assert players(text.replace("\n", "\r\n").encode(encoding)) == sorted(names)


@pytest.mark.parametrize(("encoding", "names"), [("cp1251", "Ян,Ія"), ("cp1252", "Óscar,Núria")])
def test_a_guess_at_a_code_page_shows_the_names_that_it_gives_and_can_be_overridden(encoding, names):
    data = matches(f"1,{names},5,0").decode().encode(encoding)
    guessed = judgedesk.score(data)
    (said,) = (each.message for each in guessed.warnings if each.code == "guessed_encoding")
    assert all(each["player"] in said for each in guessed.standings)
    assert players(data, encoding=encoding) == sorted(names.split(","))
    assert "guessed_encoding" not in codes(judgedesk.score(data, encoding=encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_unicode_is_read_without_a_word(encoding):
    assert "guessed_encoding" not in codes(
        judgedesk.score(matches("1,Сова,Їжак,5,0").decode().encode(encoding))
    )


def test_a_log_and_a_rulebook_in_a_code_page_say_so(tmp_path):
    log = json.loads((EXAMPLES / "game.json").read_bytes())
    log["players"] = ["Сова", "Їжак", "Лелека", "Гроза", "Тиша", "Кобра", "Іскра", "Єнот", "Ґава", "Лисиця"]
    data = json.dumps(log, ensure_ascii=False).encode("cp1251")
    assert "guessed_encoding" in codes(judgedesk.score(data))
    text = 'extends = "imafia-3.0.1"\ntitle = { uk = "Правила нашого клубу" }'
    (tmp_path / "club.toml").write_text(text, "cp1251")
    (warning,) = load_rulebook(None, str(tmp_path / "club.toml"), {})[1].warnings
    assert "Правила" in warning.message()


def test_a_small_file_reserves_little_memory_however_high_the_limit():
    tracemalloc.start()
    try:
        read_file(EXAMPLES / "swiss.csv", 500 * limits.MB)
        assert tracemalloc.get_traced_memory()[1] < 10 * limits.MB
    finally:
        tracemalloc.stop()


def test_a_stream_is_cut_off_at_the_limit():
    assert len(read_stream(io.BytesIO(bytes(2 * limits.MB)), "", 2 * limits.MB)) == 2 * limits.MB
    with pytest.raises(RefusedError):
        read_stream(io.BytesIO(bytes(2 * limits.MB + 1)), "", 2 * limits.MB)


@pytest.mark.parametrize(
    "data",
    [
        b'{"name": "Shop cup", "rounds": []}',
        b'{"name": "Shop cup", "format": {"best_of": 3}, "version": "2.1", "winner": "Ana"}',
        b'[{"player1": "Ana", "player2": "Beto", "winner": "Ana"}]',
    ],
)
def test_another_programs_json_is_called_that(data):
    said = fault(data).message
    assert "another program's" in said
    assert "CSV or XLSX" in said


def test_another_encoding_can_be_named():
    data = matches("1,Сова,Їжак,5,0").decode().encode("koi8-u")
    assert players(data, encoding="koi8-u") == ["Їжак", "Сова"]
    assert fault(data, encoding="klingon").code == "unknown_encoding"


def test_a_file_that_mixes_encodings_is_refused_at_the_row():
    found = fault(matches("1,Сова,Їжак,5,0", "") + "1,Ґава,Ян,5,0".encode("cp1251"))
    assert (found.code, found.row) == ("bad_encoding", 3)


@pytest.mark.parametrize(
    "other", ["дем'ян", "Дем'ян ", "Дем’ян", "Демʼян", "Дeм'ян", "Дем'\u200bян", "\u202eДем'ян"]
)
def test_spellings_of_one_name_merge_into_the_commonest(other):
    result = judgedesk.score(matches(f"1,{other},A,5,0", "2,Дем'ян,B,5,0", "3,Дем'ян,C,5,0"))
    assert (result.standings[0]["player"], result.standings[0]["wins"]) == ("Дем'ян", 3)
    assert result.explain(other).player == "Дем'ян"


def test_a_merge_is_reported_and_an_even_vote_does_not_depend_on_the_order():
    rows = ("1,OWL,A,5,0", "2,Owl,B,5,0")
    assert players(matches(*rows)) == players(matches(*rows[::-1])) == ["A", "B", "Owl"]
    assert "names_merged" in codes(judgedesk.score(matches(*rows)))


@pytest.mark.parametrize(("one", "other"), [("Peña", "Pena"), ("Tom", "Том"), ("Garza", "Garza.")])
def test_names_that_only_resemble_each_other_stay_apart_with_a_warning(one, other):
    result = judgedesk.score(matches(f"1,{one},{other},5,0"))
    assert (len(result.standings), codes(result)[0]) == (2, "similar_names")


def test_ignored_columns_are_named_even_without_a_heading():
    (warning,) = scored(game("red", c2={"Remarks": "good", "": "x"})).warnings
    assert "Remarks, H." in warning.message


def test_two_columns_for_one_thing_and_tables_side_by_side_are_refused():
    assert fault(sheet(game("red", c2={"extra": "0.2", "Bonus": "0.4"}))).code == "twin_columns"
    assert fault(table([*each, "", *each] for each in grid(game("red"))).encode()).code == "side_by_side"


def test_an_unquoted_decimal_comma_is_not_read_as_two_values():
    data = sheet(game("red", c2={"extra": "0.6", "minus": ""})).replace(b"0.6", b"0,6")
    assert (fault(data).code, fault(data).row) == ("shifted_row", 3)


def test_a_quote_left_open_does_not_swallow_the_rows_below():
    assert fault(matches('1,"Ana,Bo,5,0', "1,Cy,Di,5,0")).code == "open_quote"
    assert players(matches('1,"Big" Ana,Bo,5,0')) == ["Big Ana", "Bo"]


def test_a_formula_that_was_never_computed_is_not_read_as_empty():
    assert fault(workbook(Games=grid(game("red", c2={"extra": "=0.2+0.4"})))).column == "extra"


def test_a_stray_cell_in_the_last_row_and_a_hidden_sheet_do_no_harm():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Games=grid(game("red")), Old=grid(game("black")))))
    book["Games"]["BZ1048576"] = "x"
    book["Old"].sheet_state = "hidden"
    result = judgedesk.score(saved(book))
    assert (row(result, "c2")["total"], codes(result)) == (2, ["ignored_sheets"])


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b"", "empty_file"),
        (lambda: b"round,player_a,player_b,score_a,score_b\n", "no_results"),
        (lambda: b"Dear all,\nsee you on Sunday", "no_headings"),
        (lambda: b"game,seat,player,result\n1,1,Owl,red", "missing_columns"),
        (lambda: b"round,player_a,player_b,score_a\n1,A,B,5", "missing_columns"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "other_format"),
        (lambda: workbook(Games=grid(game("red")))[:900], "other_format"),
        (lambda: matches() + b"\n" * (limits.FILES.rows + 1), "too_many_rows"),
        (lambda: matches("1,A,B,1,0" + "," * 2000), "too_many_rows"),
        (lambda: matches("1,A," + "B" * 101 + ",1,0"), "long_name"),
        (lambda: matches("1,A,#REF!,1,0"), "formula_error"),
    ],
)
def test_files_that_cannot_be_read(make, code):
    assert fault(make()).code == code


def test_size_limits_apply_before_anything_is_read(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert fault(tmp_path / "huge.csv").code == "too_large"


@pytest.mark.parametrize(
    "data",
    [
        b"Ana\nBo\nNick\n",
        b"Jugador\r\nAna\r\n Bo \r\nNick",
        b"1;Ana\n2;Bo\n3;Nick",
        b"Entries\nNo,Name,City\n1,Ana,Vigo\n2,Bo,Lugo\n3,Nick,\n4,,",
        workbook(List=[["Ana"], ["Bo"], ["Nick"]]),
    ],
    ids=["lines", "a heading", "numbered", "a table", "a workbook"],
)
def test_lists_of_people(data):
    assert read_people(data, "list", None).names == ["Ana", "Bo", "Nick"]


def test_a_list_that_does_not_say_where_the_names_are_is_refused():
    assert fault(None, judgedesk.pair, players=b"Ana;Vigo\nBo;Lugo").code == "no_name_column"


CELLS = [
    "",
    "-",
    "0",
    "1",
    "10",
    "11",
    "1e99",
    "²",
    "٣",
    "0,2",
    "6.1",
    "4.1.1=",
    "8 9 10",
    "yes",
    "don",
    "red",
    "final",
    "both",
]
CELLS += [
    "BYE",
    "playoff",
    "ПУ",
    "Перемога:",
    "Гра 2",
    "player",
    "role",
    "Owl",
    "Duna",
    "3-1",
    "2001-02-04",
    "9" * 5000,
    '"',
    "\n",
]


@settings(max_examples=300)
@given(st.sampled_from(["mafia", "swiss"]), st.randoms(use_true_random=True), st.text(max_size=8))
def test_a_mangled_sheet_is_scored_or_refused_and_never_crashes(name, chance, text):
    rows = [line.split(",") for line in (EXAMPLES / f"{name}.csv").read_text("utf-8").splitlines()[:21]]
    for _ in range(chance.randint(1, 6)):
        at, column = chance.randrange(len(rows)), chance.randrange(7)
        rows[at][column : column + 1] = chance.choice([[chance.choice(CELLS)]] * 5 + [[text], []])
        if chance.random() < 0.2:
            rows.insert(at, [chance.choice(CELLS) for _ in range(chance.randrange(6))])
    try:
        result = judgedesk.score(table(rows).encode("utf-8", "replace"), skip_invalid=True)
    except judgedesk.BadInputError as error:
        outcome = str(error)
    else:
        outcome = result.render("html") + result.render("json") + result.render()
    assert outcome
