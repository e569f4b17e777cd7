"""A mafia game or ruling in an archive: its fingerprint, and how two versions of it differ."""

from collections.abc import Callable, Iterator
from typing import Self

from judgedesk._clubs.archive.found import Change, FoundFact, Who
from judgedesk._clubs.archive.marks import RULING, Mark, digest
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import show
from judgedesk._games.mafia.record import RESULT_NAMES, ROLE_NAMES, GameRecord, Ruling, SeatRecord
from judgedesk._games.mafia.sheet.guests import is_guest
from judgedesk._games.mafia.sheet.vocabulary import UNRATED


class FoundGame(FoundFact[GameRecord]):
    def _mark(self) -> Mark:
        game = self.fact
        deal = "".join(seat.role[0] for seat in game.seats)
        seats = [(show(seat.extra), show(seat.minus), _charged(seat)) for seat in game.seats]
        rest = game.result, game.first_killed, game.hits() or 0, seats
        # Only a game that has any of these adds them, so that older fingerprints still match.
        later = _colours(game), [_awarded(seat) for seat in game.seats]
        is_plain = not (game.named_red or any(later[1]))
        left = tuple(at for at, seat in enumerate(game.seats, start=1) if seat.left)
        return Mark(
            "game", self.date, deal, game.players, digest(rest if is_plain else (rest, later)), left=left
        )

    def named(self) -> tuple[str, ...]:
        return tuple(name for name in self.fact.players if not is_guest(name))

    def _renamed(self, spelling: Callable[[str], str]) -> GameRecord:
        return self.fact._replace(players=tuple(map(spelling, self.fact.players)))

    def is_unrated(self) -> bool:
        return self.fact.result == UNRATED

    def changes_to(self, other: Self, who: Who) -> Iterator[Change]:
        if other.is_unrated():
            yield Change("unrated", "", RESULT_NAMES[self.fact.result], Msg("Unrated"))
        else:
            yield from _changes(self.fact, other.fact, who)

    def result_name(self) -> Text:
        return RESULT_NAMES[self.fact.result]

    def seats(self) -> Iterator[tuple[Text, Text, SeatRecord, str]]:
        """Each one's player, role, line of the protocol and penalties, for showing."""
        for player, seat in zip(self.fact.players, self.fact.seats, strict=True):
            yield _shown(player), ROLE_NAMES[seat.role], seat, _penalties(seat)


def _shown(player: str) -> Text:
    return Msg("Guest") if is_guest(player) else player


class FoundRuling(FoundFact[Ruling]):
    is_game = False

    def _mark(self) -> Mark:
        return Mark(RULING, self.date, self.fact.stage, self.named(), digest(_charged(self.fact)))

    def named(self) -> tuple[str, ...]:
        return (self.fact.player,)

    def _renamed(self, spelling: Callable[[str], str]) -> Ruling:
        return self.fact._replace(player=spelling(self.fact.player))


def _charged(seat: SeatRecord | Ruling) -> object:
    return show(seat.discipline), sorted((each.clause, each.amount == 0) for each in seat.penalties)


def _awarded(seat: SeatRecord) -> tuple[str, ...]:
    """The bonuses ticked, and an empty name for a withheld automatic extra."""
    return (*sorted(seat.bonuses), *[""] * seat.withheld)


def _colours(game: GameRecord) -> list[int]:
    return sorted(game.named_red)


def _people(game: GameRecord, who: Who) -> list[object]:
    """Nameless guests are told apart by their order."""
    people = list(map(who, game.players))
    return [(person, people[:at].count(person)) for at, person in enumerate(people)]


def _changes(ours: GameRecord, theirs: GameRecord, who: Who) -> Iterator[Change]:
    if ours.result != theirs.result:
        yield Change("winner", "", RESULT_NAMES[ours.result], RESULT_NAMES[theirs.result])
    old = dict(zip(_people(ours, who), zip(ours.players, ours.seats, strict=True), strict=True))
    staying = _people(theirs, who)
    gone = [each for person, each in old.items() if person not in staying]
    for person, name, seat in zip(staying, theirs.players, theirs.seats, strict=True):
        if person in old:
            was = old[person][1]
        elif gone:
            other, was = gone.pop(0)
            yield Change("players", "", other, _shown(name))
        else:
            continue
        if was.role != seat.role:
            yield Change("players", name, ROLE_NAMES[was.role], ROLE_NAMES[seat.role])
        if theirs.says_who_left() and bool(was.left) != bool(seat.left):
            gone_by_then = (Msg("yes") if each.left else Msg("no") for each in (was, seat))
            yield Change("points", Joined(", ", name, Msg("Had left")), *gone_by_then)
        if was.extra != seat.extra:
            yield Change("points", Joined(", ", name, Msg("Extra")), show(was.extra), show(seat.extra))
        if was.withheld != seat.withheld:
            paid = (Msg("no") if each.withheld else Msg("yes") for each in (was, seat))
            yield Change("points", Joined(", ", name, Msg("Automatic extra")), *paid)
        if set(was.bonuses) != set(seat.bonuses):
            given = ("; ".join(each.bonuses) or "–" for each in (was, seat))
            yield Change("points", Joined(", ", name, Msg("Bonuses")), *given)
        if _penalties(was) != _penalties(seat):
            subject = Joined(", ", name, Msg("Penalty"))
            yield Change("points", subject, _penalties(was) or "–", _penalties(seat) or "–")
    killed = [game.players[game.first_killed - 1] if game.first_killed else "–" for game in (ours, theirs)]
    if who(killed[0]) != who(killed[1]) and ours.first_killed != theirs.first_killed:
        yield Change("points", Msg("Killed first"), *killed)
    if _colours(ours) != _colours(theirs):
        named = (" ".join(map(str, _colours(game))) or "–" for game in (ours, theirs))
        yield Change("points", Msg("Named red"), *named)
    if (hits := (ours.hits() or 0, theirs.hits() or 0))[0] != hits[1]:
        yield Change("points", Msg("Blacks in the best move"), *map(str, hits))


def _penalties(seat: SeatRecord) -> str:
    clauses = sorted(each.clause + "=0" * (each.amount == 0) for each in seat.penalties)
    return "; ".join([*clauses, *(f"−{show(amount)}" for amount in (seat.minus, seat.discipline) if amount)])
