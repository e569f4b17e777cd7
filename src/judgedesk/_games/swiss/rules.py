"""A Swiss rulebook: what it may hold, and the shape that scoring needs."""

from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.kinds import POINTS, SIGNED_POINTS, whole
from judgedesk._core.rulebook import Rulebook, Schema, Setting

SCHEMA = Schema(
    {
        "min_rounds": Setting(whole(1, 1000), Msg("The fewest rounds advised")),
        "min_players": Setting(whole(), Msg("The fewest players advised")),
        "round_minutes": Setting(whole(1), Msg("The longest round advised, in minutes")),
        "win": Setting(POINTS, Msg("Points for a win")),
        "close_loss": Setting(POINTS, Msg("Points for a close loss")),
        "close_loss_margin": Setting(whole(), Msg("The widest margin of a close loss")),
        "example_margin": Setting(
            whole(), Msg("The margin in the source's example; only explanations use it")
        ),
        "loss": Setting(SIGNED_POINTS, Msg("Points for any other loss")),
        "draw": Setting(POINTS, Msg("Points for a draw")),
        "bye": Setting(POINTS, Msg("Points for a bye")),
        "bye_victory_points": Setting(whole(), Msg("Victory points for a bye")),
        "forfeit_win": Setting(POINTS, Msg("Points when the opponent forfeits")),
        "forfeit_victory_points": Setting(whole(), Msg("Victory points when the opponent forfeits")),
        "forfeit_loss": Setting(SIGNED_POINTS, Msg("Points for the player who forfeits")),
        "no_show_minutes": Setting(
            whole(0, 1440), Msg("Minutes that the desk waits before a no-show's forfeit")
        ),
    },
    terms={},
    never_below=(("win", "draw"), ("win", "close_loss"), ("win", "loss"), ("forfeit_win", "forfeit_loss")),
)


class Rules(NamedTuple):
    book: Rulebook
    min_rounds: int
    min_players: int
    round_minutes: int
    win: Decimal
    close_loss: Decimal
    close_loss_margin: int
    example_margin: int
    loss: Decimal
    draw: Decimal
    bye: Decimal
    bye_victory_points: int
    forfeit_win: Decimal
    forfeit_victory_points: int
    forfeit_loss: Decimal
    no_show_minutes: int

    def rounds_for(self, players: int) -> int:
        return max(self.min_rounds, rounds_needed(players))


def rules_of(book: Rulebook) -> Rules:
    return Rules(book, **book.settings)


def rounds_needed(players: int) -> int:
    """The smallest r with players ≤ 2^r."""
    return max(players - 1, 0).bit_length()
