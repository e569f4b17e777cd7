"""Each player's line for a match."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.points import ZERO
from judgedesk._games.swiss.record import MOST_ROUNDS, PLAYOFF, Match, Record, is_cut
from judgedesk._games.swiss.rules import Rules

Totals = tuple[Decimal, int]


class Line(NamedTuple):
    points: Decimal
    victory_points: int
    counted_as: str
    """wins, draws, losses or byes; empty for a play-off, a top cut's match or an open table."""
    clause: str
    reason: str
    match: Match


def margin(match: Match) -> int:
    """The winner's lead. Reading: a named winner with the lower total wins by 0."""
    lead = (match.score_a or 0) - (match.score_b or 0)
    return max(0, -lead if match.winner() == match.player_b else lead)


def lines_of(match: Match, rules: Rules) -> tuple[Line, ...]:
    """In the order of the match's players."""
    winner, cites = match.winner(), rules.cites
    if is_cut(match.round):
        return tuple(
            Line(ZERO, 0, "", cites.top_cut, _in_the_cut(match, each), match) for each in match.players()
        )
    if match.round == PLAYOFF or match.is_open():
        clause = cites.playoff if match.round == PLAYOFF else cites.totals
        reasons = (
            "open" if match.is_open() else "playoff_won" if each == winner else "playoff_lost"
            for each in match.players()
        )
        return tuple(Line(ZERO, 0, "", clause, reason, match) for reason in reasons)
    if match.forfeit or match.expelled:
        return tuple(_forfeit(match, player, rules) for player in match.players())
    if match.stated is not None:
        return (Line(match.stated, 0, "byes", cites.bye, "stated_bye", match),)
    if not match.player_b:
        return (Line(rules.bye, rules.bye_victory_points, "byes", cites.bye, "bye", match),)
    if not winner:
        return (Line(rules.draw, 0, "draws", cites.draw, "draw", match),) * 2
    lead = margin(match)
    won = Line(rules.win, lead, "wins", cites.win, "win", match)
    if lead <= rules.close_loss_margin:
        lost = Line(rules.close_loss, 0, "losses", cites.close_loss, "close_loss", match)
    else:
        lost = Line(rules.loss, 0, "losses", cites.loss, "loss", match)
    return (won, lost) if winner == match.player_a else (lost, won)


def _in_the_cut(match: Match, player: str) -> str:
    if player in match.expelled:
        return "expelled"
    if match.offenders():
        return "forfeit_lost" if player in match.forfeit else "forfeit_won"
    if match.is_open():
        return "open"
    return "bye" if not match.player_b else "cut_won" if player == match.winner() else "cut_lost"


def _forfeit(match: Match, player: str, rules: Rules) -> Line:
    if player in match.expelled:
        return Line(rules.forfeit_loss, 0, "losses", rules.cites.expulsion, "expelled", match)
    if player in match.forfeit:
        return Line(rules.forfeit_loss, 0, "losses", rules.cites.forfeit, "forfeit_lost", match)
    return Line(
        rules.forfeit_win, rules.forfeit_victory_points, "wins", rules.cites.forfeit, "forfeit_won", match
    )


def _by_lead(record: Record, rules: Rules) -> Iterator[tuple[Match, tuple[Line, ...]]]:
    """A Swiss match with totals and no ruling earns by its lead alone, so each lead is scored once.

    The lines that come with a match may therefore name an earlier one.
    """
    known: dict[int, tuple[Line, ...]] = {}
    for match in record:
        number, _, second, score_a, score_b, winner, forfeit, expelled, _ = match
        is_played = second and PLAYOFF < number <= MOST_ROUNDS
        if not is_played or score_a is None or score_b is None or winner or forfeit or expelled:
            yield match, lines_of(match, rules)
        elif (lead := score_a - score_b) in known:
            yield match, known[lead]
        else:
            yield match, known.setdefault(lead, lines_of(match, rules))


def totals_in(record: Record, rules: Rules) -> dict[str, Totals]:
    """What each player's lines add up to."""
    points: dict[str, Decimal] = defaultdict(Decimal)
    victory_points: dict[str, int] = defaultdict(int)
    for match, lines in _by_lead(record, rules):
        points[match.player_a] += lines[0].points
        victory_points[match.player_a] += lines[0].victory_points
        if match.player_b:
            points[match.player_b] += lines[1].points
            victory_points[match.player_b] += lines[1].victory_points
    return {player: (total, victory_points[player]) for player, total in points.items()}


def ledger_of(record: Record, rules: Rules) -> dict[str, list[Line]]:
    ledger = defaultdict(list)
    for match, lines in _by_lead(record, rules):
        ledger[match.player_a].append(Line(*lines[0][:-1], match))
        if match.player_b:
            ledger[match.player_b].append(Line(*lines[1][:-1], match))
    return dict(ledger)
