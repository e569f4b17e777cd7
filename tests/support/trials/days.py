"""Random event days through the API. Slow people open forms, and send them many steps later.

After each step, the standings served are those of a fresh export, and the Desk leads to the event's close.
"""

import random
from collections import Counter
from functools import partial
from types import MappingProxyType
from unittest import mock

import msgspec
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

import judgedesk
from judgedesk._events.running import ChangeSettings
from judgedesk._games import event_file
from judgedesk._games.mafia.event import seats
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.record import DEAL, TEAM
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.record import is_cut
from judgedesk._games.swiss.rules import TIE_BREAKS
from tests.support.desk.opened import Opened
from tests.support.events.table import Mafia, Swiss
from tests.support.slips import ROLES
from tests.support.trials import following

CHANCE = st.randoms(use_true_random=True)


def play(venues, game, *, days, steps):
    """`venues` is the module of that name, once its desk is open. Returns the writes that were taken."""
    taken = Counter()
    quick = partial(seats.seating.draw_seating, effort=1)
    with mock.patch.object(seats.seating, "draw_seating", quick):
        day = partial({"swiss": SwissDay, "cut": CutDay, "mafia": MafiaDay}[game], venues, taken)
        run_state_machine_as_test(
            lambda: day(),
            settings=settings(
                max_examples=days, phases=[Phase.generate], stateful_step_count=steps, deadline=None
            ),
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
        from judgedesk._desk.storage import access, creating

        running = self.new(chance)
        staff = running.staff("Heron", "organiser").staff
        stored = creating.create(running.event, running.log, None)
        token = access.tokens(stored, "staff", [staff])[staff]
        self.api = f"/api/v1/events/{stored.slug}"
        self.organiser = self.venues.client(headers={"Authorization": f"Bearer {token}"})
        self.spectator, self.held = self.venues.client(), None
        self.page, self.slow = f"/e/{stored.slug}/", self.venues.client()
        self.slow.post(f"/join/{token}/")
        self.left_open, self.followed, self.moves = [], None, []
        self.first_entry, self.is_refused, self.content = len(running.log) + 1, False, None

    @rule(chance=CHANCE)
    def step(self, chance):
        moves = [self.advance] * 6 + [self.correct, self.revert] * 2
        moves += [self.open_form, self.reseat] * 2 + [self.send_form] * 4
        moves += [self.drop, self.arrive, self.split, self.merge, self.rename, self.rule_on, self.mishap]
        # Dealt like cards, so that even a short day has some of each.
        self.moves = self.moves or chance.sample(moves, len(moves))
        self.moves.pop()(chance)

    @invariant()
    def a_spectator_sees_what_a_fresh_export_scores(self):
        exported = self.organiser.get(self.api + "/export").content
        polled = self.spectator.get(
            self.api + "/standings", headers={"If-None-Match": self.held["ETag"]} if self.held else {}
        )
        self.held = self.held if polled.status_code == 304 else polled
        assert self.held.content == judgedesk.score(exported).render("json")
        before, self.content = self.content, msgspec.json.decode(exported, type=event_file.file_type())
        assert not self.is_refused or self.content == before, "a refusal writes nothing"
        self.is_refused = False
        self.taken["steps"] += 1
        self.follow_the_desk()

    def follow_the_desk(self):
        if self.event != self.followed:
            self.followed = self.event
            following.check_offers(self.event)
            self.taken["followed"] += following.close(self.event, random.Random(self.taken["steps"]))

    def teardown(self):
        if getattr(self, "content", None):
            found = GAMES[self.event.game].events.findings(self.event, self.content.history)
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

    def on_form(self, number, table):
        seated = self.event.rounds[number].table(table) if number in self.event.rounds else None
        return seated and [(each, self.event.names()[each]) for each in seated.players]

    def open_form(self, chance):
        if waiting := self.tables(settled=False):
            where = chance.choice(waiting[-2:] if chance.random() < 0.5 else waiting[:2])
            form = Opened(self.slow, self.page + self.form_of(*where))
            assert all(name in form.text for _, name in self.on_form(*where))
            self.left_open.append((form, where, self.on_form(*where)))

    def send_form(self, chance):
        if not self.left_open:
            return self.open_form(chance)
        form, where, players = self.left_open.pop(0)
        answer = form.send(**self.typed, agreed="1")
        if answer.status == 302:
            assert self.on_form(*where) == players, "a result landed on a player who was not on its form"
        elif self.on_form(*where) != players:
            assert (answer.status, "has changed since you opened" in answer.text) == (409, True)
            self.is_refused = True
        kind = "saved" if answer.status == 302 else "stale" if self.is_refused else "refused"
        self.taken[f"slow form {kind}"] += 1
        return None

    def mishap(self, chance):
        someone, tables = self.someone(chance), self.tables(settled=chance.random() < 0.5)
        mishaps = [
            ("edit_event", {"name": "Cup", "signup_open": True, "capacity": len(self.event.present())}),
            ("sign_up", {"name": self.new_name()}),
            ("add_entrants", {"names": self.new_name()}),
            ("tick", {"entrant": someone, "box": "arrived", "ticked": chance.random() < 0.7}),
            *(
                ("appeal", {"round": number, "table": table, "claim": "Unfair"})
                for number, table in tables[:1]
            ),
            *self.own_mishaps(chance, tables[:1]),
        ]
        action, body = chance.choice(mishaps)
        self.do(action, "mishap", **body)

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
    typed = MappingProxyType({"score_a": 30, "score_b": 10})

    def form_of(self, number, table):
        return f"do/enter_result/?round={number}&table={table}"

    def reseat(self, chance):
        last = self.event.last_round()
        self.open_form(chance)
        if (waiting := self.tables(settled=False)) and chance.random() < 0.8:
            (first, _), *_ = self.left_open[-1][2]
            others = [each for each in waiting if each != self.left_open[-1][1]] or waiting
            self.do("swap_players", "reseat", first=first, second=self.on_form(*chance.choice(others))[1][0])
        else:
            self.do("draw_round", "reseat", round=last or 1, again=True, seed=chance.randrange(1000))

    def own_mishaps(self, chance, tables):
        for number, table in tables:
            where = {"round": number, "table": table, "side": chance.randrange(2)}
            yield "no_show", where
            yield "rule", where | {"incident": "no_show", "sanction": "forfeit"}
            yield "lift_ruling", where | {"sanction": "forfeit", "reason": "Was there"}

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


class CutDay(SwissDay):
    """It begins when the Swiss rounds are over, with ties all through the table."""

    def new(self, chance):
        running = Swiss(chance.randint(6, 12))
        settings = {
            "top_cut": chance.choice(["4", "8", "8", "16"]),
            "third_place": chance.choice(["yes", "no"]),
            "tie_breaks": ",".join(chance.sample(list(TIE_BREAKS), chance.randrange(3))),
        }
        running.do(ChangeSettings(settings))
        running.play(running.event.planned(running.view.rules))
        return running

    def tables(self, *, settled):
        """Mostly the cut's own, which the Swiss rounds' would outnumber."""
        found = super().tables(settled=settled)
        return [each for each in found if is_cut(each[0])] * 8 + found if settled else found

    def draw(self, chance):
        self.do("draw_cut", seed=chance.randrange(1000))

    def reseat(self, chance):
        self.open_form(chance)
        self.do("decline_cut", entrant=self.someone(chance), takes_back=chance.random() < 0.2)

    def rule_on(self, chance):
        number, table = chance.choice(self.tables(settled=True) + self.tables(settled=False) * 4)
        ruling = {"incident": "conduct", "sanction": chance.choice(["forfeit", "expulsion"])}
        self.do("rule", "ruling", round=number, table=table, side=chance.randrange(2), **ruling)


class MafiaDay(Day):
    typed = MappingProxyType({f"role{at}": role for at, role in enumerate(ROLES, 1)} | {"result": "red"})

    def form_of(self, number, table):
        return f"protocol/{number}/{table}/"

    def reseat(self, chance):
        last, spare = self.event.last_round(), set(self.event.present()) - self.event.seated()
        self.open_form(chance)
        if self.left_open and spare:
            _, (number, _), players = self.left_open[-1]
            self.do("substitute", "reseat", entrant=players[0][0], by=min(spare), from_round=number)
        else:
            self.do("draw_seating", "reseat", rounds=last, seed=chance.randrange(4))

    def own_mishaps(self, chance, tables):
        yield "disqualify", {"entrant": self.someone(chance), "reason": "Cheated"}
        yield "save_staff", {"name": self.new_name(), "role": "head_judge", "category": "below_gold"}
        for number, table in tables:
            where = {
                "round": number,
                "table": table,
                "seen": self.event.seen(number, table),
                "reason": "Seen",
            }
            for asks in ({"extra": "2"}, {"penalties": [{"clause": "6.2", "waived": True}]}):
                slips = [{"role": ROLES[0], **asks}, *({"role": role} for role in ROLES[1:])]
                yield (
                    "save_protocol",
                    where | {"seats": slips, "result": "red", "confirmed": chance.random() < 0.7},
                )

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
