import random
from collections import Counter
from itertools import combinations, product

import pytest

from judgedesk._games.mafia.seating import Impossible, Reason, Request, draw_seating, feasible, repair
from tests.support.seating import counting
from tests.support.seating.counting import drawn, names, spread, teams


def circle(length):
    players = names(length)
    return list(zip(players, players[1:] + players[:1], strict=True))


# A hub kept from a circle of five needs four tables, though no four are all kept from each other.
WHEEL = [*circle(5), *(("p5", name) for name in names(5))]


@pytest.mark.parametrize(
    ("size", "rounds", "tables", "apart"),
    [
        (30, 10, 3, teams(10, 3)),
        (20, 10, 1, teams(1, 2)),
        (20, 10, 1, teams(10, 2)),
        (40, 12, 3, teams(10, 4)),
        (35, 4, 3, teams(5, 4)),
        (35, 14, 3, teams(11, 3)),
        (25, 10, 2, circle(5)),
        (20, 6, 2, circle(20)),
        (36, 6, 3, WHEEL),
        (100, 8, 10, teams(10, 10)),
    ],
)
def test_tight_but_possible(size, rounds, tables, apart):
    seating = drawn(size, rounds, tables, apart=apart)
    for done in range(1, rounds + 1):
        assert spread(counting.games_played(seating.rounds[:done], names(size))) <= 1
    assert counting.longest_wait(seating.rounds, names(size)) <= 1
    assert counting.seat_spread(seating.rounds, names(size)) <= 1


def test_teams_still_mix():
    # 1215 meetings; at best, 216 pairs of games share three players and 108 share four.
    bound = 1215 + 2 * (216 * 3 + 108 * 6)
    assert counting.squares(drawn(30, 9, apart=teams(10, 3), effort=10).rounds) <= 1.01 * bound


def test_judges_are_kept_from_players_and_still_work_equally():
    avoids = {"A": names(12), "B": ["p0", "p20"], "C": ["p29"]}
    seating = drawn(30, 8, judges=list("ABCD"), judge_avoids=avoids, apart=[["p0", "p21", "p29"]])
    assert set(Counter(judge for row in seating.judges for judge in row).values()) == {6}


def test_a_players_only_judge_works_every_round():
    seating = drawn(20, 6, judges=list("ABC"), judge_avoids={"A": ["p0"], "B": ["p0"]})
    assert Counter(judge for row in seating.judges for judge in row) == {"A": 3, "B": 3, "C": 6}


def judged(avoids):
    return {"judges": list("ABC"), "judge_avoids": avoids}


@pytest.mark.parametrize(
    ("size", "rounds", "options", "reason", "culprits"),
    [
        (30, 5, {"apart": teams(1, 4)}, Reason.TEAM_TOO_LARGE, names(4)),
        (35, 14, {"apart": teams(1, 4)}, Reason.TEAM_TOO_LARGE, names(4)),
        (30, 5, {"apart": list(combinations(names(4), 2))}, Reason.TEAM_TOO_LARGE, names(4)),
        (35, 4, {"apart": teams(6, 4)}, Reason.TOO_MANY_TEAMS, names(24)),
        (20, 5, {"apart": circle(7)}, Reason.ODD_CIRCLE, names(7)),
        (20, 5, {"apart": [("p0", name) for name in names(12)[1:]]}, Reason.KEPT_FROM_TOO_MANY, ["p0"]),
        (30, 5, judged({judge: ["p3"] for judge in "ABC"}), Reason.TOO_FEW_JUDGES, ["p3"]),
        (30, 5, judged({"A": names(11), "B": names(11)}), Reason.TOO_FEW_JUDGES, names(11)),
        (30, 5, {"apart": teams(1, 3), **judged({"A": names(3)})}, Reason.TOO_FEW_JUDGES, names(3)),
        (30, 5, judged({"B": names(21)}), Reason.JUDGE_AVOIDS_TOO_MANY, ["B"]),
        (30, 5, {"apart": [*WHEEL, ("p20", "p21")]}, Reason.NO_ARRANGEMENT, names(6)),
    ],
)
def test_refusals_are_proved_and_name_the_cause(size, rounds, options, reason, culprits):
    with pytest.raises(Impossible) as refusal:
        drawn(size, rounds, **options)
    assert (refusal.value.reason, refusal.value.proved) == (reason, True)
    assert sorted(refusal.value.names) == sorted(culprits)


def test_a_search_that_runs_out_says_so(monkeypatch):
    monkeypatch.setattr(feasible, "_EXACT_STEPS", 10)
    monkeypatch.setattr(repair, "_PATIENCE", 10)
    with pytest.raises(Impossible) as refusal:
        drawn(30, 5, apart=WHEEL)
    assert (refusal.value.reason, refusal.value.proved) == (Reason.NO_ARRANGEMENT, False)


def possible(request, few):
    """Tries every place for the `few` constrained players, in every round."""
    seated, size = 10 * request.tables, len(request.players)
    judges = list(request.judges) or [""] * request.tables
    rounds = set()
    for places in product(range(request.tables + (size > seated)), repeat=len(few)):
        place = dict(zip(few, places, strict=True))
        out = tuple(table == request.tables for table in places)
        if (
            sum(out) <= size - seated
            and not any(place[a] == place[b] != request.tables for a, b in request.apart)
            and not any(
                place[name] == table
                for table, judge in enumerate(judges)
                for name in request.judge_avoids.get(judge, ())
            )
        ):
            rounds.add(out)
    waits = {(0,) * len(few)}
    for _ in range(request.rounds):
        waits = {tuple(map(sum, zip(so_far, out, strict=True))) for so_far in waits for out in rounds}
    all_waits = (size - seated) * request.rounds
    least, most, others = all_waits // size, -(-all_waits // size), size - len(few)
    return any(
        least <= min(each) and max(each) <= most and least * others <= all_waits - sum(each) <= most * others
        for each in waits
    )


@pytest.mark.parametrize("seed", range(80))
def test_refuses_exactly_what_brute_force_cannot_seat(seed, monkeypatch):
    # With no patience, the exact search has to find the seating as well as to refute it.
    monkeypatch.setattr(repair, "_PATIENCE", 1 if seed % 2 else 300)
    chance = random.Random(seed)
    tables, few = chance.randint(1, 3), names(6)
    pairs = chance.sample(list(combinations(few, 2)), chance.randint(3 * tables - 2, 4 * tables))
    judges = names(tables, "j") if chance.random() < 0.4 else []
    request = Request(
        names(10 * tables + chance.choice([0, 0, 2, 5, 9])),
        chance.randint(1, 3),
        tables,
        apart=pairs,
        judges=judges,
        judge_avoids={judge: chance.sample(few, chance.randint(0, 2)) for judge in judges},
    )
    if possible(request, few):
        seating = draw_seating(request, seed=seed, effort=1)
        counting.check(request, seating)
        assert spread(counting.games_played(seating.rounds, request.players)) <= 1
    else:
        with pytest.raises(Impossible) as refusal:
            draw_seating(request, seed=seed, effort=1)
        assert refusal.value.proved
