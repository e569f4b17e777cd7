"""Two phones, one game. Seats 1–6 are citizens, 7 the sheriff, 8 and 9 the mafia, and 10 the don."""

import html
import io
import re

import msgspec
import pytest

from judgedesk._games.mafia.event.logs import as_file
from judgedesk._games.mafia.play.log import standing
from judgedesk._games.mafia.play.steps import BestMove, Check, Concede, Foul, Next, Nominate, Note
from tests.support.console.phone import Phone, kept, text
from tests.support.console.protocol import send
from tests.support.desk.opened import Opened
from tests.support.mafia.game import Game

BEGUN = Game().steps
A_DAY = Game().do(Nominate(5)).quiet_day(1).steps


@pytest.fixture
def venue(desk):
    return desk.Venue("mafia")


def parted(venue, first, second, shared=BEGUN):
    """The first phone goes silent after `shared`, the second takes over, and the first comes back."""
    Phone(venue).send(shared)
    Phone(venue, device="second").send(shared, take_over=1)
    Phone(venue, device="second").send(second)
    return Phone(venue).send(first)


def page(venue, query=""):
    return Opened(venue.client("head"), f"{venue.url}console/2/1/log/{query}")


def ticked(opened):
    return re.findall(r'name="add" value="(\d+)" checked', opened.response.text)


def agree(asked):
    page = asked.response.text
    carried = re.findall(r'name="add" value="(\d+)"', page)
    return asked.send(agreed=re.search(r'name="agreed" value="(\w+)"', page)[1], add=carried)


def now(venue):
    return [step for _, step in standing(kept(venue)[0].steps)]


def names(venue):
    return [venue.running.view.names[each] for each in venue.running.seats(2, 1)]


def test_using_the_late_steps_asks_first_and_either_version_can_be_chosen_again(venue):
    late = [*BEGUN, Foul(4)]
    parted(venue, late, A_DAY)
    client, review = venue.client("head"), {"leftover": f"{kept(venue)[0].game}/0", "seen": "1", "use": "1"}
    asked = Opened(client, client.post(f"{venue.url}console/2/1/log/", review))
    assert now(venue) == A_DAY
    assert "Leaves the log Day 0 1 nominates 5 No vote Night 1 Killed: 1" in asked.text
    assert (agree(asked).status, now(venue)) == (302, late)
    for wanted in (A_DAY, late, A_DAY):
        (other,) = re.findall(r'href="(\?version=[^"]+)"', page(venue).response.text)
        agree(page(venue, other).send(use="1"))
        assert now(venue) == wanted


def test_the_first_phones_foul_and_the_second_phones_day_are_both_kept(venue):
    parted(venue, [*BEGUN, Foul(4)], A_DAY)
    opened = page(venue)
    assert opened.send(merge="1", add=ticked(opened)).status == 302
    assert now(venue) == [*BEGUN, Nominate(5), Foul(4), *A_DAY[len(BEGUN) + 1 :]]
    assert not kept(venue)[0].awaits_review()


def test_a_tap_made_while_the_log_was_merged_follows_it(venue):
    parted(venue, [*BEGUN, Foul(4)], A_DAY)
    page(venue).send(merge="1")
    for _ in range(2):
        answer = Phone(venue, device="second").send([*A_DAY, Check(7)], len(A_DAY) - 1)
        assert (answer["log"]["waiting"], now(venue)[-1], len(now(venue))) == (
            False,
            Check(7),
            len(A_DAY) + 2,
        )


def test_the_console_the_protocol_and_the_desk_say_that_steps_wait(venue):
    parted(venue, [*BEGUN, Foul(4)], A_DAY)
    assert Phone(venue, device="second").send(A_DAY)["log"].get("waiting")
    for path in ("protocol/2/1/", "rounds/2/1/", "desk/"):
        assert "waiting for review" in text(venue.get("judge", path)), path


def test_a_choice_names_the_end_that_it_was_opened_on_and_keeps_its_ticks(venue):
    parted(venue, [*BEGUN, Foul(4), Foul(6)], A_DAY)
    opened = page(venue)
    offered = ticked(opened)
    Phone(venue, device="second").send([*A_DAY, Check(7)])
    again = opened.send(merge="1", add=offered[:1], offered=offered)
    assert (again.status, "The don checks 7" in again.text, ticked(again)) == (409, True, offered[:1])
    assert now(venue) == [*A_DAY, Check(7)]
    again.send(merge="1", add=ticked(again))
    assert [step for step in now(venue) if isinstance(step, Foul)] == [Foul(4)]


def test_a_confirmed_game_changes_only_after_saying_what_follows(venue):
    night = Game().quiet_day(1).steps
    late = [*night, Check(7), Check(8), BestMove((8, 9, 10))]
    parted(venue, late, [*night, Check(), Check(), BestMove(), Next(), Concede("red")], night)
    opened = page(venue)
    send(venue, agreed="1", **{"verdict7-4.6.1-1": "no", "verdict10-5.3.1-1": "no"})
    results = venue.event.results
    asked = opened.send(merge="1", add=ticked(opened))
    assert "its protocol and points will not. The protocol will then differ" in asked.text
    agree(asked)
    assert (now(venue), venue.event.results) == ([*late, Next(), Concede("red")], results)
    assert "Fill it in from the log" in page(venue).text


def test_a_yes_does_not_cover_a_confirmation_that_came_after_the_question(venue):
    parted(venue, [*BEGUN, Concede("black")], [*BEGUN, Concede("red")])
    asked = page(venue).send(use="1")
    send(venue, agreed="1")
    assert ("This game is confirmed" in agree(asked).text, now(venue)[-1]) == (True, Concede("red"))


def test_a_takeover_names_the_end_that_its_judge_saw(venue):
    Phone(venue).send([*BEGUN, Next()])
    second = Phone(venue, device="second")
    assert second.send(BEGUN, take_over=1, seen=len(BEGUN))["log"]["taken"]
    assert not second.send([*BEGUN, Next()], take_over=1, seen=len(BEGUN) + 1)["log"]["taken"]


def test_steps_for_other_players_are_kept_aside_until_their_judge_agrees(venue):
    loaded, swap = names(venue), {"round": 2, "table": 1, "seat": 1, "entrant": venue.running.seats(2, 1)[1]}
    assert venue.call("head", "swap_seat", swap).status_code == 200
    answer = Phone(venue).send(BEGUN, players=loaded)
    assert (answer["steps"], answer["log"]["reseated"]) == (None, [loaded[1], loaded[0], *loaded[2:]])
    assert (now(venue), kept(venue)[0].leftovers[0].steps) == ([], BEGUN)
    said = f"Seat 1 was recorded as {loaded[0]}, and is now {loaded[1]}."
    assert (said in page(venue).send(use="1").text, now(venue)) == (True, [])
    Phone(venue).send(BEGUN, players=answer["log"]["reseated"])
    assert (now(venue), kept(venue)[0].leftovers) == (BEGUN, ())


def upload(opened, players, taken):
    saved = io.BytesIO(msgspec.json.encode(as_file(players, taken, Game().settings)))
    saved.name = "saved.json"
    return opened.send(file=saved)


def test_a_file_waits_for_review_if_the_log_has_moved_or_a_seat_differs(venue):
    Phone(venue).send(BEGUN)
    opened, further = page(venue), [*BEGUN, Foul(2), Note("<b>")]
    Phone(venue).send([*BEGUN, Foul(2)])
    again = upload(opened, names(venue), further)
    assert (again.status, "Foul 1 for 2" in again.text, now(venue)) == (409, True, [*BEGUN, Foul(2)])
    assert html.escape("<b>") in again.response.text
    again.send(merge="1")
    assert now(venue) == further
    upload(page(venue), ["Stranger", *names(venue)[1:]], [*further, Next()])
    assert ("recorded as Stranger" in page(venue).text, now(venue)) == (True, further)


def test_a_phone_is_given_only_the_games_that_are_still_to_be_played(venue):
    phone = Phone(venue)
    assert phone.game in phone.send([*BEGUN, Concede("red")])["to_play"]
    send(venue)
    assert phone.game not in phone.send([])["to_play"]
