"""The log's changes in words that an organiser reads."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.text import clipped
from judgedesk._events.facts import Event
from judgedesk._events.grounds import Difference
from judgedesk._events.history import Change
from judgedesk._events.view import View
from judgedesk._events.words import Words
from judgedesk._games.registry import GAMES

_MOST_LINES = 60

_NOTED = {
    "import": Msg("Import from a file"),
    "delete_event": Msg("Delete the event"),
    "bring_back": Msg("Bring back"),
    "revoke_link": Msg("Replace a link"),
    "conflict": Msg("A second version of a result"),
}


def _words(view: View[Event]) -> Words:
    return GAMES[view.event.game].events.words


def action_name(event: Event, action: str) -> Text:
    events = GAMES[event.game].events
    command = events.commands.get(action) or next(
        (new for new in events.kinds.values() if new.action == action), None
    )
    return event.kind.titles.get(action) or (command.title if command else _NOTED.get(action, action))


def described(
    changes: Iterable[Change], view: View[Event], *, names_subject: bool = True
) -> list[Difference]:
    lines = (
        line
        for change in changes
        for line in _lines(
            view, [_subject(change, view) if names_subject else ""], change.field, change.before, change.after
        )
    )
    return _shortened(lines)


def what_changed(
    moved: Sequence[Difference], unseen: Sequence[Change], view: View[Event]
) -> list[Difference]:
    lines = [*moved, *described(unseen, view)]
    unworded = [Difference(_subject(each, view), "–", Msg("Changed")) for each in unseen]
    return _shortened(lines or unworded)


def _shortened(lines: Iterable[Difference]) -> list[Difference]:
    shown = list(islice(lines, _MOST_LINES + 1))
    return [*shown[:-1], Difference("…", "", "")] if len(shown) > _MOST_LINES else shown


def round_name(view: View[Event], number: int) -> Text:
    """Also of one that has been discarded."""
    if number in view.event.rounds or not number:
        return view.event.round_name(number)
    return _words(view).values.get("round", {}).get(str(number)) or Msg("Round {round}", round=number)


def _subject(change: Change, view: View[Event]) -> Text:
    event, field, key = view.event, change.field, change.key or ""
    first, _, second = key.partition("-")
    number = int(first) if first.isdecimal() and len(first) < 10 else None
    words = _words(view)
    if field in words.by_entrant:
        return Joined(" · ", view.names.get(number or 0) or Msg("Player"), words.labels[field])
    if field in ("rounds", "results"):
        if number in event.rounds and second.isdecimal() and len(second) < 10:
            return event.table_name(number, int(second))
        name = Msg("Round {round}", round=first) if number is None else round_name(view, number)
        return Msg("{round}, table {table}", round=name, table=second) if second else name
    if field == "staff" and number in event.staff:
        return str(event.staff[number].name)
    if field == "settings" and key in view.game.schema.settings:
        return view.game.schema.settings[key].meaning
    return words.labels.get(field, field)


def _lines(view: View[Event], path: list[Text], name: str, before: Any, after: Any) -> Iterator[Difference]:
    words = _words(view)
    nothing: list[object] = [None, "", "0", []] if name in words.zero_counts else [None, "", "0", [], 0]
    if before == after or name in words.unshown or (before in nothing and after in nothing):
        return
    if name == "rated" and False not in (before, after):
        return
    both = [each for each in (before, after) if each is not None]
    if all(isinstance(each, dict) for each in both):
        for key in (before or {}) | (after or {}):
            label = words.labels.get(f"{name}.{key}", words.labels.get(key, key))
            yield from _lines(view, [*path, label], key, (before or {}).get(key), (after or {}).get(key))
    elif all(isinstance(each, list) for each in both) and any(
        isinstance(item, dict) for each in both for item in each
    ):
        for at, (old, new) in enumerate(zip_longest(before or (), after or ()), start=1):
            item = new or old
            number = item.get("number", at) if isinstance(item, dict) else at
            is_bye = (
                isinstance(item, dict)
                and isinstance(seated := item.get("players"), list)
                and len(seated) == 1
            )
            label = Msg("Bye") if is_bye else Joined(" ", path[-1], number)
            yield from _lines(view, [*path[:-1], label], name, old, new)
    else:
        yield Difference(Joined(" · ", *path), _value(view, name, before), _value(view, name, after))


def _value(view: View[Event], name: str, value: Any) -> Text:
    words = _words(view)
    if value is None or value in ("", []):
        return "–"
    if isinstance(value, list):
        return Joined(words.joiners.get(name, ", "), *(_value(view, name, each) for each in value))
    if name == "settings":
        return view.game.schema.value_name(value)
    if isinstance(value, bool):
        return Msg("yes") if value else Msg("no")
    if isinstance(value, int) and name in words.entrants:
        return view.names.get(value, f"#{value}")
    if isinstance(value, int) and name == "judge" and value in view.event.staff:
        return str(view.event.staff[value].name)
    return words.values.get(name, {}).get(str(value)) or clipped(str(value))
