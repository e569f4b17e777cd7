"""A Swiss event through its pages, when they are used out of order."""

import pytest

from judgedesk._games.swiss.event.matches import NoShow
from judgedesk._games.swiss.event.rounds import SetPlan
from tests.support.desk.opened import Opened


def opened(venue, role, path, about=""):
    return Opened(venue.client(role), venue.url + path, about)


def done(venue, action, **fields):
    assert venue.post("organiser", action, agreed="1", **fields).status_code == 302


def seats(venue, table=1):
    return venue.event.rounds[2].table(table).players


def ended(running):
    running.play_on((30, 30))
    running.do(SetPlan(rounds=2, override="A short evening"))


@pytest.mark.parametrize(
    ("role", "path", "typed"),
    [
        ("judge", "results/2/", {"a1": "50", "b1": "20"}),
        ("judge", "do/enter_result/?round=2&table=1", {"score_a": "50", "score_b": "20"}),
        ("player", "do/report_result/?round=2&table=1", {"score_a": "50", "score_b": "20"}),
    ],
)
def test_a_result_left_open_during_a_new_pairing_is_not_saved(desk, role, path, typed):
    venue = desk.Venue("swiss")
    form, before = opened(venue, role, path), seats(venue)
    done(venue, "draw_round", round=2, again=True, seed=5)
    done(venue, "publish_round", round=2)
    assert seats(venue) != before
    assert (form.send(**typed).status, "2-1" in venue.event.results) == (409, False)


def test_confirming_a_report_after_a_swap_is_not_a_report_against_the_new_opponent(desk):
    venue = desk.Venue("swiss")
    player, rival = seats(venue)
    venue.subjects["rival"] = ("entrant", rival)
    assert venue.post("rival", "report_result", round=2, table=1, score_a=50, score_b=20).status_code == 302
    that_is_right = opened(venue, "player", f"players/{player}/", "report_result")
    done(venue, "swap_players", first=rival, second=seats(venue, 2)[0])
    answer = that_is_right.send()
    assert (answer.status, "2-1" in venue.event.results) == (409, False)


@pytest.mark.parametrize("action", ["discard_round", "draw_round"])
def test_totals_typed_from_paper_are_shown_again_when_their_round_has_gone(desk, action):
    venue = desk.Venue("swiss")
    form = opened(venue, "judge", "results/2/")
    done(venue, action, round=2, again=True)
    again = form.send(a3="57", b3="21")
    assert (again.status, "57–21" in again.text) == (409, True)


def test_a_swap_elsewhere_does_not_stop_the_typist(desk):
    venue = desk.Venue("swiss")
    form = opened(venue, "judge", "results/2/")
    done(venue, "swap_players", first=seats(venue, 1)[0], second=seats(venue, 2)[0])
    assert form.send(a3="57", b3="21").status == 302
    assert venue.event.result(2, 3).score.totals == (57, 21)


def test_a_draft_that_another_has_paired_again_is_not_published_unseen(desk):
    venue = desk.Venue("swiss")
    done(venue, "draw_round", round=2, again=True, seed=5)
    publish = opened(venue, "head", "desk/", "publish_round")
    done(venue, "draw_round", round=2, again=True, seed=6)
    assert (publish.send().status, venue.event.rounds[2].published) == (409, False)


def test_back_and_send_again_makes_one_play_off(desk):
    venue = desk.Venue("swiss", players=4, prepare=ended)
    first, second = seats(venue)
    for _ in range(2):
        assert opened(venue, "organiser", f"do/play_off/?first={first}&second={second}").send().status == 302
    assert len(venue.event.rounds[0].tables) == 1


def test_everyone_is_told_that_a_place_is_still_open(desk):
    venue = desk.Venue("swiss", players=8, prepare=ended)
    first, second = seats(venue)
    done(venue, "play_off", first=first, second=second)
    done(venue, "enter_result", round=0, table=1, score_a=9, score_b=1)
    assert "Place 1 is still open" in opened(venue, "public", "").text


def test_the_second_no_show_at_a_table_has_a_button(desk):
    venue = desk.Venue("swiss", prepare=lambda running: running.do(NoShow(2, 1, 0)))
    assert opened(venue, "judge", "rounds/2/1/", "no_show").send(agreed="1").status == 302
    assert set(seats(venue)).isdisjoint(venue.event.present())
    assert "no_show" not in venue.get("judge", "rounds/2/1/").text


def test_a_no_show_is_not_accused_of_anything_else(desk):
    venue = desk.Venue("swiss", prepare=lambda running: running.do(NoShow(2, 1, 0)))
    for path in ("rounds/2/1/", *(f"players/{each}/" for each in seats(venue))):
        text = opened(venue, "public", path).text
        assert ("No-show" in text, "conduct" in text) == (True, False), path
