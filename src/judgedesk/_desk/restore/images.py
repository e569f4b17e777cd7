"""The logo and the photos of a club that both the backup and the desk have."""

from judgedesk._core.i18n import Msg
from judgedesk._desk.clubs.models import ClubImage, Player
from judgedesk._desk.restore.clubs import ClubInCommon

_CONTENT = ("digest", "webp", "width", "height", "changed")


def write(common: ClubInCommon) -> None:
    """One that the desk never had is added. One that differs, or was removed on either side, is a choice."""
    incoming, club, new = common.incoming, common.club, []
    present = {each.player_id: each for each in club.images.defer("webp").select_related("player")}
    for saved in incoming.of(ClubImage, "club_id", common.row["id"]):
        if saved["player_id"] and incoming.ids[Player][saved["player_id"]] is None:
            continue
        row = incoming.here(ClubImage, saved)
        if (image := present.get(row["player_id"])) is None:
            new.append(row)
        elif image.digest != row["digest"]:
            if image.player:
                note = Msg("Their photo differs.")
                item = common.item("player", f"{image.player.uid}/photo", image.player.name, note=note)
            else:
                item = common.item("club", "logo", club.name, club.url, Msg("Its logo differs."))
            if common._replace(is_later=row["changed"] > image.changed).takes(item):
                club.images.filter(pk=image.pk).update(**{name: row[name] for name in _CONTENT})
    incoming.add(ClubImage, new)
