"""A club's own rules and season, through the forms alone."""

import csv
from decimal import Decimal

from playwright.sync_api import expect

from tests.support.samples import sample
from tests.support.slips import game, sheet


def club_with(organiser, name):
    organiser.page.goto("/clubs/new/")
    organiser.send({"The club's name": name, "Sport mafia": True}, "Create the club")
    return organiser.page.url.removesuffix("manage/")


def bring_in(organiser, club, name, data, button="Import"):
    organiser.page.goto(club + "import/")
    organiser.field("Files").set_input_files([{"name": name, "mimeType": "text/csv", "buffer": data}])
    organiser.press("Continue", button)


def new_season(organiser, club, year):
    organiser.page.goto(club + "seasons/")
    organiser.press("New season")
    days = {"First day": f"{year}-01-01", "Last day": f"{year}-12-31"}
    organiser.send(days, "Save, and go to its rules")


def choose(organiser, preset):
    organiser.press("Choose other rules")
    organiser.press("Try these rules", within=organiser.card(preset))


def previewed(organiser):
    return organiser.cells(organiser.main.locator(".trial"))


def test_from_a_preset_to_a_real_clubs_table(room):
    theirs = list(csv.DictReader(sample("club/season-22.table.csv").read_text("utf-8").splitlines()))
    organiser, seen = room.organiser, []
    club = club_with(organiser, "Family")
    organiser.page.goto(club + "rules/")
    choose(organiser, "A club's rating: win rate and extras")
    seen.append(organiser.main.inner_text())
    organiser.press("Save for new events")
    data = sample("club/season-22.csv").read_bytes()
    bring_in(organiser, club, "season-22.csv", data, "Import without the faulty games")
    new_season(organiser, club, 2024)
    organiser.press("Preview")
    seen.append(organiser.main.inner_text())
    ranked = [
        (rank, name, games, wins) for rank, name, _, games, wins, *_ in previewed(organiser) if rank != "–"
    ]
    assert ranked == [(each["rank"], each["player"], each["games"], each["wins"]) for each in theirs]
    organiser.press("Save for this season")
    ours = organiser.page.evaluate("fetch('table.json').then(answer => answer.json())")["standings"]
    for own, row in zip([each for each in ours if each["rank"]], theirs, strict=True):
        assert (own["rank"], own["player"]) == (int(row["rank"]), row["player"])
        assert abs(Decimal(str(own["rating"])) - Decimal(row["rating"])) <= Decimal("0.0005")
    assert not any(word in text for text in seen for word in ("TOML", "extends", "[season"))
    assert room.troubles() == []


def test_a_formula_is_changed_mistyped_and_mended(room):
    """The first citizen wins two games of three, and the don one."""
    organiser = room.organiser
    club = club_with(organiser, "Owls")
    seats = {"citizen": {"player": "Owl"}, "don": {"player": "Fox"}}
    bring_in(
        organiser, club, "2026-03-07.csv", sheet(*(game(each, **seats) for each in ("red", "red", "black")))
    )
    new_season(organiser, club, 2026)
    choose(organiser, "Blank rules")

    rating = organiser.main.locator("#rules-rating")
    formula = rating.get_by_label("Formula", exact=True).first
    expect(formula).to_be_hidden()
    organiser.fill({"Rank by": "A formula of your own"})
    rating.get_by_label("Minimum of games").select_option(label="A number of games")
    rating.get_by_label("Games", exact=True).fill("1")
    formula.fill("wins + 5 * don_winz + 0")
    organiser.press("Preview")
    organiser.sees("There is no name “don_winz” here")
    expect(formula).to_be_focused()
    expect(rating.get_by_label("Games", exact=True)).to_have_value("1")

    rating.get_by_role("button", name="don_wins ").click()
    expect(formula).to_have_value("wins + 5 * don_wins + 0")
    organiser.press("Preview")
    assert [previewed(organiser)[0][at] for at in (0, 1, 2)] == ["1", "Fox", "6"]
    organiser.press("Save for this season", "Rules and teams")
    formula.fill("wins")
    organiser.press("Preview")
    expect(organiser.row("Fox", "row").get_by_role("img", name="Down 7")).to_be_visible()

    organiser.main.get_by_text("The first killed", exact=True).click()
    expect(organiser.field("A colour: a black named black")).to_be_hidden()
    organiser.fill({"What the first killed names": "Colours, red or black"})
    expect(organiser.field("A colour: a black named black")).to_be_visible()
    expect(organiser.field("A best move with one black")).to_be_hidden()
    assert room.troubles() == []
