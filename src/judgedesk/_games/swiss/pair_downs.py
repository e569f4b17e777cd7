"""How often each player has been paired down."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal

from judgedesk._games.swiss.scoring import Line


def pair_downs(ledger: Mapping[str, Sequence[Line]]) -> Counter[str]:
    """Matches against someone who then had fewer points. Reading: a bye is not one."""
    before: dict[tuple[str, int], Decimal] = defaultdict(Decimal)
    for player, lines in ledger.items():
        points = Decimal(0)
        for line in sorted(lines, key=lambda line: line.match.round):
            before[player, line.match.round] = points
            points += line.points
    return Counter(
        player
        for player, lines in ledger.items()
        for match in (line.match for line in lines)
        if any(before[other, match.round] < before[player, match.round] for other in match.players())
    )
