import json
import os
import random
import subprocess
import sys

import pytest

from judgedesk._games.mafia.seating import Request, draw_seating
from tests.support.seating.counting import drawn, names, teams

DRAW = """
import json, sys
from judgedesk._games.mafia.seating import Request, draw_seating
print(json.dumps(draw_seating(Request(**json.load(sys.stdin)), seed=7, effort=3)))
"""


@pytest.mark.parametrize(("size", "threads"), [(35, "1"), (123, "4")])
def test_another_process_draws_the_same_from_shuffled_input(size, threads):
    chance = random.Random(size)

    def shuffled(items):
        return chance.sample(items, len(items))

    judges = names(size // 10 + 1, "j")
    avoids = {"j0": names(4), "j1": ["p2", "p9"]}
    request = Request(names(size), 6, size // 10, teams(6, 3), True, judges, avoids, drawn(30, 2).rounds)
    other = request._replace(
        players=shuffled(request.players),
        apart=shuffled([shuffled(team) for team in request.apart]),
        judges=shuffled(judges),
        judge_avoids={judge: shuffled(avoids[judge]) for judge in reversed(avoids)},
    )
    variables = dict.fromkeys(["PYTHONHASHSEED", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], threads)
    answer = subprocess.run(
        [sys.executable, "-c", DRAW],
        input=json.dumps(other._asdict()),
        env=os.environ | variables,
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(answer.stdout) == list(draw_seating(request, seed=7, effort=3))


def test_another_seed_draws_differently():
    assert drawn(20, 3, seed=1) != drawn(20, 3, seed=2)
