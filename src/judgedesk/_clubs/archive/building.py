"""An event from an archive's games."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from judgedesk._clubs.archive.found import Fact, Found
from judgedesk._events.facts import Event, Info, PinnedFile, Progress, Staff
from judgedesk._games.event_file import AnyEvent
from judgedesk._games.mafia.event import imported as mafia
from judgedesk._games.mafia.event.evening import as_evening
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.record import Game, Record, Ruling
from judgedesk._games.mafia.sheet.guests import is_guest
from judgedesk._games.swiss.event import imported as swiss
from judgedesk._games.swiss.event.event import SwissEvent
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
        mafia.fill(event, Record(_with_own_guests(game for game, _ in games), rulings))
        hosts = {(game.stage, game.label, game.table): host for game, host in games}
        if is_evening:
            as_evening(event)
    staff: dict[str, int] = {}
    for number, each in event.rounds.items():
        named = (hosts.get((each.stage, each.label, table.label), found[0].host) for table in each.tables)
        tables = (
            replace(table, judge=judge_named(event, staff, host))
            for table, host in zip(each.tables, named, strict=True)
        )
        event.rounds[number] = replace(each, tables=tuple(tables))
    if all(event.is_settled(number, table) for number, _, table in event.tables()):
        event.progress = Progress("final")
    return event


def guest_names(taken: Collection[str] = ()) -> Iterator[str]:
    return (name for number in count(1) if (name := f"?{number}") not in taken)


def _with_own_guests(games: Iterable[Game]) -> list[Game]:
    """Each file numbers its guests from 1, and an evening's games may come from several."""
    free = guest_names()
    return [
        game._replace(players=tuple(next(free) if is_guest(name) else name for name in game.players))
        for game in games
    ]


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


def judge_named(event: Event, staff: dict[str, int], name: str) -> int | None:
    if name and names.key(name) not in staff:
        staff[names.key(name)] = number = event.new_id()
        event.staff[number] = Staff(name)
    return staff.get(names.key(name))
