"""The desk's tables and how they refer to each other. A new model is backed up without being listed here."""

from collections.abc import Iterable, Iterator
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.db import models

from judgedesk._desk.models import Checkpoint, StoredEvent

Table = type[models.Model]


def label(table: Table) -> str:
    return table._meta.label_lower


def rows(table: Table) -> models.QuerySet[Any]:
    return table._base_manager.order_by("pk")


def columns(table: Table) -> dict[str, "models.Field[Any, Any]"]:
    """As in a backup, where an event's row has its whole document."""
    more = [Checkpoint._meta.get_field("document")] if table is StoredEvent else []
    return {field.attname: field for field in (*table._meta.concrete_fields, *more)}


def pk(table: Table) -> str:
    return table._meta.pk.attname


def parents(table: Table) -> dict[str, Table]:
    return {name: field.related_model for name, field in columns(table).items() if field.is_relation}  # type: ignore[misc]


def keys(table: Table) -> list[tuple[str, ...]]:
    """By these a row is known on another desk, where its id may differ. With none, by all that it holds."""
    meta, fields = table._meta, columns(table)
    together = [*(each.fields for each in meta.total_unique_constraints), *meta.unique_together]
    return [
        *((name,) for name, field in fields.items() if field.unique and field is not meta.auto_field),
        *(tuple(meta.get_field(name).attname for name in names) for names in together),  # type: ignore[union-attr]
    ] or [tuple(name for name in fields if name != pk(table))]


def kept() -> list[Table]:
    """The tables in a backup, each after those that its keys refer to.

    Of Django's own tables only the accounts are kept, since a saved session would let its reader sign in.
    """
    ours = [each for each in apps.get_models(include_auto_created=True) if _travels(each)]
    ours.insert(0, User)
    needs = {
        table: [
            parent
            for name, parent in parents(table).items()
            if parent is not table and any(name in key for key in keys(table))
        ]
        for table in ours
    }
    return list(TopologicalSorter(needs).static_order())


def _travels(table: Table) -> bool:
    """A model of passing things, such as an upload under review, says `travels = False`."""
    return table._meta.app_config.name.startswith("judgedesk.") and getattr(table, "travels", True)


def children(parent: Table) -> Iterator[tuple[Table, str]]:
    """The tables whose rows would go with a row of this one, and the columns that say so."""
    for table in kept():
        for name, field in columns(table).items():
            if field.related_model is parent and field.remote_field.on_delete is models.CASCADE:  # type: ignore[union-attr]
                yield table, name


def below(parent: Table) -> set[Table]:
    found, waiting = {parent}, [parent]
    while waiting:
        new = {table for table, _ in children(waiting.pop())} - found
        found |= new
        waiting += new
    return found


def around(start: Table, pks: Iterable[int]) -> dict[Table, set[Any]]:
    """The ids of some events' or clubs' rows, of what those refer to, and of what that holds in turn.

    No other event is among them, nor anything that belongs to one. A bulky table says with `needed_by` which
    of its rows go with some events.
    """
    found: dict[Table, set[Any]] = {table: set() for table in kept()}
    of_events = below(StoredEvent)
    waiting: list[tuple[Table, set[Any]]] = [(start, set(pks))]
    while waiting:
        table, ids = waiting.pop()
        if not (ids := ids - found[table] - {None}):
            continue
        found[table] |= ids
        for name, parent in parents(table).items():
            if parent not in of_events:
                waiting.append((parent, set(rows(table).filter(pk__in=ids).values_list(name, flat=True))))
        for child, name in () if table is User else children(table):
            if table in of_events or child not in of_events:
                held = rows(child).filter(**{f"{name}__in": ids})
                if start is StoredEvent and (needed_by := getattr(child, "needed_by", None)):
                    held = held.filter(needed_by(found[StoredEvent]))
                waiting.append((child, set(held.values_list("pk", flat=True))))
    return found
