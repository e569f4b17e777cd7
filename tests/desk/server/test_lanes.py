import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from judgedesk._desk.server import lanes
from judgedesk._desk.server.exchange import Answer, Request
from judgedesk._desk.server.shared import SharedPages

SIGNED_IN = {"cookie": "judgedesk_session=x"}
POLL = {"if-none-match": '"1"', "accept": "*/*"}

JUDGES = [
    Request("POST", "/e/cup/protocol/1/1/", "", SIGNED_IN),
    Request("POST", "/api/v1/events/cup/save_protocol", "", {"authorization": "Bearer x"}),
    Request("POST", "/e/cup/console/1/1/steps/", "", SIGNED_IN, b"x" * 500_000),
    Request("POST", "/e/import/do/enter_result/", "", SIGNED_IN),
    Request("GET", "/e/cup/console/1/1/steps/", "", SIGNED_IN | POLL),
    Request("GET", "/e/cup/protocol/1/1/", "", SIGNED_IN),
    Request("GET", "/e/cup/desk/", "", SIGNED_IN | POLL | {"accept": "text/html,*/*"}),
]
OTHERS = {
    "a seating": Request("POST", "/e/cup/do/draw_seating/", "", SIGNED_IN),
    "a seating by the API": Request("POST", "/api/v1/events/cup/draw_seating", "", {"authorization": "x"}),
    "an import": Request("POST", "/upload/", "", SIGNED_IN),
    "an import's review": Request("GET", "/c/club/import/review/abc/", "", SIGNED_IN),
    "a club's import": Request("POST", "/c/club/import/", "", SIGNED_IN),
    "a list": Request("POST", "/e/cup/do/add_entrants/", "", SIGNED_IN, b'name="f"; filename="a.xlsx"'),
    "passwords": Request("POST", "/sign-in/", "", SIGNED_IN),
    "sign-ups": Request("POST", "/e/cup/do/sign_up/", "", {}),
    "spectators": Request("GET", "/e/cup/", "", {}),
    "players' polls": Request("GET", "/e/cup/players/1/", "", SIGNED_IN | POLL),
    "polls of the standings": Request("GET", "/e/cup/", "", SIGNED_IN | POLL),
    "overlays": Request("GET", "/overlay/x/", "", SIGNED_IN),
    "a rating": Request("GET", "/c/club/rating/", "", SIGNED_IN),
    "pictures": Request("GET", "/e/cup/picture.png", "", SIGNED_IN),
    "exports": Request("GET", "/e/cup/desk/export/xlsx/", "", SIGNED_IN),
}


@pytest.mark.parametrize("kind", OTHERS)
def test_judges_are_answered_while_another_queue_is_stuck_and_full(desk, monkeypatch, kind):
    released = threading.Event()

    def answer(request):
        if request is OTHERS[kind]:
            released.wait()
        return Answer(200, [])

    class Processes(ThreadPoolExecutor):
        def __init__(self, count, *_):
            super().__init__(count)

    monkeypatch.setattr(lanes, "answer_by_django", answer)
    monkeypatch.setattr(lanes, "ProcessPoolExecutor", Processes)

    async def run():
        queues, stuck = lanes.Lanes(), []
        try:
            while not (stuck and stuck[-1].done()):
                stuck += [asyncio.create_task(queues.answer(OTHERS[kind])) for _ in range(50)]
                await asyncio.sleep(0)
            assert isinstance(stuck[-1].exception(), lanes.BusyError)
            async with asyncio.timeout(30):
                assert [(await queues.answer(each)).status for each in JUDGES] == [200] * len(JUDGES)
        finally:
            released.set()
        await asyncio.gather(*stuck, return_exceptions=True)
        assert (await queues.answer(OTHERS[kind])).status == 200

    asyncio.run(run())


def test_pages_with_one_reader_do_not_hold_up_those_of_a_crowd(desk):
    asked = []

    async def answer(request):
        asked.append(lanes.lane_of(request))
        return Answer(200, [("etag", '"1"')])

    async def run():
        now = [0]
        pages = SharedPages(answer, lambda: now[0])
        for _ in range(2):
            now[0] += 3
            for path, readers in (("/e/cup/", 60), ("/e/cup/players/1/", 1)):
                await asyncio.gather(*(pages.answer(Request("GET", path, "", POLL)) for _ in range(readers)))

    asyncio.run(run())
    assert asked == ["public", "public", "public", "polls"]


def test_only_a_long_queue_of_players_pages_is_a_rush(desk, monkeypatch):
    monkeypatch.setattr(lanes, "answer_by_django", lambda request: request.is_in_a_rush)

    async def rushed(path, count):
        queues, request = lanes.Lanes(), Request("GET", path, "", SIGNED_IN | POLL)
        return await asyncio.gather(*(queues.answer(request) for _ in range(count)))

    assert asyncio.run(rushed("/e/cup/players/1/", 32)) == [False] * 30 + [True] * 2
    assert asyncio.run(rushed("/e/cup/", 32)) == [False] * 32
