"""The demo's mafia events: one under way, one that waits for its prizes, and a club's evenings."""

import datetime
import random
from decimal import Decimal
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from judgedesk._desk.clubs import club_events
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.demo import game_logs
from judgedesk._desk.demo.names import Names
from judgedesk._desk.demo.playing import Playing
from judgedesk._events.entrants import AddEntrants, Leave
from judgedesk._events.history import night_of, now
from judgedesk._events.running import Announce, Finish, Freeze, SaveStaff
from judgedesk._events.teams import SetTeams
from judgedesk._games.mafia.citations import Citations
from judgedesk._games.mafia.event.evening import Arrive, PickHost, SeatGame
from judgedesk._games.mafia.event.games import ChargeInput, SaveProtocol, SeatInput
from judgedesk._games.mafia.event.logs import TableLog, game_key
from judgedesk._games.mafia.event.moves import AssignJudge
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.event.spec import NewEvening, NewMafia
from judgedesk._games.mafia.play.state import Settings, State
from judgedesk._games.mafia.record import DEAL, SEATS, TEAM
from judgedesk._games.registry import GAMES

_CITES = Citations(**GAMES["mafia"].built_in().citations)
_PENALTIES = {"citizen": _CITES.fixed_example, "mafia": _CITES.signalled_miss, "don": _CITES.don_slept}
_GAME_MINUTES = 50
_STEP_MILLISECONDS = 25_000
_NEEDS_APPROVAL = Decimal("1.8")
_REGULARS = 16
_TABLES = (1, 2, 3)
NEXT_GAME = (6, 2)
"""The round and table that wait for the visitor."""


def _deal(chance: random.Random) -> Any:
    return tuple(chance.sample(list(DEAL), counts=list(DEAL.values()), k=SEATS))


def _unlogged(chance: random.Random) -> State:
    """As much of a game as a protocol holds."""
    roles = _deal(chance)
    killed = chance.choice([at for at, role in enumerate(roles, start=1) if TEAM[role] == "red"])
    named = tuple(sorted(chance.sample([seat for seat in range(1, SEATS + 1) if seat != killed], 3)))
    return State(roles=roles, result=chance.choice(("red", "black")), first_killed=killed, best_move=named)


def _logged(desk: Playing, number: int, table: int, chance: random.Random, *, is_over: bool = True) -> State:
    """Its last step is taken now."""
    settings = Settings.of(desk.view.book.settings)
    moves = list(game_logs.played(_deal(chance), settings, chance))
    if not is_over:
        moves = list(takewhile(lambda move: move[1].day < 2 or len(move[1].spoken) < 2, moves))
    end = int(desk.at.timestamp() * 1000)
    taken = [
        replace(step, at=end + at * _STEP_MILLISECONDS) for at, (step, _) in enumerate(moves, 1 - len(moves))
    ]
    desk.logs.append(TableLog(game_key(desk.event, number, table), settings, taken, ("demo",)))
    return moves[-1][1]


def _protocol(number: int, table: int, end: Any, chance: random.Random) -> SaveProtocol:
    seats = tuple(
        SeatInput(
            role,
            Decimal(chance.choice((0, 0, 1, 2, 3, 4) if TEAM[role] == end.result else (0, 0, 0, 1, 2))) / 5,
            left=at in end.left,
            penalties=(ChargeInput(_PENALTIES[role]),)
            if role in _PENALTIES and chance.random() < 0.05
            else (),
        )
        for at, role in enumerate(end.roles, start=1)
    )
    return SaveProtocol(number, table, seats, end.result, end.first_killed, end.best_move)


def _tournament(name: str, names: Names, rounds: int) -> Playing:
    """It began so long ago that this many rounds end now."""
    new = NewMafia(name, datetime.date.today(), names.hall, names.about)
    desk = Playing(new, datetime.timedelta(minutes=rounds * _GAME_MINUTES))
    desk.do(AddEntrants("\n".join(names.mafia), arrived=True))
    return desk


def _seat(desk: Playing, names: Names, rounds: int) -> None:
    """The judges come afterwards and take turns, since a draw that spreads them too searches for seconds."""
    desk.do(DrawSeating(rounds, seed=7))
    desk.do(*map(SaveStaff, names.judges[:-1]))
    judges = list(desk.event.staff)
    for number, _, table in list(desk.event.tables()):
        desk.do(AssignJudge(number, table.number, judges[(number + table.number) % len(judges)]))
    desk.do(SaveStaff(names.judges[-1], role="head_judge", category="gold"))


def under_way(names: Names, chance: random.Random) -> Playing:
    """In round 6, table 1 waits for an approval, table 2 for the visitor, and table 3 is on the console."""
    desk = _tournament(names.cup, names, 6)
    _seat(desk, names, 10)
    for number in range(1, 6):
        desk.wait(_GAME_MINUTES)
        for table in _TABLES:
            desk.do(_protocol(number, table, _logged(desk, number, table, chance), chance))
    desk.wait(_GAME_MINUTES)
    last = _protocol(6, 1, _logged(desk, 6, 1, chance), chance)
    desk.do(replace(last, seats=(replace(last.seats[0], extra=_NEEDS_APPROVAL), *last.seats[1:])))
    _logged(desk, 6, 3, chance, is_over=False)
    return desk


def before_the_prizes(names: Names, chance: random.Random) -> Playing:
    rounds = 4
    desk = _tournament(names.gala, names, rounds)
    teams = (f"{team}: {', '.join(names.mafia[at::SEATS])}" for at, team in enumerate(names.teams))
    desk.do(SetTeams("\n".join(teams)))
    _seat(desk, names, rounds)
    for number in range(1, rounds + 1):
        desk.wait(_GAME_MINUTES)
        desk.do(*(_protocol(number, table, _unlogged(chance), chance) for table in _TABLES))
        if number == rounds - 1:
            desk.do(Freeze(frozen=True))
    desk.do(Announce())  # or the next step would be a final
    return desk


def evening(club: Club, names: Names, weeks_ago: int, chance: random.Random) -> Playing:
    """The first two regulars always come, and take turns to host. Tonight's third game has been seated."""
    games = 4 if weeks_ago else 2
    began = datetime.timedelta(weeks=weeks_ago, minutes=games * _GAME_MINUTES)
    day = night_of(now()) - datetime.timedelta(weeks=weeks_ago)
    desk = Playing(NewEvening(club_events.evening_name(day), day), began, club_events.rulebook_of(club))
    desk.do(Arrive("\n".join((*names.mafia[:2], *chance.sample(names.mafia[2:_REGULARS], 11)))))
    desk.do(*(PickHost(host, hosts=True) for host in desk.event.present()[:2]))
    for number in range(1, games + 1):
        desk.do(SeatGame())
        desk.wait(_GAME_MINUTES)
        desk.do(_protocol(number, 1, _unlogged(chance), chance))
    if weeks_ago:
        desk.do(Finish())
    else:
        desk.do(Arrive(names.mafia[-1], guest=True), Leave(desk.event.present()[-1]), SeatGame())
    return desk
