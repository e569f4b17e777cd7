"""The standings as a league's table, and what a player's page says of now."""

import io
import re

import pytest
from fontTools.ttLib import TTFont

from judgedesk._desk.games.mafia import league as mafia
from judgedesk._desk.games.swiss import league as swiss
from judgedesk._desk.web.avatars import initials
from judgedesk._desk.web.league import league
from judgedesk._desk.web.now import latest, now_of
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.swiss.event.matches import EnterResult
from tests.support.events.table import Evening, Mafia, Swiss
from tests.support.sharing.pages import Site


def lines_of(running, game, before=None):
    view = running.view
    made = league(view.scored(), before and view.scored(before), game.order(view, view.scored()))
    return {view.ids[line.standing.name]: line for line in made.lines}, made


def test_a_move_is_the_places_gained_since_the_round_before():
    running = Swiss(4)
    running.start_round()
    (first, _), (second, _) = running.seats(1, 1), running.seats(1, 2)
    running.do(EnterResult(1, 1, 60, 20))
    running.do(EnterResult(1, 2, 50, 20))
    running.start_round()
    running.do(EnterResult(2, 1, *((50 if each == second else 20) for each in running.seats(2, 1))))
    lines, _ = lines_of(running, swiss, before=1)
    assert (lines[second].move, lines[first].move) == (1, -1)
    assert not any(line.move for line in lines_of(running, swiss)[0].values())


def test_a_later_tie_break_is_named_only_where_it_decides():
    """Red wins. Seats 1–6 are citizens and 7 the sheriff, whose win as a leader parts equal totals."""
    running = Mafia(10)
    running.do(DrawSeating(1))
    running.do(running.protocol(1, extras={1: "0.4"}))
    lines, made = lines_of(running, mafia)
    best, sheriff = (lines[running.seats(1)[seat - 1]] for seat in (1, 7))
    assert (best.tie_break, best.is_level, best.decider) == ("0.4", False, "")
    assert (sheriff.standing.rank, sheriff.is_level, str(sheriff.decider)) == (2, True, "D+S 1")
    assert str(made.lines[2].decider) == "D+S 0"
    assert made.below_cut is None


def test_the_cut_line_never_parts_players_who_share_a_rank():
    """Two tables that red wins: two sheriffs are first, and twelve citizens share third place."""
    running = Mafia(20)
    running.do(DrawSeating(1))
    running.play_on()
    assert lines_of(running, mafia)[1].below_cut == 14


def test_an_evening_has_no_cut_line():
    running = Evening(20)
    running.play()
    running.play()
    assert lines_of(running, mafia)[1].below_cut is None


def test_one_who_sits_out_is_told_so_and_where_they_play_next():
    running = Mafia(11)
    running.do(DrawSeating(10))
    (out,) = set(running.event.entrants) - set(running.seats(1))
    resting, playing = now_of(running.view, out), now_of(running.view, running.seats(1)[0])
    assert (resting.resting, resting.seat[0], resting.is_later) == (1, 2, True)
    assert (playing.resting, playing.seat[0], playing.is_later) == (None, 1, False)


def test_a_bye_is_a_rest_and_a_finished_match_is_not():
    running = Swiss(5)
    running.start_round()
    running.do(EnterResult(1, 1, 50, 20))
    (alone,) = next(table.players for table in running.event.rounds[1].tables if len(table.players) == 1)
    assert now_of(running.view, alone)[:3] == (1, True, None)
    assert now_of(running.view, running.seats(1)[0])[:3] == (None, False, None)


def test_a_round_that_was_drawn_ahead_is_new_only_once_the_one_before_ends():
    running = Mafia(10)
    running.do(DrawSeating(2))
    assert latest(running.event, running.event.current_round()).position == 1
    running.do(running.protocol(1))
    assert latest(running.event, running.event.current_round()).position == 2


@pytest.mark.parametrize(
    ("game", "shown"), [("mafia", ["won"] * 7 + ["lost"] * 3), ("swiss", ["won", "lost"])]
)
def test_the_strip_says_who_won(desk, game, shown):
    venue = desk.Venue(game)
    pages = (venue.get("public", f"players/{each}/").text for each in venue.running.seats(1))
    assert [re.search(r'id="game-1-1".*?class="(\w+)"', page, re.DOTALL)[1] for page in pages] == shown


def test_one_who_waits_at_an_evening_is_told_that_they_play_next(desk):
    evening = Evening(12)
    seated = evening.play()
    site, told = Site(desk, evening), set()
    for each in evening.event.entrants:
        told |= {each} if "In line to play the next game" in site.page(f"players/{each}/").text else set()
    assert len(told) == 10
    assert told >= evening.event.entrants.keys() - seated


def test_a_rounds_tables_show_the_roles_unless_the_standings_are_hidden(desk):
    venue = desk.Venue("mafia")

    def dons():
        return [
            len(re.findall(r'class="role don', venue.get("public", f"rounds/{at}/").text)) for at in (1, 2)
        ]

    assert (dons(), "Red won" in venue.get("public", "rounds/1/").text) == ([2, 0], True)
    venue.post("organiser", "freeze", frozen=True)
    assert dons() == [0, 0]


def test_those_who_are_level_share_an_award_on_the_page_and_in_a_chat(desk):
    running = Mafia()
    running.do(DrawSeating(1))
    running.do(running.protocol(1, extras={1: "0.4", 2: "0.4", 3: "0.2"}))
    level = {running.view.names[each] for each in running.seats(1)[:2]}
    site = Site(desk, running)
    card = re.search("<h3>MVP</h3>.*?</section>", site.get("").text, re.DOTALL)[0]
    assert set(re.findall(r"class=leads>.*?>(P\d+)<", card, re.DOTALL)) == level
    assert set(re.findall(r"MVP: (P\d+)", site.chat())) == level


@pytest.mark.parametrize(
    ("name", "shown"), [("їжак", "Ї"), ("Ana maría Ruiz", "AM"), ("_x_", "X"), ("🦉", "🦉"), ("<b>", "B")]
)
def test_initials(name, shown):
    assert initials(name) == shown


def test_the_typeface_has_our_letters_and_tabular_figures(desk):
    font = TTFont(io.BytesIO(desk.client().get("/static/1/regular.woff").content))
    assert set(map(ord, "ҐЄІЇґєії’ñáéíóúü¿¡Σ−–")) <= font.getBestCmap().keys()
    assert "tnum" in {each.FeatureTag for each in font["GSUB"].table.FeatureList.FeatureRecord}
    assert "Open Font License" in font["name"].getDebugName(13)
