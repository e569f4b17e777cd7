"""The players of a file. A seat with a role and no name is a guest of its own, outside the ranking."""

import re
import string
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import count
from typing import cast

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem
from judgedesk._games.mafia.sheet.blocks import Block
from judgedesk._sheets import names
from judgedesk._sheets.words import is_blank

_GUEST = re.compile(r"\?\d+")
_NO_NAME = Problem(
    "no_player", Msg("The player's name is missing."), Msg("Type it in, or write “?” for a guest.")
)


def _is_nameless(cell: str) -> bool:
    if cell[:1].isalnum():
        return False
    return all(
        each in string.punctuation or each == " " or unicodedata.category(each)[0] == "P"
        for each in names.clean(cell)
    )


def is_guest(player: str) -> bool:
    """By the name that a nameless seat is given, which reads the same in every language."""
    return _GUEST.fullmatch(player) is not None


class Players:
    def __init__(self, typed: Mapping[str, int], file: Place) -> None:
        """`typed` says how often each cell occurs."""
        nameless = set(filter(_is_nameless, typed))
        self.roster = names.Roster({cell: typed[cell] for cell in typed if cell not in nameless}, file)
        self.roster.by_cell |= dict.fromkeys(nameless, _NO_NAME)
        self._all_named = Problem not in set(map(type, self.roster.by_cell.values()))
        self._unused = (name for number in count(1) if (name := f"?{number}") not in self.roster.shown)
        self.guests: dict[str, Place] = {}

    def at_table(self, block: Block, column: Sequence[str], faults: list[Problem]) -> tuple[str, ...]:
        players = list(map(self.roster.by_cell.__getitem__, column))
        if self._all_named:
            return cast("tuple[str, ...]", tuple(players))
        is_anyone_named = any(each is not _NO_NAME for each in players)
        for at, (cell, player) in enumerate(zip(column, players, strict=True)):
            # Our own sheet has a row ready for every seat, so an empty one was forgotten.
            is_forgotten = is_blank(cell) and block.layout.is_ours("player")
            if player is _NO_NAME and is_anyone_named and not is_forgotten:
                players[at] = guest = next(self._unused)
                self.roster.shown[guest] = guest
                self.guests[guest] = block.place("player", at)
            elif isinstance(player, Problem):
                faults.append(player.at(block.place("player", at)))
                players[at] = ""
        return cast("tuple[str, ...]", tuple(players))

    def warnings(self, guests: frozenset[str]) -> list[Problem]:
        """`guests` are those of the sound games."""
        places = [place for guest, place in self.guests.items() if guest in guests]
        cause = Msg(
            "{count} seat has no name. It is read as a guest, outside the ranking.",
            "{count} seats have no name. Each is read as a guest of its own, outside the ranking.",
            count=len(places),
        )
        fix = Msg("If it was a known player, type the name in.")
        return self.roster.warnings + [
            Problem("nameless_guests", cause, fix, place=each) for each in places[:1]
        ]
