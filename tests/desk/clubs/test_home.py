"""The first page: what is live, what is coming, and the past."""

import datetime
import re

import pytest
from msgspec.structs import replace

from judgedesk._events.facts import Progress
from judgedesk._events.history import night_of, now
from tests.support.events.table import Evening, Swiss


@pytest.fixture
def site(desk):
    from tests.support.seasons import club

    own = club.Club()
    own.words = lambda path="/", browser=own.organiser: club.text_of(browser.get(path).text)
    return own


def hold(site, running, name, days, *, in_club=False, **info):
    """So many days from today."""
    from judgedesk._desk.storage import creating

    day = None if days is None else night_of(now()) + datetime.timedelta(days)
    running.event.info = replace(running.event.info, name=name, date=day, **info)
    return site.store(running) if in_club else creating.create(running.event, (), site.stored.owner)


def under_way():
    running = Swiss(7)
    running.play(1)
    running.start_round()
    return running


def test_live_then_coming_then_past(site):
    finished = under_way()
    finished.event.progress = Progress("final")
    hold(site, finished, "Closed today", 0)
    hold(site, Swiss(0), "Some day", None)
    hold(site, Swiss(2), "Next week", 7)
    hold(site, Swiss(0), "Tomorrow", 1)
    hold(site, Swiss(0), "Never held", -5)
    hold(site, under_way(), "Abandoned", -30)
    hold(site, under_way(), "Playing", 0)
    order = (
        "Live now.*Playing Round 2 0 of 3 tables done · 7 players.*Coming up.*Tomorrow.*Next week.*Some day"
    )
    assert re.search(f"{order}.*Earlier.*Closed today.*Never held.*Abandoned", site.words())


def test_a_league_is_live_again_when_a_result_is_entered(site):
    from judgedesk._games.swiss.event.matches import EnterResult

    site.write(hold(site, under_way(), "League", -30), EnterResult(2, 1, 50, 20))
    assert "League Round 2 1 of 3 tables done" in site.words()


def test_tonight_shows_on_the_clubs_page_and_a_private_event_only_to_its_hosts(site):
    for name, days, public in (
        ("Yesterday's", -1, True),
        ("Open table", 0, True),
        ("Secret table", 0, False),
    ):
        evening = Evening()
        evening.play()
        hold(site, evening, name, days, in_club=True, public=public)
    hold(site, Swiss(0), "Secret plan", 3, public=False)
    for path in ("/", site.url):
        assert "Secret" not in site.words(path, site.public)
        assert "Secret table Game 1 10 players" in site.words(path)
        assert "Yesterday's Game 1" not in site.words(path)
    assert "Open table Game 1 10 players" in site.words(site.url, site.public)


def test_the_past_is_paged_and_a_kept_page_costs_the_same_queries_at_any_length(desk, site):
    counts = []
    for batch in range(2):
        for at in range(21):
            hold(site, Swiss(0), f"Old {batch}-{at}.", -9 - 21 * batch - at)
        site.words()
        counts.append(desk.queries(site.organiser, "/"))
    assert counts[0] == counts[1]
    assert re.findall(r"Old \S+", site.words("/past/3/")) == ["Old 1-19.", "Old 1-20."]
    assert site.organiser.get("/past/4/").status_code == 404


def test_an_empty_desk_explains_its_games(desk):
    page = desk.organiser()[1].get("/").text
    assert all(each in page for each in ("tables of ten", "Krynea Battlefield", "judgedesk demo"))
