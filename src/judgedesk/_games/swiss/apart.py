"""Who is kept apart in a round, and how a sheet of ours remembers that and the other wishes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Place, Problem
from judgedesk._events.entries import flagged
from judgedesk._games.swiss.record import MOST_ROUNDS, Apart, Match, Wishes
from judgedesk._games.swiss.rules import Rules
from judgedesk._sheets import names
from judgedesk._sheets.saved import Marks

_MARK = re.compile(r"group (\d{1,6})(?: to round (\d{1,4}))?")


def holds_in(last: int | None, number: int) -> bool:
    return last is None or number <= last


def clubs_last_round(rules: Rules) -> int | None:
    """None if clubs are kept apart throughout, and 0 if they never are."""
    return rules.clubs_apart if isinstance(rules.clubs_apart, int) else None


def kept_apart(wishes: Wishes, rules: Rules, number: int) -> dict[str, frozenset[str]]:
    """For each player who is kept from anyone, all the players of their groups, themselves included."""
    clubs = defaultdict(list)
    if holds_in(clubs_last_round(rules), number):
        for player, club in wishes.clubs.items():
            clubs[names.key(names.clean(club))].append(player)
        clubs.pop("", None)  # a dash is no club
    named = (each.players for each in wishes.apart if holds_in(each.rounds, number))
    found: dict[str, frozenset[str]] = {}
    for group in (frozenset(each) for each in (*clubs.values(), *named) if len(each) > 1):
        found |= {player: found[player] | group if player in found else group for player in group}
    return found


def for_how_long(last: int | None) -> Text:
    return Msg("in every round") if last is None else Msg("up to round {round}", round=last)


def group_text(group: Apart) -> Text:
    return Msg("Kept apart {when}: {players}", when=for_how_long(group.rounds), players=group.players)


def yielded_text(pairs: Sequence[Sequence[str]]) -> Text:
    return Msg(
        "No round keeps everyone apart, so as few as possible meet: {pairs}.",
        pairs=[Joined(" – ", *pair) for pair in pairs],
    )


def as_marks(wishes: Wishes) -> Marks:
    groups = defaultdict(list)
    for number, (players, last) in enumerate(wishes.apart, start=1):
        for player in players:
            groups[player].append(f"group {number}" + (f" to round {last}" if last else ""))
    return {
        "club": wishes.clubs,
        "apart": {player: " & ".join(each) for player, each in groups.items()},
        "away": flagged(wishes.away),
        "declined": flagged(wishes.declined),
    }


def wishes_in(marks: Marks, byes: Sequence[Match], file: Place, warnings: list[Problem]) -> Wishes:
    away, declined = (frozenset(marks.get(kind, ())) for kind in ("away", "declined"))
    return Wishes(list(_groups_in(marks, file, warnings)), marks.get("club", {}), byes, away, declined)


def _groups_in(marks: Marks, file: Place, warnings: list[Problem]) -> Iterator[Apart]:
    groups = defaultdict(list)
    for player, mark in marks.get("apart", {}).items():
        for part in mark.split("&"):
            if found := _MARK.fullmatch(part.strip()):
                groups[int(found[1]), min(int(found[2] or 0), MOST_ROUNDS)].append(player)
            else:
                cause = Msg(
                    "“{mark}” does not say whom {player} is kept apart from.", mark=part, player=player
                )
                fix = Msg("Write it as in: {example}.", example="group 1 to round 3")
                warnings.append(Problem("bad_apart", cause, fix, place=file))
    return (Apart(tuple(players), last or None) for (_, last), players in sorted(groups.items()))
