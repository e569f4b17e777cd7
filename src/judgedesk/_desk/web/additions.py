"""How a higher floor or a game adds its part to a shared page, which does not import it."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

Place = Literal[
    "head",
    "above_heading",
    "above_event",
    "standings_actions",
    "below_player",
    "player_actions",
    "home_top",
    "home_actions",
    "home_foot",
    "below_event",
    "on_the_board",
    "event_settings",
    "settings_sections",
    "exports",
    "for_the_room",
    "club_rules",
    "rules_preview",
]
Context = Mapping[str, Any]


class Addition(NamedTuple):
    template: str
    context: Callable[[Context], Context | None]
    """From the page's context, what else the template needs. With None, the part is left out."""


ADDED: dict[Place, list[Addition]] = defaultdict(list)


def add(place: Place, template: str, context: Callable[[Context], Context | None] = lambda _page: {}) -> None:
    """Called beside the floor's routes, which are loaded before any page is drawn."""
    ADDED[place].append(Addition(template, context))
