"""Ctrl+C while the desk is busy with something slow."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest

from judgedesk._desk.server import lanes
from judgedesk._desk.server.logs import NoTokens


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal mask to inherit")
def test_a_worker_that_is_still_starting_is_not_interrupted(monkeypatch, capfd):
    monkeypatch.setattr(lanes, "answer_by_django", str.upper)
    lane = lanes.Lane(partial(ProcessPoolExecutor, 1, multiprocessing.get_context("spawn")), room=1)

    async def interrupted():
        others = set(multiprocessing.active_children())
        answer = asyncio.create_task(lane.answer("seating"))
        await asyncio.sleep(0)
        (worker,) = set(multiprocessing.active_children()) - others
        os.kill(worker.pid, signal.SIGINT)
        return await answer

    try:
        assert (asyncio.run(interrupted()), capfd.readouterr().err) == ("SEATING", "")
    finally:
        lane.dismiss(wait=True)


def test_a_request_that_outlasts_the_desk_is_reported_in_a_sentence():
    error = asyncio.CancelledError()
    record = logging.makeLogRecord(
        {"msg": "Exception in ASGI application", "exc_info": (type(error), error, None)}
    )
    assert NoTokens().format(record).startswith("The desk stopped in the middle of a request.")
