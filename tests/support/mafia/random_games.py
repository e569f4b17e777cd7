"""Random mafia games and settings, for property tests."""

import decimal

from hypothesis import strategies as st

from tests.support.mafia.clauses import CLAUSES, NEED_APPROVAL
from tests.support.slips import ROLES

NAMES = [
    "Owl",
    "Сова",
    "=1+1",
    "<b>",
    "O'Hara",
    "Búho",
    "'@home",
    "a, b",
    'say "hi"',
    "12",
    "-_-x",
    "<r>x</r>",
    "Їжак",
]
SETTINGS = st.fixed_dictionaries(
    {
        "distance": st.sampled_from(["auto", 8, 10]),
        "final_weight": st.sampled_from(["1", "1.2", "1.3"]),
        "carry_over": st.sampled_from(["1", "0.5", "0"]),
    }
)


def add_penalty(slip, chance):
    written = chance.choice([each[0] for each in CLAUSES if slip["role"] in each[1] and each[0] != "4.7.3"])
    if chance.random() < 0.1:
        written = written.partition("=")[0] + "=0"
    if written.startswith(NEED_APPROVAL) or written.endswith("=0"):
        slip["approved_by"] = "Head"
    slip["penalties"] = "; ".join(filter(None, (slip.get("penalties"), written)))


def random_game(chance):
    result, stage = chance.choice(["red", "black", "draw"]), chance.choice(["", "", "final"])
    seated = zip(chance.sample(NAMES, 10), chance.sample(ROLES, 10), strict=True)
    slips = [
        {"stage": stage, "seat": seat, "player": name, "role": role, "result": result}
        for seat, (name, role) in enumerate(seated, start=1)
    ]
    named = " ".join(map(str, chance.sample(range(1, 11), chance.randint(1, 3))))
    move = chance.choice([{}, {"best_move": named}, {"best_move_hits": chance.randint(0, 3)}])
    chance.choice(slips).update(first_killed="yes", **move)
    for slip in slips:
        if result == "draw":
            slip["left"] = chance.choice(["", "yes"])
        elif fifths := chance.choice([0, 0, *range(11)]):
            slip["extra"] = decimal.Decimal(fifths) / 5
            if fifths > 8 or chance.random() < 0.1:
                slip[chance.choice(["approved_by", "extra_approved_by"])] = "Head"
        while chance.random() < 0.25:
            add_penalty(slip, chance)
        if chance.random() < 0.1:
            slip[chance.choice(["minus", "discipline"])] = chance.choice(["-0.3", "1.9", "-2.5"])
    return slips


@st.composite
def events(draw):
    chance = draw(st.randoms(use_true_random=True))
    ruling = {"player": chance.choice(NAMES), "penalties": "6.7=0.5", "approved_by": "Head"}
    return [random_game(chance) for _ in range(draw(st.integers(1, 6)))] + [ruling] * draw(st.integers(0, 1))
