"""Totals that were typed are neither lost nor saved elsewhere when a Swiss round changes under them."""

import pytest

from tests.support.desk.opened import done, name, opened, seats

REPORT = "do/report_result/?round=2&table=1"


def pair_again(venue):
    done(venue, "draw_round", round=2, again=True, seed=3)


def discard(venue):
    done(venue, "discard_round", round=2)


def move_the_player(venue):
    for other in seats(venue, 2) + seats(venue, 3) + seats(venue, 4):
        body = {"first": seats(venue)[0], "second": other}
        if venue.call("co-organiser", "swap_players", body).status_code == 200:
            return
    raise AssertionError("every swap is a rematch")


@pytest.mark.parametrize("was_asked", [False, True])
@pytest.mark.parametrize("meanwhile", [pair_again, discard, move_the_player])
def test_a_player_whose_table_is_withdrawn_is_shown_what_they_typed(desk, meanwhile, was_asked):
    venue = desk.Venue("swiss")
    form, pair = opened(venue, "player", REPORT), [name(venue, each) for each in seats(venue)]
    form.values |= {"score_a": "20", "score_b": "50", "winner": "a"}
    if was_asked:
        form = form.send()
        assert "wins by 0" in form.text
    meanwhile(venue)
    page = form.send()
    assert (page.status, "2-1" in venue.event.results) == (409, False)
    assert f"by {pair[0]}: 20 Casualties inflicted by {pair[1]}: 50 Winner: {pair[0]}" in page.text
    assert {each.name for each in venue.event.entrants.values() if each.name in page.text} == set(pair)


def test_a_form_opened_on_a_draft_shows_a_player_none_of_it(desk):
    venue = desk.Venue("swiss")
    pair_again(venue)
    form = opened(venue, "player", f"do/leave/?entrant={venue.subjects['player'][1]}")
    pair_again(venue)
    form.address = venue.url + "do/report_result/"
    for table in range(1, 5):
        assert form.send(round=2, table=table, score_a=1, score_b=2).status == 404
        command = f'{{"round": 2, "table": {table}, "score_a": 1, "score_b": 2}}'
        assert form.send(command=command).status == 404
    published = '{"round": 1, "table": 1, "score_a": 1, "score_b": 2}'
    assert opened(venue, "player", f"{REPORT}&command={published}").status == 404


def test_a_conflict_at_one_table_does_not_hold_back_the_other_slips(desk):
    venue = desk.Venue("swiss")
    form = opened(venue, "judge", "results/2/")
    done(venue, "enter_result", round=2, table=2, score_a=44, score_b=1)
    asked = form.send(a1=10, b1=51, a2=30, b2=30, a3=5, b3=20)

    def totals():
        return [venue.event.result(2, table).score.totals for table in (1, 2, 3)]

    assert (asked.status, totals()) == (409, [(10, 51), (44, 1), (5, 20)])
    assert "The other tables were saved: 1, 3." in asked.text
    assert (asked.send().status, totals()) == (302, [(10, 51), (30, 30), (5, 20)])


def test_an_expulsion_says_what_it_does_while_the_standings_are_hidden(desk):
    venue = desk.Venue("swiss")
    done(venue, "freeze", frozen=True)
    form = opened(venue, "judge", "do/rule/?round=2&table=1")
    asked = form.send(side="1", incident="conduct", sanction="expulsion")
    assert f"{name(venue, seats(venue)[1])} loses this match, is not paired again" in asked.text


def test_a_referees_correction_is_not_an_empty_question_while_the_standings_are_hidden(desk):
    venue = desk.Venue("swiss")
    done(venue, "freeze", frozen=True)
    asked = opened(venue, "judge", "do/enter_result/?round=1&table=1").send(
        score_a=1, score_b=99, reason="Typo"
    )
    assert "This changes a result. The standings are hidden" in asked.text
    assert "Rank (points)" not in asked.text


def test_a_winner_with_no_totals_is_not_dropped_in_silence(desk):
    venue = desk.Venue("swiss")
    page = opened(venue, "judge", "results/2/").send(a1=10, b1=51, winner2="a")
    assert ("Give both totals" in page.text, "2-1" in venue.event.results) == (True, False)


def test_slips_that_came_back_with_a_mistake_are_not_saved_for_other_players(desk):
    venue = desk.Venue("swiss")
    form = opened(venue, "judge", "results/2/")
    move_the_player(venue)
    page = form.send(a1=10, b1=51, a2=30).send(b2=4)
    assert (page.status, "2-1" in venue.event.results) == (409, False)
