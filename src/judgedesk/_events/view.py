"""What is derived from an event. Nothing here is stored."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from judgedesk._core.i18n import LANGUAGES, Msg
from judgedesk._core.kinds import spell_value
from judgedesk._core.points import show
from judgedesk._core.problems import NOWHERE, Place, Problem, RefusedError, refusal
from judgedesk._core.rulebook import Rulebook, resolve
from judgedesk._core.rulefile import parsed, read_chain
from judgedesk._events.facts import Announced, Event, PinnedFile
from judgedesk._events.game import Game, Scored

E = TypeVar("E", bound=Event, covariant=True)


def pinned(book: Rulebook) -> tuple[PinnedFile, ...]:
    """An event keeps its rulebook's own text, so that no upgrade can score it under new figures."""
    return tuple(PinnedFile(Path(file.source).name[-100:], file.text) for file in book.files)


def files_of(game: Game[Any, Any], toml: str, place: Place = NOWHERE) -> tuple[PinnedFile, ...]:
    """What an event pins. With no text, that is the built-in rulebook alone."""
    ours = game.rulebooks
    extends = parsed("", toml).content.get("extends") if toml else next(iter(ours))
    if not isinstance(extends, str) or extends not in ours:  # never a path on the server
        fix = Msg('Begin it with a line such as extends = "{name}".', name=next(iter(ours)))
        raise refusal("no_extends", Msg("The rulebook does not say which one it extends."), fix, place=place)
    built_in = pinned(game.built_in(extends))
    return (*built_in, PinnedFile("club.toml", toml)) if toml else built_in


def differing(book: Rulebook) -> dict[str, str]:
    """The settings that were laid over the rulebook's files."""
    filed = resolve(book.files, book.schema, {}).settings
    return {name: spell_value(value) for name, value in book.settings.items() if value != filed[name]}


def resolved(
    game: Game[Any, Any], files: tuple[PinnedFile, ...], settings: Mapping[str, object]
) -> tuple[Rulebook, Any]:
    return _resolved(game, files, tuple((name, spell_value(value)) for name, value in settings.items()))


@lru_cache(maxsize=64)
def _resolved(
    game: Game[Any, Any], files: tuple[PinnedFile, ...], settings: tuple[tuple[str, str], ...]
) -> tuple[Rulebook, Any]:
    first, *others = (parsed(file.name, file.toml) for file in files)
    if (name := first.content.get("name")) in list(game.rulebooks):
        today = read_chain(name, game.rulebooks)[0]
        first = first._replace(content=_reworded(first.content, today.content))
    book = resolve([first, *others], game.schema, dict(settings))
    return book, game.rules(book)


def _reworded(pinned: Mapping[str, Any], today: Mapping[str, Any]) -> dict[str, Any]:
    """Its figures, with today's descriptions: a misleading one is mended for stored events too."""
    kept = dict(pinned)
    for key, value in today.items():
        if key in LANGUAGES and key in kept:
            kept[key] = value
        elif isinstance(value, dict) and isinstance(kept.get(key), dict):
            kept[key] = _reworded(kept[key], value)
    return kept


class View(Generic[E]):
    """The event must not change while this is in use."""

    def __init__(self, event: E) -> None:
        self.event = event
        self.game = event.scoring
        self.book, self.rules = resolved(event.scoring, event.rulebook, event.settings)
        self._scored: dict[int | None, Scored] = {}

    @cached_property
    def names(self) -> dict[int, str]:
        return self.event.names()

    @cached_property
    def ids(self) -> dict[str, int]:
        return {name: number for number, name in self.names.items()}

    def check(self) -> None:
        first: Problem | None = next(self.event.faults(self.rules), None)
        if first:
            raise RefusedError(first)

    def scored(self, upto: int | None = None) -> Scored:
        if upto not in self._scored:
            self._scored[upto] = self.game.score(self.event.record(self.rules, upto)[0], self.rules)
        return self._scored[upto]

    def table_now(self) -> tuple[Announced, ...]:
        return tuple(Announced(row.rank, row.name, show(row.points)) for row in self.scored().rows)


def differences(
    before: tuple[Announced, ...], after: tuple[Announced, ...]
) -> list[tuple[str, Announced | None, Announced | None]]:
    """The players whose rank or points differ between two tables."""
    old, new = ({row.player: row for row in table} for table in (before, after))
    return [
        (player, old.get(player), new.get(player))
        for player in new | old
        if old.get(player) != new.get(player)
    ]
