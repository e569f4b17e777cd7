"""How a file's game differs from the club's copy, as that copy stands today."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from judgedesk._clubs.archive.found import Fact, Found
from judgedesk._clubs.archive.marks import Mark, TableAt, found_in, mark_of
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import show
from judgedesk._events.mafia.event import MafiaEvent
from judgedesk._events.view import View
from judgedesk._games.mafia.record import RESULT_NAMES, ROLE_NAMES, SEATS, Game, Slip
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


def copies_in(view: View[Any]) -> list[Copy]:
    event = view.event
    tables = event.confirmed() if isinstance(event, MafiaEvent) else event.tables()
    at = [(number, table.number) for number, _, table, *_ in tables]
    return [Copy(each, found, mark_of(found)) for each, found in zip(at, found_in(view), strict=False)]


def copy_of(old: Mark, copies: list[Copy], who: Who) -> Copy | None:
    """The table that a mark was made from. None if it was voided or removed."""

    def likeness(copy: Copy) -> tuple[int, bool]:
        mark = copy.mark
        if old.kind == "match":
            shared = set(map(who, mark.players)) & set(map(who, old.players))
            return len(shared) if mark.slot == old.slot else 0, mark.rest == old.rest
        seats = zip((*map(who, mark.players), *mark.slot), (*map(who, old.players), *old.slot), strict=False)
        return sum(now == then for now, then in seats), mark.rest == old.rest

    best = max(copies, key=likeness, default=None)
    least = 1 if old.kind == "match" else 2 * SEATS - _CORRECTED
    return best if best and likeness(best)[0] >= least else None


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


def penalties_of(slip: Slip) -> str:
    clauses = sorted(each.clause + "=0" * (each.amount == 0) for each in slip.penalties)
    return "; ".join([*clauses, *(f"−{show(amount)}" for amount in (slip.minus, slip.discipline) if amount)])
