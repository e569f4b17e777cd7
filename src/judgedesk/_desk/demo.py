"""Two made-up events under way, played through the same commands as any other."""

import datetime
import random
from decimal import Decimal
from typing import Any

from django.contrib.auth.models import User

from judgedesk._core.i18n import Msg
from judgedesk._desk import store
from judgedesk._desk.models import StoredEvent
from judgedesk._events.commands import ORGANISER, Actor, Command
from judgedesk._events.entrants import AddEntrants
from judgedesk._events.history import Entry, now
from judgedesk._events.mafia.games import ChargeInput, SaveProtocol, SeatInput
from judgedesk._events.mafia.seats import DrawSeating
from judgedesk._events.registry import NewMafia, NewSwiss
from judgedesk._events.running import SaveStaff
from judgedesk._events.swiss.matches import EnterResult, ReportResult
from judgedesk._events.swiss.rounds import DrawRound, PublishRound, StartClock
from judgedesk._games.mafia.record import DEAL, TEAM

_MAFIA = "Сова Comet Їжак Maple Гроза Pixel Лелека Búho Ember "
_MAFIA += "Тиша Orbit Калина Nova Вітер Echo Рись Amber Зоря Fjord Бджола"
_SWISS = "Águila Bruma Cierzo Duna Espiga Faro Garza Hiedra Íbice Jara "
_SWISS += "Lince Marea Nogal Ñandú Olmo Pizarra Quejigo Roble Sauce"
_PENALTIES = {"citizen": "4.7.2", "sheriff": "6.2", "mafia": "5.1.1", "don": "5.3.1"}


class _Running:
    def __init__(self, new: NewMafia | NewSwiss, slug: str, user: User) -> None:
        self._slug, self._actor = slug, Actor(user.username, ORGANISER)
        store.create(new.event(), [Entry(now(), user.username, new.action)], user, slug=slug)

    @property
    def _stored(self) -> StoredEvent:
        return StoredEvent.objects.defer("document").get(slug=self._slug)

    @property
    def event(self) -> Any:
        return store.view_of(self._stored).event

    def do(self, command: Command, entrant: int | None = None) -> None:
        actor = (
            Actor(self.event.entrants[entrant].name, frozenset({"player"}), entrant=entrant)
            if entrant
            else self._actor
        )
        store.write(self._stored, actor, command)


def fill() -> User:
    user = User.objects.create_superuser("demo", None, None)
    chance = random.Random(7)
    _swiss(user, chance)
    _mafia(user, chance)
    return user


def _mafia(user: User, chance: random.Random) -> None:
    desk = _Running(
        NewMafia(str(Msg("Owl Cup")), datetime.date.today(), str(Msg("A made-up club"))), "mafia", user
    )
    desk.do(AddEntrants("\n".join(_MAFIA.split()), arrived=True))
    for person in (
        SaveStaff("Falcon"),
        SaveStaff("Raven"),
        SaveStaff("Heron", role="head_judge", category="gold"),
    ):
        desk.do(person)
    desk.do(DrawSeating(10, seed=7))
    for number, _, table in list(desk.event.tables())[:11]:
        roles: list[Any] = chance.sample(list(DEAL), counts=list(DEAL.values()), k=10)
        result: Any = chance.choice(("red", "black"))
        seats = [
            SeatInput(
                role,
                Decimal(chance.choice((0, 0, 1, 2, 3, 4) if TEAM[role] == result else (0, 0, 0, 1, 2))) / 5,
                penalties=(ChargeInput(_PENALTIES[role]),) * (chance.random() < 0.06),
            )
            for role in roles
        ]
        if (number, table.number) == (6, 1):
            seats[0] = SeatInput(roles[0], Decimal("1.8"))
        killed = chance.choice([at for at, role in enumerate(roles, start=1) if TEAM[role] == "red"])
        named = tuple(sorted(chance.sample([seat for seat in range(1, 11) if seat != killed], 3)))
        desk.do(SaveProtocol(number, table.number, tuple(seats), result, killed, named))


def _swiss(user: User, chance: random.Random) -> None:
    desk = _Running(
        NewSwiss(
            str(Msg("Monolith Open")),
            datetime.date.today(),
            str(Msg("A made-up shop")),
            mode="free_monoliths",
        ),
        "swiss",
        user,
    )
    desk.do(AddEntrants("\n".join(_SWISS.split()), arrived=True))
    desk.do(SaveStaff("Halcón"))
    for number in (1, 2, 3):
        for command in (DrawRound(number, seed=7), PublishRound(number), StartClock(number)):
            desk.do(command)
        tables = [table for table in desk.event.rounds[number].tables if len(table.players) > 1]
        for table in tables if number < 3 else tables[4:]:
            desk.do(EnterResult(number, table.number, chance.randrange(15, 70), chance.randrange(15, 70)))
    desk.do(ReportResult(3, 1, 48, 41), tables[0].players[0])
    desk.do(ReportResult(3, 1, 41, 48), tables[0].players[1])
    desk.do(ReportResult(3, 2, 30, 55), tables[1].players[0])
