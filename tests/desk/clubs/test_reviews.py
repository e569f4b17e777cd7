"""The review of an import: copies, dates, mends, the file's version, and undoing it all."""

import base64
import datetime
import json
import re

import pytest

from judgedesk._clubs.archive.choices import Choices
from judgedesk._core import limits
from tests.support.clubs.archives import TEN, day, instead, planned, played
from tests.support.clubs.reviews import Review, dealt, foreign, undo
from tests.support.desk.routes.imports import IMPORT
from tests.support.samples import sample
from tests.support.slips import matches, sheet, table

FIFTH = "05.09.2026"
RESPELT = ("Sova", "Лисица", "Kometa", *TEN[3:])


def night(date=FIFTH, results=("red", "black", "red"), players=TEN, turn=0):
    return [dealt(players, each, turn=turn + at, date=date) for at, each in enumerate(results)]


def file(*games, name="games.csv"):
    return name, sheet(*games)


def state(club):
    """Each event's date, and the winners of its rated games."""
    events = [each.event for each in club.views()]
    return [(each.info.date, [protocol.result for *_, protocol in each.confirmed()]) for each in events]


def facts(club):
    return [(each.event.info, each.names, each.event.rounds, each.event.results) for each in club.views()]


def shared(name):
    return name, sample(f"../cases/{name}").read_bytes()


@pytest.mark.parametrize("is_together", [True, False])
@pytest.mark.parametrize("is_ticked", [True, False])
def test_a_respelt_archive_adds_no_game(club, is_together, is_ticked):
    first, second = shared("archive-misspelt.csv"), shared("archive-respelt.csv")
    for files in [(first, second)] if is_together else [(first,), (second,)]:
        review = Review(club, *files)
        review.agree(same=review.values("same") if is_ticked else [])
    assert [len(results) for _, results in state(club)] == [3, 3]
    if is_ticked:
        assert len(club.players()) == 14
        assert (club.move_in(second).changed, club.move_in(first).changed) == ([], [])


@pytest.mark.parametrize("way", ["apart", "together", "mended on the desk"])
def test_a_redated_archive_is_one_evening_with_the_right_date(club, way):
    wrong, right = shared("archive-wrong-date.csv"), shared("archive-right-date.csv")
    if way == "together":
        Review(club, wrong, right).agree()
    elif way == "apart":
        Review(club, wrong).agree()
        Review(club, right).agree()
        assert [date.year for date, _ in state(club)] == [2062]
        Review(club, right).agree("Change the date from 7 November 2062 to 7 November 2026")
    else:
        club.move_in(wrong)
        (stored,) = club.stored()
        club.owner.post(f"/e/{stored.slug}/do/edit_event/", {"name": stored.name, "date": "2026-11-07"})
        for each in (right, wrong):
            again = club.move_in(each)
            assert (again.games(), again.offers.redatings) == (0, [])
    assert [(date, len(results)) for date, results in state(club)] == [(day(7, 11), 3)]
    assert "2026-11-07" in club.stored()[0].name


def test_copies_are_known_through_any_respelling_and_on_any_day():
    for players, date in [(RESPELT, FIFTH), (TEN, "12.09.2026"), (RESPELT, "12.09.2026"), (RESPELT, "")]:
        plan = planned(file(*night(), name="a.csv"), file(*night(date, players=players), name="b.csv"))
        assert (plan.games(), plan.repeated) == (3, 3), (players, date)


def test_a_looser_likeness_is_listed_and_counts_once_when_ticked(club):
    club.move_in(file(*night()))
    renamed = file(*night(players=("Ana", "Bo", "Cy", *TEN[3:])))
    review = Review(club, renamed)
    assert "3 games may be duplicates" in review.words()
    review.agree("It is the same game")
    assert state(club) == [(day(5), ["red", "black", "red"])]
    others = zip(("Ana", "Bo", "Cy"), TEN, strict=False)
    assert club.move_in(renamed, choices=Choices(same=tuple(others))).games() == 0


def test_a_game_that_one_file_has_on_two_days_comes_in_twice_with_a_doubt():
    plan = planned(file(*night(results=["red"]), *night("12.09.2026", ["red"])))
    assert (plan.games(), len(plan.doubted)) == (2, 1)


def test_one_deal_that_comes_round_again_among_regulars_is_a_doubt_and_no_copy():
    plan = planned(file(*night(), name="a.csv"), file(*night("12.09.2026", turn=2), name="b.csv"))
    assert (plan.games(), len(plan.doubted)) == (6, 1)


def test_a_misread_winner_is_replaced_only_when_asked_and_put_back_by_undoing(club):
    club.move_in(file(*night(results=("red", "red", "red"))))
    before, right = facts(club), file(*night(results=("black", "red", "black")))
    review = Review(club, right)
    assert "Another winner · 2 games" in review.words()
    assert "Red won → Black won" in review.words()
    assert "In the club already 3 2 games differ from the club's copy" in club.words(review.agree())
    assert facts(club) == before
    assert "In the club already 3 2 games replaced" in club.words(
        review.agree("Take the file's version of all these")
    )
    assert state(club) == [(day(5), ["black", "red", "black"])]
    assert club.move_in(right).changed == []
    undo(club)
    assert (facts(club), len(club.move_in(right).changed)) == (before, 2)


def test_a_change_to_who_had_left_alone_is_offered(club):
    def drawn(who):
        return file(dealt(TEN, "draw", date=FIFTH, **{who: {"left": "yes"}}))

    club.move_in(drawn("c2"))
    review = Review(club, drawn("c3"))
    assert ("Had left" in review.words(), "yes → no" in review.words()) == (True, True)
    assert "1 game replaced" in club.words(review.agree("Take the file's version"))
    assert "Had left" not in Review(club, drawn("c3")).words()


def correct(club, result):
    """The winner of the first game, on the desk."""
    from judgedesk._desk.service import writing
    from judgedesk._events.commands import ORGANISER, Actor
    from judgedesk._events.running import Reopen
    from judgedesk._games.mafia.event.games import SaveProtocol, SeatInput

    organiser, stored, event = Actor("Olena", ORGANISER), club.stored()[0], club.views()[0].event
    writing.submit(stored, organiser, Reopen("A correction"))
    seats = tuple(SeatInput(each.role) for each in event.results["1-1"].seats)
    writing.submit(
        stored, organiser, SaveProtocol(1, 1, seats, result, seen=event.seen(1, 1), reason="Misheard")
    )


def test_a_correction_on_the_desk_outlives_taking_all(club):
    club.move_in(file(*night(results=("red", "red"))))
    correct(club, "draw")
    right = file(*night(results=("black", "black")))
    Review(club, right).agree("Take the file's version of all these")
    assert state(club) == [(day(5), ["draw", "black"])]
    Review(club, right).agree("Take the file's version")
    assert state(club) == [(day(5), ["black", "black"])]


def test_a_game_that_the_club_counts_can_become_unrated(club):
    club.move_in(file(*night(results=("red", "black"))))
    again = file(*night(results=("red", "unrated")))
    Review(club, again).agree("Take the file's version")
    assert (state(club), club.move_in(again).changed) == ([(day(5), ["red"])], [])
    undo(club)
    assert state(club) == [(day(5), ["red", "black"])]


def test_the_files_version_of_a_name_leaves_no_player_behind(club):
    club.move_in(file(*night(players=instead("Комета", "Камета"))))
    Review(club, file(*night())).agree("Take the file's version of all these")
    assert club.players().keys() == set(TEN)


def test_undated_games_move_to_their_evenings_and_back(club):
    club.move_in(file(*night(""), *night("", turn=3)))
    before = facts(club)
    dated = file(*night(), *night("12.09.2026", ("red", "black", "red", "black"), turn=3))
    done = Review(club, dated).agree("Take all the file's dates")
    assert "New games 1 " in club.words(done)
    assert state(club) == [(day(5), ["red", "black", "red"]), (day(12), ["red", "black", "red", "black"])]
    assert club.move_in(dated).events == {}
    undo(club)
    assert facts(club) == before


def test_a_swiss_tournament_is_known_on_another_day_and_takes_a_corrected_score(clubs):
    club = clubs("swiss")
    rows = ["1,Ana,Bo,50,35", "1,Cy,Di,20,21", "2,Ana,Di,9,1", "2,Bo,Cy,0,30", "3,Ana,Cy,5,40"]
    club.move_in(("2025-09-05.csv", matches(*rows, "3,Bo,Di,10,40")))
    right = "2026-09-05.csv", matches(*rows, "3,Bo,Di,40,10")
    Review(club, right).agree("Change the date", "Take the file's version")
    (view,) = club.views()
    wins = {row["player"]: row["wins"] for row in view.scored().standings}
    assert (view.event.info.date, wins["Bo"]) == (day(5), 1)


def weeks(*odd):
    """Eight Saturdays from 5 September, but for those that are typed otherwise."""
    typed = {at: f"{day(5) + datetime.timedelta(weeks=at):%d.%m.%Y}" for at in range(8)} | dict(odd)
    return file(*(dealt(TEN, turn=at, date=date) for at, date in typed.items()))


@pytest.mark.parametrize(
    ("at", "typed", "likely"),
    [
        (3, "26.09.2025", day(26)),
        (0, "05.09.2016", day(5)),
        (7, "24.10.2062", day(24, 10)),
        (4, "10.03.2026", day(3, 10)),
    ],
)
def test_a_date_far_from_its_neighbours_is_asked_about(at, typed, likely):
    assert [(each.place.row, each.odd.likely) for each in planned(weeks((at, typed))).asked] == [
        (2 + 10 * at, likely)
    ]


def test_a_summer_break_is_no_slip():
    assert planned(weeks(*((at, f"{at + 10}.03.2026") for at in range(4)))).asked == []


def test_the_answer_about_a_date_holds_and_the_same_file_adds_nothing(club):
    slipped = weeks((3, "26.09.2025"))
    review = Review(club, slipped)
    review.agree(**{re.search(r'name="(date-\w+)"', review.page.text)[1]: "2026-09-26"})
    assert [date for date, _ in state(club)] == [day(5) + datetime.timedelta(weeks=at) for at in range(8)]
    again = club.move_in(slipped)
    assert (again.games(), again.asked, again.offers.redatings) == (0, [], [])


def test_faults_are_grouped_by_cause_and_one_is_mended_on_the_spot(club):
    bad = [dealt(TEN, turn=at, date=FIFTH, don={"role": "mafia"}) for at in range(4)]
    review = Review(club, file(*bad, dealt(TEN, turn=5, date=FIFTH, don={"role": "Бос"})))
    assert "5 faults" in review.words()
    assert re.findall(r"(\d+)×", review.words()) == ["4", "1"]
    assert club.words(club.owner.get(review.link("3 more like this"))).count("Mend") == 4

    mending = review.link("Mend")
    assert 'name="cell-4-4" value="mafia"' in club.owner.get(mending).text
    retyped = {"do": "mend", "cell-4-4": "Дон", "was-4-4": "mafia"}
    assert "Red won" in club.words(club.owner.post(mending, retyped, follow=True))
    club.owner.post(mending, retyped | {"cell-4-4": "mafia"})  # a stale tab, in which nothing was retyped
    assert "4 faults" in review.reload()
    review.agree()
    assert [each.role for each in club.views()[0].event.results["1-1"].seats].index("don") == 3


def test_undoing_takes_back_events_additions_and_merges_in_order(club):
    club.move_in(file(*night(results=["red"])))
    before, players = facts(club), club.players()
    later = night("12.09.2026", ["red"], instead("Сова", "Sova"), turn=4)
    review = Review(club, file(*night(), *later))
    review.agree(same=review.values("same"))
    Review(club, file(*night(results=("red", "black", "red", "red")))).agree()
    assert "Undo that import first" in undo(club, 409, at=-2).text
    undo(club)
    undo(club)
    assert (facts(club), club.players()) == (before, players)
    review.agree()
    assert [len(results) for _, results in state(club)] == [3, 1]


def test_undoing_names_the_events_that_were_changed_since(club):
    Review(club, file(*night())).agree()
    correct(club, "black")
    asked = club.get(f"import/undo/{club.row.imports.get().key}/")
    assert "are deleted with the rest: Club evening, 5 September 2026" in club.words(asked)


def test_guests_are_each_their_own_and_outside_the_club(club):
    for turn in (0, 1):
        rows = [["Нік", "Роль", "Результат"]]
        rows += [[each["player"], each["role"], "red"] for each in dealt((".", "", *TEN[2:]), turn=turn)]
        plan = club.move_in(("2026-09-05.csv", table(rows).encode()))
        assert (plan.games(), plan.new_players().keys() - set(TEN)) == (1, set())
    (view,) = club.views()
    assert sum(each.guest for each in view.event.entrants.values()) == 4
    assert club.players().keys() == set(TEN[2:])


def test_a_review_does_not_carry_its_files_and_one_of_0_1_0_still_imports(club):
    name, data = file(*night(), played(date="12.09.2026"))
    assert len(Review(club, (name, data + b"\n" * 100_000)).page.content) < 20_000
    club.post("import/", 200, carried=json.dumps([[name, base64.b64encode(data).decode()]]), kind="evenings")
    assert len(state(club)) == 2


def test_an_archive_may_be_larger_than_any_other_upload(club):
    name, data = file(*night())
    padded = data + (b" " * 1000 + b"\n") * 9000
    assert len(padded) > 8 * limits.MB
    assert "New games 3" in Review(club, (name, padded)).words()


def test_a_cancelled_review_is_gone_and_another_clubs_is_out_of_reach(clubs):
    club, other = clubs(), clubs()
    review = Review(club, file(*night()))
    other.post("import/", 404, carried=review.token)
    club.post(review.path, discard="1")
    assert "Choose them again" in review.agree(status=404).text


def test_progress_is_told_and_holds_off_a_second_import(club):
    from judgedesk._desk.imports import progress

    review = Review(club, file(*night()))
    with progress.shown(club.row) as tell:
        tell("saving", 25, 100)
        assert club.get("import/progress/").json()["text"] == "Saving the events: 25 of 100"
        review.agree(status=409)
    assert (club.get("import/progress/").json(), state(club)) == ({}, [])


def test_only_organisers_reach_an_import(desk, club):
    review = Review(club, file(*night(), dealt(TEN, don={"role": "mafia"})))
    review.agree()
    outsiders = club.host("Falcon"), desk.organiser()[1], desk.client()
    for route in IMPORT:
        path = route.replace("<slug:upload_id>", review.token)
        path = path.replace("<slug:key>", club.row.imports.get().key)
        address = f"{club.url}import/{path}"
        assert club.owner.get(address, follow=True).status_code == 200, route
        assert {send(address).status_code for each in outsiders for send in (each.get, each.post)} == {403}


def test_a_clubs_layout_is_kept_and_shuts_out_no_file_that_needs_none(club):
    review = Review(club, file(*night(results=["red"], turn=0)))
    cells = review.link("See how it was read")
    club.owner.post(cells, {"cell": "1-2", "says": "columns ignore"})
    club.owner.post(cells, {"cell": "1-5", "says": "results black"})
    assert '"red" = "black"' in club.get("import/layout.toml").text
    assert "Black won" in club.owner.get(cells).text
    club.owner.post(cells, {"do": "without"})
    assert "Red won" in club.owner.get(cells).text

    club.owner.post(cells, {"cell": "1-3", "says": "columns ignore"})  # the players
    assert "was read without it" in Review(club, file(*night())).words()


def test_a_game_that_the_club_holds_and_the_file_spoils_is_not_passed_in_silence(club):
    club.move_in(file(*night()))
    plan = club.move_in(file(*night(results=("red", "black", "purple"))))
    assert [(each.code, each.place.row) for each in plan.review.warnings] == [("held_but_faulty", 22)]


def test_the_files_version_of_a_removed_game_replaces_no_other(club):
    from judgedesk._desk.service import writing
    from judgedesk._events.commands import ORGANISER, Actor
    from judgedesk._events.running import Reopen
    from judgedesk._games.mafia.event.evening import RateGame

    swapped = {"citizen": {"role": "mafia"}, "mafia": {"role": "citizen"}}
    second = dealt(TEN, date=FIFTH, **swapped)
    club.move_in(file(dealt(TEN, date=FIFTH), second))
    for command in (Reopen("A slip"), RateGame(1, 1, False)):
        writing.submit(club.stored()[0], Actor("Olena", ORGANISER), command)
    assert club.move_in(file(dealt(TEN, "black", date=FIFTH), second)).changed == []


@pytest.mark.parametrize("game", ["mafia", "swiss"])
def test_the_reviews_pages_take_junk(clubs, game):
    club = clubs(game)
    own = file(*night()) if game == "mafia" else ("games.csv", matches("1,Ana,Bo,50,x", "1,Cy,Di,1,2"))
    review = Review(club, own, ("a.json", b"{}"), ("b.csv", b""), ("c.xlsx", b"PK\x03\x04"))
    cells, statuses = f"{club.url}{review.path}cells/", set()
    for junk in ("", "-1", "0-0", "9999999-999", "\0", "²", "9" * 30, "columns player", "cells result"):
        for number in range(4):
            statuses.add(club.owner.get(cells, {"file": number, "row": junk, "sheet": junk}).status_code)
        for fields in (
            {"cell": "1-1", "says": junk, "top": junk},
            {"cell": junk, "says": "cells result", "top": junk},
            {"forget": junk},
            {"do": "mend", f"cell-{junk}": "x", "cell-1-1": junk},
        ):
            statuses.add(club.owner.post(f"{cells}?file=3", fields, follow=True).status_code)
        for fields in ({"ticked": junk}, {"same": junk}, {"date-1": junk}):
            statuses.add(club.owner.post(club.url + review.path, fields, follow=True).status_code)
        statuses.add(club.get(review.path + "list/", faults=junk, page=junk).status_code)
    assert statuses == {200, 302, 400, 422}


def test_a_file_that_could_not_be_read_is_not_said_to_hold_nothing_new(club):
    review = Review(club, ("2026-09-12.csv", foreign()))
    assert "nothing new" not in review.words() + club.words(review.agree())
    Review(club, file(*night())).agree()
    assert "nothing new" in Review(club, file(*night())).words()


def test_a_swiss_tournament_takes_its_top_cut_from_a_later_file_and_knows_it_again(clubs):
    club = clubs("swiss")
    rows = [
        "1,Ana,Bo,50,35",
        "1,Cy,Di,20,21",
        "2,Ana,Di,9,1",
        "2,Bo,Cy,0,30",
        "3,Ana,Cy,5,40",
        "3,Bo,Di,10,40",
    ]
    cut = ["semifinal,Cy,Bo,0,30", "semifinal,Ana,Di,30,0", "third,Cy,Di,0,30", "final,Bo,Ana,30,0"]
    club.move_in(("2026-09-05.csv", matches(*rows)))
    added = [club.move_in(("2026-09-05.csv", matches(*rows, *cut))).games() for _ in range(2)]
    (view,) = club.views()
    assert (added, [row.name for row in view.scored().rows]) == ([4, 0], ["Bo", "Ana", "Di", "Cy"])
