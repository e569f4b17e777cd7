"""A player's rating, opened into its formulas with their own numbers."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from judgedesk._clubs.season import P, Row
from judgedesk._clubs.season_ranking import ByFormulas
from judgedesk._core.arithmetic import Number, rounded
from judgedesk._core.formula import Formula, Values
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.points import ZERO, show
from judgedesk._core.season_names import RATING


class Step(NamedTuple):
    name: str
    meaning: Text
    value: Decimal
    formula: str = ""
    """Empty for a sum over the player's games, and for a figure of the whole field."""
    filled: str = ""


def _shown(value: Number) -> Decimal:
    return Decimal(show(rounded(value)))


def _step(name: str, meaning: Text, formula: Formula, values: Values) -> Step:
    return Step(name, meaning, _shown(formula(values)), formula.printed(), formula.filled(values))


def working(ranking: ByFormulas[P], row: Row[P]) -> list[Step]:
    """Each step uses only those before it: the sums, the figures, the rating and then the tie-breaks."""
    rules, values = ranking.rules, row.values
    made = {**rules.working_order(), RATING: ranking.rating}
    used = dict.fromkeys(name for each in (*made.values(), *rules.tie_breaks) for name in each.names)
    return [
        *(Step(name, rules.meaning(name), _shown(values[name])) for name in used if name not in made),
        *(_step(name, rules.meaning(name), formula, values) for name, formula in made.items()),
        *(
            _step(f"tie_break_{number}", Msg("Tie-break {number}", number=number), formula, values)
            for number, formula in enumerate(rules.tie_breaks, start=1)
        ),
    ]


def worth_of_events(ranking: ByFormulas[P], row: Row[P]) -> Iterator[tuple[int, Step]]:
    """By the event's position, where the rules say what an event is worth."""
    if not (worth := ranking.rules.worth):
        return
    for at, placing in ranking.entered[row.player].items():
        name = ranking.events[at].names[0]
        if placing.rank or "place" not in worth.names:
            yield at, _step("worth", name, worth, ranking.in_event(at, placing))
        else:
            yield at, Step("worth", Msg("{event}: thrown out, so no place", event=name), ZERO)
