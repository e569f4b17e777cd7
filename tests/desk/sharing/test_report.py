"""The race, the balance and the judges. A win gives 2 and a loss 1; seats 1–7 are red."""

import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest

from judgedesk._events import race
from judgedesk._events.entrants import EditEntrant
from judgedesk._events.running import ChangeSettings
from judgedesk._games.mafia import statistics
from judgedesk._games.mafia.event.evening import PickHost, SeatGame
from judgedesk._games.mafia.event.final import MakeCut, MakeSemifinal
from judgedesk._games.mafia.event.moves import AssignJudge
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.swiss.event.matches import EnterResult, Rule
from judgedesk._games.swiss.event.rounds import PlayOff
from tests.support.events.formats import in_teams, qualified
from tests.support.events.table import Evening, Mafia, Swiss
from tests.support.sharing.pages import Page, Site


def test_the_race_is_each_rounds_distance_from_the_leader_for_players_and_teams():
    running, chance = in_teams(Mafia(20), 2), random.Random(1)
    running.do(DrawSeating(4))
    running.do(EditEntrant(1, "P1", team="T1", unranked=True))
    totals, after = {"player": Counter(), "team": Counter()}, []
    for number in (1, 2, 3):
        for table in (1, 2):
            extras = {seat: Decimal(chance.randrange(8)) / 5 for seat in range(1, 11)}
            running.do(running.protocol(number, table, extras=extras))
            for seat, player in enumerate(running.seats(number, table), 1):
                if player != 1:
                    for kind, name in (("player", f"P{player}"), ("team", f"T{(player + 1) // 2}")):
                        totals[kind][name] += (2 if seat <= 7 else 1) + extras[seat]
        after.append({kind: dict(each) for kind, each in totals.items()})
    races = race.races(running.view)
    assert list(races) == ["team", "player"]
    for kind, ran in races.items():
        assert ran.rounds == [1, 2, 3]
        assert [totals[kind][name] for name in ran.gaps][:5] == sorted(totals[kind].values())[::-1][:5]
        for name, gaps in ran.gaps.items():
            assert gaps == [each[kind][name] - max(each[kind].values()) for each in after]


def test_a_line_ends_where_its_player_misses_the_cut():
    running = Mafia(20)
    running.do(DrawSeating(3))
    for number, _, table in list(running.event.tables()):
        if 1 in table.players:
            seat = table.players.index(1) + 1
            facts = {"extras": {seat: "1.6"}} if number < 3 else {"penalties": {seat: "6.4 " * 5}}
            running.do(running.protocol(number, table.number, **facts))
    running.play_on()
    running.do(ChangeSettings({"carry_over": "0"}))
    running.do(MakeCut(1))
    running.play_on()
    *leading, fallen, final = race.races(running.view)["player"].gaps["P1"]
    assert (leading, fallen < 0, final) == ([0, 0], True, None)


def test_a_swiss_race_takes_in_a_play_off_but_not_the_next_rounds_bye():
    running = Swiss(5)
    running.play(1)
    after_one = race.races(running.view)
    running.start_round()
    assert race.races(running.view) == after_one
    running = Swiss(2)
    running.start_round()
    running.play_on((30, 30))
    running.do(PlayOff(1, 2))
    assert race.races(running.view)["player"].leaders == [["P1", "P2"]]
    running.play_on()
    assert race.races(running.view)["player"].leaders == [[f"P{running.seats(0)[0]}"]]


def test_a_long_race_is_sampled_and_ends_with_the_last_game():
    running = Evening()
    for _ in range(26):
        running.play()
    assert race.races(running.view)["player"].rounds == list(range(2, 27, 2))


@pytest.mark.parametrize(
    ("freedom", "printed"), [(4, 2.776), (6, 2.447), (10, 2.228), (30, 2.042), (120, 1.98)]
)
def test_students_critical_values_are_those_of_the_printed_table(freedom, printed):
    assert statistics.critical_t(freedom) == pytest.approx(printed, abs=0.01)


def test_equal_judges_are_marked_about_one_time_in_twenty():
    chance = random.Random(2)

    def games(count):
        return [Fraction(sum(chance.choices(range(4), k=10)), 5) for _ in range(count)]

    assert 30 <= sum(abs(statistics.lean(games(5), games(10))) for _ in range(1000)) <= 70


def test_the_head_judge_sees_who_is_generous_and_nobody_is_blamed_for_it(desk):
    running = Mafia()
    running.do(DrawSeating(13))
    judges = [running.staff(name).staff for name in ("Ada", "Bo", "Cy", "Di")]
    given = [(0, "1.6"), (0, "1.4"), (0, "1.6"), (0, "1.4"), (1, "0"), (1, "0.2"), (1, "0"), (1, "0.2")]
    given += [(2, "0.2"), (2, "0"), (2, "0.4")]
    for number, (judge, extra) in enumerate(given, 1):
        running.do(AssignJudge(number, 1, judges[judge]))
        charged = {1: "6.4"} if number == 5 else {}
        running.do(running.protocol(number, extras={1: extra}, penalties=charged, first_killed=2))
    running.do(AssignJudge(12, 1, judges[3]))
    running.do(running.protocol(12, result="black"))
    running.do(running.protocol(13, result="draw"))
    site = Site(desk, running)
    page = Page(site.organiser.get(site.url + "report/"))
    assert "Red won 11 85% Black won 1 8% Draw 1 8%" in page.text
    assert (page.rows[2], page.rows[10]) == (
        ["2", "85%", "", "11/13", "0/0", "11"],
        ["10", "8%", "", "0/0", "1/13", "0"],
    )
    assert page.rows[12:16] == [
        ["Ada", "1.50 4 games", "0.12 8 games", "+1.38 generous"],
        ["Cy", "0.20 3 games", "0.71 9 games", "-0.51 no clear gap"],
        ["Bo", "0.10 4 games", "0.82 8 games", "-0.72 no clear gap"],
        ["Di", "0.00 1 game", "0.64 11 games", "-0.64 too few games"],
    ]
    assert page.rows[17] == ["Bo", "0.38 4 games", "0.00 8 games", "+0.38 no clear gap"]
    assert "1 game has no judge on record." in page.text
    assert site.page("report/").rows[12][-1] == "+1.38"


def test_one_generous_judge_does_not_make_the_others_sparing():
    running = Mafia()
    running.do(DrawSeating(15))
    for number in range(1, 16):
        running.do(running.protocol(number, extras={1: "1.6" if number <= 8 else Decimal(number % 2) / 5}))
    games = running.view.scored().ledger.games
    extras = [Fraction(game.seats[0].extra) for game, _ in games]
    assert statistics.lean(extras[8:12], extras[:8] + extras[12:]) == -1
    judged = [(judge, *each) for judge, each in zip([1] * 8 + [2] * 4 + [3] * 3, games, strict=True)]
    assert [each.extras.lean for each in statistics.by_judge(judged)] == [1, 0, 0]
    assert [each.extras.lean for each in statistics.by_judge(judged[:12])] == [1, -1]


def test_an_evenings_report_names_its_hosts_and_leaves_out_unrated_games(desk):
    running = Evening(11)
    running.do(PickHost(11, hosts=True))
    running.play(unrated=True)
    assert "No results yet." in Site(desk, running).page("report/").text
    running.play()
    running.do(SeatGame())
    page = Site(desk, running).page("report/")
    assert "Red won 1 100%" in page.text
    assert "If the game under way is the evening's last." in page.text
    assert page.rows[11:13] == [
        ["Host", "Average", "The others", "Gap"],
        ["P11", "0.00 1 game", "– 0 games", "–"],
    ]


def test_a_semifinals_contenders_are_told_that_a_final_may_follow(desk):
    running = qualified(30)
    running.do(MakeSemifinal(1))
    text = Site(desk, running).page("report/").text
    assert "A final, if one follows, can change the order. P1 " in text
    assert "Is sure of it with any result Without penalties" in text
    running.play_on()
    running.do(MakeCut(1))
    text = Site(desk, running).page("report/").text
    assert "needs for first place P1 " in text
    assert "In the lead: P1 (1 – Semifinal 1)" in text


def test_level_contenders_with_the_same_needs_share_a_block(desk):
    running = Mafia(10)
    running.do(DrawSeating(2))
    running.do(running.protocol(1, 1))
    text = Site(desk, running).page("report/").text
    assert text.count("Has a chance with") == 3  # the leader, the other six reds, and the blacks
    assert all(f"P{at}" in text.partition("How this is")[0] for at in range(1, 11))


def test_a_team_events_standings_begin_with_the_teams_and_mark_the_semifinalists(desk):
    running = qualified(30, 3)
    running.do(MakeSemifinal(1))
    text = Site(desk, running).page("").text
    assert text.index("Teams Players 1 ") < text.index("Players # Player") < text.index("Semifinalists 1 ")


def test_a_swiss_report_counts_how_matches_ended(desk):
    running = Swiss(11)
    running.start_round()
    for table, totals in enumerate(((50, 39), (40, 50), (30, 30)), 1):
        running.do(EnterResult(1, table, *totals))
    running.do(Rule(1, 4, 0, "no_show", "forfeit"))
    page = Site(desk, running).page("report/")
    assert page.rows == [["Round", "A clear win", "A close win", "Draw", "A forfeit"], ["1"] * 5]


@pytest.mark.parametrize("kind", [Mafia, Swiss, Evening])
def test_a_report_opens_when_nobody_is_ranked(desk, kind):
    running = kind(10)
    for each in range(1, 11):
        running.do(EditEntrant(each, f"P{each}", unranked=True))
    if kind is Mafia:
        running.do(DrawSeating(2))
        running.do(running.protocol(1))
    else:
        running.play(1) if kind is Swiss else running.play()
    page = Site(desk, running).page("report/")
    assert "100%" in page.text
    assert "In the lead" not in page.text


def test_where_do_i_sit_shows_both_of_an_evenings_open_games(desk):
    running = Evening(20)
    running.do(SeatGame())
    running.do(SeatGame())
    assert Site(desk, running).page("players/").text.count(", seat ") == 20
