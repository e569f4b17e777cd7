"""Each player's line for a match."""

from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.points import ZERO
from judgedesk._games.swiss.record import PLAYOFF, Match, Record
from judgedesk._games.swiss.rules import Rules


class Line(NamedTuple):
    points: Decimal
    victory_points: int
    counted_as: str
    """wins, draws, losses or byes; empty for a play-off or an open table."""
    clause: str
    reason: str
    match: Match


def margin(match: Match) -> int:
    """The winner's lead. Reading: a named winner with the lower total wins by 0."""
    lead = (match.score_a or 0) - (match.score_b or 0)
    return max(0, -lead if match.winner() == match.player_b else lead)


def lines_of(match: Match, rules: Rules) -> tuple[Line, ...]:
    """In the order of the match's players."""
    winner = match.winner()
    if match.round == PLAYOFF or match.is_open():
        clause = "playoff" if match.round == PLAYOFF else "totals"
        reasons = (
            "open" if match.is_open() else "playoff_won" if each == winner else "playoff_lost"
            for each in match.players()
        )
        return tuple(Line(ZERO, 0, "", clause, reason, match) for reason in reasons)
    if match.forfeit or match.expelled:
        return tuple(_forfeit(match, player, rules) for player in match.players())
    if not match.player_b:
        return (Line(rules.bye, rules.bye_victory_points, "byes", "bye", "bye", match),)
    if not winner:
        return (Line(rules.draw, 0, "draws", "draw", "draw", match),) * 2
    lead = margin(match)
    won = Line(rules.win, lead, "wins", "win", "win", match)
    if lead <= rules.close_loss_margin:
        lost = Line(rules.close_loss, 0, "losses", "close_loss", "close_loss", match)
    else:
        lost = Line(rules.loss, 0, "losses", "loss", "loss", match)
    return (won, lost) if winner == match.player_a else (lost, won)


def _forfeit(match: Match, player: str, rules: Rules) -> Line:
    if player in match.expelled:
        return Line(rules.forfeit_loss, 0, "losses", "expulsion", "expelled", match)
    if player in match.forfeit:
        return Line(rules.forfeit_loss, 0, "losses", "forfeit", "forfeit_lost", match)
    return Line(rules.forfeit_win, rules.forfeit_victory_points, "wins", "forfeit", "forfeit_won", match)


def ledger_of(record: Record, rules: Rules) -> dict[str, list[Line]]:
    ledger = defaultdict(list)
    for match in record:
        lines = lines_of(match, rules)
        ledger[match.player_a].append(lines[0])
        if match.player_b:
            ledger[match.player_b].append(lines[1])
    return dict(ledger)
