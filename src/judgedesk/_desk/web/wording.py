"""The log's changes in words that an organiser reads."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.text import clipped
from judgedesk._events.entrants import STATUSES
from judgedesk._events.facts import Event
from judgedesk._events.grounds import Difference
from judgedesk._events.history import Change
from judgedesk._events.running import CATEGORIES, ROLES
from judgedesk._events.view import View
from judgedesk._games.mafia.record import RESULT_NAMES, ROLE_NAMES
from judgedesk._games.mafia.schema import SCHEMA
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.event.event import MODES
from judgedesk._games.swiss.event.matches import INCIDENTS, SANCTIONS

_MOST_LINES = 60

PROGRESS = {"running": Msg("Under way"), "provisional": Msg("Provisional"), "final": Msg("Finished")}

setting_value = SCHEMA.value_name

# A form's button repeats its title, unless that is no verb or the form only edits what it shows.
_SAVED = (
    "edit_event",
    "change_settings",
    "use_rulebook",
    "save_staff",
    "edit_entrant",
    "save_deck",
    "set_teams",
    "set_plan",
)
BUTTONS = {
    **dict.fromkeys((*_SAVED, "keep_apart", "fix_table", "assign_judge", "swap_seat"), Msg("Save")),
    "appeal": Msg("Send the appeal"),
    "decide": Msg("Save"),
    "enter_result": Msg("Save the result"),
    "give_ruling": Msg("Give the penalty"),
    "decline_final": Msg("Call up the next in line"),
    "revert": Msg("Undo"),
}

_NOTED = {
    "import": Msg("Import from a file"),
    "delete_event": Msg("Delete the event"),
    "bring_back": Msg("Bring back"),
    "revoke_link": Msg("Replace a link"),
    "conflict": Msg("A second version of a result"),
}
_VALUES: dict[str, dict[str, Any]] = {
    "status": STATUSES | PROGRESS,
    "role": ROLES | ROLE_NAMES,
    "result": RESULT_NAMES,
    "category": CATEGORIES,
    "mode": MODES,
    "incident": INCIDENTS,
    "sanction": SANCTIONS,
    "stage": {"qualifying": Msg("Qualifying"), "semifinal": Msg("The semifinals"), "final": Msg("The final")},
}
_ENTRANTS = (
    *("players", "entrant", "avoids", "finalists", "declined", "drawn_among", "apart"),
    *("picked", "resting", "host"),
)
_BY_ENTRANT = ("entrants", "decks", "fixed_tables", "disqualified")
_UNSHOWN = (
    "ticket",
    "paired_on",
    "aliases",
    "only_final",
    "answers",
    "label",
    "number",
    "toml",
    "published_at",
    "seen",
    "at",
    "arrived_after",
    "beside",
)
_FIELDS: dict[str, Text] = {
    **dict.fromkeys(("info", "progress", "results", "rounds", "entrants", "score", "protocol"), ""),
    **dict.fromkeys(("charges", "penalties"), Msg("Penalty")),
    **dict.fromkeys(("approval", "extra_approval"), Msg("Approval")),
    **dict.fromkeys(("by", "decided_by", "checked_by"), Msg("By")),
    **dict.fromkeys(("table", "tables", "fixed_tables"), Msg("Table")),
    **dict.fromkeys(("best_move", "best_move_hits"), Msg("Best move")),
    **dict.fromkeys(("entrant", "side", "player"), Msg("Player")),
    **dict.fromkeys(("totals", "score_a", "score_b"), Msg("Casualties")),
    **dict.fromkeys(("claims", "claim"), Msg("Claim")),
    **dict.fromkeys(("decision", "sanction"), Msg("Decision")),
    **dict.fromkeys(("decks", "cards"), Msg("Deck list")),
    **dict.fromkeys(("reason", "override"), Msg("Reason")),
    **dict.fromkeys(("minutes", "extra_minutes"), Msg("Minutes")),
    "about": Msg("About the event"),
    "amount": Msg("Amount"),
    "announcements": Msg("As announced"),
    "apart": Msg("Kept apart"),
    "appeals": Msg("Appeal"),
    "arrived": Msg("Arrived"),
    "avoids": Msg("Never judges"),
    "capacity": Msg("Places"),
    "category": Msg("A head judge's category"),
    "clause": Msg("Clause"),
    "club": Msg("Club or city"),
    "comment": Msg("Comment"),
    "confirmed": Msg("Confirmed"),
    "cut": Msg("The cut"),
    "date": Msg("Date"),
    "declined": Msg("Declined"),
    "discipline": Msg("Unattributed discipline"),
    "disqualified": Msg("Disqualified"),
    "drawn_among": Msg("Tied for the last place"),
    "edited": Msg("Edited by hand"),
    "even_tables": Msg("Tables"),
    "evening": Msg("The next game"),
    "extra": Msg("Extra"),
    "finalists": Msg("Went through"),
    "first_killed": Msg("Killed first"),
    "frozen": Msg("Standings hidden"),
    "granted": Msg("Approved"),
    "guest": Msg("Guest"),
    "host": Msg("Host"),
    "hosts": Msg("Takes turns to host"),
    "incident": Msg("What happened"),
    "judge": Msg("Judge"),
    "left": Msg("Had left"),
    "lift_cap": Msg("Ask to lift the cap on best move and extra (1.10)"),
    "minus": Msg("Unattributed penalty"),
    "mode": Msg("Mode"),
    "name": Msg("Name"),
    "note": Msg("Note"),
    "paid": Msg("Paid"),
    "picked": Msg("Plays"),
    "plan": Msg("Rounds, mode and clock"),
    "players": Msg("Players"),
    "points": Msg("Points"),
    "public": Msg("Public"),
    "published": Msg("Published"),
    "rank": "#",
    "rated": Msg("Rated"),
    "resting": Msg("Sits out"),
    "result": Msg("Result"),
    "role": Msg("Role"),
    "round": Msg("Round"),
    "rulebook": Msg("Rules"),
    "rulings": Msg("Ruling"),
    "seats": Msg("Seat"),
    "seed": Msg("Seed"),
    "semi_cut": Msg("The semifinals"),
    "settings": Msg("Settings"),
    "signup_open": Msg("Sign up"),
    "staff": Msg("Staff"),
    "stage": Msg("Stage"),
    "started": Msg("Start the clock"),
    "status": Msg("Status"),
    "team": Msg("Team"),
    "unranked": Msg("Outside the ranking"),
    "venue": Msg("Venue"),
    "voided": Msg("Voided"),
    "waived": Msg("waived"),
    "winner": Msg("Winner"),
}


def action_name(event: Event, action: str) -> Text:
    events = GAMES[event.game].events
    command = events.commands.get(action) or {new.action: new for new in events.kinds.values()}.get(action)
    return event.kind.titles.get(action) or (command.title if command else _NOTED.get(action, action))


def described(changes: Iterable[Change], view: View[Any]) -> list[Difference]:
    lines = (
        line
        for change in changes
        for line in _lines(view, [_subject(change, view)], change.field, change.before, change.after)
    )
    return _shortened(lines)


def what_changed(moved: Sequence[Difference], unseen: Sequence[Change], view: View[Any]) -> list[Difference]:
    lines = [*moved, *described(unseen, view)]
    unworded = [Difference(_subject(each, view), "–", Msg("Changed")) for each in unseen]
    return _shortened(lines or unworded)


def _shortened(lines: Iterable[Difference]) -> list[Difference]:
    shown = list(islice(lines, _MOST_LINES + 1))
    return [*shown[:-1], Difference("…", "", "")] if len(shown) > _MOST_LINES else shown


def gist(changes: Sequence[Change], lines: Sequence[Difference], view: View[Any]) -> Text:
    """What tells an entry from others of its kind: its only change, or else its only table or person."""
    if len(lines) == 1:
        return Joined(": ", lines[0].what, lines[0].after)
    named = [each for each in changes if each.field in ("rounds", "results", "staff", *_BY_ENTRANT)]
    return _subject(named[0], view) if len(named) == 1 else ""


def _subject(change: Change, view: View[Any]) -> Text:
    event, field, key = view.event, change.field, change.key or ""
    first, _, second = key.partition("-")
    number = int(first) if first.isdecimal() and len(first) < 10 else None
    if field in _BY_ENTRANT:
        return Joined(" · ", view.names.get(number or 0) or Msg("Player"), _FIELDS[field])
    if field in ("rounds", "results"):
        name = event.round_name(number) if number in event.rounds else Msg("Round {round}", round=first)
        return Msg("{round}, table {table}", round=name, table=second) if second else name
    if field == "staff" and number in event.staff:
        return str(event.staff[number].name)
    if field == "settings" and key in view.game.schema.settings:
        return view.game.schema.settings[key].meaning
    return _FIELDS.get(field, field)


def _lines(view: View[Any], path: list[Text], name: str, before: Any, after: Any) -> Iterator[Difference]:
    if before == after or name in _UNSHOWN or (_is_nothing(name, before) and _is_nothing(name, after)):
        return
    if name == "rated" and False not in (before, after):
        return
    both = [each for each in (before, after) if each is not None]
    if all(isinstance(each, dict) for each in both):
        for key in (before or {}) | (after or {}):
            label = Msg("Rounds") if (name, key) == ("plan", "rounds") else _FIELDS.get(key, key)
            yield from _lines(view, [*path, label], key, (before or {}).get(key), (after or {}).get(key))
    elif all(isinstance(each, list) for each in both) and any(
        isinstance(item, dict) for each in both for item in each
    ):
        for at, (old, new) in enumerate(zip_longest(before or (), after or ()), start=1):
            item = new or old
            number = item.get("number", at) if isinstance(item, dict) else at
            yield from _lines(view, [*path[:-1], Joined(" ", path[-1], number)], name, old, new)
    else:
        yield Difference(Joined(" · ", *path), _value(view, name, before), _value(view, name, after))


def _is_nothing(name: str, value: Any) -> bool:
    return value in (None, "", "0", []) or (
        value == 0 and name not in ("side", "winner", "granted", "rated", "score_a", "score_b")
    )


def _value(view: View[Any], name: str, value: Any) -> Text:
    if value is None or value in ("", []):
        return "–"
    if isinstance(value, list):
        return Joined("–" if name == "totals" else ", ", *(_value(view, name, each) for each in value))
    if name == "settings":
        return setting_value(value)
    if isinstance(value, bool):
        return Msg("yes") if value else Msg("no")
    if isinstance(value, int) and name in _ENTRANTS:
        return view.names.get(value, f"#{value}")
    if isinstance(value, int) and name == "judge" and value in view.event.staff:
        return str(view.event.staff[value].name)
    if name in ("side", "winner") and value in (0, 1):
        return "AB"[value]
    return _VALUES.get(name, {}).get(str(value)) or clipped(str(value))
