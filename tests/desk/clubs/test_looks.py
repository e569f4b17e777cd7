"""Logos, accents and photos, through their forms."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from judgedesk._events.entrants import AddEntrants, RemoveEntrant
from judgedesk._events.running import EditEvent
from tests.support.events.table import Mafia
from tests.support.images import colour_of, plain

RED, GREEN, BLUE = (1, 0, 0), (0, 1, 0), (0, 0, 1)


def upload(browser, address, colour="red", **fields):
    return browser.post(address, {"image": SimpleUploadedFile("me.png", plain(colour)), **fields})


def addresses(browser, page, kind):
    found = re.findall(rf'<img class="{kind}[^"]*" src="([^"]+\.webp)"', browser.get(page).text)
    return list(map(html.unescape, found))


def seen(browser, page, kind="avatar"):
    return [colour_of(browser.get(each).content) for each in addresses(browser, page, kind)]


def logos(browser, page):
    """One logo may stand both in the bar and on the event's poster."""
    return set(seen(browser, page, "logo"))


def accent(browser, page):
    found = re.search(r"accents/(\w+)\.css", browser.get(page).text)
    return found and found[1]


def held(club, **details):
    """An event of the club whose entrants are P1 to P10."""
    from judgedesk._desk.clubs import club_events

    running = Mafia(10)
    running.do(EditEvent("Cup", **details))
    return f"/e/{club_events.create_event(club.row, running.event, running.log).slug}/"


def number_of(club, event, entrant=1):
    from judgedesk._desk.storage import store

    return club.players()[store.view_of(store.find(event.split("/")[2])).names[entrant]].number


def submit(event, command):
    from judgedesk._desk.service import writing
    from judgedesk._desk.storage import store
    from judgedesk._events.commands import ORGANISER, Actor

    return writing.submit(store.find(event.split("/")[2]), Actor("Olena", ORGANISER), command)


def restore(data, **choices):
    from judgedesk._desk.backup.backup_file import read_backup
    from judgedesk._desk.restore.incoming import Choices
    from judgedesk._desk.restore.restoring import restore

    return restore(read_backup(data, "b.json"), "b.json", Choices(**choices)).items


def backup_of(event):
    from judgedesk._desk.backup import backups
    from judgedesk._desk.storage import store

    return backups.contents([store.find(event.split("/")[2])])


def test_an_event_takes_its_clubs_look_unless_it_has_its_own(desk, club):
    event, public = held(club), desk.client()
    assert (logos(public, event), accent(public, event)) == (set(), None)
    upload(club.owner, club.url + "manage/look/", accent="#AA0000", shown="#2b41c2")
    for page in (club.url, event):
        assert (logos(public, page), accent(public, page)) == ({RED}, "aa0000")
    assert RED in seen(club.owner, "/")
    # A colour that was not touched stays the club's, and follows it.
    upload(club.owner, event + "desk/look/", "blue", accent="#aa0000", shown="#aa0000")
    club.post("manage/look/", accent="#00aa00", shown="#aa0000")
    assert (logos(public, event), accent(public, event)) == ({BLUE}, "00aa00")
    club.owner.post(event + "desk/look/", {"do": "remove"})
    club.post("manage/look/", do="no_accent")
    assert (logos(public, event), accent(public, event)) == ({RED}, None)


def test_the_form_says_which_shade_was_adjusted(club):
    club.post("manage/look/", accent="#ffe000")
    said = club.words(club.get("manage/look/"))
    assert "#ffe000 is hard to read on light pages" in said
    assert "hard to read on dark pages" not in said
    club.post("manage/look/", 422, accent="red;}")


def test_a_bad_image_is_refused_and_nothing_is_saved(desk, club):
    drawing = SimpleUploadedFile("logo.svg", b"<svg xmlns='http://www.w3.org/2000/svg'/>")
    page = club.post("manage/look/", 422, image=drawing, accent="#aa0000")
    assert "This is not a JPEG, PNG, WebP or GIF image" in club.words(page)
    assert (club.row.accent, club.row.images.count()) == ("", 0)


def test_a_clubs_player_keeps_a_photo_across_events_and_merges(desk, club):
    first, second, public = held(club), held(club), desk.client()
    upload(club.owner, first + "players/1/photo/")
    number = number_of(club, first)
    assert seen(public, second + "players/1/") == seen(public, club.url + "players/") == [RED]
    club.post("players/add/", names="Newcomer")
    club.edit("Newcomer", "merge", other=number)
    assert seen(public, second + "players/1/") == [RED]
    old = addresses(public, second + "players/1/", "avatar")[0]
    club.post(f"players/{club.players()['Newcomer'].number}/photo/", do="remove")
    assert seen(public, first + "players/1/") == []
    assert public.get(old).status_code == 404
    assert set(club.row.images.values_list("webp", flat=True)) == {""}


def test_who_may_change_a_photo(desk):
    venue = desk.Venue("mafia")
    own = f"{venue.url}players/{venue.subjects['player'][1]}/"
    allowed = {each for each in desk.ROLES if upload(venue.client(each), own + "photo/").status_code == 302}
    assert allowed == {"organiser", "co-organiser"}
    for role in set(desk.ROLES) - allowed - {"player"}:
        venue.client(role).post(own + "photo/", {"do": "remove"})
    assert seen(venue.client("public"), own) == [RED]
    assert own + "photo/" in venue.client("player").get(own).text
    venue.client("player").post(own + "photo/", {"do": "remove"})
    assert (seen(venue.client("public"), own), venue.stored.images.count()) == ([], 0)


def test_who_may_change_a_clubs_look(desk, club):
    photo, host = f"{club.url}players/{number_of(club, held(club))}/photo/", club.host("Heron")
    for browser in (desk.client(), desk.organiser()[1], host):
        upload(browser, club.url + "manage/look/")
        upload(browser, photo, "lime" if browser is host else "red")
        assert seen(host, club.url + "players/") == [GREEN] * (browser is host)
    assert seen(host, club.url, "logo") == []


def test_an_image_is_no_more_visible_than_its_event(desk):
    from judgedesk._desk.web import looks

    venue = desk.Venue("mafia")
    owner, public = venue.client("organiser"), venue.client("public")
    upload(owner, venue.url + "desk/look/")
    [address] = addresses(public, venue.url, "logo")
    answer = public.get(address)
    assert (answer["Content-Type"], answer["X-Content-Type-Options"]) == ("image/webp", "nosniff")
    assert answer["Cache-Control"] == "private, max-age=31536000"
    assert public.get(address.replace(venue.slug, desk.Venue("swiss").slug)).status_code == 404
    submit(venue.url, EditEvent("Cup", public=False))
    streamed = looks.of_overlay(venue.stored).logo.at("large")
    assert [each.get(address).status_code for each in (public, venue.client("player"))] == [404, 200]
    assert [public.get(each).status_code for each in (streamed, streamed + "0")] == [200, 404]


def test_a_removed_entrants_photo_is_not_served(desk):
    venue = desk.Venue("mafia")
    submit(venue.url, AddEntrants("Latecomer"))
    entrant, owner = max(venue.event.entrants), venue.client("organiser")
    upload(owner, f"{venue.url}players/{entrant}/photo/")
    [address] = addresses(owner, f"{venue.url}players/{entrant}/", "avatar")
    submit(venue.url, RemoveEntrant(entrant))
    assert owner.get(address).status_code == 404


def test_a_private_club_lends_nothing_to_a_public_event(desk, clubs):
    club, public = clubs(public=False), desk.client()
    shown, hidden = held(club), held(club, public=False)
    upload(club.owner, club.url + "manage/look/")
    upload(club.owner, hidden + "players/1/photo/", "blue")
    assert seen(club.owner, hidden + "players/1/", "") == [RED, BLUE]
    assert seen(public, shown + "players/1/", "") == []
    for address in addresses(club.owner, club.url + "players/", ""):
        assert public.get(address).status_code == 404
        assert public.get(address.replace(club.url, shown)).status_code == 404


def test_one_who_came_only_to_private_events_has_no_public_photo(desk, club):
    upload(club.owner, held(club, public=False) + "players/1/photo/")
    [address] = addresses(club.owner, club.url + "players/", "avatar")
    assert [each.get(address).status_code for each in (club.owner, desk.client())] == [200, 404]


def test_an_events_images_go_back_and_forth_with_its_versions(desk):
    venue = desk.Venue("swiss")
    owner, page = venue.client("organiser"), venue.url + "players/1/"
    upload(owner, venue.url + "desk/look/", accent="#aa0000")
    earlier = backup_of(venue.url)
    upload(owner, venue.url + "desk/look/", "blue", accent="#00aa00")
    upload(owner, page + "photo/", "lime")
    later = backup_of(venue.url)
    restore(earlier)
    assert seen(owner, page, "") == [BLUE, GREEN]
    restore(earlier, replace=None)
    assert (seen(owner, page, ""), accent(owner, page)) == ([RED], "aa0000")
    restore(later)
    assert (seen(owner, page, ""), accent(owner, page)) == ([BLUE, GREEN], "00aa00")


@pytest.mark.parametrize("choices", [{}, {"recovering": True}])
def test_a_restore_adds_a_clubs_missing_photo_but_not_a_removed_one(club, choices):
    event = held(club)
    club.post("players/add/", names="Stayed home")
    upload(club.owner, f"{club.url}players/{club.players()['Stayed home'].number}/photo/", "lime")
    upload(club.owner, event + "players/1/photo/")
    upload(club.owner, event + "players/2/photo/", "blue")
    backup = backup_of(event)
    club.owner.post(event + "players/1/photo/", {"do": "remove"})
    club.row.images.exclude(digest="").delete()
    restore(backup, **choices)
    assert seen(club.owner, club.url + "players/") == [BLUE]
