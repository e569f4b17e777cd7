"""A round by all five priorities."""

from collections.abc import Sequence

from .blockers import blockers
from .cheapest import cheapest
from .cost import cost_of
from .facts import Entrant, Round
from .field import Field, drawn_field
from .plan.lookahead import Lookahead


def pair_round(entrants: Sequence[Entrant], *, seed: int, rounds_after: int = 0) -> Round:
    """The best round, given how many more are planned after it. Raises Unpairable if none is legal."""
    return best_round(drawn_field(entrants, seed), rounds_after)


def best_round(field: Field, rounds_after: int) -> Round:
    plain = cheapest(field)
    if plain is None:
        raise blockers(field)
    pairs, outlook = Lookahead(field, rounds_after).choose(plain)
    limited_by_plan = pairs is not plain and cost_of(field, pairs) != cost_of(field, plain)
    yielded, _ = field.named(field.yielded(pairs))
    return Round(*field.named(pairs), outlook, limited_by_plan, tuple(yielded))
