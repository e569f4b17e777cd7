"""A backup's clubs: which of the desk's each is, its details, its hosts, and which events it holds."""

from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.backup.backup_file import Row
from judgedesk._desk.backup.backup_upgrade import is_old
from judgedesk._desk.clubs.deleting import take_events_along
from judgedesk._desk.clubs.models import Appearance, Club, ClubEvent, Host
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.restore.incoming import Incoming, changes, renewed
from judgedesk._desk.restore.report import Kind, Reported
from judgedesk._desk.restore.versions import EventMatch
from judgedesk._desk.storage.labels import free_slug
from judgedesk._desk.web.routes import url
from judgedesk._events.commands import ORGANISER, Actor


class ClubInCommon(NamedTuple):
    """A club that both the backup and the desk have."""

    incoming: Incoming
    row: Row
    club: Club
    is_later: bool
    """Of two states of one desk, the backup's is the later."""

    def item(self, kind: Kind, uid: str, name: str, address: str = "", note: Text = "") -> Reported:
        return Reported("added", kind, f"{self.club.uid}/{kind}/{uid}", name, address, note)

    def takes(self, item: Reported, *, revives: bool = False) -> bool:
        """Settles a difference, and reports it. An event's backup leaves alone what its club has here."""
        incoming, choices = self.incoming, self.incoming.choices
        if choices.recovering:
            is_taken = self.is_later
        elif incoming.whole or not incoming.rows[StoredEvent] or revives:
            is_taken = choices.takes(item.key)
        else:
            return False
        if is_taken or not choices.recovering:
            incoming.items.append(item._replace(fate="replaced" if is_taken else "kept", is_choice=True))
        return is_taken


def difference(changed: Row, otherwise: Text) -> Text:
    if "deleted" in changed:
        return (
            Msg("It is deleted in the backup.") if changed["deleted"] else Msg("It is deleted on this desk.")
        )
    if "name" in changed:
        return Msg("In the backup the name is “{name}”.", name=changed["name"])
    return otherwise


def is_revival(changed: Row) -> bool:
    return "deleted" in changed and changed["deleted"] is None


def in_common(incoming: Incoming, matches: Sequence[EventMatch]) -> dict[int, ClubInCommon]:
    found = {}
    for row in incoming.rows[Club]:
        club = Club.with_deleted.filter(uid=row["uid"]).first() or _by_contents(incoming, row, matches)
        if club:
            found[row["id"]] = ClubInCommon(incoming, row, club, row["last_change"] > club.last_change)
            incoming.ids[Club][row["id"]] = club.pk
    return found


def _by_contents(incoming: Incoming, row: Row, matches: Sequence[EventMatch]) -> Club | None:
    """A restore in 0.1.0 kept a club's address, but could give it another owner, and so another uid."""
    club = Club.with_deleted.filter(slug=row["slug"], game=row["game"]).first()
    if not club or not is_old(club.uid) or not is_old(row["uid"]) or incoming.of(Club, "uid", club.uid):
        return None
    held = {each["event_id"] for each in incoming.of(ClubEvent, "club_id", row["id"])}
    events = {each.present.pk for each in matches if each.present and each.row["id"] in held}
    hosts = {each["token_hash"] for each in incoming.of(Host, "club_id", row["id"])}
    shares_event = not events.isdisjoint(club.events.values_list("event", flat=True))
    shares_host = not hosts.isdisjoint(club.hosts.values_list("token_hash", flat=True))
    return club if shares_event or shares_host else None


def add(incoming: Incoming, rows: Sequence[Row]) -> None:
    slugs, new = set(Club.with_deleted.values_list("slug", flat=True)), []
    for row in rows:
        slug = free_slug(row["slug"], row["uid"], slugs.__contains__)
        slugs.add(slug)
        new.append(incoming.here(Club, row) | {"slug": slug})
        moved = Msg("Another club has its old address, {address}.", address=url("club", row["slug"]))
        note = Msg("It is deleted in the backup.") if row["deleted"] else moved if slug != row["slug"] else ""
        incoming.items.append(Reported("added", "club", row["uid"], row["name"], url("club", slug), note))
    incoming.add(Club, new)


def update(common: ClubInCommon) -> None:
    """No counter goes back."""
    row, club = common.row, common.club
    changed = changes(row, club)
    note = difference(changed, Msg("Its description or its rules differ."))
    if "deleted" in changed:
        note = Joined(" ", note, Msg("A club is deleted and brought back with its events."))
    item = Reported("kept", "club", club.uid, club.name, club.url, note)
    if not (changed and common.takes(item, revives=is_revival(changed))):
        changed = {}
    last_change = max(row["last_change"], club.last_change) + 1
    Club.with_deleted.filter(pk=club.pk).update(**changed, **renewed(row), last_change=last_change)
    club.refresh_from_db()


def settle_events(common: ClubInCommon, *, was_deleted: bool) -> list[str]:
    """A deleted club hides its events, and a revived one shows them again. Returns their addresses."""
    club, items = common.club, common.incoming.items
    if common.incoming.choices.recovering or not (club.deleted or was_deleted):
        return []
    actor = Actor(club.owner.username if club.owner else "", ORGANISER)
    moved = [each.slug for each in take_events_along(club, actor, club.deleted)]
    note = Msg("It is hidden until “{club}” is brought back.", club=club.name)
    if not club.deleted:
        note = Msg("It comes back with “{club}”.", club=club.name)
    addresses = {url("standings", slug) for slug in moved}
    for at, each in enumerate(items):
        if each.address in addresses:
            items[at] = each._replace(note=Joined(" ", each.note, note))
    return moved


def update_hosts(common: ClubInCommon) -> None:
    """A host is known by their link. One that either desk has revoked stays revoked."""
    incoming, new = common.incoming, []
    rows = [incoming.here(Host, each) for each in incoming.of(Host, "club_id", common.row["id"])]
    present = Host.objects.in_bulk([row["token_hash"] for row in rows], field_name="token_hash")
    for row in rows:
        host, item = present.get(row["token_hash"]), common.item("host", row["token_hash"][:16], row["name"])
        if host is None:
            new.append(row)
            incoming.items += [] if row["revoked"] else [item]
            continue
        incoming.ids[Host][row["id"]] = host.pk
        if host.revoked:
            continue
        if row["revoked"]:
            Host.objects.filter(pk=host.pk).update(revoked=True)
            revoked = Msg("Their link was revoked before the backup was made.")
            incoming.items.append(item._replace(fate="replaced", note=revoked))
        elif changed := changes(row, host):
            note = difference(changed, Msg("Their role differs."))
            if common.takes(item._replace(name=host.name, note=note)):
                Host.objects.filter(pk=host.pk).update(**changed)
    incoming.add(Host, new)


def place_events(incoming: Incoming, matches: Sequence[EventMatch]) -> None:
    """An event that was moved into a club here stays in it, unless its version here is being undone."""
    new = []
    for match in (each for each in matches if each.is_written and not each.is_apart):
        rows = [incoming.here(ClubEvent, row) for row in incoming.of(ClubEvent, "event_id", match.row["id"])]
        new += rows
        held = match.present and ClubEvent.objects.filter(event=match.present).first()
        if not held or not (rows or match.comparison != "newer"):
            continue
        if not rows or rows[0]["club_id"] != held.club_id:
            Appearance.objects.filter(event=held.event_id).delete()
            Club.with_deleted.filter(pk=held.club_id).update(
                **renewed(dict.fromkeys(("revision", "identity_revision")))
            )
        held.delete()
    incoming.add(ClubEvent, new)
