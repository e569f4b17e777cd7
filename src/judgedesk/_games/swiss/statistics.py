"""How the matches ended, round by round."""

from collections import Counter, defaultdict

from judgedesk._games.swiss.record import Record, is_swiss
from judgedesk._games.swiss.rules import Rules
from judgedesk._games.swiss.scoring import lines_of

_ENDINGS = {
    "loss": "clear",
    "close_loss": "close",
    "draw": "draw",
    "forfeit_lost": "forfeit",
    "expelled": "forfeit",
}


def endings(record: Record, rules: Rules) -> dict[int, Counter[str]]:
    """Counts of clear, close, draw and forfeit. Byes, play-offs, a top cut and open tables are left out."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for match in record:
        if is_swiss(match.round) and match.player_b and not match.is_open():
            ending = next(_ENDINGS[line.reason] for line in lines_of(match, rules) if line.reason in _ENDINGS)
            counts[match.round][ending] += 1
    return dict(counts)
