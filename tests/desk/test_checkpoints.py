"""An event is stored as a checkpoint and later entries, and carried forward in memory. Neither may show."""

import json
from collections import Counter
from contextlib import suppress

import msgspec
import pytest
from msgspec import inspect

from judgedesk._core.problems import RefusedError
from judgedesk._events.commands import Write
from judgedesk._events.facts import DANGLING
from judgedesk._events.view import View
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.event.event import Result, Ruling, Score
from judgedesk._games.swiss.event.matches import EnterResult, EnterResults
from tests.support.events.table import BOSS
from tests.support.trials import days


@pytest.fixture
def rare_checkpoints(desk, monkeypatch):
    """A small event then has as many entries after its checkpoint as a large one."""
    from judgedesk._desk.storage import checkpoints

    monkeypatch.setattr(checkpoints, "_BYTES_A_WRITE", 400)
    return checkpoints


def facts_of(view):
    event = view.event
    return (
        list(view.names.items()),
        view.scored().standings,
        view.scored(1).standings,
        view.thrown_out(),
        view.current_round(),
        [view.seats_of(each) for each in event.entrants],
    )


def refusal_of(view, *before):
    with suppress(RefusedError):
        return view.check(*before)
    return "refused"


@pytest.mark.parametrize("game", ["mafia", "swiss"])
def test_the_quick_way_equals_the_plain_one_over_random_days(desk, rare_checkpoints, monkeypatch, game):
    from judgedesk._desk.storage import basis, live, store

    save, finish, seen, bases = store.save, Write.finish, Counter(), {}

    def checking(write):
        assert refusal_of(write.before.beside(write.event), write.before) == refusal_of(View(write.event))
        return finish(write)

    def saving(stored, before, event, entry, **more):
        bases.setdefault(stored.pk, []).append(before.basis)
        number, plain = save(stored, before, event, entry, **more), View(event)
        now = live.snapshot(store.locked(stored))
        text = msgspec.json.encode(event).decode()
        assert msgspec.json.encode(now.view.event).decode() == text
        assert rare_checkpoints.document_of(stored.pk) == (text, number, True)
        assert facts_of(now.view) == facts_of(plain)
        assert now.view.current_round() == event.current_round()
        for old in bases[stored.pk][-3:]:
            if then := now.earlier(old):
                logged = basis.view_at(stored, plain, old)
                assert (then.event, then.names) == (logged.event, logged.names)
                seen["taken back"] += 1
        seen["carried"] += now.view.names is before.view.names
        seen["after a checkpoint"] += stored.checkpoint.entry < number
        return number

    monkeypatch.setattr(Write, "finish", checking)
    monkeypatch.setattr(store, "save", saving)
    days.play(desk, game, days=1, steps=60)
    assert [count > 3 for count in seen.values()] == [True] * 3, seen


def _is_frozen(kind):
    if isinstance(kind, inspect.StructType):
        return kind.cls.__struct_config__.frozen and all(_is_frozen(each.type) for each in kind.fields)
    parts = [getattr(kind, name) for name in ("type", "item_type") if hasattr(kind, name)]
    parts += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
    is_mutable = isinstance(kind, inspect.DictType | inspect.ListType | inspect.SetType)
    return not is_mutable and all(map(_is_frozen, parts))


@pytest.mark.parametrize("game", GAMES)
def test_a_command_cannot_reach_the_event_in_memory_through_its_draft(game):
    """A draft has its own dictionaries, and shares all that is in them."""
    for field in inspect.type_info(GAMES[game].events.event).fields:
        held = field.type.value_type if isinstance(field.type, inspect.DictType) else field.type
        assert _is_frozen(held), field.name


def _entered(venue, *tables):
    from judgedesk._desk.service.writing import submit

    for table in tables:
        submit(venue.stored, BOSS, EnterResult(2, table, 30, 20))


def test_a_refused_command_leaves_nothing_in_memory(desk):
    from judgedesk._desk.service.writing import submit

    venue = desk.Venue("swiss", 8)
    _entered(venue, 1)
    before = msgspec.json.encode(venue.event)
    with pytest.raises(RefusedError):
        submit(venue.stored, BOSS, EnterResults((EnterResult(2, 2, 30, 20), EnterResult(2, 99, 30, 20))))
    assert msgspec.json.encode(venue.event) == before


@pytest.mark.parametrize(
    ("key", "result"), [("2-99", Result(Score((3, 2)))), ("2-5", Result(rulings=(Ruling(1, "forfeit"),)))]
)
def test_a_result_alone_is_still_checked(desk, key, result):
    from judgedesk._desk.storage import store

    venue = desk.Venue("swiss", 9)
    _entered(venue, 1)
    write = Write(store.view_of(venue.stored), BOSS, venue.running.now)
    bye = next(each for each in venue.event.rounds[2].tables if len(each.players) == 1)
    write.event.results[key.replace("-5", f"-{bye.number}")] = result
    with pytest.raises(RefusedError) as refused:
        write.finish()
    assert refused.value.faults[0].code == DANGLING.code


def test_a_backup_has_the_results_after_the_checkpoint(desk, rare_checkpoints):
    from judgedesk._desk.backup import backups

    venue = desk.Venue("swiss", 8)
    _entered(venue, 1, 2)
    assert "2-1" not in json.loads(venue.stored.checkpoint.document)["results"]
    (row,) = json.loads(backups.contents([venue.stored]))["tables"]["desk.storedevent"]
    assert {"2-1", "2-2"} <= json.loads(row["document"])["results"].keys()


def test_a_database_that_is_set_back_is_believed_over_memory(desk, rare_checkpoints):
    from django.db import transaction

    venue = desk.Venue("swiss", 8)
    with transaction.atomic():
        _entered(venue, 1)
        assert "2-1" in venue.event.results
        transaction.set_rollback(True)
    assert "2-1" not in venue.event.results
    _entered(venue, 2)
    assert [key for key in venue.event.results if key.startswith("2-")] == ["2-2"]


def test_a_lost_entry_is_damage_and_not_a_missing_result(desk, rare_checkpoints):
    from judgedesk._desk.storage import live, store
    from judgedesk._desk.storage.troubles import DamagedError

    venue = desk.Venue("swiss", 8)
    _entered(venue, 1, 2)
    lost = venue.stored.log.get(number=store.last_entry(venue.stored) - 1)
    lost.delete()
    live.latest.cache_clear()
    try:
        with pytest.raises(DamagedError):
            store.view_of(venue.stored)
    finally:
        lost.save()
