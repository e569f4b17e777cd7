"""What one actor may see of one event. Pages and the API read an event only through this."""

import copy
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Generic, Never, Self

from django.core.exceptions import PermissionDenied
from django.http import Http404

from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import live, store
from judgedesk._events.carrying import Reading
from judgedesk._events.commands import INVITED, JUDGES, ORGANISER, SENIORS, STAFF, Actor
from judgedesk._events.facts import Round, Table, table_key
from judgedesk._events.game import Scored
from judgedesk._events.history import Change
from judgedesk._events.staff import is_among, is_own_case
from judgedesk._events.view import E, View

ROOM = Actor(roles=frozenset({"spectator"}))


class HiddenPointsError(PermissionDenied):
    """The standings are frozen, and this actor is not among those who still see them."""


class _WithoutPoints(View[E]):
    def __init__(self, view: View[E]) -> None:
        vars(self).update(vars(view))

    def scored(self, upto: int | None = None) -> Never:
        raise HiddenPointsError


class Sight(Generic[E]):
    def __init__(self, stored: StoredEvent, actor: Actor) -> None:
        if not stored.public and not actor.is_in(INVITED):
            raise Http404  # a private event does not even admit that it exists
        self.stored, self.actor = stored, actor
        self.is_staff = actor.is_in(STAFF)
        self.is_judge = actor.is_in(JUDGES)
        self.is_senior = actor.is_in(SENIORS)
        self.is_organiser = actor.is_in(ORGANISER)

    @cached_property
    def snapshot(self) -> live.Snapshot:
        """Read on first use, so that a poll which finds nothing new decodes nothing."""
        return live.snapshot(self.stored)

    def reread(self) -> None:
        self.snapshot = live.snapshot(store.find(self.stored.slug) or self.stored)

    @contextmanager
    def watching(self) -> Iterator[Reading]:
        """Notes what is read of the event meanwhile."""
        with self.snapshot.view.watching() as (view, reading):
            self.snapshot = self.snapshot._replace(view=view)
            yield reading

    def with_view(self, view: View[Any]) -> Self:
        """The same actor's sight of the event in another state."""
        other = copy.copy(self)
        other.snapshot = self.snapshot._replace(view=view)
        return other

    def as_the_room(self) -> "Sight[E]":
        """For a projector or a picture to share, whoever is signed in at the laptop that makes it."""
        room: Sight[E] = Sight(self.stored, ROOM)
        room.snapshot = self.snapshot
        return room

    @property
    def current_basis(self) -> str:
        return self.snapshot.basis

    @property
    def unguarded_view(self) -> View[E]:
        """Only for rules that need the points to decide something, and show none, such as the next step."""
        return self.snapshot.view

    @property
    def view(self) -> View[E]:
        """Asking it for points that are hidden from this actor raises `HiddenPointsError`."""
        return self.unguarded_view if self.sees_points else _WithoutPoints(self.unguarded_view)

    @property
    def event(self) -> E:
        return self.unguarded_view.event

    @property
    def sees_points(self) -> bool:
        return not self.event.progress.frozen or self.is_senior or "department" in self.actor.roles

    def scored(self, upto: int | None = None) -> Scored | None:
        """None while the points are hidden from this actor."""
        return self.view.scored(upto) if self.sees_points else None

    def rounds(self) -> list[tuple[int, Round]]:
        """A draft is for the staff alone."""
        return [
            (number, each) for number, each in self.event.rounds_in_order() if each.published or self.is_staff
        ]

    def round(self, number: int | None) -> Round:
        found = dict(self.rounds()).get(-1 if number is None else number)
        if found is None:
            raise Http404
        return found

    def table(self, number: int, table: int) -> Table:
        found = self.round(number).table(table)
        if found is None:
            raise Http404
        return found

    def is_own_case(self, players: Collection[int]) -> bool:
        return is_own_case(self.event, self.actor, players)

    @cached_property
    def _own_games(self) -> set[str]:
        return {
            table_key(number, table.number)
            for number, _, table in self.event.tables()
            if not self.event.is_settled(number, table) and is_among(self.event, self.actor, table.players)
        }

    def shown(self, changes: Iterable[Change]) -> list[Change]:
        """A draft result may hold secrets, so one who plays in its game learns only that it changed."""
        return [
            Change(each.field, each.key, None, None)
            if each.field == "results" and each.key in self._own_games
            else each
            for each in changes
        ]
