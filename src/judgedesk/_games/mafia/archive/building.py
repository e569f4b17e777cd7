"""A mafia event from an archive's games, and more games for one that the club has."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from judgedesk._clubs.archive.amending import Amend
from judgedesk._clubs.archive.building import guest_names, name_judges
from judgedesk._clubs.archive.found import Found
from judgedesk._events.facts import Event, Round
from judgedesk._games.mafia.event import imported
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.record import GameRecord, Record
from judgedesk._games.mafia.sheet.guests import is_guest

_LABEL = 200


def fill(event: MafiaEvent, found: Sequence[Found]) -> None:
    played = [each for each in found if each.is_game]
    games = _labelled(_with_own_guests(each.fact for each in played), at_an_evening=event.kind.has_queue)
    imported.fill(event, Record(games, [each.fact for each in found if not each.is_game]))
    hosts = {
        (game.stage, game.label, game.table): each.host for game, each in zip(games, played, strict=True)
    }
    name_judges(event, lambda each, table: hosts[each.stage, each.label, table.label or ""])


def _with_own_guests(games: Iterable[GameRecord]) -> list[GameRecord]:
    """Each file numbers its guests from 1, and an evening's games may come from several."""
    free = guest_names()
    return [
        game._replace(players=tuple(next(free) if is_guest(name) else name for name in game.players))
        for game in games
    ]


def _labelled(games: Sequence[GameRecord], *, at_an_evening: bool) -> list[GameRecord]:
    """Games from several sheets or days may share a number. At an evening, each is a round of its own."""
    games = [game._replace(label=game.label[:_LABEL], table=game.table[:_LABEL]) for game in games]
    if at_an_evening and len({game.label for game in games}) < len(games):
        return [game._replace(label=str(at)) for at, game in enumerate(games, 1)]
    seen: Counter[object] = Counter()
    labelled = []
    for game in games:
        seen[key := (game.stage, game.label, game.table)] += 1
        labelled.append(game._replace(label=f"{game.label} ({seen[key]})") if seen[key] > 1 else game)
    return labelled


class AmendMafia(Amend):
    def _round_for(self, event: Event, number: int, new: Round) -> int:
        """A round of a tournament takes its missing table. Any other game comes last."""
        has_tables = not event.kind.has_queue and any(table.label for table in new.tables)
        same = (at for at, each in event.rounds.items() if (each.stage, each.label) == (new.stage, new.label))
        return (next(same, None) if has_tables else None) or event.last_round() + 1

    def _add_games(self, event: Event, more: Event, ids: dict[int, int]) -> None:
        super()._add_games(event, more, ids)
        assert isinstance(event, MafiaEvent)
        assert isinstance(more, MafiaEvent)
        for ruling in more.rulings.values():
            event.rulings[event.new_id()] = replace(ruling, entrant=ids[ruling.entrant])
