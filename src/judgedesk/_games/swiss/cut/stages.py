"""The rounds of a top cut: their numbers in a record, their words in a sheet, and their names."""

from judgedesk._core.i18n import Msg, Text
from judgedesk._games.swiss.record import FINAL, PLAYOFF, QUARTERFINAL, SEMIFINAL, THIRD, TOP_16, TOP_32

PLAYERS = {TOP_32: 32, TOP_16: 16, QUARTERFINAL: 8, SEMIFINAL: 4, FINAL: 2}
"""The rounds that lead to the title, in order, each with the size of its field."""
ROUND_OF = {players: number for number, players in PLAYERS.items()}

KEYS = {
    TOP_32: "top32",
    TOP_16: "top16",
    QUARTERFINAL: "quarterfinal",
    SEMIFINAL: "semifinal",
    THIRD: "third",
    FINAL: "final",
}
NAMES: dict[int, Text] = {
    TOP_32: Msg("Round of 32"),
    TOP_16: Msg("Round of 16"),
    QUARTERFINAL: Msg("Quarter-finals"),
    SEMIFINAL: Msg("Semi-finals"),
    THIRD: Msg("Match for third"),
    FINAL: Msg("Final"),
}


def key_of(number: int) -> int | str:
    """A round as a sheet and the JSON give it."""
    return "playoff" if number == PLAYOFF else KEYS.get(number, number)


def name_of(number: int) -> int | Text:
    return Msg("Play-off") if number == PLAYOFF else NAMES.get(number, number)


def in_order_of_play(number: int) -> tuple[int, int]:
    """Play-offs settle the Swiss table, so they come between its rounds and the cut."""
    return (TOP_32, 0) if number == PLAYOFF else (number, 1)
