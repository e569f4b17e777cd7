"""What follows from the number of opponents that each player has left."""

from ..facts import Outlook
from ..field import Field


def outlook_by_degrees(field: Field, rounds_after: int) -> Outlook:
    """POSSIBLE here means: after any legal round that gives no second bye, and there is such a round."""
    if rounds_after <= 0:
        return Outlook.POSSIBLE
    at_most = field.most_met(range(field.size))
    if _always_enough(_degrees(field, [at_most] * field.size), rounds_after):
        return Outlook.POSSIBLE
    degrees = _degrees(field, _met_counts(field))
    if degrees[0] <= rounds_after:
        return Outlook.IMPOSSIBLE
    return Outlook.POSSIBLE if _always_enough(degrees, rounds_after) else Outlook.UNKNOWN


def _met_counts(field: Field) -> list[int]:
    place = {name: player for player, name in enumerate(field.names)}
    counts = [0] * field.size
    for player, name in enumerate(field.names):
        for opponent in field.met[player]:
            other = place.get(opponent, player)
            if other != player:
                counts[player] += 1
                counts[other] += name not in field.met[other]
    return counts


def _degrees(field: Field, met_counts: list[int]) -> list[int]:
    """In ascending order. In an odd field the bye is one more opponent, for those who have had none."""
    degrees = [field.size - 1 - met for met in met_counts]
    if field.size % 2:
        fresh = [entrant.byes == 0 for entrant in field.entrants]
        degrees = [degree + may_rest for degree, may_rest in zip(degrees, fresh, strict=True)]
        degrees.append(sum(fresh))
    return sorted(degrees)


def _always_enough(degrees: list[int], rounds_after: int) -> bool:
    """Chvátal's condition for a cycle through everyone, which holds two rounds.

    Each round takes one from every degree, so if the condition holds before the last two rounds, it holds
    before all the earlier ones, however those are paired.
    """
    size, played = len(degrees), max(1, rounds_after - 1)
    return degrees[0] > rounds_after and all(
        degrees[rank - 1] - played > rank or degrees[size - rank - 1] - played >= size - rank
        for rank in range(1, size // 2)
    )
