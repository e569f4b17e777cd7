"""A season under its own rulebook. In `clubs.tournament`, P1 is a citizen and P10 the don."""

from decimal import Decimal

import pytest

from judgedesk._core.problems import RefusedError
from judgedesk._events.running import UseRulebook
from tests.support.slips import game, sheet

EXTENDS = 'extends = "imafia-3.0.1"\n'
BY_WINS = EXTENDS + '[season]\nrating = "100 * wins / games + total"\n'
WIN_ONLY = BY_WINS + "[settings]\nwin = 1\nloss = 0\n"


@pytest.fixture
def club(clubs):
    """P1 wins two of three, for 5 points under iMafia, and P10 one, for 4."""
    club = clubs.Club()
    club.events = [club.hold(clubs.tournament("red", "black"), 1), club.hold(clubs.tournament("red"), 2)]
    return club


def first(club, season, browser=None):
    return club.table(season, "rating", "total", browser=browser)["P1"]


def test_a_season_ranks_by_its_rules_and_shows_them(clubs, club):
    rules = BY_WINS + 'figures.rate = { formula = "wins / games", en = "<Rate>" }\nawards.don = "don_total"\n'
    season = club.season(rules=rules + 'teams."<Owls>" = ["P1", "P10"]')
    assert first(club, season) == (Decimal("71.6667"), 5)
    page = club.page(season)
    assert clubs.rows(page)[0][:7] == ["1", "P1", "71.67", "3", "2", "0.67", "5"]
    for words in (
        "Rating = 100 × [Wins] / [Games] + [Points]",
        "Best don 1 P10 4 [Points: don] Minimum: 1 game in that role",
        "<Owls> P1 71.67 + P10 37.33 109",
        "<Rate>",
    ):
        assert words in clubs.text_of(page)
    assert "<Rate>" not in page
    assert "<Owls>" not in page
    assert "its own formulas" in club.page("seasons/")
    assert "71.6667" in club.page(season + "table.csv")


def test_its_rules_score_each_game_unless_told_not_to(club):
    own, theirs = club.season(rules=WIN_ONLY), club.season(rules=WIN_ONLY, points="event")
    assert (first(club, own)[1], first(club, theirs)[1]) == (2, 5)
    assert "2 events are scored here" in club.page(own)
    club.correct(club.events[0], 2, "red")
    assert (first(club, own), first(club, theirs)) == ((103, 3), (106, 6))


def test_an_event_that_its_rules_do_not_allow_keeps_its_points_and_is_named(clubs, club):
    club.hold(clubs.tournament("red", extras={1: "0.4"}), 3)
    season = club.season(rules=WIN_ONLY + "extra_step = 0.25")
    assert first(club, season)[1] == Decimal("4.4")
    assert "do not allow some result: Cup 3." in club.page(season)


def test_a_removal_is_not_read_as_another_presets_yellow_card_of_that_number(clubs):
    """Under fiim P1 has a win, the automatic 0.3 and a removal. As fsm's F1 it would be 1 − 0.15."""
    club, running = clubs.Club(), clubs.tournament("red")
    running.do(UseRulebook('extends = "fiim"'))
    running.do(running.protocol(1, penalties={1: "F1"}, reason="Missed"))
    assert running.refused(UseRulebook('extends = "fsm"')) == "other_clause"
    club.hold(running)
    season = club.season(rules='extends = "fsm"')
    assert club.table(season, "total")["P1"] == (Decimal("0.8"),)
    assert "do not allow some result: Cup 1." in club.page(season)


def test_a_player_in_two_teams_is_named(club):
    season = club.season(rules=BY_WINS + 'teams = { Owls = ["P1"], Foxes = ["p1", "P2"] }')
    assert "P1 counts for two teams: Foxes, Owls." in club.page(season, club.organiser)


def test_a_new_season_can_start_from_the_clubs_rules_and_not_the_last_seasons(club):
    from judgedesk._desk.clubs import rescoring

    old = club.season(rules=BY_WINS)
    rescoring.save(club.stored, WIN_ONLY, None, "Olena")
    assert "?afresh=1" in club.page("seasons/new/", club.organiser)
    new = club.organiser.post(f"{club.url}seasons/new/?afresh=1", {"name": "Next", "method": "sum"})
    assert (first(club, old)[1], first(club, new.url.removeprefix(club.url))[1]) == (5, 2)


def test_a_new_season_copies_the_clubs_rules_and_later_changes_leave_it_alone(clubs, club):
    from judgedesk._desk.clubs import rescoring
    from judgedesk._desk.seasons import editing

    rescoring.save(club.stored, BY_WINS, None, "Olena")
    editing.save(club.stored, new := editing.usual(club.stored, is_series=False), ())
    club.organiser.post(f"{club.url}seasons/{new.number}/edit/", {"name": "All time", "method": "sum"})
    plain, before = club.season(rules=""), first(club, "seasons/1/")
    assert not rescoring.save(club.stored, EXTENDS + "[settings]\nwin = 9", club.events[0].date, "Olena")
    assert first(club, "seasons/1/") == before == (Decimal("71.6667"), 5)
    assert club.table(plain, "total")["P1"] == (19,)


def test_a_preview_saves_nothing(club):
    from judgedesk._desk.clubs.viewer import Viewer
    from judgedesk._desk.seasons import editing, tables

    season = club.season(rules=BY_WINS)
    club.stored.refresh_from_db()
    viewer = Viewer(club.stored, club.stored.owner)
    for row in (tables.season_of(viewer, 1), editing.usual(club.stored, is_series=False)):
        row.first_day = None
        assert tables.table_under(viewer, row, WIN_ONLY).rows[0].total == 2
        with pytest.raises(RefusedError):
            tables.table_under(viewer, row, BY_WINS.replace("wins", "winz"))
    assert first(club, season)[1] == 5


def test_a_mistake_is_shown_in_the_form_which_keeps_the_text(club):
    sent = {"name": "A", "method": "sum", "rules": BY_WINS.replace("wins", "winz")}
    answer = club.organiser.post(f"{club.url}seasons/new/", sent)
    assert (answer.status_code, club.stored.seasons.count()) == (422, 0)
    assert "▸winz" in answer.text
    assert "100 * winz" in answer.text


@pytest.mark.parametrize("rulebook", [None, "[", '[{"name": "x", "toml": "="}]'])
def test_rules_that_cannot_be_worked_out_rank_nobody_and_can_be_mended(club, rulebook):
    season = club.season(rules=EXTENDS + '[season]\nrating = "(100 * games) ^ 20"')
    if rulebook:
        club.stored.seasons.update(rulebook=rulebook)
    assert set(club.table(season, "rank").values()) == {(None,)}
    assert 'class="notice "' in club.page(season)
    club.page("seasons/")
    club.organiser.post(f"{club.url}{season}edit/", {"name": "A", "method": "sum", "rules": BY_WINS})
    assert first(club, season)[1] == 5


def test_weights_and_outside_events_follow_a_renaming_and_keep_private_names_private(clubs, club):
    from judgedesk._desk.clubs import players

    hidden = club.hold(clubs.tournament("black"), 3, public=False)
    season = club.season(
        rules=f"""{EXTENDS}[season]
        worth = "weight * (size + 1 - place)"
        weights = {{ {club.events[1].slug} = 2, {hidden.slug} = 0 }}
        outside = [{{ name = "Open", size = 40, places = {{ P1 = 3, Stranger = 4 }} }}]"""
    )
    players.rename(club.stored, club.number("P1"), "Owl", ())
    # Wins as sheriff or don break ties, so a citizen is third in the first event and second in the next.
    assert club.table(season, "rating", "events")["Owl"] == (8 + 2 * 9 + 38, 3)
    assert hidden.slug not in club.page(season) + club.page(season + "table.json")
    assert "“Stranger” of “Open”" in club.page(season, club.organiser)


def test_after_a_restart_no_event_is_scored_unless_it_or_the_code_has_changed(club, monkeypatch):
    from judgedesk._desk.seasons import summaries
    from judgedesk._desk.seasons.models import StoredSummary

    scored, score = [], summaries.results_of
    monkeypatch.setattr(
        summaries, "results_of", lambda view: scored.append(view.event.info.name) or score(view)
    )
    monkeypatch.setattr(summaries, "_WORTH_A_WRITE", 1)
    seasons = club.season(rules=BY_WINS), club.season(rules=WIN_ONLY)

    def restarted():
        club.restart()
        scored.clear()
        club.page("rating/")
        return [first(club, each)[1] for each in seasons], sorted(scored)

    every = ["Cup 1", "Cup 1", "Cup 2", "Cup 2"]
    assert [restarted(), restarted()] == [([5, 2], every), ([5, 2], [])]
    club.correct(club.events[0], 2, "red")
    assert restarted() == ([6, 3], every[:2])
    monkeypatch.setattr(summaries, "_CODE", "another version")
    assert restarted() == ([6, 3], every)
    club.organiser.post(f"{club.url}{seasons[1]}delete/")
    assert StoredSummary.objects.filter(event__in=club.events).count() == 2


def test_an_import_leaves_its_summaries_ready(clubs):
    from judgedesk._desk.imports.archive_import import move_in
    from judgedesk._desk.seasons.models import StoredSummary

    club = clubs.Club()
    evenings = (
        [row | {"date": f"2026-03-{day:02}"} for row in game("red", don={"player": f"D{day}"})]
        for day in range(1, 21)
    )
    move_in(club.stored, [("old.csv", sheet(*evenings))], "Olena")
    assert StoredSummary.objects.filter(event__in_club__club=club.stored).count() == 20
