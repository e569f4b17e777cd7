"""Six seasons of a real club, in three kinds of layout, against a reading of them by position."""

import csv
from decimal import Decimal as D  # noqa: N817
from functools import cache

import pytest

import judgedesk
from judgedesk._api.opening import open_results
from judgedesk._api.outcome import operation
from judgedesk._games.mafia.record import GameRecord
from tests.support.samples import sample
from tests.support.slips import codes

SEASONS = ("00", "05", "12", "17", "22", "26")
UNSOUND = {"two_results", "best_move_unowned", "best_move_misplaced", "wrong_roles"}


def rows_of(name):
    with sample(f"club/{name}").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def games_of(season):
    """By the row that the expected results give: the headings', where each block has its own."""
    with operation("en"):
        opened = open_results(
            sample(f"club/season-{season}.csv"), sample("club/figures.toml"), None, None, None
        )
        reading = opened.reading.without_doubtful() if opened.reading.without_doubtful else opened.reading
        return {game.top + (season < "17"): game for game in reading.games()}


@pytest.mark.parametrize("season", SEASONS)
def test_no_game_differs_and_every_unsound_one_is_refused(season):
    expected = rows_of(f"season-{season}.games.csv")
    assert list(games_of(season)) == [int(each["row"]) for each in expected]
    for each, game in zip(expected, games_of(season).values(), strict=True):
        read = game.outcome
        if each["result"] == "unrated":
            assert read == "unrated", each
        elif each["sound"] == "no":
            assert UNSOUND.intersection(fault.code for fault in read), each
        elif isinstance(read, GameRecord):
            assert (read.result, str(read.first_killed or "")) == (each["result"], each["first_killed"]), each


def test_the_only_sound_games_that_are_refused_have_a_broken_best_move():
    refused = {
        (season, int(each["row"])): [fault.code for fault in read]
        for season in SEASONS
        for each in rows_of(f"season-{season}.games.csv")
        if each["sound"] == "yes"
        and not isinstance(read := games_of(season)[int(each["row"])].outcome, GameRecord)
    }
    assert refused == {
        ("00", 266): ["best_move_misplaced"],  # in the row under the first killed
        ("00", 409): ["bad_best_move"],  # no seats, and points that no best move earns
        ("00", 431): ["bad_best_move"],
        ("00", 442): ["bad_best_move"],  # a remark in place of the seats
    }


@pytest.mark.parametrize("season", ["22", "26"])
def test_games_and_wins_are_those_of_the_clubs_table(season):
    result = judgedesk.score(
        sample(f"club/season-{season}.csv"), rulebook=sample("club/figures.toml"), skip_invalid=True
    )
    ours = {each["player"]: (each["games"], each["wins"]) for each in result.standings}
    theirs = {
        each["player"]: (int(each["games"]), int(each["wins"]))
        for each in rows_of(f"season-{season}.table.csv")
    }
    assert theirs.items() <= ours.items()
    assert "points_differ" not in codes(result)


def test_extras_dates_hosts_and_reasons_come_from_their_cells():
    early, automatic, late = games_of("05")[14], games_of("17")[2], games_of("26")[3]
    assert (early.date.value, early.host, early.outcome.best_move) == ("01.12.2019", "Вітер", (1, 8, 10))
    assert [slip.extra for slip in early.outcome.seats[2:5]] == [0, D("0.3"), D("0.2")]
    assert [slip.extra for slip in automatic.outcome.seats[2:5]] == [D("0.7"), D("0.3"), 0]
    assert (late.date.value, late.host, late.rows) == ("03.06.2025", "Чапля", range(21))
    reasons = {seat: slip.comment for seat, slip in enumerate(late.outcome.seats, 1) if slip.comment}
    assert reasons.keys() == {2, 5, 8, 9, 10}
    assert reasons[8] == "баланс із 3"
