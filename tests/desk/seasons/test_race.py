"""A season's race, and one player's working. A win pays 2 and a loss 1; P1 is a citizen and P10 the don."""

import pytest

RULES = """extends = "imafia-3.0.1"
[settings]
win = 1
loss = 0
[season]
rating = "100 * wins / games + bonus"
min_games = 3
figures.bonus = { formula = "2 * extra", en = "Doubled" }
awards.don = { formula = "don_total", min_games = 4 }
"""


@pytest.fixture
def club(clubs):
    """P1 wins two of three, with an extra of 0.4. Late takes P2's seat for the last game."""
    club = clubs.Club()
    late = ["P1", "Late", *clubs.TEN[2:]]
    club.hold(clubs.tournament("red", "black", extras={1: "0.4"}), 1)
    club.last = club.hold(clubs.tournament("red", players=late), 2)
    return club


def test_a_rating_opens_down_to_each_game_under_the_seasons_own_rules(clubs, club):
    page = clubs.text_of(club.page(f"{club.season(rules=RULES)}players/{club.number('P1')}/"))
    for words in (
        "Rating 67.4667 = 100 × 2 Wins / 3 Games + 0.8 Doubled",
        "Doubled 0.8 = 2 × 0.4 Extra points",
        "Best don Minimum: 4 games in that role · 4 games to go",
        "1 of 2 games won 1.4 Extra points 0.4 Round 1 citizen won 1.4 Round 2 citizen lost 0 ",
    ):
        assert words in page


def test_the_nearest_to_a_rank_come_first_and_every_export_says_how_near(clubs, club):
    season = club.season(rules=RULES)
    assert [row[:2] for row in clubs.rows(club.page(season))[-3:]] == [
        ["A rank needs 3 games."],
        ["–", "P2 1 game to go"],
        ["–", "Late 2 games to go"],
    ]
    table = club.table(season, "games_left", "extra")
    assert (table["Late"], table["P2"], str(table["P1"][1])) == ((2, 0), (1, 0), "0.4")
    assert club.page(season + "table.csv").splitlines()[0].endswith("games_left,extra")


def test_a_place_that_too_many_share_is_not_on_the_podium(clubs, club):
    podium = club.page(club.season(rules=RULES)).partition('class="podium">')[2].partition("</ol>")[0]
    assert clubs.text_of(podium) == "P1 1 67.47"


def test_moves_are_since_the_last_day_of_play(clubs, club):
    season = club.season()
    club.hold(clubs.tournament("black", "black"), 3)
    # P10 was seventh on 4 points, behind six reds. Now the blacks' 8 is the most, before P1's 7.4.
    rows = club.page(season).split("<tr ")
    assert ['aria-label="Up 6"' in each for each in rows if ">P10<" in each][-1]


def test_a_players_season_follows_a_merge_and_a_stranger_has_none(club):
    from judgedesk._desk.clubs import players

    season, late, kept = club.season(), club.number("Late"), club.number("P2")
    players.merge(club.stored, late, kept)
    assert club.public.get(f"{club.url}{season}players/{late}/").url.endswith(f"/players/{kept}/")
    for path in ("players/99/", f"players/{kept}/events/2/"):
        assert club.public.get(club.url + season + path).status_code == 404


def test_a_result_in_one_season_does_not_rank_the_others_again(club, monkeypatch):
    from judgedesk._desk.seasons import tables

    club.season(last_day="2026-03-01"), club.season(first_day="2026-03-02")
    club.page("seasons/")
    ranked, ranking = [], tables.ranking
    monkeypatch.setattr(
        tables, "ranking", lambda events, *rest: ranked.append(events[0].names[0]) or ranking(events, *rest)
    )
    club.correct(club.last, 1, "black")
    club.page("seasons/")
    assert (ranked, club.table("seasons/2/", "total")["P10"]) == (["Cup 2"], (2,))
