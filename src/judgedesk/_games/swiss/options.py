"""The options beyond the source: what they are called, and which of them are on."""

from collections.abc import Iterator

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._games.swiss.apart import clubs_last_round, for_how_long
from judgedesk._games.swiss.rules import SCHEMA, Rules


def options_on(rules: Rules) -> Iterator[Text]:
    """A phrase for each, for the line at the top of an event's page."""
    if rules.has_own_tie_breaks():
        named = SCHEMA.value_name(rules.tie_breaks)
        yield Msg("Tie-breaks: {order}", order=named) if rules.tie_breaks else Msg("No tie-breaks")
    if rules.top_cut:
        third = Msg("with a match for third") if rules.third_place and rules.top_cut > 2 else ""
        yield Joined(", ", Msg("Top {size}", size=rules.top_cut), third)
    if rules.clubs_apart:
        yield Msg("Clubmates are kept apart {when}", when=for_how_long(clubs_last_round(rules)))
    if rules.spread_pair_downs:
        yield Msg("Pair-downs are spread")
    if rules.bye_requests:
        yield Msg("Players may ask for a bye")
