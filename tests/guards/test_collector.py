"""A library call leaves its caller's garbage collector alone."""

import gc
import io

import judgedesk


def test_the_collector_stays_on_during_a_call():
    states = []

    class Watched(io.BytesIO):
        def read(self, size=-1):
            states.append(gc.isenabled())
            return super().read(size)

    judgedesk.score(Watched(b"round,player_a,player_b,score_a,score_b\n1,Owl,Wren,50,30\n"))
    assert set(states) == {True}
