"""Champions, records and hosts. A win pays 2 and a loss 1. P1 is a citizen, and P10 the don."""

import datetime
import json
import random
import re

import pytest
from msgspec.structs import replace

from judgedesk._clubs import records
from judgedesk._clubs.rating import Contest
from judgedesk._clubs.results import Attended, Summary
from judgedesk._clubs.season import Placing
from judgedesk._events.facts import Progress, Staff
from judgedesk._events.running import Reopen
from tests.support.events.table import Swiss

MARCH = {"first_day": "2026-03-01", "last_day": "2026-03-31"}
RULES = 'extends = "imafia-3.0.1"\n[season]\nrating = "total"\nawards.don = "don_total"\n'


def closed(running, *hosts):
    """The hosts take the games in turn."""
    event = running.event
    for number, name in enumerate(hosts, 1):
        event.staff[judge := event.new_id()] = Staff(name)
        each = event.rounds[number]
        event.rounds[number] = replace(each, tables=(replace(each.tables[0], judge=judge),))
    event.progress = Progress("final")
    return running


@pytest.fixture
def club(clubs):
    """P1 has 1 + 2 + 2 and then 2.6 + 1; P10 has 2.4 + 1 + 1 and then 1 + 2."""
    club = clubs.Club()
    first = closed(clubs.tournament("black", "red", "red", extras={10: "0.4"}), "Heron", "heron", "Crane")
    second = closed(clubs.tournament("red", "black", extras={1: "0.6"}), "Heron", "P2")
    club.events = [club.hold(first, 1), club.hold(second, 2)]
    return club


def test_records_and_hosts_by_hand(clubs, club):
    page = club.page("records/")
    for words in (
        "Most events won 1 P1 1 1 P7 1 ",
        "Most wins in a row 1 P1 2 March 2026 3 1 P2 2 March 2026 3 1 P3 2 March 2026 3 and 4 others",
        "Most points in a game 1 P1 2 March 2026 2.6 2 P10 1 March 2026 2.4 ",
        "Most points in an event 1 P1 1 March 2026 5 ",
        "Most games 1 P1 5 ",
    ):
        assert words in clubs.text_of(page)
    assert f'href="/e/{club.events[1].slug}/rounds/1/1/"' in page
    assert clubs.rows(page, 'id="hosts"') == [
        ["Heron", "2", "3", "67% 2", "33% 1", "0.33 1"],
        ["Crane", "1", "1", "100% 1", "0% 0", "0.00 0"],
        ["P2", "1", "1", "0% 0", "100% 1", "0.00 0"],
    ]


def test_runs_agree_with_a_count_game_by_game():
    chance, players = random.Random(1), range(1, 7)
    events, going, longest = [], dict.fromkeys(players, 0), dict.fromkeys(players, 0)
    for number in range(300):
        games = []
        for _ in range(chance.randint(1, 4)):
            first, second = chance.sample(players, 2)
            games.append(Contest((first,), (second,), winner := chance.choice((0, 0, 1, 1, None))))
            for side, player in enumerate((first, second)):
                going[player] = going[player] + 1 if side == winner else 0
                longest[player] = max(longest[player], going[player])
        summary = Summary(
            dict.fromkeys(players, Placing(1, 0, 0, 0)), tuple(games), len(games), (), Progress()
        )
        events.append(Attended(number, summary, {each: each for each in players}, None))
        found = {each.player: each.figure for each in records.runs(events)}
        assert found == {player: most for player, most in longest.items() if most}


def champions(club, season):
    return json.loads(club.page(season + "table.json"))["champions"]


def test_a_season_has_a_champion_only_once_it_is_decided(clubs, club):
    over = club.season(rules=RULES, **MARCH)
    undecided = [
        club.season(first_day="2026-03-01", last_day=datetime.date.today() + datetime.timedelta(1)),
        club.season(cut=4, **MARCH),
        club.season("new-series", events=[each.slug for each in club.events]),
    ]
    assert [champions(club, each) for each in (over, *undecided)] == [["P1"], [], [], []]
    assert "Champion P1 Season 1 " in clubs.text_of(club.page("records/"))
    assert "Champion Season 1 1 event won Seasons" in clubs.text_of(club.player("P1"))
    assert "Best don Season 1 Seasons" in clubs.text_of(club.player("P10"))
    club.write(club.events[0], Reopen("An appeal"))
    assert champions(club, over) == []
    assert "Best don" not in club.player("P10")


def test_a_finals_winner_is_the_champion_once_it_is_closed_and_shown(clubs, club):
    season = club.season(cut=10, **MARCH)
    final = club.hold(closed(clubs.tournament("black", extras={9: "0.4"})), 3)
    club.stored.seasons.get().parts.create(event=final, role="final")
    assert champions(club, season) == ["P9"]
    club.write(final, Reopen("Prizes"))
    assert champions(club, season) == []


def test_a_swiss_club_has_no_record_for_a_game_and_no_sides(clubs):
    club, running = clubs.Club("swiss"), Swiss(4)
    running.play(2)
    winner = running.view.scored().rows[0].name
    club.hold(closed(running), 1)
    season, page = club.season(**MARCH), clubs.text_of(club.page("records/"))
    assert f"Most wins in a row 1 {winner} 1 March 2026 2 " in page
    assert "in a game" not in page
    assert champions(club, season) == [winner]
    own = clubs.text_of(club.page(f"{season}players/{club.number(winner)}/"))
    assert "Total 6 = 6 Points in all events" in own


@pytest.mark.parametrize("hidden", ["private", "frozen"])
def test_two_clubs_that_differ_only_in_a_hidden_event_read_alike(clubs, hidden):
    def read(result, host):
        club = clubs.Club()
        slugs = [club.hold(closed(clubs.tournament("red"), "Heron"), 1).slug]
        season = club.season(rules=RULES, **MARCH)
        secret = closed(clubs.tournament(result, result, extras={7: "0.2"}), host)
        secret.event.progress = Progress("final", frozen=hidden == "frozen")
        slugs.append(club.hold(secret, 2, public=hidden != "private").slug)
        paths = ["", "events/", "records/", "seasons/", season, season + "table.json", season + "table.csv"]
        paths += (f"{before}players/{each}/" for before in ("", season) for each in (1, 7, 10))
        told = {path: club.page(path) for path in paths}
        assert (host in club.page("records/", club.organiser)) == (hidden == "private")
        assert (hidden == "private") == all("Cup 2" not in each for each in told.values())
        own = "|".join((*slugs, club.stored.slug, r"v=\w+"))
        return {path: re.sub(own, "", page) for path, page in told.items()}

    assert read("red", "Crane") == read("black", "Stork")


def test_after_a_restart_the_clubs_pages_score_nothing(club, monkeypatch):
    from judgedesk._desk.seasons import summaries

    monkeypatch.setattr(summaries, "_WORTH_A_WRITE", 1)
    season = club.season(rules=RULES, **MARCH)
    paths = ("", "events/", "records/", "seasons/")
    before = [club.page(each) for each in paths]
    club.restart()
    monkeypatch.delattr(summaries, "results_of")
    assert [club.page(each) for each in paths] == before
    assert champions(club, season) == ["P1"]
