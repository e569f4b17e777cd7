"""Importing a club's archive."""

import csv
from decimal import Decimal

import pytest

from judgedesk._core import limits
from judgedesk._core.json_file import dumps
from judgedesk._events.view import View
from judgedesk._games.event_file import event_file
from judgedesk._games.mafia.event.logs import TableLog, game_key
from judgedesk._games.mafia.play.state import Settings
from tests.support.clubs.archives import TEN, codes, day, evening, instead, planned, played
from tests.support.samples import sample
from tests.support.slips import grid, matches, sheet, table, workbook


def outline(plan):
    return [(each.date, [one.host for one in each.new]) for each in plan.events]


def held(club):
    """Each event's date, and the host of each of its tables."""
    events = [each.event for each in club.views()]
    return [
        (each.info.date, [each.staff[one.judge].name if one.judge else "" for *_, one in each.tables()])
        for each in events
    ]


def block(title, slips):
    rows = ([each["seat"], each["player"], each["role"], each["result"]] for each in slips)
    return [title, ["№", "Гравець", "Роль", "Результат"], *rows, []]


def test_files_and_a_workbook_go_through_a_review_and_come_in_once(club):
    book = workbook(
        **{
            "05.09.2026": grid(played(host="Сокіл"), played("black", turn=1, host="Чапля")),
            "12.09.2026": grid(played(turn=2, host="Чапля"), played(turn=3, don={"role": "mafia"})),
            "Нотатки": [["Купити чай"]],
        }
    )
    slip = evening("2026-09-19", "red", players=instead("Комета", "Комтеа"))
    files = [("autumn.xlsx", book), slip, ("photo.jpg", b"\xff\xd8\xff\xe0\x00")]
    review = club.review(*files)
    said = club.words(review)
    assert "New games 4 Events 3 New nicknames 11 In the club already 0" in said
    assert "autumn.xlsx, sheet “12.09.2026”, row 12" in said
    assert "photo.jpg" in said
    assert "Комтеа (1 game) → Комета (3 games)" in said
    assert club.stored() == []

    agreed = {name: club.field(review, name) for name in ("carried", "same")}
    for _ in range(2):
        club.post("import/", 200, **agreed)
        assert held(club) == [(day(5), ["Сокіл", "Чапля"]), (day(12), ["Чапля"]), (day(19), [""])]
        assert (club.players().keys(), club.players()["Комета"].aliases) == (set(TEN), ("Комтеа",))
    again = club.words(club.review(*files))
    assert "New games 0 Events 0 New nicknames 0 In the club already 4" in again


def test_a_mended_game_joins_its_evening_and_a_changed_one_is_only_reported(club):
    first, second = played(date="05.09.2026"), played(date="05.09.2026", turn=1)
    club.move_in(("old.csv", sheet(first, second[:9])))
    corrected = played(date="05.09.2026", citizen={"extra": "0.4"})
    plan = club.move_in(("saved again.xlsx", workbook(Games=grid(corrected, second))))
    assert (plan.games(), plan.repeated, [place.row for place, _ in plan.changed]) == (1, 1, [2])
    (view,) = club.views()
    # Сова wins as a citizen, and loses as the don.
    assert next(row["total"] for row in view.scored().standings if row["player"] == "Сова") == 3
    assert club.move_in(("old.csv", sheet(first, second))).games() == 0


def test_the_same_game_on_another_day_or_twice_in_a_file_is_another_game():
    twice = ("a.csv", sheet(*[played(date="05.09.2026")] * 2, played(date="12.09.2026")))
    plan = planned(twice, ("copy.csv", twice[1]))
    assert (outline(plan), plan.repeated) == ([(day(5), ["", ""]), (day(12), [""])], 3)


def test_a_deleted_event_can_be_imported_again(club):
    file = evening("2026-09-05", "red")
    club.move_in(file)
    club.owner.post(f"/e/{club.stored()[0].slug}/desk/delete/")
    assert (club.stored(), club.players()) == ([], {})
    assert (club.move_in(file).games(), held(club), len(club.players())) == (1, [(day(5), [""])], 10)


def test_an_export_of_the_desk_comes_in_whole_with_its_logs_and_only_once(desk, clubs):
    from judgedesk._desk.service import transfer
    from judgedesk._desk.storage import store

    club, content = clubs(), store.export(desk.Venue("mafia").stored)
    logs = [TableLog(game_key(content.event, 2, 1), Settings.of(View(content.event).book.settings))]
    file = ("cup.json", dumps(event_file(content.event, content.history, logs)))
    club.move_in(file)
    (stored,) = club.stored()
    assert store.export(stored).event == content.event
    assert list(store.export(stored).logs) == logs
    assert club.move_in(file, ("cup.csv", transfer.exported(stored, "csv"))).games() == 0

    uploader = desk.organiser()
    preview = uploader[1].post("/upload/", {"file": club.upload(*file)})
    uploader[1].post(
        "/upload/", {"data": club.field(preview, "data"), "file_name": "cup.json", "name": "Cup"}
    )
    assert list(store.export(uploader[0].storedevent_set.get()).logs) == logs


@pytest.mark.parametrize(
    "typed", ["26.09.2026", "26.09.26", "2026-09-26", "26/9/2026", "9/26/2026", "26 вересня 2026", "46291"]
)
def test_a_date_is_read_as_people_write_it(typed):
    plan = planned(("games.csv", sheet(played(date=typed))))
    assert (outline(plan), plan.review.warnings) == ([(day(26), [""])], [])


def test_a_date_that_could_be_two_or_none_is_reported():
    doubtful = planned(("games.csv", sheet(played(date="3/4/2026"))))
    assert (outline(doubtful), codes(doubtful.review.warnings)) == ([(day(3, 4), [""])], ["day_or_month"])
    settled = planned(("games.csv", sheet(played(date="3/4/2026"), played(date="3/14/2026"))))
    assert (outline(settled), settled.review.warnings) == ([(day(4, 3), [""]), (day(14, 3), [""])], [])
    wrong = planned(("games.csv", sheet(played(date="31.09.2026"))))
    assert (outline(wrong), codes(wrong.review.warnings)) == ([(None, [""])], ["bad_date"])


def test_dates_and_hosts_are_read_above_blocks_and_from_names():
    rows = [
        *block(["Гра 1", "Дата: 05.09.2026", "Ведучий: Сокіл"], played()),
        ["Exported: 2026-10-30"],
        *block(["Гра 2"], played(turn=1)),
        ["Дата", "12.09.2026"],
        *block(["Діє до 31.12.2026"], played(turn=2)),
    ]
    named = workbook(**{"19.09": grid(played(turn=3)), "3 жовтня": grid(played(turn=4))})
    plan = planned(("blocks.csv", table(rows, ";").encode("cp1251", "replace")), ("Клуб 2026.xlsx", named))
    assert outline(plan) == [(day(5), ["Сокіл"] * 2), (day(12), [""]), (day(19), [""]), (day(3, 10), [""])]


def test_swiss_tournaments_are_told_apart_though_pairs_meet_again(clubs):
    club, first = clubs("swiss"), ("1,Ana,Bo,50,35", "1,Cy,Di,20,20")
    second = ("2026-09-12.csv", matches("1,Ana,Bo,50,35", "1,Cy,Di,10,40"))
    club.move_in(("2026-09-05.csv", matches(*first)), second)
    plan = club.move_in(("2026-09-05.csv", matches(*first, "2,Ana,Cy,9,1", "2,Bo,Di,0,30")), second)
    assert (plan.games(), held(club)) == (2, [(day(5), [""] * 4), (day(12), [""] * 2)])
    assert codes(club.move_in(evening("2026-09-19", "red")).review.left_out) == ["wrong_game"]


def test_one_swiss_sheet_holds_a_tournament_for_each_date():
    rows = ["Fecha;Ronda;Jugador 1;Jugador 2;Bajas 1;Bajas 2;Árbitro", "5/9/2026;1;Ana;Bo;50;35;Inés"]
    rows += [";2;Ana;Cy;10;35;", "26/9/2026;1;Ana;Bo;50;35;Raúl", ";1;Cy;Di;x;5;", "Total;;;;110;110;"]
    plan = planned(("liga.csv", "\n".join(rows).encode("cp1252")), game="swiss")
    assert outline(plan) == [(day(5), ["Inés"] * 2), (day(26), ["Raúl"])]
    assert [(each.place.row, each.place.value) for each in plan.review.left_out] == [(5, "x")]


def test_many_files_share_one_limit():
    with limits.within(limits.UPLOADS._replace(rows=20)):
        plan = planned(*(evening(f"2026-09-0{at}", "red") for at in (1, 2, 3)))
    assert (plan.games(), [each.place.file for each in plan.review.left_out]) == (2, ["2026-09-03.csv"])


def real(name):
    return name, sample(name).read_bytes()


def test_a_real_series_in_two_layouts_comes_in_once_with_its_published_totals(club):
    series = 'extends = "imafia-3.0.1"\n[settings]\ncompensation = "series"'
    club.post("rules/edit/", do="save", toml=series)
    assert club.move_in(real("imafia-series.blocks.csv"), evenings=False).games() == 10
    again = club.move_in(real("imafia-series.csv"), evenings=False)
    assert (again.games(), again.repeated, again.changed) == (0, 10, [])
    published = csv.DictReader(real("imafia-series.published-standings.csv")[1].decode().splitlines())
    assert held(club) == [(day(26), ["Сокіл"] * 10)]
    (view,) = club.views()
    totals = {row["player"]: row["total"] for row in view.scored().standings}
    assert totals == {row["Гравець"]: Decimal(row["Б"]) for row in published}


def test_a_real_swiss_event_and_real_game_logs_come_in_once(clubs):
    store, file = clubs("swiss"), real("swiss-store-event.csv")
    store.move_in(file)
    assert store.move_in(file).games() == 0
    best = store.views()[0].scored().standings[0]
    assert (best["player"], best["points"], best["victory_points"]) == ("Xoán", 12, 222)
    club, logs = clubs(), [real(f"mafiaratings/game-{number}.json") for number in range(1, 7)]
    assert [club.move_in(*logs).games() for _ in range(2)] == [6, 0]


@pytest.mark.parametrize(("game", "other"), [("mafia", "swiss"), ("swiss", "mafia")])
def test_a_file_with_no_headings_is_told_only_of_its_clubs_columns(game, other):
    (fault,) = planned(("list.csv", b"milk,bread\n1,2\n"), game=game).review.left_out
    assert (fault.code, game in str(fault.cause), other in str(fault.cause)) == ("no_headings", True, False)


def test_games_have_the_fingerprints_that_0_1_0_stored():
    def marks(data, game):
        (event,) = planned(("2026-09-05.csv", data), game=game).events
        return [mark[:5] for mark in event.marks]

    assert marks(sheet(played(citizen={"extra": "0.4"})), "mafia") == [
        ("game", day(5), "ccccccsmmd", TEN, "5903c1bcec06")
    ]
    assert marks(matches("1,Ana,Bo,50,20", "1,Cy,,,"), "swiss") == [
        ("match", day(5), "1", ("Ana", "Bo"), "d26a137f466c"),
        ("match", day(5), "1", ("Cy",), "46e287caf9ff"),
    ]


def test_a_game_with_no_archive_has_no_import_page(club, monkeypatch):
    monkeypatch.setattr(club.row.spec, "archive", None)
    assert club.get("import/").status_code == 404
    assert "import/" not in club.get("manage/").text
