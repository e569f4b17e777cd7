"""Deleting an event, and bringing it back."""

from tests.support.events.table import Evening


def test_a_deleted_event_is_gone_for_everyone_and_comes_back_whole(desk):
    from judgedesk._desk.storage import store

    venue = desk.Venue("swiss", 4)
    owner, stranger = venue.client("organiser"), venue.client("stranger")
    before, link = store.export(venue.stored), f"/join/{venue.token('judge')}/"
    assert venue.get("judge", "desk/").status_code == 200
    assert venue.client("co-organiser").post(venue.url + "desk/delete/").status_code == 403
    assert owner.post(venue.url + "desk/delete/").url == "/deleted/"

    assert {venue.get(role).status_code for role in ("organiser", "judge", "public")} == {404}
    assert owner.get(venue.api).status_code == 404
    assert desk.client().get(link).status_code == desk.client().get("/join/unknown/").status_code
    assert venue.slug not in owner.get("/").text + stranger.get("/deleted/").text
    assert venue.slug not in [each["slug"] for each in desk.client().get("/api/v1/events").json()["events"]]
    assert stranger.post("/deleted/", {"event": venue.slug}).status_code == 404

    for _tap in range(2):
        assert owner.post("/deleted/", {"event": venue.slug}).url == venue.url + "desk/"
    after = store.export(venue.stored)
    assert (after.event, after.history[:-2]) == (before.event, before.history)
    assert [each.action for each in after.history[-2:]] == ["delete_event", "bring_back"]
    assert venue.get("judge", "desk/").status_code == 200


def test_a_backup_keeps_a_deleted_event_and_an_earlier_one_brings_it_back(desk):
    from judgedesk._desk.backup import backups
    from judgedesk._desk.backup.backup_file import read_backup
    from judgedesk._desk.restore import restoring

    venue = desk.Venue("swiss", 4)
    earlier, history = backups.contents([venue.stored]), venue.history
    venue.client("organiser").post(venue.url + "desk/delete/")
    assert venue.slug in [row["slug"] for row in read_backup(backups.contents(), "").rows("desk.storedevent")]
    restoring.restore(read_backup(earlier, ""))
    assert venue.history == history


def test_a_deleted_event_leaves_its_clubs_season_and_frees_the_final(desk):
    from judgedesk._desk.clubs import club_events
    from judgedesk._desk.clubs.viewer import Viewer
    from judgedesk._desk.seasons.models import FINAL, Part, Season
    from judgedesk._desk.seasons.tables import table_of

    user, owner = desk.organiser()
    club, evening = club_events.create_club("Owls", "mafia", user), Evening()
    evening.play()
    first, _, final = (club_events.create_event(club, evening.event, evening.log) for _ in range(3))
    season = Season.objects.create(club=club, number=1, name="Autumn")
    Part.objects.create(season=season, event=final, role=FINAL)

    def state():
        club.refresh_from_db()
        table = table_of(Viewer(club, user), season)
        return {row.games for row in table.rows}, table.has_final

    assert state() == ({2}, True)
    for stored in (first, final):
        owner.post(f"/e/{stored.slug}/desk/delete/")
    assert state() == ({1}, False)
    for stored in (first, final):
        owner.post("/deleted/", {"event": stored.slug, "agreed": "1"})  # the three are copies
    assert state() == ({2}, False)
