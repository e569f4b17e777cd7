"""Polls of signed-in phones, which the server answers from what it knows them to hold."""

import asyncio
import html
import re
from collections import Counter

import msgspec
import pytest
from django.db import transaction

from judgedesk._desk.server import crowd
from judgedesk._desk.server.exchange import Request, answer_by_django
from judgedesk._desk.server.held import HeldPages
from judgedesk._desk.web.queues import IN_A_RUSH
from tests.support.desks import new_desk
from tests.support.events.table import Mafia
from tests.support.trials import days, hall
from tests.support.trials.stage import protocol

_OWN_TO_A_DRAWING = re.compile(r'data-live="[^"]*"|name="(csrfmiddlewaretoken|key|basis)" value="[^"]*"')


def main_of(text):
    return _OWN_TO_A_DRAWING.sub("", text[text.index("<main") :])


@pytest.fixture
def every_round_is_large(desk, monkeypatch):
    from judgedesk._desk.web import now

    monkeypatch.setattr(now, "_SEATS_WITH_LIVE_RANKS", 0)


class Phones:
    """Some players of an event, each on their own page."""

    def __init__(self, desk, venue, entrants, runner, page="players/{}/", **more):
        from judgedesk._desk.storage import access

        self.reached_django, self.texts, self._etags, self.browsers = [], {}, {}, {}
        self._pages, self._run, self._path = HeldPages(self._django, **more), runner.run, venue.url + page
        for entrant, token in access.tokens(venue.stored, "entrant", entrants).items():
            self.browsers[entrant] = desk.client()
            self.browsers[entrant].get(f"/join/{token}/")
            self.browsers[entrant].post(f"/join/{token}/")
        self.cookies = {
            entrant: "; ".join(f"{name}={each.value}" for name, each in browser.cookies.items())
            for entrant, browser in self.browsers.items()
        }
        self.poll()

    async def _django(self, request):
        self.reached_django.append(request.path)
        return await asyncio.to_thread(answer_by_django, request)

    async def _poll(self, entrant):
        headers = {"host": "localhost", "cookie": self.cookies[entrant], "x-part": "main"}
        headers["if-none-match"] = self._etags.get(entrant, "")
        answer = await self._pages.answer(Request("GET", self._path.format(entrant), "", headers))
        if answer.status == 200:
            self.texts[entrant] = answer.body.decode()
            self._etags[entrant] = html.unescape(re.search('data-live="(.*?)"', self.texts[entrant])[1])
        return answer.status

    def poll(self):
        """The status for each who got anything but a 304."""

        async def at_once():
            return await asyncio.gather(*map(self._poll, self.cookies))

        self.reached_django.clear()
        return {
            each: status
            for each, status in zip(self.cookies, self._run(at_once()), strict=True)
            if status != 304
        }


@pytest.fixture
def phones(desk):
    with asyncio.Runner() as runner:
        yield lambda venue, entrants, **more: Phones(desk, venue, entrants, runner, **more)


def test_a_report_renews_only_its_own_table(desk, phones, every_round_is_large):
    venue = desk.Venue("swiss", 8)
    room, seated = phones(venue, range(1, 9)), venue.running.seats(2, 1)
    assert (room.poll(), room.reached_django) == ({}, [])
    totals = {"round": 2, "table": 1, "score_a": 50, "score_b": 20}
    for player in seated:
        room.browsers[player].post(f"{venue.url}do/report_result/", totals)
        assert (room.poll(), len(room.reached_django)) == (dict.fromkeys(seated, 200), 2)
    assert "Round 2: the result is confirmed." in room.texts[seated[0]]
    assert "Round 2 is added to these when its last result is in." in room.texts[seated[0]]
    assert 'id="game-2-1"' not in room.texts[seated[0]]
    for table in (2, 3, 4):
        venue.post("judge", "enter_result", **totals | {"table": table})
    assert room.poll() == dict.fromkeys(range(1, 9), 200)
    assert 'id="game-2-1"' in room.texts[seated[0]]
    assert "is added to these" not in room.texts[seated[0]]


def test_a_protocol_renews_only_its_own_table(desk, phones, every_round_is_large):
    venue = desk.Venue("mafia")
    first, second = (venue.running.seats(2, table)[:2] for table in (1, 2))
    room = phones(venue, first + second)
    assert venue.call("head", "save_protocol", msgspec.json.encode(protocol(2, 1))).status_code == 200
    assert room.poll() == dict.fromkeys(first, 200)


def test_an_update_is_the_main_part_and_leaves_the_players_link_in_place(desk):
    venue = desk.Venue("swiss", 8)
    path = f"{venue.url}players/{venue.subjects['player'][1]}/"
    whole, update = (venue.client("player").get(path, headers=each).text for each in ({}, {"x-part": "main"}))
    assert [each in whole for each in ("<head>", 'id="link" data-keep', venue.token("player"))] == [True] * 3
    assert [each in update for each in ("<head>", 'id="link"', venue.token("player"))] == [False, True, False]


@pytest.mark.parametrize("game", ["swiss", "mafia"])
@pytest.mark.parametrize("role", ["player", "other player", "judge"])
def test_in_a_rush_a_new_seat_comes_before_the_rest_of_its_page(desk, game, role):
    venue = desk.Venue(game)
    browser, path = venue.client(role), f"{venue.url}players/{venue.subjects['player'][1]}/"

    def poll(position, *, rush=True):
        headers = {"x-part": "main", "x-position": position}
        response = browser.get(path, headers=headers, **{IN_A_RUSH: rush})
        return " ".join(main_of(response.text).split()), response.has_header("ETag")

    (first, is_held), (whole, _) = poll("1"), poll("1", rush=False)
    assert not is_held
    assert 'id="rank"' in whole
    assert 'id="rank"' not in first
    signal, seat = re.fullmatch(r"<main> (.+) <div data-watch data-first>(.+)</div> </main>", first).groups()
    assert 'data-position="2"' in signal
    assert 'id="now"' in seat
    assert [signal in whole, seat in whole] == [True, True]
    assert poll("2") == poll("") == (whole, True)


def test_in_a_small_round_a_result_moves_every_rank_at_once(desk, phones):
    venue = desk.Venue("swiss", 8)
    room = phones(venue, range(1, 9))
    venue.post("judge", "enter_result", round=2, table=1, score_a=50, score_b=20)
    assert len(room.poll()) == 8
    assert 'id="game-2-1"' in room.texts[venue.running.seats(2, 1)[0]]


@pytest.mark.parametrize("page", ["players/{}/", ""])
def test_a_poll_ends_with_its_sign_in_and_hides_what_is_hidden(desk, phones, every_round_is_large, page):
    from judgedesk._desk.models import StoredEvent

    venue = desk.Venue("swiss", 8)
    venue.post("organiser", "edit_event", name="Open")
    assert not venue.stored.public
    room = phones(venue, range(1, 5), page=page)
    venue.stored.links.filter(subject=1).update(revoked=True)  # as a restore does, with no new revision
    room.browsers[2].post("/sign-out/")
    assert room.poll() == {1: 404, 2: 404}
    assert "The standings are hidden" not in room.texts[3]
    venue.post("organiser", "freeze", frozen=True, agreed="yes")
    assert room.poll() == {1: 404, 2: 404, 3: 200, 4: 200}
    assert "The standings are hidden" in room.texts[3]
    assert 'id="rank"' not in room.texts[3]
    StoredEvent.objects.filter(pk=venue.stored.pk).update(deleted="2026-10-03")
    assert set(room.poll().values()) == {404}


@pytest.mark.parametrize("game", ["mafia", "swiss"])
def test_a_page_that_is_not_renewed_would_be_drawn_the_same(desk, every_round_is_large, monkeypatch, game):
    from judgedesk._desk.service.holding import unchanged_among
    from judgedesk._desk.storage import access, store

    save, browsers, shown, seen = store.save, {}, {}, Counter()

    def compare(stored, entrants):
        for entrant in entrants:
            if entrant not in browsers:
                browsers[entrant] = desk.client()
                browsers[entrant].post(f"/join/{access.tokens(stored, 'entrant', [entrant])[entrant]}/")
            fresh = browsers[entrant].get(f"/e/{stored.slug}/players/{entrant}/", headers={"x-part": "main"})
            is_kept = entrant in shown and bool(unchanged_among([shown[entrant].held]))
            seen[is_kept] += 1
            if is_kept:
                assert main_of(shown[entrant].text) == main_of(fresh.text)
            else:
                shown[entrant] = fresh

    def saving(stored, before, event, *more, **of_the_request):
        transaction.on_commit(lambda: compare(stored, list(event.entrants)[:4]))
        return save(stored, before, event, *more, **of_the_request)

    monkeypatch.setattr(store, "save", saving)
    monkeypatch.setattr(days, "Mafia", lambda _players: Mafia(30))  # a round of several tables
    days.play(desk, game, days=1, steps=40)
    assert min(seen[True], seen[False]) > 3, seen


@pytest.mark.parametrize(("game", "players"), [("swiss", 12), ("mafia", 30)])
def test_a_hall_reports_from_its_phones_and_sees_the_next_round(tmp_path, game, players):
    """The short form of `benchmarks/hall.py`."""
    with new_desk(tmp_path / "desk") as served_desk, (tmp_path / "log").open("w") as log:
        staged = hall.stage(served_desk, game, players)
        with served_desk.serving(log=log) as served:
            room = asyncio.run(hall.Room(served.url, staged, poll_every=0.3, within=1).play())
    assert not room.figures.errors + room.idle.errors
    assert len(room.figures.writes + room.idle.writes) == (12 if game == "swiss" else 3)
    assert all(hall.PLAYED + 2 in each.saw for each in room.players.values())
    assert not (tmp_path / "log").read_text()


def test_in_a_crowd_all_pages_are_checked_at_once_and_a_change_shows_within_a_second(desk, phones):
    venue, now = desk.Venue("swiss", 8), [0.0]
    venue.post("organiser", "edit_event", name="Open")
    assert not venue.stored.public
    room = phones(venue, range(1, 5), clock=lambda: now[0])
    for _ in range(crowd.IN_A_SECOND):
        assert room.poll() == {}
    venue.stored.links.filter(subject=1).update(revoked=True)
    venue.post("judge", "enter_result", round=2, table=1, score_a=50, score_b=20)
    for now[0] in (0.3, 0.55):
        for _ in range(crowd.IN_A_SECOND):
            assert (room.poll(), room.reached_django) == ({}, [])
    now[0] = 1.01
    assert room.poll() == {1: 404, 2: 200, 3: 200, 4: 200}
