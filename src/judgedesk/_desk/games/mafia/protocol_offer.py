"""What a protocol asks for, on a screen or on paper: just what the rulebook has."""

from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.games.mafia.console.proposing import LONGEST_LIST
from judgedesk._games.mafia.bonuses import TICK, Bonus
from judgedesk._games.mafia.rules import Rules


class ProtocolOffer(NamedTuple):
    extras: list[Decimal]
    """0 first, then the pluses, then the minuses. Empty if the judge gives none."""
    auto_extra: Decimal
    has_penalties: bool
    bonuses: list[Bonus]
    """Those that the judge ticks."""
    left: str
    """When it matters who had left: always, in a draw, or never."""
    first_killed_names: str
    may_lift_cap: bool
    has_compensation: bool

    @property
    def best_move_label(self) -> Text:
        return Msg("Named black") if self.first_killed_names == "colours" else Msg("Best move")


def offer_of(rules: Rules) -> ProtocolOffer:
    extras = sorted(rules.extras(LONGEST_LIST), key=lambda extra: (extra < 0, abs(extra)))
    in_a_draw = "draw" if rules.draw_left != rules.draw_at_table else "never"
    return ProtocolOffer(
        extras if len(extras) > 1 else [],
        rules.auto_extra,
        bool(rules.offences),
        [each for each in rules.bonuses.values() if each.earned_by == TICK],
        "always" if rules.derives_bonuses else in_a_draw,
        rules.first_killed_names,
        rules.approved_cap > rules.best_move_cap,
        rules.book.settings["compensation"] != "none" or any(rules.book.settings["final_rates"]),
    )
