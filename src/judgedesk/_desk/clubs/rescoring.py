"""What a new rulebook makes of a club's past games."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import ZERO, show
from judgedesk._core.problems import RefusedError, refusal
from judgedesk._core.ranking import ranked
from judgedesk._core.rulebook import Rulebook
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.linking import changing
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.reading import Held
from judgedesk._desk.service import writing
from judgedesk._desk.storage import checkpoints, store
from judgedesk._events.commands import ORGANISER, Actor
from judgedesk._events.facts import Announced
from judgedesk._events.grounds import Difference
from judgedesk._events.running import UseRulebook
from judgedesk._events.view import View, differences, files_of, follow, resolved
from judgedesk._games.spec import GameSpec

_PREVIEWED = 50
"""The latest events."""


class Preview(NamedTuple):
    events: int
    ranks: list[tuple[str, Announced | None, Announced | None]]
    """By the sum of each player's points in those events."""
    refused: list[tuple[Held, str]]
    """Events with a result that the new rules do not allow, and why."""


class _Rescore(UseRulebook):
    when_final = True


def rule_changes(game: GameSpec, before: str, after: str, *, in_words: bool = False) -> list[Difference]:
    """Between two rulebooks' texts. `in_words` spells out formulas, for those who only read them."""
    (old, old_rules), (new, new_rules) = (
        resolved(game, files_of(game, each), {}) for each in (before, after)
    )

    def said(book: Rulebook, rules: Any, number: str) -> Text:
        return next(iter(game.describe(rules, number)[1] if number in book.clauses else ()), "–")

    found = [
        Difference(
            each.meaning,
            game.schema.value_name(old.settings[name]),
            game.schema.value_name(new.settings[name]),
        )
        for name, each in game.schema.settings.items()
        if old.settings[name] != new.settings[name]
    ]
    if old.preset != new.preset:
        found.insert(
            0, Difference(Msg("Based on"), *(game.built_in(each.preset).title for each in (old, new)))
        )
    earlier, later = (each.season.stated(in_words=in_words) if each.season else {} for each in (old, new))
    for key, (what, _) in (earlier | later).items():
        was, now = (each[key][1] if key in each else "–" for each in (earlier, later))
        if str(was) != str(now):
            found.append(Difference(what, was, now))
    for name, label in game.schema.layout.proposed.items():
        was, now = (each.citations.get(name, "–") for each in (old, new))
        if was != now:
            found.append(Difference(label, was, now))
    for number, clause in (old.clauses | new.clauses).items():
        was, now = said(old, old_rules, number), said(new, new_rules, number)
        if str(was) != str(now):
            found.append(Difference(Joined(" ", number, clause.wording), was, now))
        if number in old.clauses and number in new.clauses and old.preset == new.preset:
            found += _undescribed(number, old, new)
    return found


def _undescribed(number: str, old: Rulebook, new: Rulebook) -> Iterator[Difference]:
    """A clause's summary leaves out its wording and some of its switches."""
    before, after = old.clauses[number], new.clauses[number]
    if str(before.wording) != str(after.wording):
        yield Difference(number, before.wording, after.wording)
    asked = {term: each for kind in new.schema.layout.clauses.values() for term, each in kind.terms.items()}
    for term, each in asked.items():
        was, now = ("✓" if clause.terms.get(term) else "–" for clause in (before, after))
        if not each.words and was != now:
            yield Difference(Joined(" ", number, each.label), was, now)


def overtaken() -> RefusedError:
    """Another write came between reading a row and changing it."""
    return refusal("stale", Msg("Not saved: this has changed since you opened the page"))


def _since(club: Club, day: datetime.date) -> list[Held]:
    return [each for each in reading.events(club) if (each.date or datetime.date.min) >= day]


def _table(points: dict[int, Decimal], names: dict[int, str]) -> tuple[Announced, ...]:
    totals = {names[player]: total for player, total in points.items()}
    order = ranked(totals, lambda name: (totals[name],))
    return tuple(Announced(rank, name, show(totals[name])) for rank, name in order)


def _played(held: Sequence[Held]) -> Iterator[tuple[Held, View[Any]]]:
    for each in held:
        event = checkpoints.event_of(each.pk)
        if event.results:
            yield each, View(event)


def preview(club: Club, toml: str, since: datetime.date | None) -> Preview:
    """Each event keeps the settings that were changed for it alone."""
    files, held = files_of(club.spec, toml), _since(club, since or datetime.date.min)[-_PREVIEWED:]
    names = {number: each.name for number, each in reading.roll(club).players.items()}
    players = reading.players_in(club, (each.pk for each in held))
    totals: list[dict[int, Decimal]] = [defaultdict(lambda: ZERO), defaultdict(lambda: ZERO)]
    refused, played = [], list(_played(held))
    for each, before in played:
        event = before.event.draft()
        try:
            follow(event, files)
            after = View(event)
            after.check()
        except RefusedError as error:
            refused.append((each, error.faults[0].message()))
            after = before
        for total, view in zip(totals, (before, after), strict=True):
            for row in view.scored().rows:
                if (player := players[each.pk].get(view.ids[row.name], 0)) in names:
                    total[player] += row.points
    return Preview(len(played), differences(*(_table(each, names) for each in totals)), refused)


def save(club: Club, toml: str, since: datetime.date | None, who: str) -> list[tuple[Held, str]]:
    """Returns the past events that had to keep their rules, and why."""
    known = club.rulebook
    with changing(club):
        if club.rulebook not in (known, toml):
            raise overtaken()
        club.rulebook = toml
        club.save(update_fields=["rulebook"])
    refused = []
    for each in _since(club, since) if since else ():
        try:
            if stored := store.find(each.slug):
                writing.submit(stored, Actor(who, ORGANISER), _Rescore(toml))
        except RefusedError as error:
            refused.append((each, error.faults[0].message()))
    return refused
