"""Whatever changes a club's past reaches all that is derived from it. A win pays 2, and a loss 1."""

from decimal import Decimal

import pytest

from judgedesk._events.entrants import EditEntrant
from judgedesk._events.running import EditEvent, Freeze, Revert


@pytest.fixture
def clubs(desk):
    from tests.support.seasons import club

    return club


def test_a_correction_to_an_old_game_reaches_the_season_the_player_and_the_rating(clubs):
    def club_of(first):
        club = clubs.Club()
        days = ((first, "black"), ("red", "black"), ("red",))
        events = [club.hold(clubs.tournament(*results), day) for day, results in enumerate(days, 1)]
        return club, events[0], club.season(best=2)

    club, oldest, season = club_of("red")
    before, ratings = club.everything(season), club.ratings()
    tag = club.public.get(club.url + season).headers["ETag"]
    assert club.public.get(club.url + season, headers={"If-None-Match": tag}).status_code == 304
    assert club.table(season, "rank", "total")["P10"] == (1, 6)
    assert clubs.tiles(club.player("P10"))["Wins"] == "2"

    club.correct(oldest, 1, "black")
    assert club.public.get(club.url + season, headers={"If-None-Match": tag}).status_code == 200
    table = club.table(season, "rank", "total")
    assert (table["P10"], table["P1"]) == ((1, 7), (4, 5))
    figures = clubs.tiles(club.player("P10"))
    assert [figures[each] for each in ("Wins", "Win rate", "Points", "Per game")] == ["3", "60%", "8", "1.6"]
    assert club.ratings()["P10"] > ratings["P10"]
    assert club.ratings() == club_of("black")[0].ratings()
    assert figures["Rating"].startswith(f"{club.ratings()['P10']} ±")

    club.write(oldest, Revert(1))
    assert club.everything(season) == before


def test_merging_and_then_splitting_restores_both_players(clubs):
    from judgedesk._desk.clubs import players

    club = clubs.Club()
    club.hold(clubs.tournament("red", "red", players=["Owl", *clubs.TEN[1:]], penalties={1: "6.2"}), 1)
    club.hold(clubs.tournament("red", players=[*clubs.TEN[1:], "Sova"], extras={10: "0.4"}), 2)
    season, owl, sova = club.season(), club.number("Owl"), club.number("Sova")
    before = club.everything(season)

    players.merge(club.stored, sova, owl)
    table = club.table(season, "total", "games", "events")
    assert (table["Owl"], "Sova" in table) == ((Decimal("4.9"), 3, 2), False)
    assert clubs.tiles(club.player("Owl"))["Points"] == "4.9"
    assert [row[4] for row in clubs.rows(club.page("rating/"))] == ["3"] * 10
    assert club.public.get(f"{club.url}players/{sova}/").url == f"{club.url}players/{owl}/"

    players.unmerge(club.stored, sova)
    assert club.everything(season) == before


def test_what_is_kept_in_memory_always_equals_a_fresh_reading(clubs):
    from judgedesk._desk.clubs import club_events, players

    club = clubs.Club()
    first, second = (
        club.hold(clubs.tournament(each, "red"), day) for day, each in ((1, "red"), (2, "black"))
    )
    season = club.season()
    changes = [
        lambda: club.hold(clubs.tournament("black", players=clubs.TEN[::-1]), 3),
        lambda: club.write(first, EditEvent("Moved", second.date.replace(day=9))),
        lambda: club.write(second, EditEntrant(2, "P2", unranked=True)),
        lambda: club.write(second, EditEntrant(3, "P3", guest=True)),
        lambda: club.write(second, EditEntrant(4, "Newcomer")),
        lambda: players.split(club.stored, club.number("P5"), "Other", [first.pk]),
        lambda: players.rename(club.stored, club.number("P6"), "Six", []),
        lambda: club.write(first, Freeze(True)),
        lambda: club.write(first, Freeze(False)),
        lambda: club_events.release(club.stored, second),
    ]
    last = club.everything(season, [2, 5])
    for change in changes:
        change()
        kept = club.everything(season, [2, 5])
        club.restart()
        assert last != kept == club.everything(season, [2, 5])
        last = kept


def test_a_large_clubs_player_page_does_not_wait_for_the_other_events(clubs, monkeypatch):
    from judgedesk._desk.clubs import players
    from judgedesk._desk.seasons import scored as kept
    from judgedesk._desk.seasons import summaries

    club, scored, score = clubs.Club(), [], summaries.results_of
    for day, first in enumerate(("Owl", "P1", "Sova", "P1"), 1):
        club.hold(clubs.tournament("red", "black", players=[first, *clubs.TEN[1:]]), day)
    players.merge(club.stored, club.number("Sova"), club.number("Owl"))
    monkeypatch.setattr(kept, "_FEW_EVENTS", 3)
    monkeypatch.setattr(
        summaries, "results_of", lambda view: scored.append(view.event.info.name) or score(view)
    )

    early = club.player("Owl")
    assert (club.player("Owl"), sorted(scored)) == (early, ["Cup 1", "Cup 3"])
    assert "Work out the rating" in early
    whole = club.player("Owl", query="?rating=now")
    assert "Rating" in clubs.tiles(whole).keys() - clubs.tiles(early).keys()
    assert clubs.tiles(early).items() < clubs.tiles(club.player("Owl")).items()
    assert len(scored) == 4
