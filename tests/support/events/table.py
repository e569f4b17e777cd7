"""An event in memory, run by its commands. Players are known by their names."""

import datetime
from decimal import Decimal

import pytest

from judgedesk._core.json_file import dumps
from judgedesk._core.problems import RefusedError
from judgedesk._events.commands import ORGANISER, Actor, Write
from judgedesk._events.entrants import AddEntrants
from judgedesk._events.history import Entry, changes_between
from judgedesk._events.running import SaveStaff
from judgedesk._events.view import View
from judgedesk._games import event_file
from judgedesk._games.mafia.event.evening import SeatGame
from judgedesk._games.mafia.event.games import ChargeInput, SaveProtocol, SeatInput
from judgedesk._games.mafia.event.spec import NewEvening, NewMafia
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.event.matches import EnterResult
from judgedesk._games.swiss.event.rounds import DrawRound, PublishRound
from judgedesk._games.swiss.event.spec import NewSwiss
from tests.support.slips import ROLES

BOSS = Actor("Organiser", ORGANISER)


def advise(view):
    return GAMES[view.event.game].events.advise(view)


class Running:
    def __init__(self, new, players=0):
        self.view = View(new.event())
        self.now = datetime.datetime(2026, 10, 3, 10, tzinfo=datetime.UTC)
        self.log = []
        if players:
            self.do(AddEntrants("\n".join(f"P{at + 1}" for at in range(players)), arrived=True))

    @property
    def event(self):
        return self.view.event

    def do(self, command, actor=BOSS):
        write = Write(self.view, actor, self.now, 1, lambda number: self.log[number - 1])
        after = command.run(write)
        self.log.append(Entry(self.now, actor.name, command.action, changes_between(self.event, after.event)))
        self.view = after
        return write

    def refused(self, command, actor=BOSS):
        with pytest.raises(RefusedError) as error:
            self.do(command, actor)
        return error.value.faults[0].code

    def staff(self, name, role="judge", category="", avoids=()):
        number = self.do(SaveStaff(name, role=role, category=category, avoids=avoids)).created
        return Actor(name, frozenset({role}), staff=number)

    def player(self, entrant):
        return Actor(self.view.names[entrant], frozenset({"player"}), entrant=entrant)

    def add(self, name):
        return self.do(AddEntrants(name, arrived=True)).created

    def seats(self, number, table=1):
        return self.event.rounds[number].table(table).players

    def row(self, entrant):
        return next(row for row in self.view.scored().standings if row["player"] == self.view.names[entrant])

    def next_steps(self):
        return [step.action for step in advise(self.view).steps]


class Mafia(Running):
    def __init__(self, players=10, new=NewMafia):
        super().__init__(new("Cup"), players)

    def protocol(self, number, table=1, result="red", *, extras=(), penalties=(), **more):
        """Seats 1–6 are citizens, 7 the sheriff, 8 and 9 the mafia, 10 the don. The rest goes by seat."""
        extras, penalties = dict(extras), dict(penalties)

        def charges(seat):
            written = (each.partition("=") for each in penalties.get(seat, "").split())
            return tuple(
                ChargeInput(clause, Decimal(amount) if amount else None) for clause, _, amount in written
            )

        seats = tuple(
            SeatInput(role, Decimal(extras.get(seat, 0)), penalties=charges(seat))
            for seat, role in enumerate(ROLES, 1)
        )
        return SaveProtocol(number, table, seats, result, **{"seen": self.event.seen(number, table), **more})

    def play_on(self):
        for number, _, table in list(self.event.tables()):
            if not self.event.is_settled(number, table):
                self.do(self.protocol(number, table.number))


class Evening(Mafia):
    def __init__(self, players=10):
        super().__init__(players, NewEvening)

    def play(self, **options):
        """One game. Gives who sat in it."""
        number = self.do(SeatGame(**options)).created
        self.play_on()
        return set(self.event.rounds[number].tables[0].players)


class Swiss(Running):
    def __init__(self, players=8):
        super().__init__(NewSwiss("Open"), players)

    def start_round(self):
        number = self.event.last_round() + 1
        self.do(DrawRound(number))
        self.do(PublishRound(number))
        return number

    def play_on(self, totals=(50, 20)):
        for number, _, table in list(self.event.tables()):
            if not self.event.is_settled(number, table):
                self.do(EnterResult(number, table.number, *totals))

    def play(self, rounds):
        for _ in range(rounds):
            self.start_round()
            self.play_on()

    def playing(self, number):
        return sorted(player for table in self.event.rounds[number].tables for player in table.players)


def as_file(desk):
    return dumps(event_file.event_file(desk.event, desk.log))
