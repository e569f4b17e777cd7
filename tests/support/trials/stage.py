"""Made-up mafia events under way, stored in a desk, with the tokens of their staff and players."""

import json
import random
import subprocess
import sys
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import msgspec

from judgedesk._events.facts import Round, Table
from judgedesk._events.running import EditEvent
from judgedesk._events.view import View
from judgedesk._games.mafia.event.games import SaveProtocol, SeatInput
from judgedesk._games.mafia.record import DEAL, TEAM
from tests.support import ROOT


class Staged(NamedTuple):
    slug: str
    organiser: str
    judges: list
    """A token for each table."""
    players: list
    """Ids and tokens."""
    open_rounds: list
    owner: str
    """The path of a link that signs the desk's owner in."""
    unseated: str
    """The organiser's token for “next”, an event of as many players that has no seating yet."""

    @property
    def page(self):
        return f"/e/{self.slug}/"

    @property
    def api(self):
        return f"/api/v1/events/{self.slug}"


def protocol(number, table, **more):
    chance = random.Random(f"{number} {table} {more}")
    roles = chance.sample(list(DEAL), counts=list(DEAL.values()), k=10)
    result = chance.choice(("red", "black"))
    extras = [Decimal(chance.randrange(3) * (TEAM[role] == result)) / 5 for role in roles]
    return SaveProtocol(number, table, tuple(map(SeatInput, roles, extras)), result, **more)


def stage(desk, *, players=100, rounds=15, played=8, archive=0):
    """`archive` is how many finished events of 30 players and 10 rounds are stored as well."""
    line = [sys.executable, "-m", __name__, *map(str, (desk.folder, players, rounds, played, archive))]
    root = ROOT
    printed = subprocess.run(line, env=desk.environment(), cwd=root, stdout=subprocess.PIPE, check=True)
    return Staged(**json.loads(printed.stdout))


def _event(players, rounds, played):
    from tests.support.events.table import Mafia

    running, chance = Mafia(players), random.Random(players)
    event = running.event.draft()
    for number in range(1, rounds + 1):
        order = chance.sample(list(event.entrants), players)
        tables = (Table(at // 10 + 1, tuple(order[at : at + 10])) for at in range(0, players, 10))
        event.rounds[number] = Round(tuple(tables), label=str(number))
    running.view = View(event)
    for number in range(1, played + 1):
        for table in range(1, players // 10 + 1):
            running.do(protocol(number, table))
    return running


def _store(players, rounds, played, archive):
    from django.contrib.auth.models import User

    from judgedesk._desk.storage import access, creating

    owner = User.objects.create_superuser("owner")
    past = _event(30, 10, 10) if archive else None
    for number in range(archive):
        creating.create(past.event, past.log, owner, slug=f"past-{number}")
    running = _event(players, rounds, played)
    running.do(EditEvent("Cup", signup_open=True))
    staff = [running.staff("Chief", "organiser").staff]
    staff += [running.staff(f"Judge {table + 1}").staff for table in range(players // 10)]
    stored = creating.create(running.event, running.log, owner, slug="cup")
    organiser, *judges = access.tokens(stored, "staff", staff).values()
    entrants = list(access.tokens(stored, "entrant", running.event.entrants).items())
    waiting = _event(players, 0, 0)
    chief = waiting.staff("Chief", "organiser").staff
    unseated = access.tokens(
        creating.create(waiting.event, waiting.log, owner, slug="next"), "staff", [chief]
    )
    rounds_left, way_in = list(range(played + 1, rounds + 1)), access.account_link("demo", owner)
    return Staged("cup", organiser, judges, entrants, rounds_left, way_in, unseated[chief])


if __name__ == "__main__":
    from judgedesk._desk.server.startup import open_desk

    open_desk(Path(sys.argv[1]))
    print(msgspec.json.encode(_store(*map(int, sys.argv[2:]))._asdict()).decode())
