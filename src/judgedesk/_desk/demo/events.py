"""Two made-up events under way and a made-up club, played through the same commands as any other."""

import datetime
import random
from decimal import Decimal
from typing import Any

from django.contrib.auth.models import User

from judgedesk._clubs.season import USUAL_MINIMUM
from judgedesk._core.i18n import Msg
from judgedesk._desk.clubs import club_events
from judgedesk._desk.clubs.linking import changing
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.seasons.models import Season
from judgedesk._desk.storage import creating
from judgedesk._events.commands import ORGANISER, Actor, Command, Write
from judgedesk._events.entrants import AddEntrants, Leave
from judgedesk._events.history import Entry, changes_between, now
from judgedesk._events.running import Finish, SaveStaff
from judgedesk._events.spec import NewEvent
from judgedesk._events.view import View
from judgedesk._games.mafia.citations import Citations
from judgedesk._games.mafia.event.evening import Arrive, PickHost, SeatGame
from judgedesk._games.mafia.event.games import ChargeInput, SaveProtocol, SeatInput
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.event.spec import NewEvening, NewMafia
from judgedesk._games.mafia.record import DEAL, TEAM
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.event.matches import EnterResult, ReportResult
from judgedesk._games.swiss.event.rounds import DrawRound, PublishRound, StartClock
from judgedesk._games.swiss.event.spec import NewSwiss

_MAFIA = "Сова Comet Їжак Maple Гроза Pixel Лелека Búho Ember "
_MAFIA += "Тиша Orbit Калина Nova Вітер Echo Рись Amber Зоря Fjord Бджола"
_SWISS = "Águila Bruma Cierzo Duna Espiga Faro Garza Hiedra Íbice Jara "
_SWISS += "Lince Marea Nogal Ñandú Olmo Pizarra Quejigo Roble Sauce"
_CITES = Citations(**GAMES["mafia"].built_in().citations)
_PENALTIES = {
    "citizen": _CITES.fixed_example,
    "sheriff": _CITES.removal,
    "mafia": _CITES.signalled_miss,
    "don": _CITES.don_slept,
}
_ORGANISER = Actor("demo", ORGANISER)
_REGULARS = _MAFIA.split()[:16]
_PAST_EVENINGS = 5


class _Running:
    """An event is played in memory and stored once, which keeps the demo's start short."""

    def __init__(self, new: NewEvent, at: datetime.datetime | None = None) -> None:
        self._at = at or now()
        self._view: View[Any] = View(new.event())
        self.history = [Entry(self._at, _ORGANISER.name, new.action)]

    @property
    def event(self) -> Any:
        return self._view.event

    def do(self, command: Command, entrant: int | None = None) -> None:
        actor = (
            Actor(self.event.entrants[entrant].name, frozenset({"player"}), entrant=entrant)
            if entrant
            else _ORGANISER
        )
        before, chance = self.event, self._at.toordinal() + len(self.history)
        self._view = command.run(Write(self._view, actor, self._at, chance))
        self.history.append(Entry(self._at, actor.name, command.action, changes_between(before, self.event)))


def fill() -> User:
    user = User.objects.create_superuser(_ORGANISER.name, None, None)
    chance = random.Random(7)
    for slug, desk in (("swiss", _swiss(chance)), ("mafia", _mafia(chance))):
        creating.create(desk.event, desk.history, user, slug=slug)
    _club(user, chance)
    return user


def _protocol(
    number: int, table: int, chance: random.Random, first_extra: Decimal | None = None
) -> SaveProtocol:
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
    if first_extra:
        seats[0] = SeatInput(roles[0], first_extra)
    killed = chance.choice([at for at, role in enumerate(roles, start=1) if TEAM[role] == "red"])
    named = tuple(sorted(chance.sample([seat for seat in range(1, 11) if seat != killed], 3)))
    return SaveProtocol(number, table, tuple(seats), result, killed, named)


def _mafia(chance: random.Random) -> _Running:
    desk = _Running(NewMafia(str(Msg("Owl Cup")), datetime.date.today(), str(Msg("A made-up club"))))
    desk.do(AddEntrants("\n".join(_MAFIA.split()), arrived=True))
    for person in (
        SaveStaff("Falcon"),
        SaveStaff("Raven"),
        SaveStaff("Heron", role="head_judge", category="gold"),
    ):
        desk.do(person)
    desk.do(DrawSeating(10, seed=7))
    for number, _, table in list(desk.event.tables())[:11]:
        desk.do(_protocol(number, table.number, chance, Decimal("1.8") if number == 6 else None))
    return desk


def _swiss(chance: random.Random) -> _Running:
    shop = str(Msg("A made-up shop"))
    desk = _Running(NewSwiss(str(Msg("Monolith Open")), datetime.date.today(), shop, mode="free_monoliths"))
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
    return desk


def _club(user: User, chance: random.Random) -> None:
    club = club_events.create_club(str(Msg("A made-up club")), "mafia", user, slug="club")
    for weeks_ago in range(_PAST_EVENINGS, 0, -1):
        desk = _evening(now() - datetime.timedelta(weeks=weeks_ago), 4, chance)
        desk.do(Finish())
        club_events.create_event(
            club, desk.event, desk.history, slug=f"evening-{_PAST_EVENINGS + 1 - weeks_ago}"
        )
    desk = _evening(now(), 2, chance)
    for command in (Arrive("Fjord", guest=True), Leave(desk.event.present()[-1]), SeatGame()):
        desk.do(command)
    club_events.create_event(club, desk.event, desk.history, slug="evening")
    _season(club)


def _evening(at: datetime.datetime, games: int, chance: random.Random) -> _Running:
    """The first two regulars always come, and take turns to host."""
    day = at.astimezone().date()
    desk = _Running(NewEvening(club_events.evening_name(day), day), at)
    desk.do(Arrive("\n".join((*_REGULARS[:2], *chance.sample(_REGULARS[2:], 11)))))
    for host in desk.event.present()[:2]:
        desk.do(PickHost(host, hosts=True))
    for number in range(1, games + 1):
        desk.do(SeatGame())
        desk.do(_protocol(number, 1, chance))
    return desk


def _season(club: Club) -> None:
    first_day = datetime.date.today() - datetime.timedelta(weeks=_PAST_EVENINGS)
    with changing(club):
        Season.objects.create(
            club=club,
            number=1,
            name=str(Msg("The first season")),
            first_day=first_day,
            average=True,
            min_games=USUAL_MINIMUM,
            cut=10,
        )
