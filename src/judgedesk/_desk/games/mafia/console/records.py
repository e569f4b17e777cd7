"""Reading games' logs, and the one way to change one."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._desk.models import StoredEvent, StoredLog
from judgedesk._desk.storage import store
from judgedesk._desk.storage.live import era_of
from judgedesk._events.history import now
from judgedesk._events.view import View
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.logs import TableLog, game_key, table_of
from judgedesk._games.mafia.play.course import Course, followed
from judgedesk._games.mafia.play.log import standing
from judgedesk._games.mafia.play.state import Settings

_MOST_AT_A_TABLE = 50
_MOST_TABLES_WITH_CLOCKS = 12


class Recorded(NamedTuple):
    log: TableLog
    course: Course


def milliseconds() -> int:
    return int(now().timestamp() * 1000)


@lru_cache(maxsize=128)
def _recorded(number: int, _revision: str) -> Recorded:
    log = msgspec.json.decode(StoredLog.objects.get(pk=number).document, type=TableLog)
    return Recorded(log, followed(log.steps, log.settings))


def among(rows: QuerySet[StoredLog]) -> list[Recorded]:
    return [_recorded(*row) for row in rows.order_by("pk").values_list("pk", "revision")]


def find(stored: StoredEvent, game: str) -> Recorded | None:
    return next(iter(among(stored.game_logs.filter(game=game))), None)


def at_table(stored: StoredEvent, number: int, table: int) -> QuerySet[StoredLog]:
    """All of a table's logs, including those of games that were voided or drawn again."""
    return stored.game_logs.filter(game__startswith=f"{number}-{table}-")


def current(stored: StoredEvent, view: View[MafiaEvent], number: int, table: int) -> Recorded:
    """The log of the game now at this table. It is empty if the game has not begun."""
    game = game_key(view.event, number, table)
    return find(stored, game) or Recorded(TableLog(game, Settings.of(view.book.settings)), Course())


def shows_clocks(event: MafiaEvent, number: int) -> bool:
    """Starting a public clock draws every page again, which a large round's tables would all do at once."""
    return len(event.rounds[number].tables) <= _MOST_TABLES_WITH_CLOCKS


def _began(log: TableLog) -> int:
    return next((step.at for _, step in standing(log.steps) if step.at), 0)


def beginnings(stored: StoredEvent, number: int) -> Mapping[str, int]:
    """When each game of a round began. Where clocks are shown, that changes only with the era."""
    return _beginnings(stored.pk, era_of(stored.revision), number)


@lru_cache(maxsize=256)
def _beginnings(event: int, _era: str, number: int) -> Mapping[str, int]:
    rows = StoredLog.objects.filter(event=event, game__startswith=f"{number}-")
    return {each.log.game: _began(each.log) for each in among(rows)}


def change(stored: StoredEvent, blank: TableLog, changed: Callable[[TableLog], TableLog]) -> TableLog:
    """Tries the change first without the lock, since most of a phone's calls bring nothing new."""
    found = find(stored, blank.game)
    if changed(log := found.log if found else blank) == log:
        return log
    return change_locked(stored, blank, changed)


def change_locked(stored: StoredEvent, blank: TableLog, changed: Callable[[TableLog], TableLog]) -> TableLog:
    number, table = table_of(blank.game)
    with transaction.atomic():
        event = store.view_of(store.locked(stored)).event
        row = stored.game_logs.filter(game=blank.game).first()
        if row is None and at_table(stored, number, table).count() >= _MOST_AT_A_TABLE:
            raise refusal(
                "too_many_logs",
                Msg("This table has as many logs as the desk allows."),
                Msg("Save the log to a file, and enter the protocol by hand."),
            )
        before = msgspec.json.decode(row.document, type=TableLog) if row else blank
        log = changed(before)
        stored.game_logs.update_or_create(game=blank.game, defaults=store.log_columns(log))
        seated = event.rounds[number].table(table) if number in event.rounds else None
        # The public pages have a confirmed game's story, and the clock of a game under way.
        if seated and (
            event.is_settled(number, seated)
            or (shows_clocks(event, number) and _began(log) != _began(before))
        ):
            store.renew(stored)
    return log
