"""Deleting a club, and bringing it back."""

from tests.support.events.table import Evening


def test_a_deleted_club_is_gone_with_its_events_and_comes_back_as_it_was(desk):
    from judgedesk._desk.clubs import club_events
    from tests.support.clubs.club import OwnClub

    club, evening = OwnClub(), Evening()
    evening.play()
    kept, dropped = (
        f"/e/{club_events.create_event(club.row, evening.event, evening.log).slug}/" for _ in range(2)
    )
    club.owner.post(dropped + "desk/delete/")
    helper, host = club.host("Falcon", is_organiser="on"), club.host("Wren")
    slug, players, link = club.row.slug, club.players(), club.link("Wren")
    for other in (helper, host, desk.client()):
        assert other.post(club.url + "manage/delete/").status_code == 403
    assert "1 event goes with it" in club.get("manage/delete/").text
    assert club.post("manage/delete/").url == "/deleted/"

    for visitor in (club.owner, helper, desk.client()):
        assert {visitor.get(path).status_code for path in (club.url, kept, link)} == {404}
        assert club.url not in visitor.get("/").text
    assert desk.organiser()[1].post("/deleted/", {"club": slug}).status_code == 404
    assert club_events.create_club(slug, "mafia", club.user).slug != slug

    for _tap in range(2):
        assert club.owner.post("/deleted/", {"club": slug}).url == club.url
    assert [host.get(path).status_code for path in (club.url, kept, dropped)] == [200, 200, 404]
    assert club.players() == players
