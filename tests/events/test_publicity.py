"""The spectators' copy of an event: what it leaves out, and that it is still a sound event."""

import copy
from itertools import product

import msgspec
import pytest
from msgspec import inspect

from judgedesk._events import facts
from judgedesk._events.publicity import SHARED, Copier, Fields
from judgedesk._events.running import Announce, Freeze
from judgedesk._events.view import View
from judgedesk._games.mafia.event.final import MakeCut
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.play import steps
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.event.matches import EnterResult, ReportResult, Rule
from judgedesk._games.swiss.event.rounds import DrawRound
from tests.support.events import confidential
from tests.support.events.table import Mafia, Swiss

NEVER_SENT = {steps.Note, steps.Clock, steps.Undo}


def copy_of(running):
    made = Copier(GAMES[running.event.game].events.publicity).event(running.view)
    View(made).check()
    return msgspec.json.encode(made)


def classes_in(kind):
    if isinstance(kind, inspect.StructType):
        yield kind
    for name in ("types", "item_types", "item_type", "value_type", "type"):
        inner = getattr(kind, name, ())
        for each in inner if isinstance(inner, tuple) else [inner]:
            yield from classes_in(each)


def undecided(listing, *roots):
    """The fields that are in no list, in two, or listed though they are gone."""
    waiting, found = list(map(inspect.type_info, roots)), set()
    while waiting:
        kind = waiting.pop()
        public, private, blank = listing.get(kind.cls, Fields())
        listed = [*public.split(), *private.split(), *blank]
        names = [field.name for field in kind.fields]
        found |= {
            f"{kind.cls.__name__}.{each}" for each in listed + names if (listed + names).count(each) != 2
        }
        found |= {f"{kind.cls.__name__}.{each}" for each in set(listed) - set(names)}
        shown = (field.type for field in kind.fields if field.name in public.split())
        waiting += (inner for each in shown for inner in classes_in(each) if inner.cls not in NEVER_SENT)
    return found


@pytest.mark.parametrize("game", GAMES)
def test_every_field_is_listed_as_public_or_private(game):
    """List a new one in `_events/publicity.py`, or in the game's `event/publicity.py`."""
    events = GAMES[game].events
    roots = [events.event, *([events.logs.stored] if events.logs else [])]
    listing = {**SHARED, **events.publicity.listing}
    assert undecided(listing, *roots) == set()
    forgetful = listing | {facts.Table: Fields("number players judge label rated")}
    assert undecided(forgetful, *roots) == {"Table.extra_minutes"}


def test_a_field_that_nobody_listed_stays_at_home():
    publicity, running = GAMES["swiss"].events.publicity, Swiss(2)
    forgetful = publicity._replace(listing={**publicity.listing, facts.Entrant: Fields("name")})
    running.event.entrants[1] = facts.Entrant("P1", club="Lviv")
    assert Copier(forgetful).event(running.view).entrants[1] == facts.Entrant("P1")


@pytest.mark.parametrize("made", [confidential.mafia, confidential.swiss])
def test_nothing_private_is_in_the_copy_and_the_standings_are_the_same(made):
    running = made()
    before, sent = msgspec.json.encode(running.event), copy_of(running)
    assert (before.count(b"SECRET") >= 3, b"SECRET" in sent, b"777" in sent) == (True, False, False)
    assert msgspec.json.encode(running.event) == before
    copied = msgspec.json.decode(sent, type=type(running.event))
    assert View(copied).scored().standings == running.view.scored().standings
    assert not any(getattr(each, "players", each) for each in copied.apart.values())


def test_a_draft_round_and_its_seed_change_nothing():
    running = Swiss(6)
    running.play(1)
    before = copy_of(running)
    running.do(DrawRound(2, seed=987654))
    assert copy_of(running) == before


def after(running, *commands):
    other = copy.copy(running)
    other.log = list(running.log)
    for each in commands:
        other.do(each)
    return other


def test_an_unconfirmed_result_changes_nothing():
    cup = Mafia(10)
    cup.do(DrawSeating(1))
    drafts = [cup.protocol(1, result=won, extras={7: "0.4"}, confirmed=False) for won in ("red", "black")]
    assert {copy_of(after(cup, each)) for each in drafts} == {copy_of(cup)}
    swiss = Swiss(4)
    swiss.start_round()
    reported = [after(swiss), after(swiss)]
    for side, each in enumerate(reported):
        each.do(ReportResult(1, 1, 10 + 30 * side, 20), each.player(each.seats(1)[side]))
    assert copy_of(reported[0]) == copy_of(reported[1])


def only_while_hidden(*versions):
    shown = {copy_of(each) for each in versions}
    assert (len(shown), len({copy_of(after(each, Freeze(True))) for each in versions})) == (len(versions), 1)


def test_hidden_mafia_results_change_nothing_even_once_announced():
    cup = Mafia(20)
    cup.do(DrawSeating(1))
    red, other = (
        cup.protocol(1, 1),
        cup.protocol(1, 2, extras={7: "0.4"}, first_killed=1, best_move=(8, 9, 2)),
    )
    black = cup.protocol(1, 1, "black", penalties={2: "6.2"}, note="Black at last")
    only_while_hidden(after(cup, red, other, Announce()), after(cup, other, black, Announce()))


def test_the_order_of_the_finalists_is_hidden_with_the_standings():
    cup = Mafia(10)
    cup.do(DrawSeating(1))
    cuts = [after(cup, cup.protocol(1, result=won), MakeCut(1, seed=1)) for won in ("red", "black")]
    assert cuts[0].event.cut != cuts[1].event.cut
    cuts[1].event.rounds[2] = cuts[0].event.rounds[2]  # the seating is public
    only_while_hidden(*cuts)


def test_hidden_swiss_results_change_nothing():
    swiss = Swiss(5)
    swiss.start_round()
    forfeit = Rule(1, 1, 1, "conduct", "forfeit")
    endings = [EnterResult(1, 1, 50, 20), EnterResult(1, 1, 3, 4), EnterResult(1, 1, 9, 9), forfeit]
    only_while_hidden(*(after(swiss, each) for each in endings))


@pytest.mark.parametrize("winners", list(product((0, 1), repeat=2)))
def test_a_hidden_top_cut_tells_only_what_its_pairings_do(winners):
    def totals(margin, champion):
        return lambda number: (50, 50 - margin)[:: -1 if (*winners, champion)[number] else 1]

    only_while_hidden(confidential.top_cut(totals(30, 0)), confidential.top_cut(totals(2, 1)))
