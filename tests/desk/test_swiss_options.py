"""Keeping apart and stated byes through the pages and the API, and who sees what of them."""

from django.db import connection

from judgedesk._events.running import ChangeSettings
from judgedesk._games.swiss.pairing import draw
from tests.support.desk.opened import Opened


def venue_taking_requests(desk):
    return desk.Venue("swiss", prepare=lambda running: running.do(ChangeSettings({"bye_requests": "yes"})))


def text(venue, role, path=""):
    return venue.get(role, path).content.decode()


def test_a_player_asks_on_their_phone_and_the_organiser_answers(desk):
    venue = venue_taking_requests(desk)
    player = venue.subjects["player"][1]
    page = f"players/{player}/"
    assert "ask_for_bye" in text(venue, "player", page)
    assert Opened(venue.client("player"), f"{venue.url}do/ask_for_bye/?entrant={player}").send().status == 302
    assert "no answer yet" in text(venue, "player", page)
    assert "no answer yet" not in text(venue, "other player", page) + text(venue, "public", page)
    assert f"P{player} asks to sit out round 3" in text(venue, "organiser", "desk/")
    assert venue.call("head", "give_bye", {"entrant": player, "round": 3, "points": "0.5"}).status_code == 200
    assert "Sits out (+0.5)" in text(venue, "player", page)
    assert Opened(venue.client("player"), venue.url + page, "cancel_bye").send().status == 302
    assert not venue.event.byes


def test_the_events_page_says_which_options_are_on_but_not_who_is_kept_apart(desk):
    venue = venue_taking_requests(desk)
    assert "kept apart" not in text(venue, "public")
    assert venue.call("head", "pair_apart", {"players": [1, 2], "rounds": 4}).status_code == 200
    assert "Players may ask for a bye · Some players are kept apart" in text(venue, "public")
    assert "up to round 4: P1, P2" in text(venue, "organiser", "desk/players/")
    assert Opened(venue.client("organiser"), venue.url + "desk/players/", "pair_apart").send().status == 302
    assert not venue.event.apart


def test_the_round_and_the_paper_tell_a_stated_bye_from_the_draws_own(desk):
    venue = desk.Venue("swiss")
    assert venue.call("head", "give_bye", {"entrant": 1, "round": 3, "points": "1"}).status_code == 200
    for table in venue.event.rounds[2].tables:
        result = {"round": 2, "table": table.number, "score_a": 9, "score_b": 9}
        assert venue.call("head", "enter_result", result).status_code == 200
    for action in ("draw_round", "publish_round"):
        assert venue.call("head", action, {"round": 3}).status_code == 200
    for page in (text(venue, "public", "rounds/3/"), text(venue, "organiser", "print/pairings/")):
        assert (page.count("Sits out (+1)"), ">Bye" in page) == (1, True)
    assert "Table 500" not in text(venue, "organiser", "desk/history/")


def test_a_round_is_drawn_before_the_event_is_locked_and_only_once(desk, monkeypatch):
    venue = desk.Venue("swiss", prepare=lambda running: running.play_on())
    best_round, in_a_transaction = draw.best_round, []

    def noted(*arguments):
        in_a_transaction.append(connection.in_atomic_block)
        return best_round(*arguments)

    monkeypatch.setattr(draw, "best_round", noted)
    assert venue.call("head", "draw_round", {"round": 3}).status_code == 200
    assert in_a_transaction == [False]


def test_the_api_tells_the_staff_of_every_wish_and_a_player_of_their_own_bye(desk):
    venue = desk.Venue("swiss", prepare=lambda running: running.do(ChangeSettings({"top_cut": "4"})))
    player = venue.subjects["player"][1]
    for action, fields in {
        "pair_apart": {"players": [1, 2], "rounds": 4},
        "give_bye": {"entrant": player, "round": 3, "points": "0.5"},
        "fix_table": {"entrant": 2, "table": 7},
        "decline_cut": {"entrant": 3},
    }.items():
        assert venue.call("head", action, fields).status_code == 200

    def wishes(role):
        told = venue.client(role).get(f"/api/v1/events/{venue.url.split('/')[2]}").json()
        return {key: told[key] for key in ("apart", "byes", "fixed_tables", "declined") if key in told}

    byes = [{"id": next(iter(venue.event.byes)), "player": player, "round": 3, "points": 0.5}]
    assert wishes("head") == {
        "apart": [{"id": next(iter(venue.event.apart)), "players": [1, 2], "rounds": 4}],
        "byes": byes,
        "fixed_tables": [{"player": 2, "table": 7}],
        "declined": [3],
    }
    assert (wishes("player"), wishes("other player"), wishes("public")) == ({"byes": byes}, {}, {})
