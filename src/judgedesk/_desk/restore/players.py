"""The players of a club that both the backup and the desk have. Each is known by their uid alone."""

from collections import defaultdict
from collections.abc import Sequence

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.backup.backup_file import Row
from judgedesk._desk.backup.backup_upgrade import is_old
from judgedesk._desk.clubs import linking, players
from judgedesk._desk.clubs.models import Appearance, Club, ClubEvent, Player, Spelling
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.restore.clubs import ClubInCommon
from judgedesk._desk.restore.report import Reported
from judgedesk._desk.restore.versions import EventMatch


class PlayersMerge:
    def __init__(self, common: ClubInCommon) -> None:
        self._common, self._incoming, self._club = common, common.incoming, common.club
        self._rows = self._incoming.of(Player, "club_id", common.row["id"])
        self._by_number = {row["number"]: row for row in self._rows}
        self._ids = self._incoming.ids[Player]
        self._spelled: dict[int, set[str]] = defaultdict(set)
        for player, name in self._club.spellings.values_list("player", "name"):
            self._spelled[player].add(name)
        self._merges: list[Row] = []
        self._notes: dict[int, Text] = {}

    def write(self) -> None:
        """Newcomers come first, so that nobody takes as an alias a name that one of them needs."""
        present = self._present()
        self._ids |= {number: each.pk for number, each in present.items()}
        self._add([row for row in self._rows if row["id"] not in present])
        numbers = dict(self._club.players.values_list("pk", "number"))
        for row in self._rows:
            if player := present.get(row["id"]):
                into = self._by_number.get(row["merged_into"])
                self._update(row, player, numbers[self._ids[into["id"]]] if into else None)

    def _spellings(self, row: Row) -> list[str]:
        return [each["name"] for each in self._incoming.of(Spelling, "player_id", row["id"])]

    def _present(self) -> dict[int, Player]:
        here = {each.uid: each for each in self._club.players.all()}
        found = {row["id"]: here.pop(row["uid"]) for row in self._rows if row["uid"] in here}
        # In 0.1.0 a player could lose the first spelling, from which their uid is worked out.
        others = {each.number: each for each in here.values() if is_old(each.uid)}
        for row in self._rows:
            other = row["id"] not in found and is_old(row["uid"]) and others.get(row["number"])
            if other and not self._spelled[other.pk].isdisjoint(self._spellings(row)):
                found[row["id"]] = other
        return found

    def _add(self, rows: Sequence[Row]) -> None:
        """A number that this desk has given out stays with its player."""
        club, new = self._club, []
        last = max(club.last_number, self._common.row["last_number"])
        for row in rows:
            number = row["number"] if row["number"] > club.last_number else (last := last + 1)
            new.append(self._incoming.here(Player, row) | {"number": number, "merged_into": None})
        self._incoming.add(Player, new)
        added = Player.objects.in_bulk([self._ids[row["id"]] for row in rows])
        for row in rows:
            player = added[self._ids[row["id"]]]
            for name in self._free(self._spellings(row), player):
                linking.add_spelling(club, player, name)
        for row in rows:
            if not self._may_go_by(row):
                player = added[self._ids[row["id"]]]
                player.name = linking.free_name(club, row["name"])
                player.save(update_fields=["name"])
                linking.add_spelling(club, player, player.name)
                self._notes[row["id"]] = Msg(
                    "The club has another “{name}” here. If they are one person, merge them.",
                    name=row["name"],
                )
        self._merges += [row for row in rows if row["merged_into"]]

    def _free(self, spellings: Sequence[str], player: Player) -> list[str]:
        """Those that the player lacks, and that mean nobody else here."""
        lacking = [name for name in spellings if name not in self._spelled[player.pk]]
        known = linking.spelled(self._club, lacking) if lacking else {}
        return [name for name in lacking if name not in known or known[name].player_id == player.pk]

    def _may_go_by(self, row: Row) -> bool:
        """After a merge, a player may go by a spelling of the one who was merged into them."""
        holder = linking.spelled(self._club, [row["name"]]).get(row["name"])
        theirs = self._incoming.of(Spelling, "name", row["name"])
        own = {self._ids.get(each["player_id"]) for each in theirs} | {self._ids[row["id"]]}
        return holder is None or holder.player_id in own

    def _update(self, row: Row, player: Player, into: int | None) -> None:
        """No alias is taken away, since old sheets may use it."""
        if row["listed"] and not player.listed:
            Player.objects.filter(pk=player.pk).update(listed=True)
        name = row["name"] if row["name"] != player.name and self._may_go_by(row) else player.name
        aliases = self._free(self._spellings(row), player)
        is_moved = into != player.merged_into
        if name == player.name and not aliases and not is_moved:
            return
        merged: Text = Msg("In the backup they are a player of their own.")
        if into:
            other = self._by_number[row["merged_into"]]["name"]
            merged = Msg("In the backup they are merged into “{name}”.", name=other)
        note = Joined(
            " ",
            Msg("In the backup the name is “{name}”.", name=name) if name != player.name else "",
            Msg("In the backup they also go by: {names}.", names=aliases) if set(aliases) - {name} else "",
            merged if is_moved else "",
        )
        if self._common.takes(self._item(player, note)):
            for each in aliases:
                linking.add_spelling(self._club, player, each)
            Player.objects.filter(pk=player.pk).update(name=name, merged_into=None if is_moved else into)
            self._merges += [row] if is_moved and into else []

    def _item(self, player: Player, note: Text) -> Reported:
        return self._common.item("player", player.uid, player.name, note=note)

    def seat(self, matches: Sequence[EventMatch]) -> None:
        """In an event that only went further, an entrant stays the same player, unless they were split."""
        incoming, new = self._incoming, []
        held = {row["event_id"] for row in incoming.of(ClubEvent, "club_id", self._common.row["id"])}
        known_there = {self._ids[row["id"]] for row in self._rows}
        for match in matches:
            if not match.is_written or match.is_apart or match.row["id"] not in held:
                continue
            present = Appearance.objects.filter(event=incoming.ids[StoredEvent][match.row["id"]])
            before = {
                (each.entrant, each.name): each.player_id for each in present if match.comparison == "newer"
            }
            present.delete()
            for row in incoming.of(Appearance, "event_id", match.row["id"]):
                player = before.get((row["entrant"], row["name"]))
                is_split = row["player_id"] in incoming.added[Player] and player in known_there
                new.append(
                    incoming.here(Appearance, row)
                    | ({"player_id": player} if player and not is_split else {})
                )
        incoming.add(Appearance, new)

    def finish(self) -> None:
        """Once the games are in. Two who met in a round are never merged, and a newcomer needs a game."""
        for row in self._merges:
            into = self._by_number[row["merged_into"]]
            player, other = (Player.objects.get(pk=self._ids[each["id"]]) for each in (row, into))
            whole = linking.current(other)
            if whole != player and not players.met_in(self._club, player.number, whole.number):
                Player.objects.filter(pk=player.pk).update(merged_into=other.number)
            elif whole != player:
                note = Msg("They are not merged into “{name}”: the two play in one round.", name=whole.name)
                self._incoming.items.append(self._item(player, note)._replace(fate="kept"))
        rows = {self._ids[row["id"]]: row for row in self._rows if row["id"] in self._incoming.added[Player]}
        if not self._incoming.choices.recovering:  # there, their events are in the files that follow
            linking.forget(self._club, Player.objects.in_bulk(rows).values())
        stayed = Player.objects.in_bulk(rows)
        last = max([self._club.last_number, *(each.number for each in stayed.values())])
        Club.with_deleted.filter(pk=self._club.pk).update(last_number=last)
        for number, row in rows.items():
            if number in stayed:
                self._incoming.items.append(self._item(stayed[number], self._notes.get(row["id"], "")))
            else:
                self._ids[row["id"]] = None
