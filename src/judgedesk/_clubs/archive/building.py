"""An event from an archive's games, and more games for an event that is there."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from judgedesk._clubs.archive.found import Fact, Found
from judgedesk._core.i18n import Msg
from judgedesk._events.commands import Command, Write
from judgedesk._events.facts import Event, Info, PinnedFile, Progress, Round, Staff, table_key
from judgedesk._events.file import AnyEvent
from judgedesk._events.mafia import imported as mafia
from judgedesk._events.mafia.evening import as_evening
from judgedesk._events.mafia.event import MafiaEvent
from judgedesk._events.swiss import imported as swiss
from judgedesk._events.swiss.event import SwissEvent
from judgedesk._games.mafia.record import Game, Record, Ruling
from judgedesk._games.swiss.record import Match
from judgedesk._sheets import names

_LABEL = 200


def respelled(fact: Fact, shown: Mapping[str, str]) -> Fact:
    def name(player: str) -> str:
        return shown.get(player, player)

    if isinstance(fact, Game):
        return fact._replace(players=tuple(map(name, fact.players)))
    if isinstance(fact, Ruling):
        return fact._replace(player=name(fact.player))
    return fact._replace(
        player_a=name(fact.player_a),
        player_b=name(fact.player_b),
        named_winner=name(fact.named_winner),
        forfeit=tuple(map(name, fact.forfeit)),
        expelled=tuple(map(name, fact.expelled)),
    )


def built(
    info: Info, rulebook: tuple[PinnedFile, ...], found: Sequence[Found], *, is_evening: bool
) -> AnyEvent:
    """It is closed, unless a table has no result."""
    event: AnyEvent
    if matches := [each.fact for each in found if isinstance(each.fact, Match)]:
        event = SwissEvent(info=info, rulebook=rulebook)
        swiss.fill(event, matches)
        hosts: dict[object, str] = {}
    else:
        event = MafiaEvent(info=info, rulebook=rulebook)
        games = _labelled(
            [(each.fact, each.host) for each in found if isinstance(each.fact, Game)], is_evening
        )
        rulings = [each.fact for each in found if isinstance(each.fact, Ruling)]
        mafia.fill(event, Record([game for game, _ in games], rulings))
        hosts = {(game.stage, game.label, game.table): host for game, host in games}
        if is_evening:
            as_evening(event)
    staff: dict[str, int] = {}
    for number, each in event.rounds.items():
        named = (hosts.get((each.stage, each.label, table.label), found[0].host) for table in each.tables)
        tables = (
            replace(table, judge=_judge(event, staff, host))
            for table, host in zip(each.tables, named, strict=True)
        )
        event.rounds[number] = replace(each, tables=tuple(tables))
    if all(event.is_settled(number, table) for number, _, table in event.tables()):
        event.progress = Progress("final")
    return event


def _labelled(games: Sequence[tuple[Game, str]], is_evening: bool) -> list[tuple[Game, str]]:
    """Games from several sheets or days may share a number. At an evening, each is a round of its own."""
    games = [
        (game._replace(label=game.label[:_LABEL], table=game.table[:_LABEL]), host) for game, host in games
    ]
    if is_evening and len({game.label for game, _ in games}) < len(games):
        return [(game._replace(label=str(at)), host) for at, (game, host) in enumerate(games, 1)]
    seen: Counter[object] = Counter()
    labelled = []
    for game, host in games:
        seen[key := (game.stage, game.label, game.table)] += 1
        labelled.append((game._replace(label=f"{game.label} ({seen[key]})") if seen[key] > 1 else game, host))
    return labelled


def _judge(event: Event, staff: dict[str, int], name: str) -> int | None:
    if name and names.key(name) not in staff:
        staff[names.key(name)] = number = event.new_id()
        event.staff[number] = Staff(name)
    return staff.get(names.key(name))


class AddGames(Command):
    """For games that a first import left out. It is no command of a page or of the API."""

    action = "import"
    title = Msg("Import from a file")
    when_final = True

    games: AnyEvent
    entrants: dict[int, int]
    """From an entrant of `games` to the same person in the event."""
    reason: str

    def perform(self, write: Write[Any]) -> None:
        event, more, ids = write.event, self.games, dict(self.entrants)
        for number, entrant in more.entrants.items():
            if number not in ids:
                ids[number] = event.new_id()
                event.entrants[ids[number]] = entrant
        staff = {names.key(each.name): number for number, each in event.staff.items()}
        for number, each, table in more.tables():
            at = number if isinstance(more, SwissEvent) else _round_for(event, each)
            there = event.rounds.get(at) or replace(each, tables=(), label=_free_label(event, each))
            added = replace(
                table,
                number=max((other.number for other in there.tables), default=0) + 1,
                players=tuple(ids[player] for player in table.players),
                judge=_judge(event, staff, more.staff[table.judge].name if table.judge else ""),
            )
            event.rounds[at] = replace(there, tables=(*there.tables, added))
            if result := more.results.get(table_key(number, table.number)):
                event.results[table_key(at, added.number)] = result
        for ruling in more.rulings.values() if isinstance(more, MafiaEvent) else ():
            event.rulings[event.new_id()] = replace(ruling, entrant=ids[ruling.entrant])


def _round_for(event: Event, new: Round) -> int:
    """A round of a tournament takes its missing table. Any other game comes last."""
    has_tables = not event.is_evening and any(table.label for table in new.tables)
    same = (
        number for number, each in event.rounds.items() if (each.stage, each.label) == (new.stage, new.label)
    )
    return (next(same, None) if has_tables else None) or event.last_round() + 1


def _free_label(event: Event, new: Round) -> str:
    taken = {each.label or str(number) for number, each in event.rounds.items() if each.stage == new.stage}
    return "" if new.label in taken else new.label
