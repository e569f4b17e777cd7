"""A player's rating, opened into its formulas with their own numbers."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from judgedesk._clubs.season import P, Row
from judgedesk._clubs.season_ranking import ByFormulas, Ranking
from judgedesk._core.arithmetic import Number, rounded
from judgedesk._core.formula import Formula, Values
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.points import ZERO, add, show
from judgedesk._core.season_names import RATING
from judgedesk._core.season_rules import Award


class Term(NamedTuple):
    """A piece of a formula: signs and numbers as written, or a name's value with its meaning."""

    shown: Text | Decimal
    meaning: Text = ""


class Step(NamedTuple):
    name: str
    meaning: Text
    value: Decimal
    formula: str = ""
    """Empty for a sum over the player's games, and for a figure of the whole field."""
    filled: str = ""
    terms: Sequence[Term] = ()

    def as_json(self) -> dict[str, object]:
        said = {"name": self.name, "meaning": str(self.meaning), "value": self.value}
        return said | {"formula": self.formula, "filled": self.filled}


def _shown(value: Number) -> Decimal:
    return Decimal(show(rounded(value)))


def _step(name: str, meaning: Text, formula: Formula, values: Values, meant: Callable[[str], Text]) -> Step:
    terms: list[Term] = []
    for is_name, run in groupby(formula.pieces(), itemgetter(1)):
        text = "".join(piece for piece, _ in run)  # two names never stand side by side
        terms.append(Term(_shown(values[text]), meant(text)) if is_name else Term(text.strip()))
    return Step(name, meaning, _shown(formula(values)), formula.printed(), formula.filled(values), terms)


def working(ranking: ByFormulas[P], row: Row[P]) -> list[Step]:
    """Each step uses only those before it: the sums, the figures, the rating and then the tie-breaks."""
    rules, values = ranking.rules, row.values
    made = {**rules.working_order(), RATING: ranking.rating}
    used = dict.fromkeys(name for each in (*made.values(), *rules.tie_breaks) for name in each.names)
    return [
        *(Step(name, rules.meaning(name), _shown(values[name])) for name in used if name not in made),
        *(_step(name, rules.meaning(name), formula, values, rules.meaning) for name, formula in made.items()),
        *(
            _step(
                f"tie_break_{number}",
                Msg("Tie-break {number}", number=number),
                formula,
                values,
                rules.meaning,
            )
            for number, formula in enumerate(rules.tie_breaks, start=1)
        ),
    ]


def rating_first(ranking: Ranking[P], row: Row[P]) -> list[Step]:
    """For a page, under any method: the figure that decides, and then each formula that leads to it."""
    if isinstance(ranking, ByFormulas):
        steps = [each for each in working(ranking, row) if each.formula]
        at = [each.name for each in steps].index(RATING)
        return [*steps[at::-1], *steps[at + 1 :]]
    if ranking.method.average:
        meanings = {"total": Msg("Points"), "games": Msg("Games")}
        values: Values = {"total": row.exact_total, "games": row.games}
        return [
            _step(RATING, Msg("Per game"), Formula("total / games", meanings), values, meanings.__getitem__)
        ]
    dropped = add(row.points[at] for at in row.dropped)
    terms = [Term(_shown(row.total + dropped), Msg("Points in all events"))]
    if row.dropped:
        terms += Term("−"), Term(_shown(dropped), Msg("Not among the best"))
    return [Step(RATING, Msg("Total"), row.total, terms=terms)]


def for_award(ranking: ByFormulas[P], row: Row[P], award: Award) -> Step:
    return _step("award", award.title, award.formula, row.values, ranking.rules.meaning)


def worth_of_events(ranking: ByFormulas[P], row: Row[P]) -> Iterator[tuple[int, Step]]:
    """By the event's position, where the rules say what an event is worth."""
    if not (worth := ranking.rules.worth):
        return
    for at, placing in ranking.entered[row.player].items():
        name = ranking.events[at].names[0]
        if placing.rank or "place" not in worth.names:
            yield at, _step("worth", name, worth, ranking.in_event(at, placing), ranking.rules.meaning)
        else:
            yield at, Step("worth", Msg("{event}: thrown out, so no place", event=name), ZERO)
