"""A top cut on the desk, with all that goes wrong on the day."""

import random

import pytest

import judgedesk
from judgedesk._events.entrants import Leave
from judgedesk._events.running import ChangeSettings, Finish, Revert
from judgedesk._events.teams import SetTeams
from judgedesk._events.view import View
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.event.cut import DeclineCut, DrawCut
from judgedesk._games.swiss.event.matches import EnterResult, LiftRuling, NoShow, ReportResult, Rule
from judgedesk._games.swiss.event.playoffs import PlayOff
from judgedesk._games.swiss.event.rounds import (
    DiscardRound,
    DrawRound,
    EndEarly,
    FixTable,
    SetPlan,
    StartClock,
)
from judgedesk._games.swiss.record import FINAL, PLAYOFF, QUARTERFINAL, SEMIFINAL
from judgedesk._games.swiss.sheet.writer import write
from judgedesk._reports import formats
from tests.support.events.table import Swiss, advise, as_file
from tests.support.slips import table

EVENTS = GAMES["swiss"].events


class Cup(Swiss):
    """After one round, `seed[1]`, `seed[2]`… are its winners, each by a smaller margin."""

    def __init__(self, size=8, margins=range(100, 90, -1), **settings):
        super().__init__(2 * len(margins))
        self.do(ChangeSettings({"top_cut": str(size), **settings}))
        self.do(SetPlan(rounds=1, override="A short day"))
        self.start_round()
        self.seed = {}
        for at, margin in enumerate(margins, start=1):
            self.do(EnterResult(1, at, margin, 0))
            self.seed[at] = self.seats(1, at)[0]

    def seeds(self, players):
        of = {player: at for at, player in self.seed.items()}
        return [of.get(each) for each in players]

    def pairs(self, number):
        return [tuple(self.seeds(each.players)) for each in self.event.rounds[number].tables]

    def places(self, count):
        return self.seeds(self.view.ids[row.name] for row in self.view.scored().rows[:count])

    def knock_out(self, rounds=1):
        for _ in range(rounds):
            self.do(DrawCut())
            self.play_on()

    def correction(self, number, table, *totals):
        return EnterResult(number, table, *totals, seen=self.event.seen(number, table), reason="Swapped")

    def verdicts(self):
        return {
            each.code: each.verdict
            for each in EVENTS.findings(self.event, self.log)
            if each.code != "history"
        }

    def asks(self, command):
        return " ".join(map(str, self.do(command).questions))


def test_the_desk_leads_from_the_swiss_to_the_final_and_the_match_for_third():
    cup = Cup(third_place="yes")
    assert cup.next_steps() == ["draw_cut", "decline_cut"]
    cup.knock_out()
    assert cup.pairs(QUARTERFINAL) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert cup.refused(DrawCut(QUARTERFINAL)) == "round_exists"
    cup.knock_out()
    cup.do(DrawCut(FINAL))
    assert cup.pairs(FINAL) == [(1, 2), (4, 3)]
    assert str(cup.event.table_name(FINAL, 2)) == "Match for third, table 2"
    assert cup.refused(Finish()) == "unfinished"
    cup.do(EnterResult(FINAL, 1, 10, 30))
    cup.do(EnterResult(FINAL, 2, 30, 10))
    assert cup.places(9) == [2, 1, 4, 3, 5, 6, 7, 8, 9]
    assert (cup.row(cup.seed[2])["points"], cup.row(cup.seed[2])["victory_points"]) == (3, 99)
    assert not cup.asks(Finish())
    assert {cup.verdicts()[code] for code in ("seeded", "recount")} == {"ok"}


def test_it_is_off_by_default_and_waits_for_the_last_swiss_round():
    plain = Swiss(8)
    plain.play(3)
    assert plain.refused(DrawCut()) == "no_cut"
    early = Swiss(8)
    early.do(ChangeSettings({"top_cut": "4"}))
    early.play(2)
    assert early.refused(DrawCut()) == "unfinished"


def test_a_match_needs_a_winner_and_players_report_it_themselves():
    cup = Cup(2)
    cup.do(DrawCut())
    cup.do(StartClock(FINAL))
    first, second = map(cup.player, cup.seats(FINAL))
    assert cup.refused(ReportResult(FINAL, 1, 20, 20), first) == "cut_undecided"
    for each in (first, second):
        cup.do(ReportResult(FINAL, 1, 20, 20, "b"), each)
    assert cup.places(2) == [2, 1]


def test_one_who_declines_is_replaced_until_the_first_result():
    cup = Cup(4)
    cup.do(DeclineCut(cup.seed[2]))
    cup.do(DrawCut())
    assert cup.pairs(SEMIFINAL) == [(1, 5), (3, 4)]
    assert "already seen" in cup.asks(DeclineCut(cup.seed[1]))
    assert cup.pairs(SEMIFINAL) == [(3, 6), (4, 5)]
    cup.do(DeclineCut(cup.seed[2], takes_back=True))
    assert cup.pairs(SEMIFINAL) == [(2, 5), (3, 4)]
    cup.play_on()
    assert cup.refused(DeclineCut(cup.seed[3])) == "round_stands"
    assert (cup.places(6), cup.verdicts()["seeded"]) == ([2, 3, 4, 5, 1, 6], "ok")


def test_a_short_field_gives_its_best_a_bye_and_one_who_left_is_passed_over():
    cup = Cup(margins=(100, 99, 98, 97), tie_breaks="victory_points, scored")
    cup.do(Leave(cup.seed[4]))
    asked = cup.asks(DrawCut())
    assert "Only 7 players" in asked
    assert "Not here" in asked
    assert cup.pairs(QUARTERFINAL)[0] == (1,)
    cup.play_on()
    cup.knock_out(2)
    assert cup.places(3) == [1, 2, 3]
    assert "fault" not in cup.verdicts().values()


def test_a_tie_on_the_line_is_played_off_or_asked_about():
    cup = Cup(2, margins=(100, 90, 90, 80))
    assert cup.next_steps()[:2] == ["play_off", "draw_cut"]
    assert "tied for the last 1 place" in cup.asks(DrawCut())
    cup.do(DiscardRound(FINAL))
    cup.do(PlayOff(cup.seed[2], cup.seed[3]))
    assert cup.refused(DrawCut()) == "open_table"
    cup.do(EnterResult(PLAYOFF, 1, 0, 30))
    assert not cup.asks(DrawCut())
    assert (cup.pairs(FINAL), cup.event.current_round()) == ([(1, 3)], FINAL)


def test_correcting_a_quarter_final_reseats_its_semi_final_and_can_be_undone():
    cup = Cup(third_place="yes")
    cup.knock_out(3)
    before = cup.event
    assert not cup.asks(cup.correction(QUARTERFINAL, 1, 50, 45))  # the same winner
    assert cup.event.rounds == before.rounds
    before = cup.event
    assert cup.refused(cup.correction(QUARTERFINAL, 1, 20, 50), cup.staff("Heron")) == "round_stands"
    asked = cup.asks(cup.correction(QUARTERFINAL, 1, 20, 50))
    assert "Semi-finals, table 1 has a result" in asked
    assert "Final, table 1 has a result" in asked
    assert (cup.pairs(SEMIFINAL), FINAL in cup.event.rounds) == ([(8, 4), (2, 3)], False)
    assert [(number, each.number) for number, each in cup.event.open_tables()] == [(SEMIFINAL, 1)]
    cup.do(Revert(len(cup.log)))
    assert (cup.event.rounds, cup.event.results) == (before.rounds, before.results)


def test_a_later_match_cannot_be_left_without_its_winner_by_an_undo():
    cup = Cup()
    cup.knock_out()
    result = len(cup.log)
    cup.do(DrawCut())
    assert cup.refused(Revert(result)) == "bad_bracket"
    cup.do(Revert(len(cup.log)))
    cup.do(Revert(result))
    assert cup.next_steps()[0] == "start_clock"


def test_a_withdrawn_forfeit_reopens_the_match_and_the_next_waits_for_it():
    cup = Cup()
    cup.do(DrawCut())
    cup.do(NoShow(QUARTERFINAL, 1, 0))
    assert cup.refused(NoShow(QUARTERFINAL, 1, 1)) == "cut_undecided"
    cup.play_on()
    cup.do(DrawCut())
    cup.do(LiftRuling(QUARTERFINAL, 1, 0, "forfeit", "Was there"))
    assert cup.pairs(SEMIFINAL) == [(2, 3)]
    cup.play_on()
    cup.knock_out(2)
    assert (cup.pairs(SEMIFINAL), cup.pairs(FINAL)) == ([(2, 3), (1, 4)], [(1, 2)])


def test_one_who_leaves_forfeits_and_one_who_is_expelled_gives_a_walkover():
    cup = Cup()
    cup.knock_out()
    cup.do(Leave(cup.seed[1]))
    cup.do(Rule(1, 2, 0, "conduct", "expulsion"))
    cup.do(DrawCut())
    assert cup.pairs(SEMIFINAL) == [(1, 4), (3,)]
    assert "no_show" in [step.action for each in advise(cup.view).unsettled for step in each.steps]
    cup.do(NoShow(SEMIFINAL, 1, 0))
    cup.knock_out()
    assert (cup.places(3), cup.row(cup.seed[2])["rank"]) == ([4, 3, 1], None)


def test_a_corrected_swiss_result_offers_new_seeds_until_the_cut_has_a_result():
    cup = Cup(4)
    cup.do(DrawCut())
    cup.do(cup.correction(1, 5, 200, 0))
    assert "changed since" in str(advise(cup.view).unsettled[0].text)
    assert (cup.pairs(SEMIFINAL), cup.verdicts()["seeded"]) == ([(1, 4), (2, 3)], "ok")
    cup.do(DrawCut(again=True))
    assert cup.pairs(SEMIFINAL) == [(5, 3), (1, 2)]
    cup.play_on()
    cup.do(cup.correction(1, 2, 300, 0))
    assert cup.refused(DrawCut(again=True)) == "round_stands"
    assert "not seeded" in str(advise(cup.view).notes[0])
    cup.knock_out()
    assert cup.places(5) == [5, 1, 2, 3, 4]


def test_the_swiss_stays_as_it_is_and_closing_early_is_asked_about():
    cup = Cup()
    cup.knock_out()
    assert [cup.refused(each) for each in (DrawRound(2), EndEarly("Late"))] == ["cut_begun"] * 2
    assert "Still to play: Semi-finals" in cup.asks(Finish())
    assert "has not been played" in Cup().asks(Finish())


def test_teammates_may_meet_and_a_fixed_table_does_not_move_the_bracket():
    cup = Cup()
    cup.do(SetTeams(f"Owls: {cup.view.names[cup.seed[1]]}, {cup.view.names[cup.seed[8]]}"))
    cup.do(FixTable(cup.seed[6], 1))
    cup.knock_out(2)
    assert cup.seeds(cup.seats(QUARTERFINAL, 1)) == [3, 6]
    assert cup.pairs(SEMIFINAL) == [(1, 4), (2, 3)]


def test_check_finds_a_cut_that_was_seeded_wrongly(monkeypatch):
    cup = Cup(4)
    monkeypatch.setattr(
        "judgedesk._games.swiss.event.cut.willing",
        lambda view: {view.names[cup.seed[at]] for at in (1, 2, 3, 5)},
    )
    cup.do(DrawCut())
    assert cup.verdicts()["not_seeded"] == "fault"


@pytest.mark.parametrize("seed", range(6))
def test_a_played_cut_goes_through_a_sheet_and_back_and_a_second_count_agrees(seed):
    chance = random.Random(seed)
    cup = Swiss(chance.randint(9, 20))
    names = chance.sample(["opponents_points", "opponents_average", "head_to_head", "wins", "scored"], 3)
    settings = {
        "top_cut": chance.choice(["4", "8", "16"]),
        "third_place": "yes",
        "tie_breaks": ",".join(names),
    }
    cup.do(ChangeSettings(settings))
    while cup.event.last_round() < cup.event.planned(cup.view.rules) or "draw_cut" in cup.next_steps():
        cup.do(DrawCut()) if "draw_cut" in cup.next_steps() else cup.start_round()
        for number, each in cup.event.open_tables():
            cup.do(EnterResult(number, each.number, *chance.sample([0, 20, 25, 50], 2)))
        assert EVENTS.recount(cup.view).verdict == "ok"
    form = write(cup.event.record(cup.view.rules)[0], cup.view.rules)
    result = judgedesk.score(table([form.headings, *form.rows]).encode(), settings=settings)
    assert result.standings == cup.view.scored().standings
    imported = EVENTS.blank(cup.event.info, cup.view.book)
    EVENTS.fill(imported, result._opened.reading.record)
    View(imported).check()
    assert View(imported).scored().standings == result.standings
    assert View(imported).scored().more["top_cut"] == cup.view.scored().more["top_cut"]


def exported(desk, form):
    report = judgedesk.score(as_file(desk))._report()
    return {
        "json": as_file(desk),
        "xlsx": formats.render(report, "xlsx"),
        "csv": formats.results_csv(report),
    }[form]


@pytest.mark.parametrize("form", ["json", "xlsx", "csv"])
def test_pair_on_an_export_leaves_out_those_who_declined_or_left(form):
    cup = Cup(4)
    cup.do(DeclineCut(cup.seed[2]))
    cup.do(Leave(cup.seed[3]))
    drawn = judgedesk.pair(exported(cup, form), rounds=None if form == "json" else 1)
    assert [cup.seeds(map(cup.view.ids.get, pair)) for pair in drawn.pairs] == [[1, 6], [4, 5]]
    assert {"saved_declined", "saved_away"} <= {each.code for each in drawn.warnings}
    cup.knock_out()
    cup.do(Leave(cup.seed[4]))
    assert judgedesk.pair(exported(cup, form)).bye == cup.view.names[cup.seed[1]]


def test_pair_on_an_events_file_pairs_whom_the_desk_would():
    day = Swiss(8)
    day.play(1)
    day.do(Leave(1))
    day.add("Late")
    drawn = judgedesk.pair(as_file(day), seed=5)
    day.do(DrawRound(2, seed=5))
    assert drawn.pairs == [
        tuple(map(day.view.names.get, each.players)) for each in day.event.rounds[2].tables
    ]


def test_a_fixed_table_follows_its_player_when_a_correction_changes_who_plays():
    cup = Cup(4, third_place="yes")
    cup.do(FixTable(cup.seed[1], 7))
    cup.knock_out()
    cup.do(DrawCut())

    def tables():
        return [(each.number, *cup.seeds(each.players)) for each in cup.event.rounds[FINAL].tables]

    assert tables() == [(7, 1, 2), (1, 4, 3)]
    cup.do(cup.correction(SEMIFINAL, 7, 0, 50))
    assert tables() == [(1, 4, 2), (7, 1, 3)]


def test_a_play_off_is_at_its_players_fixed_table_and_at_nobody_elses():
    cup = Cup(2, margins=(100, 100, 90, 90, 80))
    cup.do(FixTable(cup.seed[5], 1))
    cup.do(FixTable(cup.seed[4], 9))
    cup.do(PlayOff(cup.seed[1], cup.seed[2]))
    cup.do(PlayOff(cup.seed[3], cup.seed[4]))
    assert [each.number for each in cup.event.rounds[PLAYOFF].tables] == [2, 9]


def test_correcting_a_swiss_result_says_that_the_cut_does_not_follow():
    cup = Cup(4)
    cup.do(DrawCut())
    assert "does not change its matches" in cup.asks(cup.correction(1, 1, 0, 50))


def test_a_corrected_match_does_not_take_an_expulsion_away_with_the_next_one():
    cup = Cup(4)
    cup.knock_out(2)
    cup.do(Rule(FINAL, 1, 1, "conduct", "expulsion"))
    assert cup.refused(cup.correction(SEMIFINAL, 1, 0, 50)) == "round_stands"
    cup.do(LiftRuling(FINAL, 1, 1, "expulsion", "To correct the semi-final"))
    cup.do(cup.correction(SEMIFINAL, 1, 0, 50))
    assert cup.pairs(FINAL) == [(4, 2)]
