"""What is derived from an event. Nothing here is stored."""

import copy
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from judgedesk._core.i18n import LANGUAGES, Msg
from judgedesk._core.kinds import spell_value
from judgedesk._core.points import show
from judgedesk._core.problems import NOWHERE, Place, Problem, RefusedError, refusal
from judgedesk._core.rulebook import Rulebook, resolve
from judgedesk._core.rulefile import parsed, read_chain
from judgedesk._events.carrying import Derived, Reading, Recipe, Step, Trail, watched
from judgedesk._events.facts import DANGLING, Announced, Event, PinnedFile, Table, table_key
from judgedesk._events.game import Game, Scored
from judgedesk._events.history import Slot, replaced_between, value_in, with_values

E = TypeVar("E", bound=Event, covariant=True)
T = TypeVar("T")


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


def follow(draft: Event, files: tuple[PinnedFile, ...]) -> None:
    """Puts an event under another rulebook. Two presets may give one number to quite different clauses."""
    old, new = (resolved(draft.scoring, each, {})[0] for each in (draft.rulebook, files))
    shared = old.clauses.keys() & new.clauses.keys() if old.preset != new.preset else ()
    for number in sorted(draft.clauses_given().intersection(shared) if shared else ()):
        was, now = old.clauses[number].wording, new.clauses[number].wording
        if not was.by_language.items() & now.by_language.items():
            cause = Msg(
                "A result has {clause}, “{was}” In the other rules that number is “{now}”",
                clause=number,
                was=was,
                now=now,
            )
            raise refusal("other_clause", cause, Msg("Take it out of the results first, or keep the rules."))
    draft.take_rulebook(files)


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
    chain = [parsed(file.name, file.toml) for file in files]
    for at, file in enumerate(chain):
        name = file.content.get("name")
        if name not in list(game.rulebooks) or (at and name != file.source):
            break
        today = read_chain(str(name), game.rulebooks)[-1]
        chain[at] = file._replace(content=_reworded(file.content, today.content), is_built_in=True)
    book = resolve(chain, game.schema, dict(settings))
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
    """The event must not change while this is in use.

    A desk gives it the trail of the event's writes, and its place on it. It then shares what is derived with
    the views before and after it.
    """

    def __init__(self, event: E, trail: Trail | None = None, at: int = 0) -> None:
        self.event = event
        self.game = event.scoring
        self.book, self.rules = resolved(event.scoring, event.rulebook, event.settings)
        self._trail, self._at = trail, at
        self._aside: Step | None = None
        """How a draft differs from its place on the trail."""
        self._derived: dict[Recipe, Derived] = {}
        self._watched: E | None = None
        self._is_sound = False

    def derived(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(view, *arguments)`, done again only if what it read has changed. It reads nothing else."""
        recipe = work, arguments
        value: T = self._found(recipe).noted(recipe)
        return value

    def _found(self, recipe: Recipe) -> Derived:
        if recipe not in self._derived:
            work, arguments = recipe
            trail = self._trail
            self._derived[recipe] = self._carried(trail, recipe) if trail else Derived(work(self, *arguments))
        return self._derived[recipe]

    def _carried(self, trail: Trail, recipe: Recipe) -> Derived:
        with trail.deriving[recipe]:
            known = trail.derived.get(recipe)
            if known and known.reading and self.leaves(known.reading):
                return known
            work, arguments = recipe
            with self.watching() as (view, reading):
                value = work(view, *arguments)
            found = Derived(value, known.stamp if known and known.value == value else object(), reading)
            if not self._aside and not (known and known.reading and known.reading.at > self._at):
                trail.derived[recipe] = found
            return found

    @contextmanager
    def watching(self) -> Iterator[tuple["View[E]", Reading]]:
        """The same view, which notes what is read of it."""
        self._watched = self._watched or watched(self.event)
        twin, reading = copy.copy(self), Reading(self._trail or Trail(), self._at, self.book)
        twin.event = self._watched
        with reading.noting():
            yield twin, reading

    def leaves(self, reading: Reading) -> bool:
        """Whether all that was read is the same in this view."""
        is_same = bool(
            self._trail
            and reading.book is self.book
            and self._trail.spares(reading, self._at)
            and (not self._aside or self._aside.spares(reading))
            and all(self._found(recipe).stamp is stamp for recipe, stamp in reading.stamps.items())
        )
        if is_same and not self._aside:
            reading.at = max(reading.at, self._at)
        return is_same

    def after(self, values: Mapping[Slot, object]) -> "View[E]":
        """The next on the trail, after a write that passed its check."""
        assert self._trail
        view = View(with_values(self.event, values), self._trail, self._at + 1)
        self._trail.add(view._at, Step.of({slot: value_in(self.event, *slot) for slot in values}))
        view._is_sound = self._is_sound or bool(values)
        return view

    def beside(self, event: E) -> "View[E]":  # type: ignore[misc]
        """Of an event that is much like this one, such as a draft."""
        if not self._trail or self._aside:
            return View(event)
        view = View(event, self._trail, self._at)
        view._aside = Step.of(replaced_between(self.event, event))
        return view

    def earlier(self, at: int) -> "View[E] | None":
        """None if the trail does not reach back that far."""
        values: dict[Slot, object] = {}
        for number in range(self._at, at, -1):
            if not (step := self._trail and self._trail.steps.get(number)):
                return None
            values |= step.before
        return self.beside(with_values(self.event, values))

    @property
    def names(self) -> dict[int, str]:
        return self.derived(_names)

    @property
    def ids(self) -> dict[str, int]:
        return self.derived(_ids)

    def check(self, before: "View[Event] | None" = None) -> None:
        """If it differs from a sound view `before` in results alone, only their tables are checked."""
        changed = self._aside.before if self._aside else {}
        if before and before._is_sound and changed and all(field == "results" for field, _ in changed):
            before.derived(_first_fault)  # nothing that a draft derives is kept for the next write
            tables, keys = before.derived(_tables), [str(key) for _, key in changed]
        else:
            tables = self.derived(_tables)
            keys = list(tables | self.event.results)
        if fault := self.derived(_first_fault) or (None if tables.keys() >= set(keys) else DANGLING):
            raise RefusedError(fault)
        for fault in self.event.table_faults(self.rules, [tables[key] for key in keys], self.names):
            raise RefusedError(fault)

    def seats_of(self, entrant: int) -> Sequence[tuple[int, Table]]:
        """Their published tables, each with its round, in the order of play."""
        return self.derived(_seats).get(entrant, ())

    def thrown_out(self) -> set[int]:
        return self.derived(_thrown_out)

    def is_over(self, number: int) -> bool:
        """Whether a round is published, and all its results are confirmed."""
        return self.derived(_is_over, number)

    def current_round(self) -> int | None:
        """As the event's own, without a walk through the rounds that are over."""
        published = [
            number for number, each in self.event.rounds_in_order() if each.published and each.tables
        ]
        return next(
            (each for each in published if not self.is_over(each)), published[-1] if published else None
        )

    def scored(self, upto: int | None = None) -> Scored:
        return self.derived(_scored, upto)

    def table_now(self) -> tuple[Announced, ...]:
        return tuple(Announced(row.rank, row.name, show(row.points)) for row in self.scored().rows)


def _names(view: View[Event]) -> dict[int, str]:
    return view.event.names()


def _ids(view: View[Event]) -> dict[str, int]:
    return {name: number for number, name in view.names.items()}


def _tables(view: View[Event]) -> dict[str, tuple[int, Table]]:
    rounds = view.event.rounds.items()
    return {
        table_key(number, table.number): (number, table) for number, each in rounds for table in each.tables
    }


def _seats(view: View[Event]) -> dict[int, list[tuple[int, Table]]]:
    seats: dict[int, list[tuple[int, Table]]] = {}
    for number, _, table in view.event.tables():
        for player in table.players:
            seats.setdefault(player, []).append((number, table))
    return seats


def _thrown_out(view: View[Event]) -> set[int]:
    return view.event.thrown_out()


def _is_over(view: View[Event], number: int) -> bool:
    played = view.event.rounds.get(number)
    return bool(
        played and played.published and all(view.event.is_settled(number, each) for each in played.tables)
    )


def _first_fault(view: View[Event]) -> Problem | None:
    return next(view.event.faults(view.rules), None)


def _scored(view: View[Event], upto: int | None) -> Scored:
    return view.game.score(view.event.record(view.rules, upto)[0], view.rules)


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
