"""A mafia event from the games of a sheet."""

from collections.abc import Sequence

from judgedesk._events.facts import Entrant, Round, Stage, Table, table_key
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.facts import Approval, Charge, Protocol, Ruling, Seat
from judgedesk._games.mafia.record import STAGES, GameRecord, Penalty, Record, SeatRecord
from judgedesk._games.mafia.sheet.guests import is_guest

_LABEL = 300
_STAGES: dict[str, Stage] = {stage: stage for stage in STAGES}


def fill(event: MafiaEvent, record: Record) -> None:
    ids: dict[str, int] = {}

    def entrant(name: str) -> int:
        if name not in ids:
            ids[name] = event.new_id()
            event.entrants[ids[name]] = Entrant(
                name, arrived=True, guest=is_guest(name), unranked=is_guest(name)
            )
        return ids[name]

    rounds: dict[tuple[str, str], list[GameRecord]] = {}
    for game in sorted(record.games, key=lambda game: STAGES.index(game.stage)):
        rounds.setdefault((game.stage, game.label), []).append(game)
    for number, ((stage, label), games) in enumerate(rounds.items(), start=1):
        tables = tuple(
            Table(at, tuple(map(entrant, game.players)), label=game.table[:_LABEL])
            for at, game in enumerate(games, start=1)
        )
        event.rounds[number] = Round(tables, _STAGES[stage], label[:_LABEL])
        for table, game in zip(tables, games, strict=True):
            event.results[table_key(number, table.number)] = _protocol(game)
    for ruling in record.rulings:
        event.rulings[event.new_id()] = Ruling(
            entrant(ruling.player),
            _STAGES[ruling.stage],
            _charges(ruling.penalties),
            ruling.discipline,
        )


def _approval(name: str) -> Approval | None:
    return Approval(name[:_LABEL]) if name else None


def _charges(penalties: Sequence[Penalty]) -> tuple[Charge, ...]:
    return tuple(
        Charge(each.clause, each.amount or None, each.amount == 0, _approval(each.approved_by))
        for each in penalties
    )


def _seat(seat: SeatRecord) -> Seat:
    approval, charges = _approval(seat.extra_approved_by), _charges(seat.penalties)
    comment = seat.comment[:_LABEL]
    return Seat(
        seat.role,  # type: ignore[arg-type]
        seat.left,
        seat.extra,
        approval,
        charges,
        seat.minus,
        seat.discipline,
        comment,
        seat.withheld,
        seat.bonuses,
    )


def _protocol(game: GameRecord) -> Protocol:
    killed = game.first_killed
    return Protocol(
        tuple(map(_seat, game.seats)),
        game.result,  # type: ignore[arg-type]
        killed,
        game.best_move,
        game.best_move_hits,
        lift_cap=bool(killed and game.seats[killed - 1].extra_approved_by),
        confirmed=True,
        named_red=game.named_red,
    )
