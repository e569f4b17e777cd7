"""Six seasons of one real club, imported as it keeps them."""

import csv
import datetime
from decimal import Decimal

import pytest

import judgedesk
from judgedesk._api.archive import ImportPlan
from judgedesk._events.view import files_of
from judgedesk._games.registry import GAMES
from tests.support.samples import sample

SEASONS = ("00", "05", "12", "17", "22", "26")
IN_BLOCKS = ("17", "22", "26")
"""The lists of their games give the row of the headings, and not that of the first player."""


def season(number):
    return f"season-{number}.csv", sample(f"club/season-{number}.csv").read_bytes()


def rows_of(name):
    return list(csv.DictReader(sample(f"club/{name}").read_text("utf-8").splitlines()))


def figures():
    return sample("club/figures.toml").read_text("utf-8")


def respelt(name, data):
    """Several names at nearly every table get a slip."""
    text = data.decode().replace("Сонний", "Соний").replace("Швидкий", "Швидкій").replace("Вітер", "Viter")
    return f"respelt {name}", text.encode()


def test_every_season_comes_in_once_with_its_winners_and_its_slips_of_date():
    plan, files = (
        ImportPlan("mafia", files_of(GAMES["mafia"], figures()), {}, evenings=True),
        list(map(season, SEASONS)),
    )
    plan.add(plan.read([*files, *(respelt(*each) for each in files)]))
    read = {
        (each.place.file, each.place.row): each.fact.result for event in plan.events for each in event.new
    }
    sound = {
        (f"season-{number}.csv", int(row["row"]) + (number in IN_BLOCKS)): row["result"]
        for number in SEASONS
        for row in rows_of(f"season-{number}.games.csv")
        if row["sound"] == "yes"
    }
    assert read.items() <= sound.items()
    assert len(read) >= 0.99 * len(sound)
    assert (plan.repeated, plan.doubted) == (len(read), [])
    # Each of these stands between two evenings of the month that it should have.
    slips = {"2019-11-30", "2022-02-19", "2022-12-02", "2023-08-04", "2024-03-08", "2024-10-08"}
    assert {str(each.written) for each in plan.asked if each.written} == slips


@pytest.mark.parametrize("number", ["22", "26"])
def test_the_desks_season_has_the_games_and_wins_of_the_clubs_own_table(club, number):
    from judgedesk._desk.clubs.viewer import Viewer
    from judgedesk._desk.seasons.tables import table_of

    club.post("rules/edit/", do="save", toml=figures())
    club.move_in(season(number))
    assert [club.move_in(each).games() for each in (season(number), respelt(*season(number)))] == [0, 0]
    whole = club.row.seasons.create(number=1, name="All")
    ours = {row.name: (row.games, row.wins) for row in table_of(Viewer(club.row, club.row.owner), whole).rows}
    theirs = {
        row["player"]: (int(row["games"]), int(row["wins"])) for row in rows_of(f"season-{number}.table.csv")
    }
    assert {name: ours[name] for name in theirs} == theirs
    scored = judgedesk.score(
        sample(f"club/season-{number}.csv"), rulebook=sample("club/figures.toml"), skip_invalid=True
    )
    totals = {row["player"]: row["total"] for row in scored.standings if not row["player"].startswith("?")}
    assert {row.name: row.total for row in table_of(Viewer(club.row, club.row.owner), whole).rows} == totals
    assert not any(name.startswith("?") for name in ours)


def test_a_game_keeps_its_date_its_host_and_its_reasons(club):
    club.post("rules/edit/", do="save", toml=figures())
    name, data = season("22")
    club.move_in((name, b"".join(data.splitlines(keepends=True)[:21])))
    (event,) = (each.event for each in club.views())
    ((_, _, table, protocol),) = event.confirmed()
    assert (event.info.date, event.staff[table.judge].name) == (datetime.date(2024, 6, 4), "Чапля")
    assert {seat: each.comment for seat, each in enumerate(protocol.seats, 1) if each.comment} == {
        1: "баланс із 3",
        5: "знайшов двох чорних, але місто не почуло",
        9: "помилка на критичному колі",
        10: "баланс із 3",
    }


@pytest.mark.parametrize("number", ["22", "26"])
def test_a_season_under_the_clubs_formula_is_its_own_table(club, number):
    """The games come in under iMafia's points, so only the season's rules can make the table right."""
    from judgedesk._desk.clubs.viewer import Viewer
    from judgedesk._desk.seasons.tables import as_json

    club.post("rules/edit/", do="save", toml='extends = "imafia-3.0.1"\n[settings]\nextra_step = 0.05')
    club.move_in(season(number))
    club.post(
        "seasons/new/", name="All", method="sum", rules=sample("club/season-formula.toml").read_text("utf-8")
    )
    ours = as_json(Viewer(club.row, club.row.owner), club.row.seasons.get())["standings"]
    for own, theirs in zip(
        [each for each in ours if each["rank"]], rows_of(f"season-{number}.table.csv"), strict=True
    ):
        assert abs(own["rating"] - Decimal(theirs.pop("rating"))) <= Decimal("0.0005")
        assert {key: str(own[key]) for key in theirs} == theirs
