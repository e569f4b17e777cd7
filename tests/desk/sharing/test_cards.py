"""Pictures, chat text, link previews, the framed table and the calendar file."""

import datetime
import re
from decimal import Decimal
from urllib.parse import urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw

from judgedesk._core.i18n import speaking
from judgedesk._desk.sharing import lettering
from judgedesk._desk.sharing.card import Card
from judgedesk._events.entrants import EditEntrant
from judgedesk._events.running import Freeze
from judgedesk._games.mafia.event.evening import SeatGame
from judgedesk._games.mafia.event.final import MakeCut, MakeSemifinal
from judgedesk._games.mafia.event.moves import AssignJudge
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.swiss.event.matches import EnterResult
from judgedesk._games.swiss.event.playoffs import PlayOff
from judgedesk._reports.report import Column, Table
from tests.support.events.formats import in_teams, qualified
from tests.support.events.table import Evening, Mafia, Swiss
from tests.support.images import plain
from tests.support.sharing.pages import Page, Site, duel, image

DAY = datetime.date(2031, 1, 9)
SHARED = ("", "report/", "share/", "embed/", "picture.png", "picture.png?page=0", "calendar.ics")


def ranking(names):
    columns = [Column("#"), Column("Player", is_text=True), Column("Points")]
    return Table("", columns, [[at, name, Decimal(1)] for at, name in enumerate(names, 1)])


def test_a_swiss_event_as_text_as_a_link_and_in_a_frame(desk):
    site = Site(desk, duel(), date=DAY, venue="Soria")
    about, podium = "9 January 2031 · Soria · After round 1 of 1", ["🥇 Ana — 3 (VP 30)", "🥈 Bea — 0 (VP 0)"]
    assert site.chat().splitlines() == [
        "🏆 Open",
        f"📌 {about}",
        "",
        *podium,
        "",
        f"http://localhost{site.url}?lang=en",
    ]
    meta = site.page("").meta
    assert (meta["og:title"], meta["og:description"]) == ("Open", " · ".join((about, *podium)))
    assert image(site.public.get(meta["og:image"])).size == (1200, 630)
    assert site.page("embed/").rows[1:] == [["1", "Ana", "3", "30", "1"], ["2", "Bea", "0", "0", "0"]]
    assert [len(site.page(f"embed/?top={top}").rows) for top in ("1", "0", "x", "9" * 99)] == [2, 3, 3, 3]


def test_a_mafia_text_has_the_awards_and_an_evenings_counts_rated_games(desk):
    running = Evening()
    running.play(unrated=True)
    running.do(SeatGame())
    running.do(running.protocol(2, extras={7: "0.6", 10: "0.2"}))
    sheriff, don = (f"P{running.seats(2)[at]}" for at in (6, 9))
    lines = Site(desk, running).chat().splitlines()
    assert lines[1:4] == ["📌 1 game played", "", f"🥇 {sheriff} — 2.6"]
    assert {f"8. {don} — 1.2", f"MVP: {sheriff} — 0.6", f"Best don: {don} — 0.2"} <= set(lines)


def test_stages_and_unranked_players_are_set_apart(desk):
    running = qualified(30)
    running.do(EditEntrant(1, "P1", unranked=True))
    running.do(MakeSemifinal(1))
    running.play_on()
    running.do(MakeCut(1))
    site = Site(desk, running)
    expected = {"Finalists": "P2", "Semifinalists": "P12", "Qualifying": "P22", "Outside the ranking": "P1"}
    assert dict(re.findall(r"── (.+) ──\n\S+ (P\d+)", site.chat())) == expected
    rows = site.page("embed/").rows
    assert {row[0]: rows[at + 1][1] for at, row in enumerate(rows) if len(row) == 1} == expected


@pytest.mark.parametrize("kind", [Mafia, Swiss])
def test_teams_come_first(desk, kind):
    running = in_teams(kind(20), 2)
    running.do(DrawSeating(1)) if kind is Mafia else running.start_round()
    running.play_on()
    site = Site(desk, running)
    _, teams, players, *_ = (block.splitlines() for block in site.chat().split("\n\n"))
    assert (teams[0], len(teams), players[0], len(players)) == ("Teams", 11, "Players", 21)
    assert teams[1] in site.page("").meta["og:description"]
    assert [row[1] for row in site.page("embed/").rows if row[0] == "#"] == ["Team", "Player"]


def test_a_long_table_takes_several_pictures_and_one_message(desk):
    card = Card("Cup", tables=[ranking(f"{'🦊' * 90}{at}" for at in range(65))], dividers=[{30: "Cut line"}])
    pages = [card.page(number).sections[0] for number in range(1, card.pages() + 1)]
    assert [(each.rows[0][0], len(each.rows), each.dividers) for each in pages] == [
        ("1", 30, {}),
        ("31", 30, {0: "Cut line"}),
        ("61", 5, {}),
    ]
    with speaking("en"):
        text = card.chat_text("https://desk.example/e/cup/")
    assert len(text.encode("utf-16-le")) // 2 <= 4096
    assert text.count(" — ") + int(re.search(r"and (\d+) more", text)[1]) == 65
    running = Swiss(32)
    running.play(1)
    site = Site(desk, running)
    assert image(site.get("picture.png")).height > image(site.get("picture.png?page=2")).height
    assert {site.get(f"picture.png?page={each}").status_code for each in ("3", "-1", "x", "")} == {404}


def test_a_correction_changes_the_picture_and_its_address(desk):
    site = Site(desk, duel())
    address, before = site.page("").meta["og:image"], site.get("picture.png?lang=en")
    held = {"If-None-Match": before.headers["ETag"]}
    assert site.get("picture.png?lang=en", headers=held).status_code == 304
    site.do("edit_entrant", entrant=1, name="Carla", status="entered")
    after = site.get("picture.png?lang=en", headers=held)
    assert (after.status_code, after.content != before.content) == (200, True)
    assert site.page("").meta["og:image"] != address
    assert site.get("picture.png?lang=uk").content != after.content


def test_every_letter_of_our_languages_is_drawn_as_itself():
    def drawn(letter):
        canvas = Image.new("L", (60, 60))
        lettering.Type(30, "#fff").write(ImageDraw.Draw(canvas), 10, 45, letter)
        return canvas.tobytes()

    letters = "ґҐєЄїЇйЙёñÑáéíóúüıΣ…«»␛אم李"
    assert len(set(map(drawn, letters))) == len(letters)
    assert drawn("і") == drawn("i") != drawn("ı")
    assert drawn("🦊 a") == drawn("a")


@pytest.mark.parametrize("game", ["mafia", "swiss"])
def test_two_frozen_events_with_other_results_are_shared_alike(desk, game):
    def venue(won):
        def prepare(running):
            running.do(Freeze(True))
            mafia = game == "mafia" and running.protocol(2, 1, "red" if won else "black")
            running.do(mafia or EnterResult(2, 1, 50 * won, 20))

        return desk.Venue(game, prepare=prepare)

    def seen(venue, role, path):
        body = venue.get(role, path).content.replace(venue.slug.encode(), b"SLUG")
        return re.sub(rb'data-(live|now)="[^"]*"|<svg[^>]*class="qr".*?</svg>', b"", body)

    def differing(role):
        return [path for path in SHARED if seen(one, role, path) != seen(other, role, path)]

    desk.Venue(game)  # takes the plain slug, which is a word of the pages
    one, other = venue(True), venue(False)
    # The head judge goes first, so that whatever is kept in memory is there to leak.
    assert differing("head") == ["", "report/"]
    for path in ("", "report/"):
        first, second = (Page(each.get("head", path)).meta for each in (one, other))
        assert (
            first["og:description"]
            == second["og:description"]
            == "The standings are hidden until the prizes."
        )
    for role in ("public", "spectator", "judge"):
        assert differing(role) == [], role
    for each in (one, other):
        assert each.call("co-organiser", Freeze.action, {"frozen": False}).status_code == 200
    assert {"report/", "share/", "embed/", "picture.png"} <= set(differing("public"))


def test_a_pictures_old_address_shows_nothing_once_the_standings_are_hidden(desk):
    site = Site(desk, duel())
    address = site.page("").meta["og:image"]
    before = site.public.get(address)
    site.do(Freeze.action, frozen="True")
    after = site.public.get(address, headers={"If-None-Match": before.headers["ETag"]})
    assert "no-cache" in before.headers["Cache-Control"]
    assert after.content == site.get("picture.png?page=0").content != before.content


def test_a_private_event_has_no_preview_frame_or_link(desk):
    site = Site(desk, duel(), date=DAY, public=False)
    assert {site.get(path).status_code for path in SHARED} == {404}
    answers = {path: site.organiser.get(site.url + path) for path in (*SHARED, "picture.png?lang=en")}
    assert all(
        "frame-ancestors 'none'" in each.headers["Content-Security-Policy"] for each in answers.values()
    )
    assert answers["picture.png?lang=en"].headers["Cache-Control"].startswith("private")
    page = Page(answers["share/"])
    assert (page.meta, list(page.boxes), "http" in page.boxes["chat-text"]) == ({}, ["chat-text"], False)


def test_only_the_embedded_table_may_be_framed(desk):
    site = Site(desk, duel(), date=DAY)
    policies = {path: site.get(path).headers["Content-Security-Policy"] for path in SHARED}
    assert [path for path, policy in policies.items() if "frame-ancestors 'none'" not in policy] == ["embed/"]
    assert "form" not in dict(Page(site.organiser.get(site.url + "embed/")).tags)


def calendar_lines(response):
    """RFC 5545, 3.1: CRLF, at most 75 octets a line, and a space where one is folded."""
    lines = response.content.split(b"\r\n")
    assert all(len(line.decode().encode()) <= 75 and b"\n" not in line for line in lines)
    return response.content.replace(b"\r\n ", b"").decode().split("\r\n")


def test_a_calendar_entry_is_a_whole_day_and_survives_a_change_of_date(desk):
    site = Site(desk, Swiss(0), name="Copa; Soria, 2031", date=DAY, venue="Львів " * 20, about="One\r\nTwo")
    first = dict(line.split(":", 1) for line in calendar_lines(site.get("calendar.ics")) if line)
    assert (first["DTSTART;VALUE=DATE"], first["SUMMARY"]) == ("20310109", r"Copa\; Soria\, 2031")
    assert first["LOCATION"].split() == ["Львів"] * 20
    assert first["DESCRIPTION"] == rf"One\nTwo\n\nhttp://localhost{site.url}"
    assert "Add to my calendar" in site.page("").text
    site.do("edit_event", name="Copa", date="2031-02-01", public="on")
    second = dict(line.split(":", 1) for line in calendar_lines(site.get("calendar.ics")) if line)
    assert (second["UID"], second["DTSTART;VALUE=DATE"]) == (first["UID"], "20310201")
    assert int(second["SEQUENCE"]) > int(first["SEQUENCE"])


HOSTILE = {
    '"><i>&amp;': '"><i>&amp;',
    "=1+1": "=1+1",
    "\x1b[2Jx": "␛[2Jx",
    "a\u202eb\u200fc": "abc",
    "{title}%s": "{title}%s",
    r"C:\Nina": r"C:\Nina",
    "a\r\nEND:VEVENT": "a END:VEVENT",
}


@pytest.mark.parametrize(("typed", "shown"), HOSTILE.items(), ids=range(len(HOSTILE)))
def test_a_name_stays_text_everywhere(desk, typed, shown):
    running = Mafia()
    running.do(DrawSeating(2))
    running.do(EditEntrant(running.seats(1)[0], typed, team=typed))
    running.do(AssignJudge(1, 1, running.staff(f"{typed} Jr").staff))
    running.do(running.protocol(1, extras={1: "1"}))
    site = Site(desk, running, name=typed, date=DAY, venue=typed, about=typed)
    answers = {path: site.get(path) for path in SHARED}
    for path, answer in answers.items():
        assert all(value.isascii() and value.isprintable() for value in answer.headers.values()), path
        if "picture" in path:
            assert image(answer).width > 1000
            continue
        assert not re.search("[\x1b\u202e\u200f]", answer.text), path
        if "html" in answer.headers["Content-Type"]:
            page = Page(answer)
            assert "i" not in dict(page.tags), path
            assert " ".join(page.meta["og:title"].split()).endswith(shown), path
            assert shown in page.text, path
    boxes = Page(answers["share/"]).boxes
    assert boxes["chat-text"].count(f"🥇 {shown} — 3") == 2
    assert not any(line.startswith(shown) for line in boxes["chat-text"].splitlines())
    answers["share/"].text = boxes["frame-code"]
    ((tag, attributes),) = Page(answers["share/"]).tags
    assert (tag, attributes["title"], urlsplit(attributes["src"]).path) == (
        "iframe",
        shown,
        site.url + "embed/",
    )
    lines = calendar_lines(answers["calendar.ics"])
    escaped = re.sub(r"([\\;,])", r"\\\1", shown)
    assert ({f"SUMMARY:{escaped}", f"LOCATION:{escaped}"} <= set(lines), lines.count("END:VEVENT")) == (
        True,
        1,
    )


def test_a_name_that_runs_right_to_left_keeps_its_place_in_a_line():
    card = Card("Cup", tables=[ranking(["שלום", "Ana"])])
    assert card.summary() == "🥇 \u200eשלום\u200e — 1 · 🥈 Ana — 1"


@pytest.mark.parametrize(
    "name", ["Ш" * 100, "María de los Ángeles Fernández-Villaverde " * 2 + "y Soria", "Ana"]
)
def test_a_picture_has_every_letter_of_a_name(name):
    block = lettering.Type(30, "#000", bold=True).block(name, 400, 112)
    assert "".join(block.lines).replace(" ", "") == name.replace(" ", "")
    assert block.width <= 400
    assert block.height <= 112


def test_a_pictures_figures_stand_in_columns():
    style = lettering.Type(30, "#000")
    assert style.width("11.1") < style.width("40.8")
    assert style._replace(tabular=True).width("11.1") == style._replace(tabular=True).width("40.8")


def test_a_picture_and_a_diploma_follow_the_events_look(desk):
    site = Site(desk, duel())
    drawn = [site.get("picture.png")]
    for path, fields in (("desk/look/", {"accent": "#ff9900"}), ("players/1/photo/", {})):
        site.organiser.post(site.url + path, {"image": SimpleUploadedFile("a", plain("blue")), **fields})
        drawn.append(site.get("picture.png"))
    assert len({each.headers["ETag"] for each in drawn}) == 3
    blue = [sum(n for n, (r, _, b) in image(each).getcolors(10**6) if b - r > 240) for each in drawn]
    assert 0 == blue[0] < blue[1] < blue[2]
    assert (255, 153, 0) in {colour for _, colour in image(drawn[1]).getcolors(10**6)}
    diplomas = site.organiser.get(site.url + "print/diplomas/").text
    assert (diplomas.count('class="logo own"'), diplomas.count('class="avatar"')) == (2, 1)


def test_a_play_off_is_told_in_the_picture_and_on_paper(desk):
    running = Swiss(2)
    running.start_round()
    running.do(EnterResult(1, 1, 30, 30))
    level = Site(desk, running).get("picture.png")
    running.do(PlayOff(1, 2))
    running.do(EnterResult(0, 1, 20, 50))
    site, names = Site(desk, running), running.view.names
    for page in (site.get("embed/"), site.organiser.get(site.url + "print/standings/")):
        assert f"Play-off: {names[2]} beat {names[1]}." in page.text
    assert image(site.get("picture.png")).height > image(level).height


def test_a_double_name_is_broken_at_its_hyphen():
    style = lettering.Type(30, "#000")
    block = style.block("Вишневецька-Коцюбинська", style.width("Вишневецька-Коц"), 200)
    assert block.lines == ("Вишневецька-", "Коцюбинська")
