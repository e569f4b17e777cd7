"""Two copies of one club are worked on apart, and exchange backups in any order.

The test keeps its own record of who each entrant is, and never reads a uid.
"""

import datetime
import random
from typing import NamedTuple

import pytest

from judgedesk._core.problems import RefusedError
from judgedesk._events.commands import ORGANISER, Actor
from judgedesk._events.entrants import AddEntrants
from judgedesk._events.facts import Info

NICKNAMES = ["Owl", "Сова", "Fox", "Lynx", "Crane", "Heron"]
"""So few that the two desks give the same one to different people."""
DESKS = ("first", "second")


class Holdings(NamedTuple):
    entries: set
    """Each entrant's entry is written under the number of its step."""
    players: dict
    """From an entry to the number of the club's player for whom it counts."""
    events: dict
    seasons: dict
    ticks: set
    names: dict


class Copies:
    def __init__(self, laptop, seed):
        from judgedesk._desk.clubs import club_events

        self.laptop, self.chance, self.step, self.at = laptop, random.Random(seed), 0, DESKS[0]
        self.club = club_events.create_club("Owls", "swiss", laptop.organiser()[0])
        self.person = {}
        """Who made each entry."""
        self.numbers = {DESKS[0]: {}}
        """Who each number has stood for, on each desk."""
        self.files = []
        for act in (self.new_event, self.enter, self.enter, self.new_series, self.back_up):
            self.do(act)
        laptop.switch(DESKS[1], copy=True)
        self.at, self.numbers[DESKS[1]] = DESKS[1], dict(self.numbers[DESKS[0]])

    def do(self, act):
        self.step += 1
        self.club.refresh_from_db()
        act()

    def held(self):
        return [each.event for each in self.club.events.order_by("pk")]

    def holdings(self):
        from judgedesk._desk.models import StoredEvent
        from judgedesk._desk.seasons.models import Part

        entries, players = set(), {}
        for stored in StoredEvent.objects.all():
            numbers = dict(stored.appearances.values_list("entrant", "player__number"))
            for entry in self.laptop.store.export(stored).history:
                entries.add(entry.who)
                if hasattr(stored, "in_club"):
                    assert entry.who not in players, "it counts twice"
                    players[entry.who] = numbers[int(entry.changes[0].key)]
        return Holdings(
            entries,
            players,
            {each.slug: self.laptop.store.view_of(each).event.info.venue for each in self.held()},
            dict(self.club.seasons.values_list("number", "cut")),
            set(Part.objects.values_list("season__cut", "event__date")),
            {each.number: (each.name, each.merged_into) for each in self.club.players.all()},
        )

    def new_event(self):
        from judgedesk._desk.clubs import club_events

        info = Info("Кубок", datetime.date.fromordinal(700_000 + self.step), str(self.step))
        club_events.create_event(self.club, club_events.blank_event(self.club, info))

    def enter(self):
        from judgedesk._desk.clubs.membership import other_names

        stored, who = self.chance.choice(self.held()), str(self.step)
        # A player who came in a backup with no games is one whom this record cannot name.
        strangers = self.club.spellings.exclude(player__number__in=self.numbers[self.at])
        taken = {*self.laptop.store.view_of(stored).ids, *strangers.values_list("name", flat=True)}
        # The desk refuses a second entry for one player under an alias.
        taken |= {alias for name in taken for alias in other_names(self.club, name)}
        free = [each for each in NICKNAMES if each not in taken]
        name = self.chance.choice(free or [f"Guest {who}"])
        entrant = self.laptop.writing.submit(stored, Actor(who, ORGANISER), AddEntrants(name)).created
        number = stored.appearances.get(entrant=entrant).player.number
        self.person[who] = self.numbers[self.at].setdefault(number, f"the newcomer of step {who}")

    def new_series(self):
        from judgedesk._desk.seasons.models import COUNTED, last_number

        number = last_number(self.club) + 1
        series = self.club.seasons.create(
            number=number, name=f"Series {number}", is_series=True, cut=self.step
        )
        series.parts.create(event=self.chance.choice(self.held()), role=COUNTED)

    def rename_or_merge(self):
        from judgedesk._desk.clubs import players

        first, second = self.chance.choices([each.number for each in self.club.players.order_by("pk")], k=2)
        try:
            players.merge(self.club, first, second)
        except RefusedError:
            self.club.players.filter(number=first).update(merged_into=None)
            players.rename(self.club, first, f"Renamed {self.step}", [])

    def back_up(self, whole=False):
        events = None if whole or self.chance.random() < 0.6 else [self.chance.choice(self.held())]
        self.files.append((self.at, self.laptop.backups.contents(events), events is None and self.holdings()))

    def move(self, whole=False):
        self.back_up(whole)
        self.at = DESKS[self.at == DESKS[0]]
        self.laptop.switch(self.at)

    def assert_everyone_has_their_own_games(self, holdings):
        for entry, number in holdings.players.items():
            assert self.numbers[self.at].setdefault(number, self.person[entry]) == self.person[entry]

    def replace_and_undo(self):
        """With any backup of either desk. What it adds stays, and all that it replaced comes back."""
        from judgedesk._desk.restore.incoming import Choices

        before = self.holdings()
        saved = self.laptop.restore(self.chance.choice(self.files)[1], Choices(None)).saved
        self.assert_everyone_has_their_own_games(self.holdings())
        if saved:
            self.laptop.restore(saved.read_bytes())
        self.assert_nothing_is_lost(before, self.holdings())

    def assert_nothing_is_lost(self, before, after):
        assert (before.entries <= after.entries, before.ticks <= after.ticks) == (True, True)
        for part in ("players", "events", "seasons", "names"):
            assert getattr(before, part).items() <= getattr(after, part).items(), part

    def restore(self, newest=False):
        files = [each for each in self.files if each[0] != self.at]
        if not files:
            return
        _, data, theirs = files[-1] if newest else self.chance.choice(files)
        before = self.holdings()
        self.laptop.restore(data)
        after = self.holdings()
        self.assert_everyone_has_their_own_games(after)
        people = list(self.numbers[self.at].values())
        assert len(people) == len(set(people)), "one person has become two"
        self.assert_nothing_is_lost(before, after)
        for part in ("events", "seasons"):
            held = list(getattr(after, part).values())
            assert len(held) == len(set(held)), "one thing has become two"
            assert not theirs or set(getattr(theirs, part).values()) <= set(held)
        assert not theirs or (theirs.entries <= after.entries and theirs.ticks <= after.ticks)
        assert {"added", "both", "replaced"}.isdisjoint(each.fate for each in self.laptop.restore(data).items)


@pytest.mark.parametrize("seed", range(6))
def test_nobodys_games_move_to_another_and_nothing_is_lost(laptop, seed):
    copies = Copies(laptop, seed)
    weights = {
        copies.enter: 8,
        copies.new_event: 2,
        copies.new_series: 1,
        copies.rename_or_merge: 2,
        copies.back_up: 1,
        copies.move: 4,
        copies.restore: 4,
        copies.replace_and_undo: 1,
    }
    for act in copies.chance.choices(list(weights), list(weights.values()), k=45):
        copies.do(act)
    for _each_way in DESKS:
        copies.do(lambda: copies.move(whole=True))
        copies.do(lambda: copies.restore(newest=True))
        assert copies.holdings().entries == copies.person.keys()
