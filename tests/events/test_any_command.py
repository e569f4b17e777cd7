"""Any command, with any values, at any moment, is either done or refused."""

import datetime
import random
from collections import Counter
from decimal import Decimal

import msgspec
import pytest
from msgspec import inspect

import judgedesk
from judgedesk._core.json_file import dumps
from judgedesk._core.problems import RefusedError
from judgedesk._events.commands import STAFF, Actor
from judgedesk._games import event_file
from judgedesk._games.mafia.event import seats
from judgedesk._games.mafia.event.evening import SeatGame
from judgedesk._games.mafia.event.final import MakeCut, MakeSemifinal
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.seating import draw_seating
from judgedesk._games.registry import GAMES
from tests.support.events.formats import in_teams
from tests.support.events.table import Evening, Mafia, Swiss, advise

FORMATS = {
    "mafia": lambda: Mafia(12),
    "mafia in teams": lambda: in_teams(Mafia(22), 2),
    "evening": lambda: Evening(11),
    "swiss": lambda: Swiss(7),
    "swiss in teams": lambda: in_teams(Swiss(8), 2),
}
TEXTS = [
    "",
    " ",
    "Owl",
    "P1",
    "6.7",
    "4.2.1",
    "1.2",
    "x\ny",
    "\x00",
    "=1",
    "[[",
    "Owls: P1, P3",
    'extends = "compensated-swiss"',
]


def value_of(kind, chance):
    match kind:
        case inspect.StructType():
            return {
                each.name: value_of(each.type, chance)
                for each in kind.fields
                if each.required or chance.random() < 0.6
            }
        case inspect.Metadata():
            return value_of(kind.type, chance)
        case inspect.UnionType():
            return value_of(chance.choice(kind.types), chance)
        case inspect.VarTupleType():
            return [value_of(kind.item_type, chance) for _ in range(kind.min_length or chance.randrange(4))]
        case inspect.LiteralType():
            return chance.choice(kind.values)
        case inspect.DictType():
            return {chance.choice(["win", "section_4_6", "extra_step", "nonsense"]): chance.choice(TEXTS)}
        case inspect.IntType():
            return chance.choice([0, 1, 1, 1, 2, 2, 3, chance.randrange(18)])
    return chance.choice(
        {
            inspect.StrType: TEXTS,
            inspect.BoolType: [True, False],
            inspect.DecimalType: [Decimal(each) for each in ("0", "0.4", "1", "2", "-1", "NaN", "1e99")],
            inspect.DateType: [datetime.date(2026, 10, 3)],
            inspect.NoneType: [None],
        }[type(kind)]
    )


def sensible(desk, chance):
    """Moves the event on, so that the random commands meet it in every state."""
    event = desk.event
    tables = [(number, table.number) for number, _, table in event.tables()]
    if event.game == "swiss":
        return chance.choice([desk.start_round, lambda: desk.play_on((9, chance.choice([9, 30])))])()
    if event.kind.has_queue and (not tables or chance.random() < 0.4):
        return desk.do(SeatGame())
    if not tables or chance.random() < 0.2:
        return desk.do(
            chance.choice([MakeCut(1), MakeSemifinal(1)])
            if tables
            else DrawSeating(1 + (len(event.entrants) < 20))
        )
    if chance.random() < 0.3:
        return desk.play_on()
    penalties = (
        {chance.randint(1, 10): chance.choice(["6.2", "6.9", "3.5=1", "6.1=0"])}
        if chance.random() < 0.2
        else {}
    )
    return desk.do(desk.protocol(*chance.choice(tables), penalties=penalties, reason="Again"))


@pytest.mark.parametrize("start", FORMATS.values(), ids=FORMATS)
def test_any_command_is_done_or_refused_and_the_export_scores_the_same(start, monkeypatch):
    monkeypatch.setattr(
        seats.seating, "draw_seating", lambda request, seed: draw_seating(request, seed=seed, effort=1)
    )
    done = Counter()
    for seed in range(24):
        chance = random.Random(seed)
        desk = start()
        commands = [
            each
            for each in GAMES[desk.event.game].events.commands.values()
            if each.only_at in (None, desk.event.kind)
        ]
        head = desk.staff("Heron", "head_judge", "gold")
        for _ in range(250):
            kind = chance.choice(commands)
            values = value_of(inspect.type_info(kind), chance)
            if kind.action == "revert":
                values["entry"] = chance.randint(max(1, len(desk.log) - 3), len(desk.log))
            if "item" in values and (requests := desk.event.requests(desk.view.rules)):
                values["item"] = chance.choice(requests).item
            if "appeal" in values and desk.event.appeals:
                values["appeal"] = chance.choice(list(desk.event.appeals))
            if "table" in values and (tables := list(desk.event.open_tables())) and chance.random() < 0.7:
                values["round"], table = chance.choice(tables)
                values["table"] = table.number
            if "staff" in values:
                values["staff"] = chance.choice([0, *desk.event.staff])
            try:
                if chance.random() < 0.15:
                    sensible(desk, chance)
                command = msgspec.convert(values, kind)
                desk.do(
                    command,
                    Actor(
                        "Everyone",
                        STAFF | {"player"},
                        head.staff,
                        chance.choice(
                            [None, *range(1, 8)] if desk.event.game == "swiss" else [None, None, 1]
                        ),
                    ),
                )
            except (RefusedError, msgspec.ValidationError):
                continue
            done[kind.action] += 1
            assert str(advise(desk.view).text)
        exported = dumps(event_file.event_file(desk.event, desk.log))
        assert judgedesk.score(exported).standings == desk.view.scored().standings
    seats._drawn.cache_clear()
    assert len(done) > 0.8 * len(commands), {each.action for each in commands} - done.keys()
