"""The Desk's tiles, and who is offered what on Print and Settings."""

import re

import pytest

from judgedesk._events.running import LodgeAppeal
from judgedesk._games.swiss.event.matches import EnterResult, ReportResult
from tests.support.desk.opened import Opened


def tiles(venue, role):
    page = venue.get(role, "desk/").text
    found = re.findall(r'id="table-(\d+)"[^>]*>\s*<div class="table-tile is-(\w+)"', page)
    return {int(table): state for table, state in found}


def text(venue, role, path="desk/"):
    return Opened(venue.client(role), venue.url + path).text


def dispute(running, table):
    for player, totals in zip(running.seats(2, table), ((9, 7), (7, 9)), strict=True):
        running.do(ReportResult(2, table, *totals), running.player(player))


def test_each_table_has_its_state_and_only_trouble_needs_attention(desk):
    def prepare(running):
        running.do(EnterResult(2, 1, 30, 10))
        dispute(running, 2)
        running.do(EnterResult(2, 3, 30, 10))
        running.do(LodgeAppeal(2, 3, "Miscounted"))

    venue = desk.Venue("swiss", 9, prepare)
    assert tiles(venue, "organiser") == {1: "done", 2: "trouble", 3: "trouble", 4: "waiting"}
    shown = text(venue, "organiser")
    assert "Results: 2 of 4" in shown
    assert "Needs attention Round 2, table 2: the players disagree Round 2, table 3: an appeal" in shown
    assert "no confirmed result" not in shown


@pytest.mark.parametrize(("played", "in_view"), [(2, [30]), (6, range(7, 31))])
def test_a_large_round_is_a_map_with_tiles_for_trouble_and_then_for_the_last_tables(desk, played, in_view):
    def prepare(running):
        for table in range(1, played + 1):
            running.do(EnterResult(2, table, 30, 10))
        dispute(running, 30)

    venue = desk.Venue("swiss", 60, prepare)
    assert list(tiles(venue, "head")) == list(in_view)
    on_the_map = re.findall(r'<a class="is-(\w+)"', venue.get("head", "desk/").text)
    assert on_the_map == ["done"] * played + ["waiting"] * (29 - played) + ["trouble"]


def test_a_tile_hides_its_result_from_a_judge_while_the_standings_are_hidden(desk):
    venue = desk.Venue("swiss", 8, lambda running: running.do(EnterResult(2, 1, 4321, 10)))
    assert "4321" in text(venue, "judge")
    venue.post("organiser", "freeze", frozen="True")
    assert "4321" not in text(venue, "judge")
    assert "4321" in text(venue, "head")


def test_a_table_judge_is_led_to_their_own_table_and_offered_no_change(desk):
    venue = desk.Venue("mafia")
    assert "Your next table Round 2, table 1" in text(venue, "judge")
    assert "Substitute a player" not in text(venue, "judge")
    assert "Substitute a player" in text(venue, "head")


@pytest.mark.parametrize(
    ("game", "actions"),
    [
        ("mafia", "substitute end_stage draw_seating give_ruling disqualify"),
        (
            "swiss",
            "set_plan load_cards take_bye add_table give_bye pair_apart "
            "swap_players fix_table end_early play_off",
        ),
    ],
)
def test_whatever_the_first_releases_drawer_offered_is_on_the_desk_or_among_the_settings(desk, game, actions):
    venue = desk.Venue(game)
    pages = "".join(venue.get("organiser", path).text for path in ("desk/", "desk/settings/"))
    shared = "freeze edit_event change_settings use_rulebook finish"
    assert set(f"{shared} {actions}".split()) <= set(re.findall(r"/do/(\w+)/", pages))
    assert all(f"{venue.url}{each}" in pages for each in ("projector/", "rules/", "desk/export/backup/"))


def test_only_an_organiser_is_offered_the_cards_that_sign_people_in(desk):
    venue = desk.Venue("swiss", 8)
    assert "QR cards" in text(venue, "organiser", "desk/print/")
    assert "QR cards" not in text(venue, "head", "desk/print/")
    assert "Result slips" in text(venue, "head", "desk/more/")


def test_the_form_for_a_tables_judge_starts_with_its_judge(desk):
    venue = desk.Venue("mafia")
    judge = venue.event.rounds[2].table(1).judge
    assert f'<option value="{judge}" selected>' in venue.get("head", "do/assign_judge/?round=2&table=1").text


@pytest.mark.parametrize(("query", "is_folded"), [("keep=0", True), ("keep=1", False)])
def test_a_rare_field_is_folded_only_while_it_is_empty(desk, query, is_folded):
    page = desk.Venue("mafia").get("organiser", f"do/draw_seating/?{query}").text
    assert ('name="keep"' in page.partition("More options")[2]) == is_folded


def test_an_appeal_needs_attention_once(desk):
    venue = desk.Venue("mafia", prepare=lambda running: running.do(LodgeAppeal(1, 1, "Miscounted")))
    shown = text(venue, "head")
    assert ("Miscounted" in shown, "an appeal awaits" in shown) == (True, False)
