"""An event as it was, from its history."""

from collections.abc import Iterator, Sequence
from typing import Any

from judgedesk._core.i18n import Msg
from judgedesk._events.audit.finding import Finding
from judgedesk._events.facts import Event
from judgedesk._events.history import Change, Entry, plain

Document = dict[str, Any]


def _slot(document: Document, change: Change) -> tuple[Document, str]:
    if change.key is None:
        return document, change.field
    holder = document.get(change.field)
    return holder if isinstance(holder, dict) else {}, change.key


def rewinding(event: Event, history: Sequence[Entry]) -> Iterator[tuple[Entry, Document]]:
    """From the last entry back, each with the document before it. It is one document, changed as we go."""
    document = plain(event)
    for entry in reversed(history):
        for change in entry.changes:
            holder, key = _slot(document, change)
            holder[key] = plain(change.before)
            if change.before is None:
                del holder[key]
        yield entry, document


def _agrees(logged: Any, later: Any) -> bool:
    """A later version may have added fields to what an earlier one logged."""
    if isinstance(logged, dict) and isinstance(later, dict):
        return all(_agrees(value, later.get(key)) for key, value in logged.items())
    if isinstance(logged, list) and isinstance(later, list):
        return len(logged) == len(later) and all(map(_agrees, logged, later))
    return bool(logged == later)


def agreement(event: Event, history: Sequence[Entry]) -> Finding:
    """Each write must start from what the one before it left, and the last must leave the event as it is."""
    about, document = Msg("History"), plain(event)
    steps = rewinding(event, history)
    for number in range(len(history), 0, -1):
        for change in history[number - 1].changes:
            holder, key = _slot(document, change)
            if not _agrees(change.after, holder.get(key)):
                said = Msg(
                    "{place} was changed after entry {entry}, and the history does not say by whom.",
                    place=".".join(filter(None, (change.field, change.key))),
                    entry=number,
                )
                return Finding("history", "fault", about, said)
        _, document = next(steps)
    if isinstance(document.get("results"), dict) and document["results"]:
        said = Msg(
            "{count} result is older than the history, as after an import.",
            "{count} results are older than the history, as after an import.",
            count=len(document["results"]),
        )
        return Finding("history", "note", about, said)
    return Finding(
        "history",
        "ok",
        about,
        Msg(
            "Its {count} entry accounts for every result.",
            "Its {count} entries account for every result.",
            count=len(history),
        ),
    )
