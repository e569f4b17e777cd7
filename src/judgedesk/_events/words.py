"""The words for an event's stored facts, in its history and wherever two versions are compared."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._events.entrants.listing import STATUSES
from judgedesk._events.running.judging import CATEGORIES, ROLES

PROGRESS = {"running": Msg("Under way"), "provisional": Msg("Provisional"), "final": Msg("Finished")}
SAVE = Msg("Save")


class Words(NamedTuple):
    """By the name of a field, at whatever depth."""

    labels: Mapping[str, Text] = {}
    """One that holds only inside another field is under "outer.inner"."""
    values: Mapping[str, Mapping[str, Text]] = {}
    joiners: Mapping[str, str] = {}
    """What stands between a list's items, if not a comma."""
    entrants: Collection[str] = ()
    """These hold entrants' ids."""
    by_entrant: Collection[str] = ()
    """These have entrants' ids as their keys."""
    unshown: Collection[str] = ()
    zero_counts: Collection[str] = ()
    """In these, 0 or false is a value and not the lack of one."""
    buttons: Mapping[str, Text] = {}
    """By action. A form's button repeats its title, unless that is no verb or it only edits what it shows."""


def with_shared(own: Words) -> Words:
    """A game's own, with those that every game has."""
    values = {name: {**_VALUES.get(name, {}), **own.values.get(name, {})} for name in (*_VALUES, *own.values)}
    return Words(
        {**_LABELS, **own.labels},
        values,
        own.joiners,
        {"players", "entrant", "avoids", "picked", "resting", *own.entrants},
        {"entrants", *own.by_entrant},
        {*_UNSHOWN, *own.unshown},
        {"rated", *own.zero_counts},
        {**_BUTTONS, **own.buttons},
    )


_SAVED = ("edit_event", "change_settings", "use_rulebook", "save_staff", "edit_entrant", "set_teams")
_BUTTONS = {**dict.fromkeys(_SAVED, SAVE), "appeal": Msg("Send the appeal"), "revert": Msg("Undo")}
_VALUES: dict[str, Mapping[str, Text]] = {
    "status": {**STATUSES, **PROGRESS},
    "role": ROLES,
    "category": CATEGORIES,
    "stage": {"qualifying": Msg("Qualifying"), "semifinal": Msg("The semifinals"), "final": Msg("The final")},
}
_UNSHOWN = (
    "ticket",
    "aliases",
    "label",
    "number",
    "toml",
    "published_at",
    "seen",
    "at",
    "arrived_after",
    "beside",
    "ceremony",
)
_LABELS: dict[str, Text] = {
    **dict.fromkeys(("info", "progress", "results", "rounds", "entrants"), ""),
    **dict.fromkeys(("by", "decided_by"), Msg("By")),
    **dict.fromkeys(("table", "tables"), Msg("Table")),
    **dict.fromkeys(("entrant", "player"), Msg("Player")),
    "about": Msg("About the event"),
    "announcements": Msg("As announced"),
    "appeals": Msg("Appeal"),
    "arrived": Msg("Arrived"),
    "avoids": Msg("Never judges"),
    "capacity": Msg("Places"),
    "category": Msg("A head judge's category"),
    "claim": Msg("Claim"),
    "club": Msg("Club or city"),
    "date": Msg("Date"),
    "decision": Msg("Decision"),
    "edited": Msg("Edited by hand"),
    "extra_minutes": Msg("Minutes"),
    "frozen": Msg("Standings hidden"),
    "guest": Msg("Guest"),
    "hosts": Msg("Takes turns to host"),
    "judge": Msg("Judge"),
    "name": Msg("Name"),
    "note": Msg("Note"),
    "paid": Msg("Paid"),
    "picked": Msg("Plays"),
    "players": Msg("Players"),
    "points": Msg("Points"),
    "public": Msg("Public"),
    "published": Msg("Published"),
    "rank": "#",
    "rated": Msg("Rated"),
    "reason": Msg("Reason"),
    "resting": Msg("Sits out"),
    "role": Msg("Role"),
    "round": Msg("Round"),
    "rulebook": Msg("Rules"),
    "rulings": Msg("Ruling"),
    "seed": Msg("Seed"),
    "settings": Msg("Settings"),
    "signup_open": Msg("Sign up"),
    "staff": Msg("Staff"),
    "stage": Msg("Stage"),
    "started": Msg("Start the clock"),
    "status": Msg("Status"),
    "team": Msg("Team"),
    "unranked": Msg("Outside the ranking"),
    "venue": Msg("Venue"),
}
