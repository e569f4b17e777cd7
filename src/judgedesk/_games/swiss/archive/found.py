"""A Swiss match in an archive: its fingerprint, and how two versions of it differ."""

from collections.abc import Callable, Iterator
from typing import Self

from judgedesk._clubs.archive.found import Change, FoundFact, Who
from judgedesk._clubs.archive.marks import Mark, digest
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import show
from judgedesk._games.swiss.record import Match


class FoundMatch(FoundFact[Match]):
    def _mark(self) -> Mark:
        match = self.fact
        sides = zip(match.players(), (match.score_a, match.score_b), strict=False)
        rest = sorted(
            str((score, name == match.winner(), name in match.offenders())) for name, score in sides
        )
        if match.stated is not None:
            rest.append(show(match.stated))
        return Mark("match", self.date, str(match.round), match.players(), digest(rest), match.winner())

    def named(self) -> tuple[str, ...]:
        return self.fact.players()

    def round(self) -> int:
        return self.fact.round

    def _renamed(self, spelling: Callable[[str], str]) -> Match:
        return self.fact._replace(
            player_a=spelling(self.fact.player_a),
            player_b=spelling(self.fact.player_b),
            named_winner=spelling(self.fact.named_winner),
            forfeit=tuple(map(spelling, self.fact.forfeit)),
            expelled=tuple(map(spelling, self.fact.expelled)),
        )

    def changes_to(self, other: Self, who: Who) -> Iterator[Change]:
        ours, theirs = self.fact, other.fact
        was, now = _in_words(ours), _in_words(theirs)
        if set(map(who, ours.players())) != set(map(who, theirs.players())):
            yield Change("players", "", was, now)
        else:
            yield Change("points" if who(ours.winner()) == who(theirs.winner()) else "winner", "", was, now)


def _in_words(match: Match) -> Text:
    if match.stated is not None:
        return Joined(" · ", match.player_a, Msg("Sits out"), Msg("Points: {points}", points=match.stated))
    score = "–" if match.score_a is None else f"{match.score_a}:{match.score_b}"
    offenders = Msg("forfeited by {players}", players=match.offenders()) if match.offenders() else ""
    return Joined(", ", Joined(" ", match.player_a, score, match.player_b), offenders)
