"""Random event days through the API. After each step, the standings served are those of a fresh export."""

from collections import Counter
from functools import partial
from unittest import mock

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

import judgedesk
from judgedesk._events import audit, file
from judgedesk._events.mafia import seats
from judgedesk._events.mafia.seats import DrawSeating
from judgedesk._games.mafia.record import DEAL, TEAM
from tests.events.table import Mafia, Swiss

CHANCE = st.randoms(use_true_random=True)


def play(venues, game, *, days, steps):
    """`venues` is the module of that name, once its desk is open. Returns the writes that were taken."""
    taken = Counter()
    quick = partial(seats.seating.draw_seating, effort=1)
    with mock.patch.object(seats.seating, "draw_seating", quick):
        day = partial(SwissDay if game == "swiss" else MafiaDay, venues, taken)
        run_state_machine_as_test(
            lambda: day(), settings=settings(max_examples=days, stateful_step_count=steps, deadline=None)
        )
    seats._drawn.cache_clear()
    return taken


class Day(RuleBasedStateMachine):
    """A step's choices come from its own dice, and there is one rule: Hypothesis then keeps days long."""

    def __init__(self, venues, taken):
        super().__init__()
        self.venues, self.taken, self.added = venues, taken, 0

    @initialize(chance=CHANCE)
    def open(self, chance):
        from judgedesk._desk import access, creating

        running = self.new(chance)
        staff = running.staff("Heron", "organiser").staff
        stored = creating.create(running.event, running.log, None)
        token = access.tokens(stored, "staff", [staff])[staff]
        self.api = f"/api/v1/events/{stored.slug}"
        self.organiser = self.venues.client(headers={"Authorization": f"Bearer {token}"})
        self.spectator, self.held = self.venues.client(), None
        self.first_entry, self.is_refused, self.content = len(running.log) + 1, False, None

    @rule(chance=CHANCE)
    def step(self, chance):
        moves = [self.advance] * 6 + [self.correct, self.revert] * 2
        chance.choice([*moves, self.drop, self.arrive, self.split, self.merge, self.rename, self.rule_on])(
            chance
        )

    @invariant()
    def a_spectator_sees_what_a_fresh_export_scores(self):
        exported = self.organiser.get(self.api + "/export").content
        polled = self.spectator.get(
            self.api + "/standings", headers={"If-None-Match": self.held["ETag"]} if self.held else {}
        )
        self.held = self.held if polled.status_code == 304 else polled
        assert self.held.content == judgedesk.score(exported).render("json")
        before, self.content = self.content, msgspec.json.decode(exported, type=file.EventFile)
        assert not self.is_refused or self.content == before, "a refusal writes nothing"
        self.is_refused = False
        self.taken["steps"] += 1

    def teardown(self):
        if getattr(self, "content", None):
            found = audit.findings(self.event, self.content.history)
            assert [(str(each.about), str(each.said)) for each in found if each.verdict == "fault"] == []

    @property
    def event(self):
        return self.content.event

    def do(self, action, counted_as="", **body):
        answer = self.organiser.post(f"{self.api}/{action}", msgspec.json.encode(body), "application/json")
        assert answer.status_code in (200, 422), answer.content
        self.is_refused = answer.status_code == 422
        self.taken[counted_as or action] += not self.is_refused

    def tables(self, *, settled):
        return [
            (number, table.number)
            for number, _, table in self.event.tables()
            if len(table.players) > 1 and self.event.is_settled(number, table) == settled
        ]

    def someone(self, chance):
        return chance.choice(list(self.event.entrants))

    def new_name(self):
        self.added += 1
        return f"New {self.added}"

    def advance(self, chance):
        if waiting := self.tables(settled=False):
            self.result(chance, *waiting[0], "result")
        else:
            self.draw(chance)

    def correct(self, chance):
        if played := self.tables(settled=True):
            self.result(chance, *chance.choice(played), "correction")

    def revert(self, chance):
        last = len(self.content.history)
        if last >= self.first_entry:
            self.do("revert", entry=max(self.first_entry, last - int(chance.expovariate(0.3))))

    def drop(self, chance):
        self.do("leave", "drop", entrant=self.someone(chance))

    def arrive(self, _chance):
        self.do("add_entrants", names=self.new_name(), arrived=True)

    def rename(self, chance):
        self.do("edit_entrant", entrant=self.someone(chance), name=self.new_name())

    def split(self, chance):
        if played := list(self.event.tables()):
            number, _, table = chance.choice(played)
            entrant = chance.choice(table.players)
            self.do("split_entrant", entrant=entrant, name=self.new_name(), rounds=[number])

    def merge(self, chance):
        entrant, rounds = max(self.event.entrants), self.event.rounds.values()
        apart = [
            other
            for other in self.event.entrants
            if other != entrant
            and not any(each.table_of(entrant) and each.table_of(other) for each in rounds)
        ]
        self.do(
            "merge_entrants", "merge", entrant=entrant, into=chance.choice(apart or [self.someone(chance)])
        )


class SwissDay(Day):
    def new(self, chance):
        return Swiss(chance.randint(5, 12))

    def draw(self, chance):
        last = self.event.last_round()
        if last and not self.event.rounds[last].published:
            if {player for table in self.event.rounds[last].tables for player in table.players} <= {
                *self.event.present()
            }:
                self.do("publish_round", round=last)
            else:
                self.do("draw_round", round=last, again=True, seed=chance.randrange(1000))
        else:
            self.do("draw_round", round=last + 1, seed=chance.randrange(1000))

    def result(self, chance, number, table, counted_as):
        totals = {"score_a": chance.randrange(0, 40, 5), "score_b": chance.randrange(0, 40, 5)}
        seen = {"seen": self.event.seen(number, table), "reason": "Recounted"}
        winner = chance.choice(["", "", "", "a"])
        self.do("enter_result", counted_as, round=number, table=table, winner=winner, **totals, **seen)

    def rule_on(self, chance):
        if played := list(self.event.tables()):
            number, _, table = chance.choice(played)
            ruling = {"incident": "conduct", "sanction": chance.choice(["forfeit", "forfeit", "expulsion"])}
            self.do("rule", "ruling", round=number, table=table.number, side=chance.randrange(2), **ruling)


class MafiaDay(Day):
    def new(self, chance):
        running = Mafia(chance.choice([10, 12, 20]))
        running.do(DrawSeating(3, seed=chance.randrange(3)))
        return running

    def draw(self, chance):
        if chance.random() < 0.3:
            self.do("make_cut", games=2, seed=1)
        else:
            self.do("draw_seating", rounds=self.event.last_round() + 2, seed=1)

    def result(self, chance, number, table, counted_as):
        roles, won = (
            chance.sample(list(DEAL), counts=list(DEAL.values()), k=10),
            chance.choice(["red", "black"]),
        )
        slips = [
            {
                "role": role,
                "extra": chance.choice(["0", "0", "0", "0.2", "0.6" if TEAM[role] == won else "0"]),
                "penalties": [{"clause": "6.2"}] * (chance.random() < 0.05),
            }
            for role in roles
        ]
        killed = roles.index("citizen") + 1
        named = chance.sample([seat for seat in range(1, 11) if seat != killed], 3)
        night = {"first_killed": killed, "best_move": named}
        seen = {"seen": self.event.seen(number, table), "reason": "Recounted"}
        self.do(
            "save_protocol", counted_as, round=number, table=table, seats=slips, result=won, **night, **seen
        )

    def rule_on(self, chance):
        if played := self.tables(settled=True):
            number, table = chance.choice(played)
            self.do("void_game", "ruling", round=number, table=table, reason="A card was shown")
