"""Writing a backup's events, with their histories and their links."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.backup.backup_file import Row
from judgedesk._desk.models import EventImage, Link, LogEntry, StoredEvent, StoredLog
from judgedesk._desk.restore.incoming import Incoming, facts, renewed
from judgedesk._desk.restore.report import Fate, Reported
from judgedesk._desk.restore.versions import EventMatch
from judgedesk._desk.storage import checkpoints
from judgedesk._desk.storage.labels import free_slug
from judgedesk._desk.web.routes import url
from judgedesk._games.event_file import decode_event

TABLES = (StoredEvent, LogEntry, StoredLog, EventImage, Link)


def write(incoming: Incoming, matches: Sequence[EventMatch], owners: dict[int, int | None]) -> list[str]:
    """Returns the addresses of what was written. `owners` is for the events that join a club here."""
    present = list(StoredEvent.with_deleted.values_list("slug", "creation_key")) if matches else []
    slugs, keys = {slug for slug, _ in present}, {key for _, key in present}
    new, addresses = [], {}
    for match in matches:
        row = match.row
        if match.is_added:
            slug = free_slug(row["slug"], row["uid"], slugs.__contains__)
            slugs.add(slug)
            owner = match.present.owner_id if match.present else owners.get(row["id"])
            key = secrets.token_hex(32) if row["creation_key"] in keys else row["creation_key"]
            is_theirs = not match.present and row["id"] not in owners
            new.append(
                (incoming.here(StoredEvent, row) if is_theirs else row | {"owner_id": owner})
                | {"slug": slug, "creation_key": key}
            )
        else:
            assert match.present
            slug, incoming.ids[StoredEvent][row["id"]] = match.present.slug, match.present.pk
            _update_links(incoming, match)
        addresses[row["id"]] = slug
        incoming.items.append(_item(match, slug))  # while this desk's version can still be read
        if match.present and not match.is_added and match.is_taken:
            _replace(match.present, row)
    incoming.add(StoredEvent, ({name: row[name] for name in row if name != "document"} for row in new))
    checkpoints.keep(_checkpoint(incoming, each.row) for each in matches if each.is_written)
    written = {each.row["id"] for each in matches if each.is_written}
    for table in (LogEntry, StoredLog, EventImage):
        rows = (row for row in incoming.rows[table] if row["event_id"] in written)
        incoming.add(table, (incoming.here(table, row) for row in rows))
    _add_links(incoming, {each.row["id"] for each in matches if each.is_apart})
    return [slug for number, slug in addresses.items() if number in written]


def _checkpoint(incoming: Incoming, row: Row) -> tuple[int, checkpoints.Document]:
    last = max((each["number"] for each in incoming.of(LogEntry, "event_id", row["id"])), default=0)
    return incoming.ids[StoredEvent][row["id"]], checkpoints.Document(row["document"], last)


def _replace(present: StoredEvent, row: Row) -> None:
    """It keeps its address, its owner and its overlays' links."""
    columns = facts(row) | renewed(row) | {"last_backup": max(row["last_backup"], present.last_backup)}
    del columns["creation_key"], columns["document"]
    StoredEvent.with_deleted.filter(pk=present.pk).update(**columns)
    present.log.all().delete()
    present.game_logs.all().delete()
    present.images.all().delete()


def _add_links(incoming: Incoming, apart: set[int]) -> None:
    """A link that either desk has revoked stays revoked."""
    rows = [row for row in incoming.rows[Link] if row["event_id"] not in apart]
    known = Link.objects.in_bulk([row["token_hash"] for row in rows], field_name="token_hash")
    incoming.add(Link, (incoming.here(Link, row) for row in rows if row["token_hash"] not in known))
    for row in rows:
        if row["revoked"] and not row["suspended"] and (link := known.get(row["token_hash"])):
            Link.objects.filter(pk=link.pk).update(revoked=True, suspended=False)


def _update_links(incoming: Incoming, match: EventMatch) -> None:
    """A link names its person by an id, which an earlier version of the event will give to someone else."""
    if not match.present or not match.is_taken or match.is_apart:
        return
    saved = {row["token_hash"]: row for row in incoming.of(Link, "event_id", match.row["id"])}
    ours, theirs = _people(_document(match.present)), _people(match.row["document"])
    for link in match.present.links.all():
        row, person = saved.get(link.token_hash), (link.kind, link.subject)
        if row and link.suspended and not row["revoked"]:
            link.revoked = link.suspended = False
        elif link.revoked or match.comparison == "newer":
            continue
        elif row["suspended"] if row else person not in theirs or theirs[person] != ours.get(person):
            link.revoked = link.suspended = True
        link.save(update_fields=["revoked", "suspended"])


def _document(present: StoredEvent) -> str:
    return checkpoints.document_of(present.pk).text


def _people(document: str) -> dict[tuple[str, int | None], object]:
    """Whom each kind and subject of a link stands for. A damaged event has nobody."""
    with suppress(msgspec.DecodeError):
        event = decode_event(document)
        return {("staff", number): (each.name, each.role) for number, each in event.staff.items()} | {
            ("entrant", number): each.name for number, each in event.entrants.items()
        }
    return {}


def _item(match: EventMatch, slug: str) -> Reported:
    row, present = match.row, match.present
    fate: Fate = "replaced" if match.is_taken else "same" if match.comparison == "same" else "kept"
    if match.is_added:
        fate = "both" if match.first_version else "added"
    moved = Msg("Another event has its old address, {address}.", address=url("standings", row["slug"]))
    note = Joined(
        " ",
        _difference(match),
        _results_at_stake(match),
        Msg("In the backup the name is “{name}”.", name=row["name"])
        if present and present.name != row["name"]
        else "",
        Msg("It is deleted in the backup.") if row["deleted"] and not (present and present.deleted) else "",
        Msg("It is deleted on this desk.") if present and present.deleted and not row["deleted"] else "",
        moved if fate == "added" and slug != row["slug"] else "",
    )
    key, name = (present.uid, present.name) if present else (row["uid"], row["name"])
    return Reported(fate, "event", key, name, url("standings", slug), str(note) and note, match.is_choice)


def _results_at_stake(match: EventMatch) -> Text:
    """A count of changes does not say whether a played game is among them."""
    if match.present and match.comparison in ("older", "parted"):
        with suppress(msgspec.DecodeError):
            ours, theirs = (
                decode_event(each).results for each in (_document(match.present), match.row["document"])
            )
            if count := sum(result != theirs.get(table) for table, result in ours.items()):
                return Msg(
                    "{count} result from this desk is missing or different in it.",
                    "{count} results from this desk are missing or different in it.",
                    count=count,
                )
    return ""


def _difference(match: EventMatch) -> Text:
    if match.first_version and not match.present:
        return Msg("The club has these games already, in “{event}”.", event=match.first_version.name)
    if match.comparison in (None, "same"):
        return ""
    if match.comparison == "newer":
        return Msg("The backup has all that is here, and goes further.")
    if match.comparison == "moved":
        return Msg("In the backup it is in another club or in none, or counts for other players.")
    lacking: Text = Msg("The backup lacks what was last done here.")
    if match.only_here:
        lacking = Msg(
            "The backup lacks {count} change that was made here.",
            "The backup lacks {count} changes that were made here.",
            count=match.only_here,
        )
    if match.comparison == "older":
        return lacking
    return Joined(" ", lacking, Msg("It has changes of its own."))
