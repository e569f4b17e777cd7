"""The few queries that every request in a busy hall makes.

Django takes ten times as long to word one as to run it, which was half the cost of a player's page.
"""

from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model

_Row = TypeVar("_Row", bound=Model)


def fetched(query: str, *values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


@cache
def _select(model: type[Model]) -> tuple[str, list[str]]:
    fields, quoted = model._meta.concrete_fields, connection.ops.quote_name
    columns = ", ".join(quoted(each.column or "") for each in fields)
    return f"SELECT {columns} FROM {model._meta.db_table}", [each.attname for each in fields]


def rows(model: type[_Row], where: str, *values: Any) -> list[_Row]:
    """`where` is SQL of our own, with %s for each value."""
    select, names = _select(model)
    return [
        model.from_db(DEFAULT_DB_ALIAS, names, row) for row in fetched(f"{select} WHERE {where}", *values)
    ]


def first(model: type[_Row], where: str, *values: Any) -> _Row | None:
    return next(iter(rows(model, where, *values)), None)
