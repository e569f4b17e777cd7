"""A backup's accounts. Two desks may each have an “olena”, so a name does not say who someone is."""

from collections.abc import Container
from itertools import count

from django.contrib.auth.hashers import is_password_usable
from django.contrib.auth.models import User

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.backup.backup_file import Row
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.restore.incoming import Incoming
from judgedesk._desk.restore.report import Reported

_STEM = 140


def _is_same(row: Row, user: User) -> bool:
    """By the microsecond at which it was made, or by its password's salted hash."""
    if is_password_usable(row["password"]) and row["password"] and row["password"] == user.password:
        return bool(row["username"] == user.username)
    shorter, longer = sorted((row["username"], user.username), key=len)
    return bool(row["date_joined"] == user.date_joined and longer.startswith(shorter[:_STEM]))


def write(incoming: Incoming, needed: Container[int]) -> None:
    """An account that is here keeps its password. A desk has one owner."""
    users = list(User.objects.order_by("pk"))
    taken = {each.username.casefold() for each in users}
    owner = next((each for each in users if each.is_superuser), None)
    owning = {row["owner_id"] for table in (Club, StoredEvent) for row in incoming.rows[table]}
    new = []
    for row in incoming.rows[User]:
        name, known = row["username"], next((each for each in users if _is_same(row, each)), None)
        # If all that it owns is here without it, an earlier restore gave that to another account.
        is_wanted = row["id"] in needed or (incoming.whole and row["id"] not in owning)
        if known or not is_wanted:
            incoming.ids[User][row["id"]] = known and known.pk
            continue
        # The desk's owner can read everything on it anyway, and is most likely the same person.
        heir = incoming.choices.owner or (owner if owner and owner.username == name else None)
        note: Text = ""
        if heir:
            incoming.ids[User][row["id"]] = heir.pk
            note = Msg("What it owns goes to “{name}” of this desk.", name=heir.username)
        else:
            others = (f"{name[:_STEM]}-{number}" if number > 1 else name for number in count(1))
            free = next(each for each in others if each.casefold() not in taken)
            taken.add(free.casefold())
            new.append(row | {"username": free, "is_superuser": row["is_superuser"] and not owner})
            if free != name:
                note = Msg("Another account has this name, so this one signs in as “{name}”.", name=free)
        incoming.items.append(Reported("added", "account", f"{name} {row['date_joined']}", name, note=note))
    incoming.add(User, new)
