"""What to ask before a write that touches a game on the console. A command knows nothing of those games."""

from collections.abc import Iterator
from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.games.mafia.console import proposing, records
from judgedesk._desk.models import StoredEvent
from judgedesk._events.commands import Command, Write
from judgedesk._events.facts import table_key
from judgedesk._events.history import replaced_between
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.logs import game_key, replaced_games, table_of
from judgedesk._games.mafia.record import RESULT_NAMES


def ask(stored: StoredEvent, _command: Command, work: Write[Any]) -> None:
    before, after = work.before.event, work.event
    if not isinstance(before, MafiaEvent):
        return
    replaced = replaced_games(before, after)
    touched = [*replaced, *_reseated(before, after), *_confirmed(before, after)]
    for found in records.among(stored.game_logs.filter(game__in=touched)):
        name = before.table_name(*table_of(found.log.game))
        if found.log.game in replaced:
            cause = Msg(
                "{table}: a game has begun on the console. This ends it, and keeps only its log.", table=name
            )
            work.questions.append(cause)
        else:
            work.questions += (Joined(": ", name, each) for each in _doubts(found, before, after))


def _reseated(before: MafiaEvent, after: MafiaEvent) -> Iterator[str]:
    for number, played, table in before.tables() if before.rounds != after.rounds else ():
        now = after.rounds.get(number, played).table(table.number)
        if now and now.players != table.players and not before.is_settled(number, table):
            yield game_key(before, number, table.number)


def _confirmed(before: MafiaEvent, after: MafiaEvent) -> Iterator[str]:
    for key in (str(key) for field, key in replaced_between(before, after) if field == "results"):
        number, table = table_of(key)
        if (seated := before.table_at(key)) and after.is_settled(number, seated):
            yield game_key(before, number, table)


def _doubts(found: records.Recorded, before: MafiaEvent, after: MafiaEvent) -> Iterator[Text]:
    log, state = found.log, found.course.state
    number, table = table_of(log.game)
    old, new = (each.results.get(table_key(number, table)) for each in (before, after))
    seated = after.rounds[number].table(table)
    if seated is None or new is None or not new.confirmed:
        if state.roles:
            yield Msg(
                "a game has begun on the console. Roles and fouls stay with the seats, whoever sits there."
            )
        return
    if log.awaits_review() and not (old and old.confirmed):
        yield Msg("another phone's steps are waiting to be reviewed. They may change this protocol.")
    players = len(seated.players)
    is_known = old and old.confirmed and proposing.agree(old, new, players)
    if is_known or not state.result or proposing.agrees(new, state, players):
        return
    if new.result != state.result:
        logged, typed = RESULT_NAMES[state.result], RESULT_NAMES[new.result]
        yield Msg(
            "the game's log says “{logged}”, and this protocol says “{typed}”.", logged=logged, typed=typed
        )
    else:
        yield Msg(
            "this protocol differs from the game's log in its roles, its first killed or its best move."
        )
