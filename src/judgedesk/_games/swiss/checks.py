"""Whether matches, and the event as a whole, keep to the rulebook."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._games.swiss.cut.stages import name_of
from judgedesk._games.swiss.record import PLAYOFF, Match, Record, is_cut, is_swiss
from judgedesk._games.swiss.rules import Rules, rounds_needed


class Finding(NamedTuple):
    field: str
    problem: Problem
    is_fault: bool = True


def match_findings(match: Match) -> Iterator[Finding]:
    """Each names its rule, for `Citations.cited`."""
    first, second = match.player_a, match.player_b
    if first == second:
        cause = Msg("{player} is paired with themselves.", player=first)
        yield Finding("player_b", Problem("self_pairing", cause, Msg("Correct one of the names."), "pairing"))
    elif not second:
        if match.round == PLAYOFF:
            cause = Msg("A play-off needs two players.")
            yield Finding("player_b", Problem("playoff_bye", cause, Msg("Name the opponent."), "playoff"))
        elif match.score_b:
            cause = Msg(
                "This counts as a bye for {player}, though the missing opponent has a total.", player=first
            )
            yield Finding(
                "score_b", Problem("bye_with_total", cause, Msg("Name the opponent."), "bye"), False
            )
    elif match.forfeit or match.expelled:
        if not (is_swiss(match.round) or match.winner() or match.expelled):
            yield Finding("winner", undecided(match.round))
    elif (match.score_a is None) != (match.score_b is None):
        cause = Msg("The total of {player} is missing.", player=first if match.score_a is None else second)
        problem = Problem("one_total", cause, Msg("Give both totals; 0 is a total too."), "totals")
        yield Finding("score_a" if match.score_a is None else "score_b", problem)
    elif match.is_open():
        cause = Msg(
            "The table of {first} and {second} is still open, and is left out.", first=first, second=second
        )
        yield Finding(
            "score_a", Problem("open_table", cause, Msg("Enter both totals, or a forfeit."), "totals"), False
        )
    elif not (is_swiss(match.round) or match.winner()):
        yield Finding("winner", undecided(match.round))
    elif match.named_winner and match._replace(named_winner="").winner() not in ("", match.named_winner):
        cause = Msg(
            "{player} is the winner with the lower total, and so wins by 0.", player=match.named_winner
        )
        yield Finding(
            "winner",
            Problem("winner_behind", cause, Msg("Check whether the totals are swapped."), "totals"),
            False,
        )


def undecided(number: int) -> Problem:
    fix = Msg("Name one in the column “winner”.")
    if is_cut(number):
        return Problem("cut_undecided", Msg("A knockout match needs a winner."), fix, "top_cut")
    return Problem("playoff_undecided", Msg("A play-off needs a winner."), fix, "playoff")


def double_bookings(record: Record) -> Iterator[tuple[int, int, str]]:
    """Two matches, by their place in the record, and the player who has both in one round."""
    rounds: dict[int, dict[str, int]] = defaultdict(dict)
    for at, match in enumerate(record):
        if match.round != PLAYOFF:
            playing = rounds[match.round]
            if playing.setdefault(match.player_a, at) != at:
                yield playing[match.player_a], at, match.player_a
            if match.player_b and playing.setdefault(match.player_b, at) != at:
                yield playing[match.player_b], at, match.player_b


def history_warnings(record: Record) -> Iterator[tuple[int, Problem]]:
    """What a fair pairing would not have done. It was played, so it counts."""
    met: dict[tuple[str, str], int] = {}
    byes: Counter[int] = Counter()
    expelled: dict[str, int] = {}
    for at in sorted(range(len(record)), key=[match.round for match in record].__getitem__):
        match = record[at]
        number, first, second = match[:3]
        if number == PLAYOFF:
            continue
        if is_cut(number) or match.stated is not None:
            pass  # a cut may have rematches and several byes, and any number may sit a round out
        elif not second:
            byes[number] += 1
            if byes[number] == 2:
                cause = Msg("Round {round} has more than one bye.", round=number)
                yield (
                    at,
                    Problem("two_byes", cause, Msg("Check whether an opponent's name is missing."), "bye"),
                )
        elif (
            before := met.setdefault((first, second) if first < second else (second, first), number)
        ) != number:
            cause = Msg(
                "{first} and {second} already met in round {round}.", first=first, second=second, round=before
            )
            yield at, Problem("rematch", cause, Msg("The match counts; check the names."), "pairing")
        if expelled:
            for player in (each for each in match.players() if each in expelled):
                cause = Msg(
                    "{player} plays after being expelled in round {round}.",
                    player=player,
                    round=name_of(expelled[player]),
                )
                yield (
                    at,
                    Problem(
                        "plays_after_expulsion", cause, Msg("The match counts; check the names."), "expulsion"
                    ),
                )
        for player in match.expelled:
            expelled.setdefault(player, number)


def size_warnings(players: int, rounds: int, rules: Rules) -> Iterator[Problem]:
    if rounds < rounds_needed(players):
        cause = Msg(
            "Too few rounds for the field: {rounds} so far, and {count} player needs {needed}.",
            "Too few rounds for the field: {rounds} so far, and {count} players need {needed}.",
            rounds=rounds,
            count=players,
            needed=rules.rounds_for(players),
        )
        yield Problem("too_few_rounds", cause, Msg("Play more before naming a winner."), rules.cites.rounds)
    elif rounds < rules.min_rounds:
        cause = Msg(
            "There is {count} round, and at least {least} are advised.",
            "There are {count} rounds, and at least {least} are advised.",
            count=rounds,
            least=rules.min_rounds,
        )
        yield Problem("few_rounds", cause, clause=rules.cites.rounds)
    if players < rules.min_players:
        cause = Msg(
            "There is {count} player, and at least {least} are advised.",
            "There are {count} players, and at least {least} are advised.",
            count=players,
            least=rules.min_players,
        )
        yield Problem("few_players", cause, clause=rules.cites.rounds)
