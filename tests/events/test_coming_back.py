"""Our own exports, read again: the same table, or a word about what is lost."""

import csv
import io
import json
import random
import re
import zipfile
from decimal import Decimal

import openpyxl
import pytest

import judgedesk
from judgedesk._api.events import imported
from judgedesk._core.i18n import LANGUAGES, speaking
from judgedesk._events.entrants import EditEntrant
from judgedesk._events.running import ChangeSettings
from judgedesk._events.teams import SetTeams
from judgedesk._events.view import View
from judgedesk._games.mafia.event.final import MakeCut
from judgedesk._games.mafia.event.games import Disqualify
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.swiss.event.matches import EnterResult
from judgedesk._games.swiss.event.rounds import SetPlan
from judgedesk._reports import formats
from tests.support.events.formats import quick_draws  # noqa: F401
from tests.support.events.table import Mafia, Swiss, as_file
from tests.support.slips import EXAMPLES, codes, fault, game, matches, row, saved, sheet

AWKWARD = ["=Сума", "Íñigo; Jr", 'Їжак "2"', "-Ana-"]


def stripped(workbook):
    """As some spreadsheets save it."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            if not name.startswith("docProps/"):
                target.writestr(name, source.read(name))
    return out.getvalue()


def as_csv(result, lang="en"):
    with speaking(lang):
        return formats.results_csv(result._report())


def with_marks(desk, chance):
    for number, name in zip(chance.sample(range(1, 9), 4), AWKWARD, strict=True):
        desk.do(EditEntrant(number, name, unranked=chance.random() < 0.3))
    plain = [name for name in desk.view.names.values() if name not in AWKWARD]
    if chance.random() < 0.7:
        desk.do(SetTeams(f"+Сови: {plain[0]}, {plain[1]}\nLos-Zorros: {plain[2]}"))


def some_of(chance, settings):
    return ChangeSettings({key: value for key, value in settings.items() if chance.random() < 0.5})


def swiss_event(chance):
    desk = Swiss(chance.choice([8, 9]))
    with_marks(desk, chance)
    desk.do(some_of(chance, {"close_loss_margin": "15", "draw": "1.5", "bye": "2"}))
    for _ in range(chance.randint(1, 3)):
        number = desk.start_round()
        for table in desk.event.rounds[number].tables:
            if len(table.players) == 2:
                desk.do(EnterResult(number, table.number, chance.randrange(30), chance.randrange(30)))
    return desk


def mafia_event(chance):
    desk = Mafia(20)
    with_marks(desk, chance)
    desk.do(some_of(chance, {"carry_over": "0.5", "tie_breaks": "", "series_rates": "0.25", "loss": "0.5"}))
    desk.do(ChangeSettings({"series_distance": "3"}))
    desk.do(DrawSeating(3))
    played = chance.choice([2, 3, 3])
    for number, _, table in list(desk.event.tables(upto=played)):
        result, extras = chance.choice(["red", "black"]), {chance.randint(1, 10): "0.4"}
        desk.do(desk.protocol(number, table.number, result, extras=extras, first_killed=1))
    if chance.random() < 0.4:
        desk.do(Disqualify(chance.randint(9, 20), "Cheating"))
    if played == 3 and chance.random() < 0.7:
        desk.do(MakeCut(1))
        if chance.random() < 0.5:
            desk.play_on()
    return desk


def table_of(result):
    said = json.loads(result.render("json"), parse_float=Decimal)
    return said["standings"], said.get("teams"), said.get("awards")


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("event", [swiss_event, mafia_event])
def test_an_export_scores_as_its_event_and_an_import_says_what_it_loses(event, seed):
    desk, lang = event(random.Random(seed)), LANGUAGES[seed % 3]
    original = judgedesk.score(as_file(desk), lang=lang)
    for data in (as_csv(original, lang), stripped(original.render("xlsx"))):
        again = judgedesk.score(data)
        assert table_of(again) == table_of(original)
        assert not {"ignored_columns", "ignored_sheets", "marks_lost"} & set(codes(again))
        brought = imported(data, "cup", "Organiser")
        is_same = View(brought.content.event).scored().standings == original.standings
        assert is_same != any(each.code == "not_imported" for each in brought.warnings)
        assert is_same or event is mafia_event
        assert brought.content.event.teams().keys() == desk.event.teams().keys()


def test_an_import_names_those_whom_it_takes_to_have_left():
    rows = ["1,Ana,Bo,50,35", "1,Cy,Di,9,0", "2,Ana,Cy,50,35"]
    assert imported(matches(*rows, "2,Bo,Di,9,0"), "cup", "Organiser").warnings == []
    (warning,) = imported(matches(*rows), "cup", "Organiser").warnings
    assert (warning.code, str(warning.cause).rpartition(": ")[2]) == ("taken_as_left", "Bo, Di.")


def test_an_export_keeps_the_planned_rounds_so_that_its_cut_comes_on_time():
    desk = Swiss(8)
    desk.do(ChangeSettings({"top_cut": "4"}))
    desk.do(SetPlan(rounds=2, override="The shop shuts"))
    for _ in range(2):
        desk.start_round()
        desk.play_on()
    scored = judgedesk.score(as_file(desk))
    for data in (as_csv(scored), stripped(scored.render("xlsx"))):
        assert json.loads(judgedesk.pair(data).render("json"))["round"] == "semifinal"
        assert imported(data, "cup", "Organiser").content.event.plan.rounds == 2
        assert judgedesk.pair(data, rounds=3).round == 3
    spoiled = judgedesk.pair(re.sub(rb",2(\r?\n)", rb",two\1", as_csv(scored)))
    assert (spoiled.round, "bad_planned" in codes(spoiled)) == (3, True)


def test_a_csv_keeps_its_margin_when_rows_are_sorted_deleted_and_added():
    first = judgedesk.score(matches("1,Cy,Di,9,0", "1,Ana,Bo,50,35"), settings={"close_loss_margin": 15})
    heading, _, kept = as_csv(first).splitlines()
    again = judgedesk.score(b"\n".join([heading, b"2,Ana,Bo,50,36", kept]))
    assert (row(again, "Bo")["points"], "saved_settings" in codes(again)) == (2, True)
    other = b"\n".join([heading, kept, kept.replace(b"15", b"12")])
    assert (fault(other).code, fault(other).row) == ("saved_differ", 3)


def test_an_export_with_nothing_to_save_has_only_the_results_columns():
    assert b"judgedesk" not in as_csv(judgedesk.score(matches("1,Ana,Bo,50,35")))


def test_naming_a_rulebook_says_which_saved_settings_it_drops():
    data = as_csv(judgedesk.score(matches("1,Ana,Bo,50,35"), settings={"close_loss_margin": 15}))
    again = judgedesk.score(data, rulebook="compensated-swiss")
    assert (row(again, "Bo")["points"], "saved_settings_dropped" in codes(again)) == (0, True)
    club = EXAMPLES / "club.toml"
    assert (
        codes(judgedesk.score(as_csv(judgedesk.score(sheet(game("red")), rulebook=club)), rulebook=club))
        == []
    )


def test_a_pairing_workbook_is_read_without_its_document_properties():
    paired = judgedesk.pair(matches("1,A,B,50,35", "1,C,D,9,0"), seed=1, settings={"close_loss_margin": 15})
    assert row(judgedesk.score(stripped(paired.render("xlsx"))), "B")["points"] == 1


def test_a_workbook_of_the_first_release_has_its_settings_in_document_properties():
    book = openpyxl.Workbook()
    for line in csv.reader(matches("1,Ana,Bo,50,35").decode().splitlines()):
        book.active.append(line)
    book.create_sheet("Standings").append(["Changed settings: close_loss_margin = 15."])
    for name, value in {"judgedesk-set-close_loss_margin": "15", "judgedesk-reports": "Standings"}.items():
        book.custom_doc_props.append(openpyxl.packaging.custom.StringProperty(name, value))
    assert row(judgedesk.score(saved(book)), "Bo")["points"] == 1
    assert "settings_lost" in codes(judgedesk.score(stripped(saved(book))))


@pytest.mark.parametrize(("lang", "cells"), [("en", "c2,2.4,"), ("uk", "c2;2,4;"), ("es", "c2;2,4;")])
def test_a_csv_file_suits_the_languages_excel_and_a_scripts_csv_never_changes(cli, tmp_path, lang, cells):
    (tmp_path / "games.csv").write_bytes(sheet(game("red", c2={"extra": "0.4"})))
    score = ("score", tmp_path / "games.csv", "--lang", lang)
    cli(*score, "-o", tmp_path / "excel.csv")
    cli(*score, "--format", "csv", "-o", tmp_path / "script.csv")
    assert cells in (tmp_path / "excel.csv").read_text("utf-8")
    assert "c2,2.4," in (tmp_path / "script.csv").read_text("utf-8")
    assert "c2,2.4," in cli(*score, "--format", "csv").out


def test_a_negative_penalty_is_charged_with_a_warning_and_so_is_a_win_below_a_loss(tmp_path):
    text = 'extends = "imafia-3.0.1"\n[settings]\nwin = -1\n[clauses."7.1"]\nen = "Best"\nminus = -0.5'
    (tmp_path / "club.toml").write_text(text)
    result = judgedesk.score(sheet(game("red", c2={"penalties": "7.1"})), rulebook=tmp_path / "club.toml")
    assert (row(result, "c2")["total"], set(codes(result))) == (
        Decimal("-1.5"),
        {"sign_ignored", "odd_setting"},
    )
