"""The seasons of a club that both the backup and the desk have, and their ticks.

A tick is a `Part`: the organiser has ticked an event to count in a series, or to be left out of a season.
"""

from collections.abc import Sequence
from itertools import count

from judgedesk._core import limits
from judgedesk._core.i18n import Msg
from judgedesk._desk.backup.backup_file import Row
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.restore.clubs import ClubInCommon, difference, is_revival
from judgedesk._desk.restore.incoming import Incoming, changes
from judgedesk._desk.restore.versions import EventMatch
from judgedesk._desk.seasons.models import FINAL, LEFT_OUT, Part, Season, last_number
from judgedesk._desk.web.routes import url


def in_the_club(incoming: Incoming, matches: Sequence[EventMatch]) -> dict[int, int]:
    """From a backup's event to the one here that its ticks are for, which is never a second version."""
    ids = incoming.ids[StoredEvent]
    return {
        each.row["id"]: each.first_version.pk if each.first_version else ids[each.row["id"]]
        for each in matches
        if each.first_version or not each.is_apart
    }


def write(common: ClubInCommon, matches: Sequence[EventMatch]) -> None:
    """A number that this desk has given out stays with its season."""
    incoming, club = common.incoming, common.club
    rows = incoming.of(Season, "club_id", common.row["id"])
    present = {each.uid: each for each in Season.with_deleted.filter(club=club)}
    ids = in_the_club(incoming, matches)
    events = {
        ids[each.row["id"]]: each.is_written and not each.is_apart
        for each in matches
        if each.row["id"] in ids
    }
    given = last_number(club)
    last = max([given, *(row["number"] for row in rows)])
    for row in sorted(rows, key=lambda row: row["uid"] not in present):
        parts = incoming.of(Part, "season_id", row["id"])
        roles = {ids[each["event_id"]]: each["role"] for each in parts if each["event_id"] in ids}
        season = present.get(row["uid"])
        named = incoming.here(Season, row) | {"name": _free_name(common, row, season)}
        if season:
            incoming.ids[Season][row["id"]] = season.pk
            _update(common, named, season, roles, events)
            continue
        number = row["number"] if row["number"] > given else (last := last + 1)
        incoming.add(Season, [named | {"number": number}])
        _tick(Season.with_deleted.get(pk=incoming.ids[Season][row["id"]]), roles)
        if not row["deleted"]:
            incoming.items.append(
                common.item("season", row["uid"], named["name"], url("season", club.slug, number))
            )


def _free_name(common: ClubInCommon, row: Row, season: Season | None) -> str:
    others = Season.objects.filter(club=common.club).exclude(uid=row["uid"])
    taken, name = set(others.values_list("name", flat=True)), str(row["name"])
    if name not in taken or row["deleted"]:
        return name
    if season and season.name not in taken:
        return season.name
    numbered = (f"{name[: limits.NAME_LENGTH - 8]} ({number})" for number in count(2))
    return next(each for each in numbered if each not in taken)


def _update(
    common: ClubInCommon, row: Row, season: Season, roles: dict[int, str], events: dict[int, bool]
) -> None:
    """Ticks travel with their events, so a season that came with one event's backup lacks the others'.

    They are added, unless the season has been edited here since, which may have taken them away.
    """
    is_unedited = row["last_edit"] >= season.last_edit and not common.incoming.choices.recovering
    ticked = _tick(season, {event: role for event, role in roles.items() if events[event] or is_unedited})
    if row["deleted"] and season.deleted:
        return
    address = url("season", common.club.slug, season.number)
    if ticked:
        names = list(
            StoredEvent.with_deleted.filter(pk__in=ticked).order_by("pk").values_list("name", flat=True)
        )
        said = Msg("Its ticks for: {events}.", events=names)
        common.incoming.items.append(common.item("season", f"{season.uid}/ticks", season.name, address, said))
    ours = {event: role for event, role in season.parts.values_list("event", "role") if event in events}
    changed = changes(row, season)
    if not changed and ours == roles:
        return
    note = difference(changed, Msg("Its settings or its events differ."))
    item = common.item("season", season.uid, season.name, address, note)
    if common.takes(item, revives=is_revival(changed)):
        Season.with_deleted.filter(pk=season.pk).update(
            **changed, last_edit=max(row["last_edit"], season.last_edit)
        )
        season.parts.filter(event__in=list(ours)).delete()
        _tick(season, roles)


def _tick(season: Season, roles: dict[int, str]) -> list[int]:
    """A season has one final. One that another desk seeded stays an event of the club, outside it."""
    ours = dict(season.parts.values_list("event", "role"))
    has_final = FINAL in ours.values()
    made = Part.objects.bulk_create(
        Part(season=season, event_id=event, role=LEFT_OUT if role == FINAL and has_final else role)
        for event, role in roles.items()
        if event not in ours and not (role == FINAL and has_final and season.is_series)
    )
    return [each.event_id for each in made]
