"""A Swiss event from the matches of a sheet."""

from collections import defaultdict

from msgspec.structs import replace

from judgedesk._core import limits
from judgedesk._core.points import show
from judgedesk._events.facts import Entrant, Round, Table, table_key
from judgedesk._games.swiss.event.event import (
    FOR_THIRD,
    STATED_BYES,
    Bye,
    KeptApart,
    Result,
    Ruling,
    Score,
    SwissEvent,
)
from judgedesk._games.swiss.record import FINAL, THIRD, Match, Record, is_cut, is_swiss, wishes_of


def fill(event: SwissEvent, record: Record) -> None:
    last = max((match.round for match in record if is_swiss(match.round)), default=0)
    staying = {player for match in record if match.round >= last for player in match.players()}
    wishes = wishes_of(record)
    staying = (staying - wishes.away) | {bye.player_a for bye in wishes.byes}
    ids = {
        name: event.new_id()
        for name in dict.fromkeys(player for match in (*record, *wishes.byes) for player in match.players())
    }
    for name, number in ids.items():
        event.entrants[number] = Entrant(
            name,
            wishes.clubs.get(name, "")[: limits.NAME_LENGTH],
            status="entered" if name in staying else "left",
            arrived=name in staying,
        )
    for group in wishes.apart:
        if len(players := tuple(ids[name] for name in group.players if name in ids)) > 1:
            event.apart[event.new_id()] = KeptApart(players, group.rounds)
    event.declined = tuple(sorted(ids[name] for name in wishes.declined if name in ids))
    event.plan = replace(event.plan, rounds=wishes.rounds)
    bye_tables = {}
    for bye in (*record, *wishes.byes):
        if bye.stated is not None:
            event.byes[key := event.new_id()] = Bye(ids[bye.player_a], bye.round, show(bye.stated))
            bye_tables[bye] = STATED_BYES + key
    tables: dict[int, list[Table]] = defaultdict(list)
    for match in sorted(record, key=_last_in_its_round):
        number = FINAL if match.round == THIRD else match.round
        table = Table(
            bye_tables.get(match) or len(tables[number]) + 1,
            tuple(ids[name] for name in match.players()),
            label=FOR_THIRD if match.round == THIRD else None,
        )
        tables[number].append(table)
        if (result := _result(match)) != Result():
            event.results[table_key(number, table.number)] = result
    event.rounds = {
        number: Round(tuple(seated), "final" if is_cut(number) else "qualifying")
        for number, seated in sorted(tables.items())
    }


def _last_in_its_round(match: Match) -> tuple[bool, bool]:
    """A top cut's bye keeps its place in the bracket."""
    return match.round == THIRD if is_cut(match.round) else not match.player_b, match.stated is not None


def _result(match: Match) -> Result:
    players = match.players()
    totals = None if match.score_a is None or match.score_b is None else (match.score_a, match.score_b)
    winner = players.index(match.named_winner) if match.named_winner else None
    rulings = (
        *(Ruling(players.index(name), "forfeit") for name in match.forfeit),
        *(Ruling(players.index(name), "expulsion") for name in match.expelled),
    )
    is_scored = match.player_b and (totals or (winner is not None and not match.is_open() and not rulings))
    return Result(Score(totals, winner) if is_scored else None, rulings=rulings)
