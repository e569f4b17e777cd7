"""The names that a season's formulas may use, each with what it means."""

from collections.abc import Mapping
from typing import NamedTuple

from judgedesk._core.i18n import Msg, Text

RATING = "rating"

_IN_ANY_GAME: Mapping[str, Text] = {"games": Msg("Games"), "wins": Msg("Wins"), "total": Msg("Points")}
_OVER_EVENTS: Mapping[str, Text] = {
    "events": Msg("Events entered"),
    "worth": Msg("What the counted events are worth"),
}
OF_THE_FIELD: Mapping[str, Text] = {
    "most_games": Msg("The most games that anyone has"),
    "top_three_games": Msg("The mean games of the three who have the most"),
    "players": Msg("Players in the season"),
}
OF_AN_EVENT: Mapping[str, Text] = {
    "place": Msg("The player's place in the event"),
    "size": Msg("Players with a place in the event"),
    "weight": Msg("The event's weight"),
}


class SeasonNames(NamedTuple):
    """What one game adds."""

    sums: Mapping[str, Text] = {}
    """Each is a figure of a player in an event, and is added up over the season."""
    awards: Mapping[str, Text] = {}
    """Titles for the awards that a rulebook need not name itself."""

    def of_a_player(self) -> dict[str, Text]:
        return {**_IN_ANY_GAME, **self.sums, **_OVER_EVENTS, **OF_THE_FIELD}

    def of_an_event(self) -> dict[str, Text]:
        return {**OF_AN_EVENT, **_IN_ANY_GAME, **self.sums}
