"""The order in which a backup's tables are brought in."""

from contextlib import suppress

import msgspec
from django.contrib.auth.models import User

from judgedesk._desk.backup import tables
from judgedesk._desk.backup.backup_file import Backup, Row
from judgedesk._desk.backup.tables import Table
from judgedesk._desk.clubs.models import Appearance, Club, ClubEvent, ClubImage, Host, Player, Spelling
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.restore import accounts, clubs, events, images, seasons
from judgedesk._desk.restore.incoming import Choices, Incoming
from judgedesk._desk.restore.players import PlayersMerge
from judgedesk._desk.restore.report import Kind, Outcome, Reported
from judgedesk._desk.restore.versions import Matching
from judgedesk._desk.seasons.models import Part, Season
from judgedesk._desk.storage import checkpoints, store
from judgedesk._games.event_file import decode_event

_OF_A_CLUB: dict[Table, Kind | None] = {
    Player: "player",
    Spelling: None,
    ClubImage: None,
    Host: "host",
    Season: "season",
}
_KNOWN = {User, Club, ClubEvent, Appearance, Part, *_OF_A_CLUB, *events.TABLES}


class Merge:
    """Making one only reads the desk. Keep its writers waiting until `write` is done."""

    def __init__(self, backup: Backup, choices: Choices) -> None:
        self._incoming = Incoming(backup, choices)
        self._matches = Matching(self._incoming).matches
        self._common = clubs.in_common(self._incoming, self._matches)
        self.replaced = [each.present for each in self._matches if each.present and each.is_taken]
        self.may_change_clubs = bool(self._common) and (backup.whole or not self._matches)

    def write(self) -> Outcome:
        incoming, matches = self._incoming, self._matches
        new_clubs = [row for row in incoming.rows[Club] if row["id"] not in self._common]
        owners = {
            row["event_id"]: self._common[row["club_id"]].club.owner_id
            for row in incoming.rows[ClubEvent]
            if row["club_id"] in self._common
        }
        new_events = [each.row for each in matches if not each.present and each.row["id"] not in owners]
        accounts.write(incoming, {row["owner_id"] for row in new_clubs + new_events})
        written = events.write(incoming, matches, owners)
        clubs.add(incoming, new_clubs)
        clubs.place_events(incoming, matches)
        self._fill({row["id"]: row["uid"] for row in new_clubs})
        deleted = {each.club.pk for each in self._common.values() if each.club.deleted}
        for common in self._common.values():
            clubs.update(common)
            players = PlayersMerge(common)
            players.write()
            players.seat(matches)
            clubs.update_hosts(common)
            seasons.write(common, matches)
            players.finish()
            images.write(common)
        for table in incoming.rows:
            if table not in _KNOWN:
                self._add_missing(table)
        self._announce(owners)
        for common in self._common.values():
            written += clubs.settle_events(common, was_deleted=common.club.pk in deleted)
        return Outcome(incoming.items, list(dict.fromkeys(written)))

    def _fill(self, new_clubs: dict[int, str]) -> None:
        """A club that is new here comes as it is."""
        incoming = self._incoming
        for table, kind in _OF_A_CLUB.items():
            rows = [row for row in incoming.rows[table] if row["club_id"] not in self._common]
            incoming.add(table, (incoming.here(table, row) for row in rows))
            incoming.items += (
                Reported(
                    "added",
                    kind,
                    f"{new_clubs[row['club_id']]}/{kind}/{row.get('uid', row['id'])}",
                    row["name"],
                )
                for row in rows
                if kind and not (row.get("deleted") or row.get("revoked") or row.get("merged_into"))
            )
        held = [row for row in incoming.rows[ClubEvent] if row["club_id"] in new_clubs]
        placed = {row["event_id"] for row in held if row["id"] in incoming.added[ClubEvent]}
        rows = [row for row in incoming.rows[Appearance] if row["event_id"] in placed]
        incoming.add(Appearance, (incoming.here(Appearance, row) for row in rows))
        rows = [row for row in incoming.rows[Part] if row["season_id"] in incoming.added[Season]]
        ids = seasons.in_the_club(incoming, self._matches)
        ticks = (row for row in rows if row["event_id"] in ids)
        incoming.add(Part, (incoming.here(Part, row) | {"event_id": ids[row["event_id"]]} for row in ticks))

    def _add_missing(self, table: Table) -> None:
        """Any other table's row is known by its keys. It is replaced only when all else is."""
        incoming, columns, pk = self._incoming, tables.columns(table), tables.pk(table)
        if not incoming.rows[table]:
            return
        known = {
            key: {each[1:]: each[0] for each in tables.rows(table).values_list("pk", *key)}
            for key in tables.keys(table)
        }
        new: list[Row] = []
        for row in (incoming.here(table, each) for each in incoming.rows[table]):
            values = ((key, tuple(row[name] for name in key)) for key in known)
            present = next((known[key][each] for key, each in values if each in known[key]), None)
            incoming.ids[table][row[pk]] = present
            if present is not None:
                if incoming.whole and incoming.choices.replace is None:
                    tables.rows(table).filter(pk=present).update(**row | {pk: present})
            elif all(row[name] is not None or columns[name].null for name in tables.parents(table)):
                new.append(row)
        incoming.add(table, new)

    def _announce(self, in_common_clubs: dict[int, int | None]) -> None:
        """A club that was here already looks at each event again, as after any change to it."""
        incoming = self._incoming
        placed = {
            row["event_id"] for row in incoming.rows[ClubEvent] if row["id"] in incoming.added[ClubEvent]
        }
        for match in self._matches:
            number = match.row["id"]
            if match.is_taken or (number in placed and (match.present or number in in_common_clubs)):
                stored = StoredEvent.with_deleted.get(pk=incoming.ids[StoredEvent][number])
                document = checkpoints.document_of(stored.pk).text
                with suppress(msgspec.DecodeError):  # `check` names an event that was saved damaged
                    store.changed.send(None, stored=stored, event=decode_event(document))
