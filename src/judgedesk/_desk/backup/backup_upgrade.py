"""Bringing the tables of an older backup up to today's format."""

import datetime
import hashlib
from typing import Any

_Tables = dict[str, list[dict[str, Any]]]
_OLD = "old"


def is_old(uid: str) -> bool:
    """Such a thing was made before there were identities, and its own was worked out from what it held."""
    return uid.startswith(_OLD)


def _uid(*facts: object) -> str:
    return _OLD + hashlib.sha256("\n".join(map(str, facts)).encode()).hexdigest()[:29]


def identify(tables: _Tables) -> None:
    """From version 1 to 2. The migrations have the same recipes, so a database and its backup agree."""
    firsts = {row["event_id"]: row["entry"] for row in tables.get("desk.logentry", ()) if row["number"] == 1}
    for row in tables.get("desk.storedevent", ()):
        row["uid"] = _uid(row["creation_key"], firsts.get(row["id"]))
    joined = {
        row["id"]: datetime.datetime.fromisoformat(row["date_joined"]) for row in tables.get("auth.user", ())
    }
    for row in tables.get("clubs.club", ()):
        row["uid"] = _uid(row["slug"], row["game"], joined.get(row["owner_id"]))
    spellings = sorted(tables.get("clubs.spelling", ()), key=lambda row: row["id"], reverse=True)
    first_names = {row["player_id"]: row["name"] for row in spellings}
    for row in tables.get("clubs.player", ()):
        row["uid"] = _uid(row["number"], first_names.get(row["id"]))
    for row in tables.get("seasons.season", ()):
        row["uid"] = _uid(row["number"], row["name"], row["is_series"])
