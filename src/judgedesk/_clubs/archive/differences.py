"""How a file's game differs from the club's copy, as that copy stands today."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from judgedesk._clubs.archive.found import Fact, Found
from judgedesk._clubs.archive.marks import Mark, TableAt, found_in, mark_of
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import show
from judgedesk._events.view import View
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.record import RESULT_NAMES, ROLE_NAMES, SEATS, Game, SeatRecord
from judgedesk._games.mafia.sheet.guests import is_guest
from judgedesk._games.mafia.sheet.vocabulary import UNRATED
from judgedesk._games.swiss.record import Match

Who = Callable[[str], object]

KINDS = {
    "winner": Msg("Another winner"),
    "unrated": Msg("Unrated in the file"),
    "players": Msg("Other names or roles"),
    "points": Msg("Other points"),
}
"""The gravest first."""
_CORRECTED = 4
"""Of a game's ten names and ten roles, so many may have been corrected on the desk."""


class Change(NamedTuple):
    kind: str
    subject: Text
    was: Text
    now: Text


class Copy(NamedTuple):
    at: TableAt
    found: Found
    mark: Mark


class Copies:
    """The table of an event that each of its marks was made from."""

    def __init__(self, view: View[Any], marks: Sequence[Mark], who: Who) -> None:
        event, self._who = view.event, who
        tables = event.confirmed() if isinstance(event, MafiaEvent) else event.tables()
        at = [(number, table.number) for number, _, table, *_ in tables]
        same = defaultdict(list)
        for each, found in zip(at, found_in(view), strict=False):  # the rulings come last
            copy = Copy(each, found, mark_of(found))
            same[self._sign(copy.mark)].append(copy)
        # Untouched tables are settled first, so that none is taken for a corrected game that was voided.
        self._found = {id(mark): same[sign].pop(0) for mark in marks if same[sign := self._sign(mark)]}
        self._free = [copy for listed in same.values() for copy in listed]

    def _sign(self, mark: Mark) -> object:
        return mark.slot, tuple(map(self._who, mark.players)), mark.rest

    def _likeness(self, old: Mark, now: Mark) -> int:
        """0 for another game."""
        before, after = (list(map(self._who, mark.players)) for mark in (old, now))
        if old.kind == "match":
            return len(set(before) & set(after)) if old.slot == now.slot else 0
        same = sum(a == b for a, b in zip((*before, *old.slot), (*after, *now.slot), strict=True))
        return same if same >= 2 * SEATS - _CORRECTED else 0

    def of(self, old: Mark) -> Copy | None:
        """None if its game was voided or removed."""
        if id(old) not in self._found and old.kind != "ruling":
            best = max(self._free, key=lambda copy: self._likeness(old, copy.mark), default=None)
            if best and self._likeness(old, best.mark):
                self._free.remove(best)
                self._found[id(old)] = best
        return self._found.get(id(old))


def is_unrated(fact: Fact) -> bool:
    return isinstance(fact, Game) and fact.result == UNRATED


def changes(ours: Fact, theirs: Fact, who: Who) -> list[Change]:
    """From the club's copy to the file's."""
    if isinstance(ours, Game) and is_unrated(theirs):
        found = [Change("unrated", "", RESULT_NAMES[ours.result], Msg("Unrated"))]
    elif isinstance(ours, Game) and isinstance(theirs, Game):
        found = list(_of_a_game(ours, theirs, who))
    elif isinstance(ours, Match) and isinstance(theirs, Match):
        is_recast = set(map(who, ours.players())) != set(map(who, theirs.players()))
        kind = (
            "players" if is_recast else "points" if who(ours.winner()) == who(theirs.winner()) else "winner"
        )
        found = [Change(kind, "", _match(ours), _match(theirs))]
    else:
        found = []
    return sorted(found, key=lambda change: list(KINDS).index(change.kind))


def _match(match: Match) -> Text:
    score = "–" if match.score_a is None else f"{match.score_a}:{match.score_b}"
    offenders = Msg("forfeited by {players}", players=match.offenders()) if match.offenders() else ""
    return Joined(", ", Joined(" ", match.player_a, score, match.player_b), offenders)


def _people(game: Game, who: Who) -> list[object]:
    """Nameless guests are told apart by their order."""
    people = list(map(who, game.players))
    return [(person, people[:at].count(person)) for at, person in enumerate(people)]


def _of_a_game(ours: Game, theirs: Game, who: Who) -> Iterator[Change]:
    if ours.result != theirs.result:
        yield Change("winner", "", RESULT_NAMES[ours.result], RESULT_NAMES[theirs.result])
    old = dict(zip(_people(ours, who), zip(ours.players, ours.slips, strict=True), strict=True))
    staying = _people(theirs, who)
    gone = [each for person, each in old.items() if person not in staying]
    for person, name, slip in zip(staying, theirs.players, theirs.slips, strict=True):
        if person in old:
            was = old[person][1]
        elif gone:
            other, was = gone.pop(0)
            yield Change("players", "", other, Msg("Guest") if is_guest(name) else name)
        else:
            continue
        if was.role != slip.role:
            yield Change("players", name, ROLE_NAMES[was.role], ROLE_NAMES[slip.role])
        if was.extra != slip.extra:
            yield Change("points", Joined(", ", name, Msg("Extra")), show(was.extra), show(slip.extra))
        if penalties_of(was) != penalties_of(slip):
            subject = Joined(", ", name, Msg("Penalty"))
            yield Change("points", subject, penalties_of(was) or "–", penalties_of(slip) or "–")
    killed = [game.players[game.first_killed - 1] if game.first_killed else "–" for game in (ours, theirs)]
    if who(killed[0]) != who(killed[1]) and ours.first_killed != theirs.first_killed:
        yield Change("points", Msg("Killed first"), *killed)
    if (hits := (ours.hits() or 0, theirs.hits() or 0))[0] != hits[1]:
        yield Change("points", Msg("Blacks in the best move"), *map(str, hits))


def penalties_of(slip: SeatRecord) -> str:
    clauses = sorted(each.clause + "=0" * (each.amount == 0) for each in slip.penalties)
    return "; ".join([*clauses, *(f"−{show(amount)}" for amount in (slip.minus, slip.discipline) if amount)])
