"""Everyday slips, none of which may count a game or a player twice, or show what is private."""

import datetime
import re

import pytest

from judgedesk._events.history import night_of, now
from tests.support.clubs.archives import TEN, codes, evening, planned, played
from tests.support.slips import sheet

DAY = "05.09.2026"
FIRST, SECOND, THIRD = (played(date=DAY, turn=turn) for turn in (0, 3, 6))


def mended(slips):
    """The first seat was the don after all."""
    return [{**slips[0], "role": "don"}, *slips[1:9], {**slips[9], "role": "citizen"}]


def by_nickname(slips):
    ordered = sorted(slips, key=lambda each: each["player"])
    return [{key: value for key, value in each.items() if key != "seat"} for each in ordered]


@pytest.mark.parametrize(
    ("again", "new", "differing", "doubted"),
    [
        ([FIRST, mended(SECOND)], 0, 1, 0),
        ([by_nickname(FIRST), by_nickname(SECOND)], 0, 0, 0),
        ([by_nickname(FIRST), by_nickname(mended(SECOND))], 0, 1, 0),
        ([mended(SECOND)], 1, 0, 1),
        ([FIRST, THIRD], 1, 0, 1),
        ([by_nickname(played())], 1, 0, 1),
        ([FIRST, SECOND, mended(SECOND), THIRD], 2, 0, 0),
        ([THIRD], 1, 0, 0),
    ],
)
def test_a_mended_or_sorted_copy_is_never_added_in_silence(again, new, differing, doubted):
    plan = planned(("a.csv", sheet(FIRST, SECOND)), ("b.csv", sheet(*again)))
    assert (plan.games() - 2, len(plan.changed), len(plan.doubted)) == (new, differing, doubted)


def test_sorted_games_with_one_deal_are_told_apart_by_their_results():
    games = FIRST, played("black", date=DAY)
    plan = planned(("a.csv", sheet(*games)), ("b.csv", sheet(*map(by_nickname, reversed(games)))))
    assert (plan.games(), plan.repeated, plan.changed) == (2, 2, [])


def test_games_dated_in_the_future_get_a_warning():
    assert codes(planned(("a.csv", sheet(played(date="05.07.2098")))).review.warnings) == ["date_ahead"]


def test_a_clubs_events_are_offered_its_new_privacy(desk, club):
    club.move_in(evening("2026-09-05", "red"), evening("2026-09-12", "red"))
    for public, said, status in (
        ("", "2 of its events are still public", 404),
        ("on", "2 of its events are still private", 200),
    ):
        club.post("manage/details/", name="Owls", public=public)
        assert said in club.get("manage/").text
        club.post("manage/details/", do="events")
        assert [desk.client().get(f"/e/{each.slug}/").status_code for each in club.stored()] == [status] * 2
        assert "Make them" not in club.get("manage/").text


@pytest.fixture
def known(club):
    club.post("players/add/", names="Owl\nFox")
    club.edit("Owl", "rename", name="Owl", aliases="Bubo")
    return club


@pytest.mark.parametrize(("start", "action"), [("evening/", "arrive"), ("new/", "add_entrants")])
def test_an_alias_does_not_enter_its_player_again(known, start, action):
    door = known.post(start, name="Cup").url.replace("desk/", f"do/{action}/")
    assert known.owner.post(door, {"names": "Bubo\nOwl"}).status_code == 422
    known.owner.post(door, {"names": "Owl"})
    assert "another name of Owl, who is on the list" in known.owner.post(door, {"names": "Fox\nbubo"}).text
    assert list(known.views()[0].names.values()) == ["Owl"]


@pytest.mark.parametrize("typed", ["Owl", "Bubo"])
def test_a_regular_is_a_guest_only_after_a_question_and_until_ticked(known, typed):
    tonight, guest = known.post("evening/").url.removesuffix("desk/"), {"names": typed, "guest": "true"}
    assert f"club's players: {typed}." in known.words(known.owner.post(tonight + "do/arrive/", guest))
    known.owner.post(tonight + "do/arrive/", guest | {"agreed": "1"})
    assert [each.guest for each in known.views()[0].event.entrants.values()] == [True]
    known.owner.post(tonight + "regulars/", {"players": known.players()["Owl"].number})
    assert [each.guest for each in known.views()[0].event.entrants.values()] == [False]


@pytest.mark.parametrize("is_deleted", [True, False])
def test_an_event_that_was_imported_again_comes_back_only_after_a_warning(club, is_deleted):
    file = evening("2026-09-05", "red", "black")
    club.move_in(file)
    (old,) = club.stored()
    if is_deleted:
        club.owner.post(f"/e/{old.slug}/desk/delete/")
        back = "/deleted/", {"event": old.slug}
    else:
        club.post("manage/events/", do="release", events=old.pk)
        back = club.url + "manage/events/", {"do": "adopt", "events": old.pk}
    club.move_in(file)
    assert ("already has 2 games" in club.owner.post(*back).text, len(club.stored())) == (True, 1)
    club.owner.post(back[0], back[1] | {"agreed": "1"})
    assert len(club.stored()) == 2


def test_a_series_saved_meanwhile_keeps_its_deleted_event(club):
    club.move_in(evening("2026-09-05", "red"), evening("2026-09-12", "red"))
    kept, gone = (each.slug for each in club.stored())
    club.post("seasons/new-series/", name="Cup", method="sum", events=[kept, gone])
    club.owner.post(f"/e/{gone}/desk/delete/")
    club.post("seasons/1/edit/", name="Cup", method="sum", events=[kept])
    club.owner.post("/deleted/", {"event": gone})
    assert "2 events counted" in club.get("seasons/1/").text


def test_a_host_runs_tonight_but_changes_no_rules_privacy_or_past(club):
    club.move_in(evening("2026-09-05", "red"))
    phone, past = club.host("Falcon"), f"/e/{club.stored()[0].slug}/"
    tonight = phone.post(club.url + "evening/").url.removesuffix("desk/")
    runs = {"do/finish/", "do/reopen/", "do/void_game/", "do/edit_entrant/", "desk/delete/"}
    owns = {"do/edit_event/", "do/change_settings/", "do/use_rulebook/", "do/save_staff/", "do/revert/"}
    pages = {"desk/", "desk/export/backup/", *runs, *owns}
    for event, allowed in ((tonight, {"desk/", *runs}), (past, {"desk/"})):
        assert {each for each in pages if phone.get(event + each).status_code != 403} == allowed
    assert "To correct this game, reopen it." in club.owner.get(past + "rounds/1/1/").text
    assert "The organiser can reopen it." in phone.get(past + "rounds/1/1/").text


def test_an_evenings_name_follows_its_date_and_its_rules_have_a_title(club):
    club.post("rules/edit/", do="save", toml='extends = "imafia-3.0.1"\n[settings]\nwin = 3')
    club.move_in(("a.csv", sheet(played(players=TEN, date=DAY))))
    (stored,) = club.stored()
    assert "The club's rules, based on iMafia" in club.words(club.owner.get(f"/e/{stored.slug}/"))
    for date, name in ((datetime.date(2026, 10, 9), "Club evening, 2026-10-09"), ("", "Club evening")):
        club.owner.post(f"/e/{stored.slug}/do/edit_event/", {"name": club.stored()[0].name, "date": date})
        assert club.stored()[0].name == name


def test_a_dropped_total_has_its_columns_decimals(club):
    won = sheet(played(citizen={"extra": "0.4"}))
    club.move_in(("2026-09-05.csv", won), evening("2026-09-12", "black", "red"))
    club.post("seasons/new/", name="Autumn", method="sum", best=1)
    assert {"2.4", "(2.0)", "(1.0)"} <= set(club.words(club.get("seasons/1/")).split())


def test_a_ukrainian_date_has_no_leading_zero(club):
    club.move_in(evening("2026-01-01", "red"))
    assert " 1 січня 2026" in club.words(club.owner.get(f"/e/{club.stored()[0].slug}/?lang=uk"))


def test_a_second_evening_on_one_day_is_started_only_on_purpose(club):
    club.move_in(evening(str(night_of(now())), "red"))
    assert f"/e/{club.stored()[0].slug}/do/reopen/" in club.post("evening/", 200).text
    assert len(club.stored()) == 1
    assert club.post("evening/", agreed="1").url == club.post("evening/").url
    assert len(club.stored()) == 2


def test_a_tournament_with_no_date_is_on_the_first_page_unless_it_was_imported(club):
    club.post("new/", name="Winter final", date="")
    club.move_in(("Old games.csv", sheet(played())))
    assert [each.date for each in club.stored()] == [None, None]
    assert [each.name for each in club.stored() if each.slug in club.owner.get("/").text] == ["Winter final"]


def test_no_diploma_is_for_nothing_and_the_history_names_each_table(club):
    club.move_in(("2026-09-05.csv", sheet(played(citizen={"extra": "0.4"}))))
    event = f"/e/{club.stored()[0].slug}/"
    diplomas = club.words(club.owner.get(event + "print/diplomas/"))
    assert set(re.findall(r"MVP|Best \w+", diplomas)) == {"MVP", "Best citizen", "Best red"}
    club.owner.post(event + "do/reopen/", {"reason": "A slip", "agreed": "1"})
    club.owner.post(event + "do/void_game/", {"round": 1, "table": 1, "reason": "A slip", "agreed": "1"})
    history = club.words(club.owner.get(event + "desk/history/"))
    assert re.search("reopened the event A slip .* Status Finished Under way", history)
    assert re.search(r"Game 1 \S+ voided the game at table 1 A slip", history)
    assert "imported the event from a file 2026-09-05.csv, row 2 " in history
