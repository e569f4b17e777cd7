"""What a game adds to its clubs' pages: `CLUB`, in the module `club` of its pages. A game may have none."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.models import StoredEvent
from judgedesk._events.commands import Write
from judgedesk._games.registry import GAMES

Check = Callable[[Club, StoredEvent, Write[Any]], None]
"""Runs after a command, in one of a club's events. It may refuse the write, or add a question to it."""


class Button(NamedTuple):
    label: Text
    address: str
    """Where it posts."""


class ClubParts(NamedTuple):
    pitch: Text = ""
    """What the desk does for this game, for one who has not tried it."""
    icon: str = "dices"
    start: Callable[[Club], Button | None] = lambda _club: None
    """What a host presses on an ordinary day."""
    start_without_club: Callable[[], Button | None] = lambda: None
    """The same, on the home page of an organiser who has no club of this game."""
    checks: Mapping[str, Check] = {}
    """By the action of one of the game's own commands."""
    answered_by_rulebook: Collection[str] = ()
    """The fields that the form of a new event leaves out in a club that has a rulebook of its own."""
    about_hosts: Text = Msg(
        "Each has one link for all the club's events, and needs no password. "
        "They are referees in its new tournaments."
    )
    career: str = ""
    """The template of a player's own figures."""
    roles: Mapping[str, Text] = {}
    sides: Sequence[Text] = ()
    """Where a game has two, the headings of each one's wins under a host."""
    gives_extras: bool = False
    """Whether hosts give points of their own, so that one game can be a record."""
    about_sides: Callable[[int, Text, Text], Text] = lambda _games, _first, _second: ""
    """Under the rating: of so many games, the share that each side won."""


@cache
def club_parts(game: str) -> ClubParts:
    module = f"{GAMES[game].pages}.club"
    return import_module(module).CLUB if find_spec(module) else ClubParts()
