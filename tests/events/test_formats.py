"""Teams, players outside the ranking, and semifinals."""

import io
import json
import random
from collections import Counter
from decimal import Decimal
from itertools import combinations

import openpyxl
import pytest

import judgedesk
from judgedesk._api.events import imported
from judgedesk._core.problems import RefusedError
from judgedesk._events.entrants import EditEntrant, Leave
from judgedesk._events.running import ChangeSettings, Revert
from judgedesk._events.teams import SetTeams
from judgedesk._events.view import View
from judgedesk._games.mafia.event.facts import Ruling
from judgedesk._games.mafia.event.final import DeclineFinal, MakeCut, MakeSemifinal
from judgedesk._games.mafia.event.games import Disqualify, GiveRuling
from judgedesk._games.mafia.event.moves import Substitute, SwapSeat
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.event.matches import EnterResult
from judgedesk._games.swiss.event.rounds import DrawRound, PublishRound, SetPlan, SwapPlayers
from judgedesk._games.swiss.pairing import Entrant
from tests.support.events.formats import in_teams, play_in_order, qualified, quick_draws  # noqa: F401
from tests.support.events.table import Mafia, Swiss, advise, as_file
from tests.support.pairing import oracle


def teammates_met(desk):
    teams = ([desk.event.entrants[each].team for each in table.players] for *_, table in desk.event.tables())
    return any(one and one == other for at_table in teams for one, other in combinations(at_table, 2))


def ranks(desk):
    return [(row["rank"], desk.view.ids[row["player"]]) for row in desk.view.scored().standings]


def test_teams_are_typed_or_pasted_and_their_form_reads_back_the_same():
    desk = Mafia(0)
    desk.do(
        SetTeams("Owls: Ana (Lviv, UA), Ana (Kyiv)\n\n1:0\tFox\tA;B\nCats: García, Eva; Comet\nOWLS: Pixel")
    )
    teams = desk.event.entries(desk.view.names).teams
    assert teams == {
        "Owls": ["Ana (Lviv, UA)", "Ana (Kyiv)", "Pixel"],
        "1:0": ["Fox", "A;B"],
        "Cats": ["García, Eva", "Comet"],
    }
    assert not desk.do(SetTeams(**SetTeams.prefill(desk.view, {}))).questions
    assert desk.event.entries(desk.view.names).teams == teams
    assert "Foxx" in str(desk.do(SetTeams("Owls: Foxx")).questions[0])
    assert [desk.refused(SetTeams(each)) for each in ("Fox, Comet", "A: Fox\nB: fox", "A: Ana")] == [
        "bad_team",
        "two_teams",
        "name_taken",
    ]


def test_a_mafia_teams_total_is_the_sum_of_its_ranked_players_in_every_export():
    desk = in_teams(Mafia(20), 2)
    desk.do(DrawSeating(3))
    desk.play_on()
    desk.do(Disqualify(1, "Cheating"))
    totals = Counter()
    for *_, table in desk.event.tables():
        for seat, player in enumerate(table.players):
            totals[f"T{(player + 1) // 2}"] += 0 if player == 1 else 2 if seat < 7 else 1
    scored = judgedesk.score(as_file(desk))
    teams = json.loads(scored.render("json"))["teams"]
    assert not teammates_met(desk)
    assert {each["team"]: each["total"] for each in teams} == totals
    assert [each["total"] for each in teams] == sorted(totals.values(), reverse=True)
    assert (teams[-1]["rank"], teams[-1]["players"]) == (10, ["P2"])
    rows = list(openpyxl.load_workbook(io.BytesIO(scored.render("xlsx")))["Teams"].values)[1:11]
    assert {row[1]: row[2] for row in rows} == totals


def test_a_seating_that_teams_make_impossible_is_refused_by_name():
    with pytest.raises(RefusedError) as error:
        in_teams(Mafia(20), 3).do(DrawSeating(2))
    assert "T1 has 3 players for 2 tables" in error.value.faults[0].message()
    assert in_teams(Mafia(21), 7).refused(DrawSeating(3)) == "no_seating"
    assert "differ in size" in str(in_teams(Mafia(21), 2).do(DrawSeating(21)).questions[0])


def test_no_move_by_hand_seats_teammates_together_and_a_substitute_joins_the_team():
    desk = in_teams(Mafia(20), 2)
    desk.do(DrawSeating(1))
    table = desk.event.rounds[1].table_of(1)
    other = next(seat for seat, each in enumerate(table.players, 1) if each != 1)
    assert desk.refused(SwapSeat(1, table.number, other, 2)) == "teammates_meet"
    reserve = desk.add("Owl")
    desk.do(EditEntrant(reserve, "Owl", team="T2"))
    assert desk.refused(Substitute(1, reserve, 1)) == "teammates_meet"
    desk.do(Substitute(1, desk.add("Fox"), 1))
    assert desk.event.entries(desk.view.names).teams["T1"] == ["P1", "P2", "Fox"]


def test_teams_entered_after_the_draw_ask_for_a_new_one():
    desk = Mafia(20)
    desk.do(DrawSeating(1))
    first, second = (desk.view.names[each] for each in desk.seats(1)[:2])
    assert "teammates" in str(desk.do(SetTeams(f"Owls: {first}, {second}")).questions[0])
    assert (desk.next_steps(), len(advise(desk.view).notes)) == (["draw_seating"], 1)
    desk.do(DrawSeating(1))
    assert not teammates_met(desk)


def test_a_team_sends_one_player_for_each_table_of_a_later_stage():
    desk = qualified(30, 3)
    assert "P3, P6" in str(desk.do(MakeSemifinal(2)).questions[0])
    assert set(desk.event.semi_cut.finalists) == {each for each in range(1, 31) if each % 3}
    desk.do(DeclineFinal(1))
    assert desk.event.semi_cut.finalists[-1] == 3
    desk.play_on()
    desk.do(MakeCut(1))
    assert set(desk.event.cut.finalists) == {2, *range(4, 31, 3)}
    assert not teammates_met(desk)
    assert not advise(desk.view).notes


def test_the_semifinals_are_seated_again_if_the_next_in_line_would_meet_a_teammate():
    desk = Mafia(30)
    desk.do(SetTeams("Owls: P2, P21"))
    desk.do(DrawSeating(1))
    play_in_order(desk)
    desk.do(MakeSemifinal(3))
    desk.do(DeclineFinal(next(each for each in desk.event.rounds[2].table_of(2).players if each != 2)))
    assert (desk.event.stage("semifinal"), teammates_met(desk)) == ([2, 3, 4], False)
    assert all(desk.event.rounds[number].table_of(21) for number in (2, 3, 4))


def test_fewer_than_ten_teams_have_no_final():
    desk = qualified(30, 3)
    for player in (1, 2, 3):
        desk.do(Leave(player))
    assert (desk.refused(MakeCut(4)), desk.next_steps()) == ("too_few_teams", ["finish"])


def test_a_player_outside_the_ranking_gets_no_rank_award_or_final_and_changes_nobodys_points():
    desk = qualified(20)
    before = {row["player"]: row["total"] for row in desk.view.scored().standings}
    assert desk.do(EditEntrant(1, "P1", unranked=True)).previews
    scored = judgedesk.score(as_file(desk))
    assert {row["player"]: row["total"] for row in scored.standings} == before
    assert ranks(desk) == [*zip(range(1, 20), range(2, 21), strict=True), (None, 1)]
    assert "P1" not in {each["player"] for best in scored.awards.values() for each in best}
    assert "Outside the ranking: P1." in str(scored)
    assert "Disqualified" not in str(scored)
    desk.do(MakeCut(1))
    assert desk.event.cut.finalists == tuple(range(2, 12))


def test_semifinals_come_between_qualifying_and_the_final():
    desk = qualified(30)
    assert desk.next_steps() == ["make_cut", "make_semifinal", "finish"]
    assert desk.refused(MakeSemifinal(2, tables=4)) == "too_few_players"
    desk.do(MakeSemifinal(2))
    semifinals = len(desk.log)
    assert [str(desk.event.round_name(number)) for number in desk.event.rounds][1:] == [
        "Semifinal 1",
        "Semifinal 2",
    ]
    assert {desk.refused(each) for each in (DrawSeating(3), MakeSemifinal(1))} == {"final_drawn"}
    assert desk.refused(MakeCut(1)) == "unfinished"
    desk.play_on()
    desk.event.rulings[desk.event.new_id()] = Ruling(1, "semifinal", discipline=Decimal(1000))
    desk.view = View(desk.event)
    assert desk.next_steps() == ["make_cut", "finish"]
    desk.do(MakeCut(1))
    assert desk.event.cut.finalists == tuple(range(2, 12))
    assert [player for _, player in ranks(desk)] == [*range(2, 21), 1, *range(21, 31)]
    assert desk.view.scored(1).standings[0]["player"] == "P1"
    assert desk.refused(Revert(semifinals)) == "changed_since"
    assert judgedesk.score(as_file(desk)).standings == desk.view.scored().standings


def test_a_semifinal_counts_first_kills_apart_carries_over_and_survives_a_sheet():
    desk = Mafia(20)
    desk.do(DrawSeating(1))
    desk.play_on()
    desk.do(MakeSemifinal(1))
    killed = desk.seats(2)[0]
    earlier = desk.row(killed)["total"]
    desk.do(desk.protocol(2, result="black", first_killed=1))
    desk.play_on()
    assert desk.row(killed)["total"] - earlier == Decimal("1.3")  # a loss, and 2.2's first rate
    ruling = desk.do(GiveRuling(killed, "6.7", Decimal(1)), desk.staff("Heron", "head_judge")).created
    assert desk.event.rulings[ruling].stage == "semifinal"
    desk.do(MakeCut(1))
    desk.play_on()
    desk.do(ChangeSettings({"carry_over": "0"}))
    assert [desk.row(each)["total"] for each in desk.seats(3)] == [2] * 7 + [1] * 3
    workbook = judgedesk.score(as_file(desk)).render("xlsx")
    again = View(imported(workbook, "cup.xlsx", "Organiser").content.event)
    assert again.scored().standings == desk.view.scored().standings
    assert [each.stage for each in again.event.rounds.values()] == ["qualifying", "semifinal", "final"]


def test_a_correction_that_would_have_changed_the_semifinals_says_so():
    desk = qualified(30)
    desk.do(MakeSemifinal(1))
    desk.do(EditEntrant(5, "P5", unranked=True))
    assert "would take P21 instead of P5" in str(advise(desk.view).notes[0])


@pytest.mark.parametrize("seed", range(12))
def test_a_swiss_round_in_teams_is_the_best_of_all_that_keep_teammates_apart(seed):
    chance = random.Random(seed)
    size, rounds = chance.choice([(2, 4), (3, 3), (4, 3)])
    desk = in_teams(Swiss(8 + (size == 3)), size)
    desk.do(SetPlan(rounds=rounds, override="Teams"))
    team = {name: desk.event.entrants[each].team for each, name in desk.view.names.items()}
    barred = {name: {other for other in team if team[other] == team[name]} - {name} for name in team}
    byes = Counter()
    for number in range(1, rounds + 1):
        points = Counter({row["player"]: int(row["points"]) for row in desk.view.scored().standings})
        field = [Entrant(name, points[name], byes[name], frozenset(barred[name])) for name in team]
        best = min(
            oracle.cost(field, *each) for each in oracle.rounds_keeping_the_plan(field, rounds - number)
        )
        desk.do(DrawRound(number, seed=seed))
        desk.do(PublishRound(number))
        drawn = [
            [desk.view.names[each] for each in table.players] for table in desk.event.rounds[number].tables
        ]
        bye = drawn.pop()[0] if len(team) % 2 else None
        assert oracle.cost(field, drawn, bye) == best
        byes[bye] += 1
        for table, (one, other) in enumerate(drawn, 1):
            assert other not in barred[one]
            barred[one].add(other)
            barred[other].add(one)
            desk.do(EnterResult(number, table, chance.randrange(40), chance.randrange(40)))
    totals = Counter()
    for row in desk.view.scored().standings:
        totals[team[row["player"]]] += row["points"]
    assert {each["team"]: each["points"] for each in desk.view.scored().more["teams"]} == totals


def test_swiss_teammates_are_never_paired_by_the_desk_by_hand_or_from_the_file():
    desk = in_teams(Swiss(4), 2)
    assert all(
        {a, b} not in ({"P1", "P2"}, {"P3", "P4"})
        for a, b in judgedesk.pair(as_file(desk), players=["P1", "P2", "P3", "P4"], seed=1, rounds=1).pairs
    )
    desk.do(SetPlan(rounds=3))
    desk.start_round()
    rival = next(each for each in desk.event.rounds[1].table_of(1).players if each != 1)
    assert desk.refused(SwapPlayers(rival, 2)) == "teammates_meet"
    desk.play_on()
    desk.play(1)
    with pytest.raises(RefusedError) as error:
        desk.do(DrawRound(3))
    assert "between teammates" in error.value.faults[0].message()


def test_a_swiss_player_outside_the_ranking_is_paired_and_gives_points_but_has_no_rank():
    desk = Swiss(2)
    desk.do(EditEntrant(1, "P1", unranked=True))
    desk.start_round()
    desk.play_on((50, 20) if desk.seats(1)[0] == 1 else (20, 50))
    assert (ranks(desk), desk.row(1)["points"]) == ([(1, 2), (None, 1)], 3)
    assert "Expelled" not in str(judgedesk.score(as_file(desk)))


def test_an_honest_swiss_in_teams_passes_its_check():
    """Teammates who lead together would be the cheapest pair, were they allowed."""
    desk = in_teams(Swiss(12), 3)
    for _ in range(3):
        number = desk.start_round()
        for table in desk.event.rounds[number].tables:
            totals = (50, 20) if table.players[0] < table.players[1] else (20, 50)
            desk.do(EnterResult(number, table.number, *totals))
    assert {each.verdict for each in GAMES[desk.event.game].events.findings(desk.event, desk.log)} == {"ok"}


def test_ten_players_are_led_to_closing_and_may_still_play_a_final():
    assert qualified(10).next_steps() == ["finish", "announce", "make_cut"]
