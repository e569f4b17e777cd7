"""Which games may be under way, and what becomes of a draft when its game is taken from its players."""

from collections.abc import Iterable

from judgedesk._core.i18n import Msg
from judgedesk._events.commands import Write
from judgedesk._events.facts import Stage, Table, table_key
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.facts import Ruling, Seat


def last_begun(event: MafiaEvent) -> int:
    """The last round with a protocol, even a draft."""
    return max(filter(event.has_results, event.rounds), default=0)


def last_in_play(event: MafiaEvent) -> int:
    """No later round has begun. The first with an open table may have: a game on paper leaves no trace."""
    return max(last_begun(event), event.current_round() or 0)


def blank_tables(event: MafiaEvent) -> list[tuple[int, Table]]:
    """Those with no protocol, not even a draft."""
    return [each for each in event.open_tables() if table_key(each[0], each[1].number) not in event.results]


def keep_discipline(
    write: Write[MafiaEvent], stage: Stage, seats: Iterable[tuple[int, Seat]], note: str = ""
) -> None:
    """Discipline belongs to the player, and outlives a game that does not count for them."""
    offences = write.rules.offences
    for entrant, seat in seats:
        charges = tuple(
            each for each in seat.charges if each.clause in offences and offences[each.clause].discipline
        )
        if charges or seat.discipline:
            write.event.rulings[write.event.new_id()] = Ruling(entrant, stage, charges, seat.discipline, note)


def drop_stranded(write: Write[MafiaEvent]) -> None:
    """Appeals and voided games go with their table, since its number may be given out again."""
    event = write.event
    tables = {(number, table.number) for number, _, table in event.tables()}
    for key, appeal in list(event.appeals.items()):
        if (appeal.round, appeal.table) not in tables:
            where = write.before.event.table_name(appeal.round, appeal.table)
            write.questions.append(Msg("{table}: its appeal is dropped with it.", table=where))
            del event.appeals[key]
    event.voided = {key: each for key, each in event.voided.items() if (each.round, each.table) in tables}
