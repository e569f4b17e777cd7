"""A Swiss event whose plans change: ties, corrections under a draft, absences, and an early end."""

import pytest

from judgedesk._events.entrants import Leave
from judgedesk._events.running import Finish, Freeze, LodgeAppeal, Revert
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.event.matches import EnterResult, LiftRuling, NoShow, ReportResult, Rule
from judgedesk._games.swiss.event.rounds import (
    DiscardRound,
    DrawRound,
    FixTable,
    PlayOff,
    PublishRound,
    SetPlan,
    SwapPlayers,
    TakeBye,
)
from tests.support.events.table import Swiss, advise


def command(action, **fields):
    return GAMES["swiss"].events.commands[action](**fields)


def follow(desk, step, **typed):
    return desk.do(command(step.action, **step.fields, **typed))


def asked(write):
    return " ".join(map(str, write.questions))


def naming(desk, entrant):
    (found,) = (each for each in advise(desk.view).unsettled if entrant in each.entrants)
    return found


def holders(desk, rank):
    return {desk.view.ids[row["player"]] for row in desk.view.scored().standings if row["rank"] == rank}


def tied(count):
    """One round, whose winners all win by 30."""
    desk = Swiss(2 * count)
    desk.do(SetPlan(rounds=1, override="A short evening"))
    desk.play(1)
    return desk, sorted(holders(desk, 1))


def test_one_play_off_does_not_settle_a_tie_of_three():
    desk, (first, second, third) = tied(3)
    assert all(desk.view.names[each] in str(advise(desk.view).notes[0]) for each in (first, second, third))
    desk.do(PlayOff(first, second))
    desk.play_on()
    assert (holders(desk, 1), holders(desk, 3)) == ({first, third}, {second})
    assert set(advise(desk.view).steps[0].fields.values()) == {first, third}
    assert "Place 1 is still open" in asked(desk.do(Finish()))


@pytest.mark.parametrize(("count", "rounds"), [(3, [1, 1]), (4, [2, 1]), (5, [1, 2, 1]), (7, [3, 2, 1])])
def test_a_knockout_by_lot_leaves_one_player_who_never_lost(count, rounds):
    desk, players = tied(count)
    drawn = []
    while len(holders(desk, 1)) > 1:
        follow(desk, advise(desk.view).steps[0])
        drawn.append(len(desk.event.open_tables()))
        desk.play_on()
    losers = {table.players[1] for table in desk.event.rounds[0].tables}
    assert (drawn, holders(desk, 1)) == (rounds, set(players) - losers)


def test_the_seed_decides_who_sits_out_the_first_play_off():
    def sitting_out(seed):
        desk, players = tied(3)
        desk.do(command("draw_play_offs", rank=1, seed=seed))
        assert desk.event.rounds[0].seed == seed
        assert desk.refused(command("draw_play_offs", rank=1)) == "open_table"
        return (set(players) - set(desk.seats(0))).pop()

    assert sitting_out(4) == sitting_out(4)
    assert len({sitting_out(seed) for seed in range(12)}) == 3


def test_closing_with_first_place_tied_asks():
    desk, players = tied(2)
    said = asked(desk.do(Finish()))
    assert all(desk.view.names[each] in said for each in players)


def test_a_play_off_is_not_made_twice_and_a_needless_one_can_be_cancelled():
    desk, (first, second) = tied(2)
    desk.do(PlayOff(first, second))
    desk.do(PlayOff(second, first))
    assert len(desk.event.rounds[0].tables) == 1
    desk.play_on()
    assert "already" in asked(desk.do(PlayOff(first, second)))
    assert desk.refused(command("cancel_play_off", round=0, table=1)) == "round_stands"
    desk.do(command("cancel_play_off", round=0, table=2))
    desk.do(Finish())
    assert holders(desk, 1) == {first}


def test_no_play_off_while_the_last_round_is_a_draft():
    desk = Swiss(4)
    desk.do(SetPlan(rounds=2))
    desk.play(1)
    desk.do(DrawRound(2))
    assert desk.refused(PlayOff(*holders(desk, 1))) == "unfinished"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (
            lambda desk: EnterResult(1, 1, 20, 50, seen=desk.event.seen(1, 1), reason="Swapped"),
            "points: 3 → 0",
        ),
        (
            lambda desk: EnterResult(1, 1, 60, 20, seen=desk.event.seen(1, 1), reason="Typo"),
            "victory points: 30 → 40",
        ),
        (lambda desk: Rule(1, 1, 0, "repeated_ids", "forfeit"), "points: 3 → 0"),
    ],
)
def test_a_draft_on_old_standings_says_what_changed(change, said):
    desk = Swiss()
    desk.play(1)
    desk.do(DrawRound(2))
    desk.do(change(desk))
    said, advice = f"{desk.view.names[desk.seats(1)[0]]} ({said})", advise(desk.view)
    assert said in asked(desk.do(PublishRound(2)))
    assert (said in str(advice.text), advice.steps[0].fields) == (True, {"round": 2, "again": True})
    desk.do(Revert(len(desk.log)))
    assert said in str(advise(desk.view).text)
    follow(desk, advice.steps[0])
    assert desk.do(PublishRound(2)).questions == []


def test_a_correction_that_is_undone_leaves_the_draft_good():
    desk = Swiss()
    desk.play(1)
    desk.do(DrawRound(2))
    desk.do(Rule(1, 1, 0, "conduct", "forfeit"))
    desk.do(Revert(len(desk.log)))
    assert desk.do(PublishRound(2)).questions == []


@pytest.mark.parametrize("hidden_after_the_draw", [False, True])
def test_hidden_standings_do_not_show_in_the_order_of_the_tables(hidden_after_the_draw):
    """Four players, whose winners meet each other. Who won by how much must not show."""

    def second_round(margins, seed, hidden=True):
        desk = Swiss(4)
        desk.start_round()
        for table, totals in enumerate(margins, start=1):
            desk.do(EnterResult(1, table, *totals))
        desk.do(Freeze(hidden and not hidden_after_the_draw))
        desk.do(DrawRound(2, seed=seed))
        desk.do(Freeze(hidden))
        desk.do(PublishRound(2))
        return desk.event.rounds[2].tables

    days = [(50, 0), (30, 0)], [(30, 0), (50, 0)], [(0, 30), (0, 50)]
    assert len({second_round(each, 1, hidden=False) for each in days}) == 3
    drawn = [{second_round(each, seed) for each in days} for seed in range(6)]
    assert {len(each) for each in drawn} == {1}
    assert len(set().union(*drawn)) == 2


def test_a_fixed_table_holds_while_the_standings_are_hidden():
    desk = Swiss(9)
    desk.do(FixTable(3, 2))
    desk.do(Freeze(True))
    desk.play(3)
    assert {each.table_of(3).number for each in desk.event.rounds.values()} <= {0, 2}


@pytest.mark.parametrize(
    "disturb",
    [
        lambda desk: SwapPlayers(desk.seats(1, 1)[0], desk.seats(1, 2)[0]),
        lambda desk: DrawRound(1, again=True),
        lambda desk: DiscardRound(1),
    ],
)
@pytest.mark.parametrize("reported", [False, True])
def test_disturbing_a_match_in_play_asks_first_and_no_report_passes_to_another(disturb, reported):
    desk = Swiss()
    desk.start_round()
    first, second = (desk.view.names[each] for each in desk.seats(1))
    if reported:
        desk.do(ReportResult(1, 1, 50, 20), desk.player(desk.seats(1)[0]))
        desk.do(LodgeAppeal(1, 1, "Slow play"))
    said = asked(desk.do(disturb(desk)))
    assert (f"{first} – {second}" in said, f"reported by {first}" in said) == (True, reported)
    assert (desk.event.results, desk.event.appeals) == ({}, {})


def test_a_swap_in_a_draft_asks_nothing():
    desk = Swiss()
    desk.do(DrawRound(1))
    assert desk.do(SwapPlayers(desk.seats(1, 1)[0], desk.seats(1, 2)[0])).questions == []


@pytest.mark.parametrize("forfeit", [NoShow(1, 1, 0), Rule(1, 1, 0, "no_show", "forfeit")])
@pytest.mark.parametrize("way_back", ["", "withdrawn", "checked in"])
def test_an_absent_player_is_dropped_and_named_until_they_are_back(forfeit, way_back):
    desk = Swiss()
    desk.start_round()
    absent = desk.seats(1)[0]
    desk.do(forfeit)
    assert absent not in desk.event.present()
    if way_back == "withdrawn":
        desk.do(LiftRuling(1, 1, 0, "forfeit", "They were at the wrong table"))
    elif way_back:
        follow(desk, naming(desk, absent).steps[0])
    desk.play_on()
    desk.start_round()
    assert (absent in desk.playing(2)) == bool(way_back)


def test_a_ruling_on_an_earlier_absence_does_not_move_a_player_in_or_out():
    desk = Swiss()
    desk.play(2)
    player = desk.seats(1)[0]
    desk.do(Rule(1, 1, 0, "no_show", "forfeit"))
    assert player in desk.event.present()
    desk.do(Leave(player))
    desk.do(LiftRuling(1, 1, 0, "forfeit", "A mistake"))
    assert player not in desk.event.present()


def test_a_late_entry_is_not_seated_against_a_bye_who_has_left():
    desk = Swiss(7)
    desk.start_round()
    desk.do(Leave(desk.seats(1, 0)[0]))
    late = desk.add("Late")
    assert desk.refused(TakeBye(late)) == "dropped_player"
    assert "take_bye" not in [step.action for step in naming(desk, late).steps]


def test_two_late_entries_are_offered_each_other():
    desk = Swiss(6)
    desk.start_round()
    desk.do(EnterResult(1, 1, 50, 20))
    late = desk.add("Late")
    assert "round 2" in str(naming(desk, late).text)
    later = desk.add("Later")
    follow(desk, naming(desk, late).steps[0])
    assert (desk.seats(1, 4), advise(desk.view).unsettled) == ((late, later), [])


def test_publishing_a_draft_without_someone_who_has_since_come_asks():
    desk = Swiss()
    desk.do(DrawRound(1))
    late = desk.add("Late")
    assert naming(desk, late).steps[0].action == "draw_round"
    assert "Late" in asked(desk.do(PublishRound(1)))


@pytest.mark.parametrize("moment", ["between rounds", "draft", "published", "one result"])
def test_an_event_can_be_cut_short_at_any_moment(moment):
    desk = Swiss(9)
    desk.play(1)
    points = sum(row["points"] for row in desk.view.scored().standings)
    if moment != "between rounds":
        desk.do(DrawRound(2))
    if moment in ("published", "one result"):
        desk.do(PublishRound(2))
    if moment == "one result":
        desk.do(EnterResult(2, 1, 50, 20))
        points += 3 + 3  # the win and the bye
    said = asked(desk.do(command("end_early", reason="The shop closes")))
    assert ("will not count" in said) == (moment in ("published", "one result"))
    assert "finish" in desk.next_steps()
    desk.do(Finish())
    assert sum(row["points"] for row in desk.view.scored().standings) == points
    assert desk.event.plan.override == "The shop closes"


def test_the_clock_can_be_changed_after_the_field_has_shrunk_below_the_plan():
    desk = Swiss(4)
    desk.do(SetPlan(rounds=3))
    desk.do(Leave(1))
    desk.do(Leave(2))
    desk.do(SetPlan(rounds=3, minutes=45))
    assert (desk.event.plan.minutes, desk.refused(SetPlan(rounds=2))) == (45, "too_many_rounds")


@pytest.mark.parametrize(("gone", "said"), [(2, "without a rematch"), (3, "Fewer than two")])
def test_a_round_that_cannot_be_paired_is_not_offered(gone, said):
    desk = Swiss(4)
    desk.play(1)
    for each in (*desk.seats(1, 1), *desk.seats(1, 2))[:gone]:
        desk.do(Leave(each))
    assert said in str(advise(desk.view).text)
    assert (desk.next_steps()[0], "draw_round" in desk.next_steps()) == ("end_early", False)
