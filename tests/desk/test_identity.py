"""A restore never takes one thing for another, nor one for two."""

import datetime
import json
import sqlite3
from contextlib import closing

import pytest

from judgedesk._desk.backup import backup_file
from judgedesk._events.entrants import AddEntrants
from judgedesk._events.running import SaveStaff
from tests.support.desk.laptops import BOSS, events, new_event, tournament, who_played
from tests.support.desks import Desk
from tests.support.trials import old_data

OLD = old_data.VERSIONS[0]


@pytest.fixture
def club(laptop):
    from tests.support.clubs.club import OwnClub

    return OwnClub()


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("Кубок Києва", "kubok-kyieva"),
        ("Кубок Львова 2026", "kubok-lvova-2026"),
        ("Згуровський Їжак", "zghurovskyi-yizhak"),
        ("Copa del Ñandú", "copa-del-nandu"),
        ("?!", "mafia"),
    ],
)
def test_a_new_address_is_transliterated(laptop, name, slug):
    assert new_event(laptop.organiser()[1], name) == slug


@pytest.mark.parametrize("theirs", ["Кубок Львова", "Кубок Києва!"])
def test_a_laptops_event_replaces_no_strangers(laptop, theirs):
    lviv, browser = laptop.organiser()
    data = laptop.backups.contents([laptop.store.find(new_event(browser, theirs))])
    laptop.switch("server")
    kyiv, browser = laptop.organiser()
    slug = new_event(browser, "Кубок Києва")
    for _again in range(2):
        laptop.restore(data)
        assert events() == {"Кубок Києва": kyiv.username, theirs: lviv.username}
    assert laptop.store.find(slug).name == "Кубок Києва"


def test_an_account_of_the_same_name_gets_no_strangers_event(laptop):
    theirs, browser = laptop.organiser()
    new_event(browser, "Private")
    data = laptop.backups.contents()
    laptop.switch("server")
    type(theirs).objects.create(username=theirs.username)
    for _again in range(2):
        laptop.restore(data)
        assert (events(), type(theirs).objects.count()) == ({"Private": f"{theirs.username}-2"}, 2)


def test_two_laptops_newcomers_stay_apart_though_they_got_the_same_numbers(laptop, club):
    tournament(club, "First", "Owl", "Fox")
    laptop.switch("second", copy=True)
    data = laptop.backups.contents([tournament(club, "Theirs", "Owl", "Crane", "Heron")])
    laptop.switch("first")
    tournament(club, "Ours", "Fox", "Lynx", "Heron")
    numbers = {name: each.number for name, each in club.players().items()}
    laptop.restore(data)
    assert who_played(club) == {
        "First": ["Fox", "Owl"],
        "Ours": ["Fox", "Heron", "Lynx"],
        "Theirs": ["Crane", "Heron (2)", "Owl"],
    }
    assert {name: club.players()[name].number for name in numbers} == numbers
    assert not any(each.aliases for each in club.players().values())


def test_a_new_season_takes_neither_the_link_of_a_deleted_series_nor_its_place(laptop, club):
    club.post("seasons/new/", name="Year", method="sum")
    shared = club.post("seasons/new-series/", name="Autumn", method="sum").url
    data = laptop.backups.contents()
    club.post("seasons/2/delete/")
    new = club.post("seasons/new/", name="Winter", method="sum").url
    was_gone = club.owner.get(shared).status_code == 404
    laptop.restore(data)
    assert ("Winter" in club.owner.get(new).text, "Autumn" in club.owner.get(shared).text) == (True, True)
    assert was_gone


def test_undoing_a_restore_revives_a_co_organisers_link(laptop):
    from judgedesk._desk.storage import access

    stored = laptop.store.find(new_event(laptop.organiser()[1], "Cup"))
    early = laptop.writing.submit(stored, BOSS, SaveStaff(name="Crane")).created
    data = laptop.backups.contents([stored])
    late = laptop.writing.submit(stored, BOSS, SaveStaff(name="Wren", role="organiser")).created
    tokens = access.tokens(stored, "staff", [early, late])
    laptop.restore(data)
    between = [bool(access.link_of(each)) for each in tokens.values()]
    laptop.restore(next(laptop.backups.folder().glob("before-restore-*")).read_bytes())
    assert all(map(access.link_of, tokens.values()))
    assert between == [True, False], "the earlier version would give Wren's id to someone else"


def test_recovery_and_pruning_go_by_revision_when_the_clock_goes_back(laptop, monkeypatch, tmp_path):
    stored = laptop.store.find(new_event(laptop.organiser()[1], "Open", "swiss"))
    start = datetime.datetime(2026, 10, 25, 4, tzinfo=datetime.UTC)
    for minute in range(12):
        for module in (laptop.backups, backup_file):
            monkeypatch.setattr(
                module, "now", lambda minute=minute: start - datetime.timedelta(minutes=minute)
            )
        laptop.writing.submit(stored, BOSS, AddEntrants(f"Player {minute}"))
        laptop.writing.back_up(stored)
    new = Desk(tmp_path / "new", "")
    assert new.run("restore", laptop.backups.folder()).returncode == 0
    with closing(sqlite3.connect(new.folder / "desk.sqlite3")) as database:
        (document,) = database.execute("SELECT document FROM desk_checkpoint").fetchone()
    assert len(json.loads(document)["entrants"]) == 12
    entries = sorted(int(each.stem.rpartition("-")[2]) for each in laptop.backups.folder().iterdir())
    assert entries == list(range(4, 14))


def recover(laptop, onto=None):
    from judgedesk._desk.backup import backup_folder
    from judgedesk._desk.restore import restoring

    found, _ = backup_folder.newest_in(laptop.backups.folder())
    laptop.switch("recovered")
    if onto:
        laptop.restore(onto)
    restoring.recover(found, "backups")


def test_recovery_follows_an_event_that_was_set_back_to_a_shorter_history(laptop):
    stored = laptop.store.find(new_event(laptop.organiser()[1], "Open", "swiss"))
    data = laptop.backups.contents([stored])
    for name in ("Wrong", "Worse"):
        laptop.writing.submit(stored, BOSS, AddEntrants(name))
    laptop.writing.back_up(stored)
    laptop.restore(data)
    laptop.writing.submit(stored, BOSS, AddEntrants("Right"))
    laptop.writing.back_up(stored)
    recover(laptop)
    assert list(laptop.store.view_of(laptop.store.find("open")).ids) == ["Right"]


@pytest.mark.parametrize("after_a_whole_backup", [False, True])
def test_automatic_backups_hold_a_series_ticks_and_the_clubs_players(laptop, club, after_a_whole_backup):
    from judgedesk._desk.seasons.models import Part, Season

    first, second = tournament(club, "First", "Owl", "Fox"), tournament(club, "Second", "Owl", "Sova")
    for each in (first, second):
        laptop.writing.back_up(each)
    club.post("seasons/new/", name="Mistake", method="sum")
    whole = laptop.backups.contents()
    club.post("seasons/new-series/", name="Autumn", method="sum", events=[first.slug])
    club.post("seasons/2/edit/", name="Autumn", method="sum", events=[second.slug])
    club.post("seasons/1/delete/")
    club.edit("Fox", "merge", other=club.players()["Sova"].number)
    club.edit("Owl", "split", name="Owlet", events=[second.pk])
    before = club.players(), who_played(club)
    recover(laptop, after_a_whole_backup and whole)
    assert list(Part.objects.values_list("season__name", "event__name")) == [("Autumn", "Second")]
    assert [each.name for each in Season.objects.all()] == ["Autumn"]
    assert (club.players(), who_played(club)) == before


def test_an_event_that_went_on_at_two_desks_is_kept_in_both_versions_and_counts_once(laptop, club):
    from judgedesk._desk.models import StoredEvent
    from judgedesk._desk.restore.incoming import Choices

    def versions():
        return {
            each.slug: list(laptop.store.view_of(each).ids) for each in StoredEvent.objects.order_by("pk")
        }

    stored = tournament(club, "Cup", "Owl")
    laptop.switch("second", copy=True)
    laptop.writing.submit(stored, BOSS, AddEntrants("Crane"))
    data = laptop.backups.contents([stored])
    laptop.switch("first")
    laptop.writing.submit(stored, BOSS, AddEntrants("Lynx"))
    for _again in range(2):
        laptop.restore(data)
        assert list(versions().values()) == [["Owl", "Lynx"], ["Owl", "Crane"]]
        assert who_played(club) == {"Cup": ["Lynx", "Owl"]}
    laptop.restore(data, Choices(None))
    assert who_played(club) == {"Cup": ["Crane", "Owl"]}


def test_an_archive_that_both_desks_imported_counts_once(laptop, club):
    from tests.support.clubs.archives import evening

    laptop.switch("second", copy=True)
    club.move_in(evening("2026-09-01", "red"), evening("2026-09-02", "black"))
    data = laptop.backups.contents()
    laptop.switch("first")
    club.move_in(evening("2026-09-01", "red"))
    for _again in range(2):
        laptop.restore(data)
        assert [str(each.date) for each in club.stored()] == ["2026-09-01", "2026-09-02"]


def test_steps_on_the_console_make_a_version_later_though_its_history_is_the_same(laptop):
    def steps():
        return len(laptop.store.export(laptop.store.find("cup")).logs[0].steps)

    laptop.furnish()
    later, whole = laptop.backups.contents(), steps()
    laptop.switch("second", copy=True)
    row = laptop.store.find("cup").game_logs.get()
    log = json.loads(row.document)
    row.document = json.dumps(log | {"steps": log["steps"][:3]})
    row.save()
    earlier = laptop.backups.contents()
    laptop.restore(later)
    assert steps() == whole
    laptop.switch("first")
    laptop.restore(earlier)
    assert steps() == whole


def test_the_command_previews_and_undoes_work_for_another_desks_backup_only_when_told(tmp_path):
    desk = Desk(old_data.copy_of(OLD, tmp_path / "desk"), "")
    query = "SELECT name FROM seasons_season WHERE number = 2"
    assert desk.run("backup", "-o", tmp_path / "own.json").returncode == 0
    with closing(sqlite3.connect(desk.folder / "desk.sqlite3", isolation_level=None)) as database:
        database.execute("UPDATE seasons_season SET name = 'Winter' WHERE number = 2")
        for flags, name in (
            ((), "Winter"),
            (("--replace", "--dry-run"), "Winter"),
            (("--replace",), "Autumn"),
        ):
            said = desk.run("restore", OLD / "backup.json", *flags).stderr
            assert "Restored: –" not in said
            assert ("Winter" in said, "Autumn" in said, database.execute(query).fetchone()) == (
                True,
                True,
                (name,),
            )


def as_of_0_1_0(change):
    """The kept backup, as it would be after something more was done in 0.1.0."""
    backup = json.loads((OLD / "backup.json").read_bytes())
    change(backup["tables"])
    return json.dumps(backup | {"sha256": backup_file._checksum(backup["tables"])}).encode()


def counts(laptop):
    return {name: len(rows) for name, rows in laptop.rows().items()}


def test_a_database_of_0_1_0_and_its_backup_agree_on_every_identity(tmp_path):
    upgraded = Desk(old_data.copy_of(OLD, tmp_path / "desk"), "")
    assert upgraded.run("backup", "-o", tmp_path / "new.json").returncode == 0
    new, old = (
        backup_file.read_backup(each.read_bytes(), "")
        for each in (tmp_path / "new.json", OLD / "backup.json")
    )
    for table in ("desk.storedevent", "clubs.club", "clubs.player", "seasons.season"):
        uids = [row["uid"] for row in old.rows(table)]
        assert uids
        assert ([row["uid"] for row in new.rows(table)], len(set(uids))) == (uids, len(uids))


def test_things_of_0_1_0_are_known_by_their_history_where_their_keys_changed(laptop):
    def deleted_and_brought_back_at_another_owners(tables):
        for row in tables["desk.storedevent"]:
            row["creation_key"] = row["creation_key"][::-1]
        tables["auth.user"][0]["date_joined"] = "2020-01-01T00:00:00"

    laptop.restore((OLD / "backup.json").read_bytes())
    before = counts(laptop)
    outcome = laptop.restore(as_of_0_1_0(deleted_and_brought_back_at_another_owners))
    assert ({each.fate for each in outcome.items}, counts(laptop)) == ({"same"}, before)


def test_recovery_keeps_apart_two_events_of_0_1_0_that_were_made_from_one_export(laptop):
    from judgedesk._desk.restore import restoring

    def imported_again(tables):
        (event,) = (row for row in tables["desk.storedevent"] if row["slug"] == "open")
        event.update(creation_key="another", slug="again")

    files = ((OLD / "backup.json").read_bytes(), as_of_0_1_0(imported_again))
    restoring.recover([backup_file.read_backup(each, "") for each in files], "backups")
    assert None not in (laptop.store.find("open"), laptop.store.find("again"))


def test_things_of_0_1_0_that_share_only_a_label_are_both_kept(laptop):
    def others_under_the_same_labels(tables):
        (event,) = (row for row in tables["desk.storedevent"] if row["slug"] == "open")
        event.update(creation_key="another", name="Another")
        player = tables["clubs.player"][2]
        for row in (
            player,
            *(each for each in tables["clubs.spelling"] if each["player_id"] == player["id"]),
        ):
            row["name"] = "Newcomer"
        player["listed"] = True
        tables["seasons.season"][1]["name"] = "Winter"

    laptop.restore((OLD / "backup.json").read_bytes())
    before = laptop.rows()
    outcome = laptop.restore(as_of_0_1_0(others_under_the_same_labels))
    assert {each.name for each in outcome.items if each.fate == "added"} == {"Another", "Newcomer", "Winter"}
    for table in ("desk_storedevent", "clubs_player", "seasons_season", "clubs_appearance"):
        assert laptop.rows()[table][: len(before[table])] == before[table]
