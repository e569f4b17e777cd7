import asyncio
from functools import partial

from tests.support.trials import chores
from tests.support.trials.crowd import Crowd


def test_a_crowd_sees_every_result_whatever_else_goes_on(laptop, event, tmp_path):
    with (tmp_path / "log").open("w") as log, laptop.serving(log=log) as served:
        crowd = Crowd(served.url, event, poll_every=0.5, write_every=0.5)
        gathering = crowd.gather(
            60,
            event.open_rounds[:2],
            players=3,
            stalled=50,
            meanwhile=[
                partial(chores.draw_seating, rounds=1),
                partial(chores.upload, sheet=chores.sheet_of(5)),
            ],
            throughout=[partial(chores.consoles, every=0.5)],
        )
        figures = asyncio.run(gathering)
        served.process.terminate()
        served.process.communicate(timeout=60)  # until the last of its processes has gone
    assert not figures.errors
    assert len(figures.confirmed) == 8
    assert all(each.keys() == figures.confirmed.keys() for each in figures.seen)
    assert {kind for kind, times in figures.others.items() if times} == {
        "seating",
        "import",
        "tap",
        "overlay",
    }
    assert not (tmp_path / "log").read_text()
