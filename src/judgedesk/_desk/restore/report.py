"""What a restore does to each thing, by name."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.text import alphabetical

Fate = Literal["replaced", "both", "kept", "added", "same"]
Kind = Literal["club", "event", "season", "player", "host", "account"]

FATES: dict[Fate, Text] = {
    "replaced": Msg("Replaced by the backup's version"),
    "both": Msg("Kept in both versions: the backup's is added, outside any club"),
    "kept": Msg("Left as on this desk, though the backup differs"),
    "added": Msg("Added from the backup"),
    "same": Msg("The same here and in the backup"),
}
KINDS: dict[Kind, Text] = {
    "club": Msg("Clubs"),
    "event": Msg("Events", context="a club's"),
    "season": Msg("Seasons and series"),
    "player": Msg("Players"),
    "host": Msg("The club's hosts"),
    "account": Msg("Organisers' accounts"),
}


class Reported(NamedTuple):
    fate: Fate
    kind: Kind
    key: str
    name: str
    address: str = ""
    note: Text = ""
    is_choice: bool = False
    """Taking the backup's version would undo something that was done on this desk."""


class Outcome(NamedTuple):
    items: list[Reported]
    written: list[str]
    """The addresses of the events that were added or replaced."""
    saved: Path | None = None
    """Restoring this file undoes what was replaced."""


def grouped(items: Iterable[Reported]) -> Iterator[tuple[Text, list[tuple[Text, list[Reported]]]]]:
    """Under a heading for each fate, and then one for each kind."""
    found: dict[Fate, dict[Kind, list[Reported]]] = {}
    for each in sorted(items, key=lambda each: alphabetical(each.name)):
        found.setdefault(each.fate, {}).setdefault(each.kind, []).append(each)
    for fate, heading in FATES.items():
        if kinds := found.get(fate):
            yield heading, [(title, kinds[kind]) for kind, title in KINDS.items() if kind in kinds]
