"""The order of the prizes, and what each step of a ceremony stores."""

from judgedesk._core.i18n import speaking
from judgedesk._events.prizes import title_of, to_come, winners_of
from judgedesk._events.running import EndCeremony, Finish, Freeze, RevealPrize, StartCeremony, StepBack
from judgedesk._events.teams import SetTeams
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.swiss.event.matches import EnterResult
from judgedesk._games.swiss.event.rounds import SetPlan
from tests.support.events import confidential
from tests.support.events.table import Evening, Mafia, Swiss, advise


def reveal(desk, steps=None):
    """Gives what the room saw at each step."""
    seen = []
    while to_come(desk.view) and len(seen) != steps:
        desk.do(RevealPrize(len(desk.event.ceremony.shown)))
        prize = desk.event.ceremony.shown[-1]
        with speaking("en"):
            seen.append(f"{'! ' * prize.is_correction}{title_of(desk.event, prize)}: {winners_of(prize)}")
    return seen


def one_game(extras):
    """Red wins, so seats 1 to 7 have 2 and their extras. The players are returned by seat."""
    desk = Mafia(10)
    desk.do(DrawSeating(1, seed=1))
    desk.do(desk.protocol(1, extras=extras))
    return desk, dict(enumerate((desk.view.names[each] for each in desk.seats(1)), start=1))


def test_the_awards_come_first_then_the_places_from_the_last_and_then_the_podium():
    desk, at = one_game({1: "0.8", 7: "0.6", 2: "0.4", 3: "0.2"})
    desk.do(StartCeremony(4))
    assert reveal(desk) == [
        f"Best red: {at[1]} (0.8)",
        f"Best sheriff: {at[7]} (0.6)",
        f"Best citizen: {at[1]} (0.8)",
        f"MVP: {at[1]} (0.8)",
        f"Place 4: {at[3]} (2.2)",
        f"Place 3: {at[2]} (2.4)",
        f"Place 2: {at[7]} (2.6)",
        f"Place 1: {at[1]} (2.8)",
        f"The podium: {at[1]} (2.8), {at[7]} (2.6), {at[2]} (2.4)",
    ]
    assert desk.refused(RevealPrize(9)) == "all_revealed"


def test_those_who_share_a_place_come_together():
    desk, at = one_game({1: "0.8", 2: "0.4", 3: "0.4"})
    assert "Place 2 is shared" in str(desk.do(StartCeremony()).questions[0])
    second, first, _podium = reveal(desk)[3:]
    assert (at[2] in second, at[3] in second, second[:7]) == (True, True, "Place 2")
    assert first == f"Place 1: {at[1]} (2.8)"


def test_teams_have_their_own_places_and_podium():
    desk = Swiss(4)
    desk.do(SetTeams("Owls: P1, P2\nFoxes: P3, P4"))
    desk.do(SetPlan(rounds=1, override="A test"))
    desk.start_round()
    for table in (1, 2):
        owl_sits_first = desk.seats(1, table)[0] in (1, 2)
        desk.do(EnterResult(1, table, *(90, 0)[:: 1 if owl_sits_first else -1]))
    desk.do(StartCeremony())
    assert [each.partition(" (")[0] for each in reveal(desk, 3)] == [
        "Teams: place 2: Foxes",
        "Teams: place 1: Owls",
        "The teams' podium: Owls",
    ]


def test_a_top_cut_gives_its_places_by_the_knockout_and_quotes_no_points():
    desk = confidential.top_cut(lambda _round: (20, 50))
    final, for_third = sorted(
        desk.event.rounds[desk.event.cut_rounds()[-1]].tables, key=lambda each: bool(each.label)
    )
    (second, first), (_, third) = (
        [desk.view.names[each] for each in table.players] for table in (final, for_third)
    )
    desk.do(StartCeremony())
    assert reveal(desk, 3) == [f"Place 3: {third}", f"Place 2: {second}", f"Place 1: {first}"]


def test_a_correction_is_shown_as_one_and_only_at_the_next_step():
    desk, at = one_game({1: "0.8", 7: "0.6", 2: "0.4"})
    desk.do(StartCeremony())
    reveal(desk, 6)
    shown = desk.event.ceremony.shown
    desk.do(desk.protocol(1, extras={1: "0.8", 2: "0.4", 3: "0.2"}, reason="A slip"))
    assert desk.event.ceremony.shown == shown
    assert reveal(desk, 4) == [
        "! Best sheriff: Not awarded",
        f"! Place 3: {at[3]} (2.2)",
        f"! Place 2: {at[2]} (2.4)",
        f"Place 1: {at[1]} (2.8)",
    ]


def test_a_step_counts_only_from_what_its_writer_saw():
    desk, _ = one_game({1: "0.8"})
    assert desk.refused(RevealPrize(0)) == "no_ceremony"
    desk.do(StartCeremony())
    reveal(desk, 2)
    for stale in (RevealPrize(1), RevealPrize(3), StepBack(1), EndCeremony(1)):
        assert desk.refused(stale) == "moved_on"
    assert desk.refused(StartCeremony()) == "ceremony_on"


def test_only_its_end_shows_hidden_standings():
    desk, _ = one_game({1: "0.8"})
    for command in (Freeze(True), StartCeremony(), RevealPrize(0), StepBack(1), StepBack(0)):
        desk.do(command)
    assert (desk.event.ceremony.is_on(), desk.event.progress.frozen) == (False, True)
    desk.do(StartCeremony())
    desk.do(Finish())
    assert (desk.event.progress.status, desk.event.progress.frozen) == ("final", True)
    assert "Not revealed yet" in str(desk.do(EndCeremony(0)).questions[0])
    assert not desk.event.progress.frozen


def test_it_waits_for_the_last_result_and_an_evening_has_none():
    desk = Mafia(10)
    desk.do(DrawSeating(1))
    assert desk.refused(StartCeremony()) == "unfinished"
    assert Evening(10).refused(StartCeremony()) == "an_evening"


def test_the_desk_offers_it_before_closing_would_show_the_standings_and_until_it_is_held():
    desk, offered = confidential.top_cut(), []
    for command in (
        Freeze(False),
        Freeze(True),
        StartCeremony(),
        StepBack(0),
        Finish(),
        StartCeremony(),
        EndCeremony(0),
    ):
        desk.do(command)
        first = advise(desk.view).steps[0]
        offered.append(first.page or first.action)
    assert offered == ["finish", *["ceremony"] * 5, "print"]


def test_it_is_also_offered_to_one_who_closes_without_a_final():
    desk = Mafia(20)
    for command in (Freeze(True), DrawSeating(1)):
        desk.do(command)
    desk.play_on()
    assert [each.page or each.action for each in advise(desk.view).steps] == [
        "make_cut",
        "ceremony",
        "finish",
    ]
