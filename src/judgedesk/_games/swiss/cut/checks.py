"""Whether a top cut's matches make a knockout."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem
from judgedesk._core.ranking import Merit
from judgedesk._games.swiss.cut.bracket import Bracket
from judgedesk._games.swiss.cut.seeding import is_seeded
from judgedesk._games.swiss.cut.stages import NAMES, PLAYERS
from judgedesk._games.swiss.record import FINAL, SEMIFINAL, THIRD, Match
from judgedesk._games.swiss.rules import Rules

INCOMPLETE, NOT_SEEDED = "cut_incomplete", "cut_not_seeded"


def cut_faults(bracket: Bracket, entered: Collection[str], rules: Rules) -> Iterator[tuple[Match, Problem]]:
    """`entered` are those who have a Swiss round."""
    seen: Counter[int] = Counter()
    for match in bracket.matches:
        seen[match.round] += 1
        most = PLAYERS.get(match.round, 2) // 2
        causes = [_misplaced(bracket, match, player, entered) for player in match.players()]
        if seen[match.round] > most:
            causes.append(
                Msg(
                    "This round of the knockout has only {count} match.",
                    "This round of the knockout has only {count} matches.",
                    count=most,
                )
            )
        if cause := next(filter(None, causes), None):
            fix = Msg("Check the names, the round, and who won the match before.")
            yield (
                match,
                Problem("bad_bracket", Joined(": ", NAMES[match.round], cause), fix, rules.cites.top_cut),
            )


def _misplaced(bracket: Bracket, match: Match, player: str, entered: Collection[str]) -> Text:
    if player not in entered:
        return Msg("{player} is in the knockout, but played no Swiss round.", player=player)
    if match.round == THIRD:
        semifinal = next((each for each in bracket.played(SEMIFINAL) if player in each.players()), None)
        has_lost = semifinal and not semifinal.is_open() and semifinal.goes_through() != player
        return "" if has_lost else Msg("{player} has not lost a semi-final.", player=player)
    for number in reversed([each for each in bracket.rounds if each < min(match.round, THIRD)]):
        played = bracket.played(number)
        own = next((each for each in played if player in each.players()), None)
        if own.goes_through() != player if own else 2 * len(played) >= PLAYERS[number]:
            return Msg(
                "{player} has not won in an earlier round ({round}).", player=player, round=NAMES[number]
            )
    return ""


def cut_warnings(bracket: Bracket, merits: Mapping[str, Merit], rules: Rules) -> Iterator[Problem]:
    """`merits` leave out play-offs, since one for a prize may follow the cut."""
    opening, clause = bracket.opening(), rules.cites.top_cut
    if not opening:
        return
    last = bracket.matches[-1].round
    for number in bracket.rounds:
        slots = [] if number == THIRD else bracket.rounds[number]
        missing = sum(slot.match is None and slot.winner() is None for slot in slots)
        if missing and (number == opening[0].round or number < min(last, FINAL)):
            cause = Msg(
                "{round}: {count} match is missing, so the knockout's places may be wrong.",
                "{round}: {count} matches are missing, so the knockout's places may be wrong.",
                round=NAMES[number],
                count=missing,
            )
            fix = Msg("Add a row for each, with no opponent for a player who went straight through.")
            yield Problem(INCOMPLETE, cause, fix, clause)
    if bracket.is_whole() and not is_seeded(opening, merits):
        cause = Msg("The knockout is not seeded as the Swiss table now stands, first against last.")
        yield Problem(NOT_SEEDED, cause, Msg("Its matches count as they were played."), clause)
    if rules.top_cut not in (0, bracket.size):
        cause = Msg(
            "The settings plan a top {planned}, but the knockout is a top {size}.",
            planned=rules.top_cut,
            size=bracket.size,
        )
        yield Problem("cut_size", cause, Msg("Its matches count as they were played."), clause)
