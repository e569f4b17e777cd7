"""What a protocol asks for, on a screen or on paper: just what the rulebook has."""

from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.games.mafia.console.proposing import LONGEST_LIST
from judgedesk._games.mafia.bonuses import TICK, Bonus
from judgedesk._games.mafia.record import BEST_MOVE_SEATS, DEAL, ROLE_NAMES, SEATS, TEAM
from judgedesk._games.mafia.rules import Rules


class SeatMark(NamedTuple):
    """What a tap on a seat can make of it."""

    key: str
    """A role, or the field that holds the marked seats."""
    label: Text
    prompt: Text
    most: int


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
    most_named: int

    @property
    def best_move_label(self) -> Text:
        return Msg("Named black") if self.first_killed_names == "colours" else Msg("Best move")

    @property
    def team_bonuses(self) -> list[Bonus]:
        """Those that are open to one whole team, and so can be given with one tick."""
        teams = [{role for role in TEAM if TEAM[role] == team} for team in TEAM.values()]
        return [each for each in self.bonuses if set(each.roles) in teams and not each.first_killed]

    def marks(self) -> list[SeatMark]:
        """In the order in which a judge is asked for them."""
        dealing = {
            "don": Msg("Tap the don"),
            "mafia": Msg("Tap the other two blacks"),
            "sheriff": Msg("Tap the sheriff"),
        }
        marks = [SeatMark(role, ROLE_NAMES[role], prompt, DEAL[role]) for role, prompt in dealing.items()]
        marks.append(
            SeatMark("first_killed", Msg("Killed first"), Msg("Tap who was killed first, if anyone"), 1)
        )
        if self.first_killed_names != "nothing":
            prompt = Msg("Tap the seats named black")
            marks.append(SeatMark("best_move", self.best_move_label, prompt, self.most_named))
        if self.first_killed_names == "colours":
            marks.append(
                SeatMark("named_red", Msg("Named red"), Msg("Tap the seats named red"), self.most_named)
            )
        if self.left != "never":
            marks.append(SeatMark("left", Msg("Had left"), Msg("Tap everyone who had left"), SEATS))
        return marks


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
        int(rules.book.settings["colours_named"]) if rules.names_colours else BEST_MOVE_SEATS,
    )
