"""What the contenders are told, against scoring the last games as they could really go."""

import random
from collections import defaultdict
from decimal import Decimal
from itertools import combinations, permutations, product

import pytest

from judgedesk._events.entries import Entries
from judgedesk._events.needs import Need, Way
from judgedesk._games.mafia.checks import Checker
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.needs import LastGames, largest_extra
from judgedesk._games.mafia.record import TEAM, GameRecord, Record, SeatRecord
from judgedesk._games.mafia.scored import ScoredMafia
from judgedesk._games.registry import GAMES, load_rulebook
from judgedesk._games.swiss.event.matches import EnterResult
from judgedesk._games.swiss.needs import LastRound
from judgedesk._games.swiss.record import Match
from judgedesk._games.swiss.scored import ScoredSwiss
from tests.support.events.table import Mafia, Swiss
from tests.support.slips import ROLES

RESULTS = ("red", "black")
DEALS = [
    tuple({sheriff: "sheriff", don: "don"}.get(at, "mafia" if at in mafia else "citizen") for at in range(10))
    for sheriff, don in permutations(range(10), 2)
    for mafia in combinations(set(range(10)) - {sheriff, don}, 2)
]


def needs_of(view):
    return GAMES[view.event.game].events.needs(view)


def rules_of(game, **settings):
    return GAMES[game].rules(load_rulebook(GAMES[game], None, settings)[1])


def played(chance, stage, players, extras=("0", "0", "0", "0.8")):
    roles = chance.sample(ROLES, 10)
    slips = tuple(SeatRecord(role, extra=Decimal(chance.choice(extras))) for role in roles)
    # The same few are killed again and again, so that rates of compensation rise.
    killed = min((at for at in range(10) if TEAM[roles[at]] == "red"), key=players.__getitem__) + 1
    return GameRecord(
        stage, "", "", chance.choice(RESULTS), tuple(players), slips, killed, (), chance.randrange(4)
    )


class Oracle:
    """Scores whole, legal games for everything that can happen to a seat, then tries all 2,520 deals."""

    def __init__(self, record, rules, stage, tables, extras):
        self.tables, self.extras, self.figures, self.idle = tables, extras, defaultdict(dict), {}
        checker, breaks = Checker(rules), rules.book.settings["tie_breaks"]
        kills = [(None, None), *product((0, 6), range(4))]
        for turn, result, extra, (victim, hits) in product(range(10), RESULTS, extras, kills):
            slips, killed = (
                tuple(SeatRecord(role, extra=extra) for role in ROLES),
                None if victim is None else victim + 1,
            )
            games = [
                GameRecord(stage, "last", "", result, (*each[turn:], *each[:turn]), slips, killed, (), hits)
                for each in tables
            ]
            assert not checker.game(games[0])
            scored = ScoredMafia(record._replace(games=[*record.games, *games]), rules)
            seats = {player: at for game in games for at, player in enumerate(game.players)}
            for row in filter(lambda row: row["rank"], scored.standings):
                row["leader_wins"] = row["don_wins"] + row["sheriff_wins"]
                figures = (
                    row["finalist"],
                    row.get("semifinalist", False),
                    row["total"],
                    *map(row.get, breaks),
                )
                at = seats.get(row["player"])
                if at is None:
                    self.idle[row["player"]] = figures
                else:
                    self.figures[row["player"], ROLES[at], result][hits if at == victim else None, extra] = (
                        figures
                    )
        self.worst = defaultdict(tuple, {seat: min(each.values()) for seat, each in self.figures.items()})
        self.best = defaultdict(
            tuple, {(*seat, True): max(each.values()) for seat, each in self.figures.items()}
        )
        self.best |= {(*seat, False): each[None, extras[-1]] for seat, each in self.figures.items()}

    def tops(self, table, player, rivals, choose, winner=None):
        """The best of the player's rivals at a table, by the player's role and the result."""
        found = defaultdict(list)
        for result in RESULTS:
            figures = [
                {role: () if each == player else rivals(each, role, result) for role in TEAM}
                for each in table
            ]
            for deal in DEALS:
                if winner not in table or TEAM[deal[table.index(winner)]] == result:
                    role = deal[table.index(player)] if player in table else None
                    found[role, result].append(max(map(dict.get, figures, deal)))
        return {fate: choose(tops) for fate, tops in found.items()}

    def bars(self, player, choose, winner=None, may_be_killed=True):
        def rivals(*seat, killed=True):
            return self.worst[seat] if choose is min else self.best[*seat, killed]

        others = [
            choose(self.tops(each, player, rivals, choose, winner).values())
            for each in self.tables
            if player not in each
        ]
        outside = max([(), *others, *(figures for each, figures in self.idle.items() if each != player)])
        if player in self.idle:
            return outside
        own = next(each for each in self.tables if player in each)
        tops = self.tops(own, player, lambda *seat: rivals(*seat, killed=may_be_killed), choose, winner)
        return {fate: max(top, outside) for fate, top in tops.items()}

    def outcomes(self, player, ending):
        for role, result in product(TEAM, RESULTS):
            if (TEAM[role] == result) == (ending == "won"):
                for (hits, extra), figures in self.figures[player, role, result].items():
                    yield (role, result), hits, extra, figures

    def chance(self, player, winner=None):
        bars = self.bars(player, min, winner)
        if player in self.idle:
            return [Way("idle")] * (self.idle[player] >= bars)
        best_move = dict(enumerate(map(Decimal, ("0", "0.2", "0.5", "0.8"))))
        enough = {
            ending: [
                (hits is not None, extra if hits is None else min(extra + best_move[hits], Decimal("1.6")))
                for fate, hits, extra, figures in self.outcomes(player, ending)
                if fate in bars and figures >= bars[fate]
            ]
            for ending in ("won", "lost")
        }
        return [Way(ending, *reversed(min(found))) for ending, found in enough.items() if found]

    def sure(self, player):
        bars = {alive: self.bars(player, max, may_be_killed=alive) for alive in (True, False)}
        if player in self.idle:
            return [Way("idle")] * (self.idle[player] >= bars[True])
        ways = []
        for ending in ("won", "lost"):
            outcomes = self.outcomes(player, ending)
            short = [extra for fate, hits, extra, figures in outcomes if figures < bars[hits is None][fate]]
            ways += [Way(ending, extra) for extra in self.extras if extra > max(short, default=-1)][:1]
        return ways


MAFIA = {
    "a weighted final": (1, "final", 10, 0, {"final_weight": "1.2", "extra_step": "0.2"}),
    "ties by extras": (2, "final", 10, 0, {"tie_breaks": "extra,killed_first", "carry_over": "0.5"}),
    "no tie-breaks": (3, "qualifying", 10, 0, {"tie_breaks": "", "win": "1", "loss": "0"}),
    "two tables and a bench": (4, "qualifying", 23, 1, {}),
    "a semifinal of one game, with an unranked player": (5, "semifinal", 30, 2, {}),
}


def mafia_case(seed, stage, size, barred, settings):
    chance, names = random.Random(seed), [f"P{at:02}" for at in range(size)]
    rules = rules_of("mafia", **{"distance": "10", "extra_step": "0.8", **settings})

    def tables(at_stage):
        count = 20 if at_stage == "semifinal" else size
        order = chance.sample(names[:count], count)
        return [order[at : at + 10] for at in range(0, count - 9, 10)]

    stages = ["qualifying"] * 4 if stage == "semifinal" else ["qualifying", "qualifying", stage, stage]
    record = Record([played(chance, each, table) for each in stages for table in tables(each)])
    if stage == "semifinal":
        record = record._replace(semifinalists=frozenset(names[:20]))
    first = [row["player"] for row in ScoredMafia(record, rules).standings]
    record = record._replace(
        disqualified=frozenset(first[:barred][:1]), entries=Entries(frozenset(first[1:barred]))
    )
    last = tables(stage)
    order = [row["player"] for row in ScoredMafia(record, rules).standings if row["rank"]]
    step = rules.extra_step
    oracle = Oracle(
        record, rules, stage, last, [step * count for count in range(int(Decimal("1.6") / step) + 1)]
    )
    leader = None if order[0] in oracle.idle else order[0]
    expected = [
        Need(
            each,
            chance,
            oracle.chance(each, leader) if leader not in (None, each) else None,
            oracle.sure(each),
        )
        for each in order
        if (chance := oracle.chance(each))
    ]
    return list(LastGames(record, rules, stage, last).needs(order)), expected


@pytest.mark.parametrize("case", MAFIA)
def test_mafia_needs_are_those_of_every_deal_really_scored(case):
    found, expected = mafia_case(*MAFIA[case])
    assert found == expected
    assert len(found) > 1


def test_a_worked_final():
    """Ann has 6 with Σ 2, and Bo 4.4 with Σ 0.4. A win gives 2 to 3.6, and a loss 1 to 2.6."""
    names = ("Ann", "Bo", *"CDEFGHIJ")

    def game(extras, minus):
        slips = (
            SeatRecord(role, extra=Decimal(extras.get(at, 0)), minus=Decimal(minus * (at > 1)))
            for at, role in enumerate(ROLES)
        )
        return GameRecord("final", "", "", "red", names, tuple(slips))

    record = Record([game({0: "1.6", 1: "0.4"}, 2), game({0: "0.4"}, 2)])
    ann, bo = LastGames(record, rules_of("mafia"), "final", [names]).needs(names)
    # Bo can reach 8 with Σ 2 and three wins. Ann's bare win is 8 with Σ 2 and three wins too, so Bo would
    # pass her only as the sheriff or the don, or by being killed first. A loss with 1 is 8 with Σ 3.
    assert ann == Need(
        "Ann", [Way("won"), Way("lost")], None, [Way("won", Decimal("0.2")), Way("lost", Decimal(1))]
    )
    assert bo.despite_leader == [Way("won", Decimal("1.6"))]
    assert bo.sure == []


@pytest.mark.parametrize(
    ("settings", "largest"),
    [
        ({}, "1.6"),
        ({"extra_step": "0.1"}, "1.7"),
        ({"extra_max": "1"}, "1"),
        ({"extra_approval_from": "1.7"}, "1.6"),
    ],
)
def test_the_largest_extra_needs_no_approval(settings, largest):
    assert largest_extra(rules_of("mafia", **settings)) == Decimal(largest)


def swiss_case(seed):
    chance = random.Random(seed)
    names = [f"P{at}" for at in range(chance.choice((4, 5)))]
    rules = rules_of("swiss", close_loss_margin="2", **chance.choice(({}, {}, {"draw": "0"}, {"win": "2"})))
    record = []
    for number in (1, 2, 3):
        order = chance.sample(names, len(names))
        for pair in (order[:2], order[2:4]):
            record.append(Match(number, *pair, *([chance.randrange(5) for _ in pair] if number < 3 else ())))
        record += [Match(number, each) for each in order[4:]]
    last = [match for match in record if match.is_open()]
    leads = (-99, *range(-10, 11), 99)
    firsts = {}
    for margins in product(leads, repeat=2):
        ended = [
            each._replace(score_a=max(lead, 0), score_b=max(-lead, 0))
            for each, lead in zip(last, margins, strict=True)
        ]
        rows = ScoredSwiss([*(each for each in record if not each.is_open()), *ended], rules).standings
        firsts[margins] = {row["player"] for row in rows if row["rank"] == 1}

    def lead_of(player, margins):
        sides = [
            (lead if player == each.player_a else -lead)
            for each, lead in zip(last, margins, strict=True)
            if player in each.players()
        ]
        return sides[0] if sides else None

    def ways(player, check, winner=None):
        results = defaultdict(list)
        for margins, players in firsts.items():
            if winner is None or lead_of(winner, margins) > 0:
                results[lead_of(player, margins)].append(player in players)
        good = {lead for lead, each in results.items() if check(each)}
        if None in results:
            return [Way("idle")] * bool(good)
        wins, losses = [each for each in good if 0 < each < 99], [-each for each in good if each < 0]
        found = [Way("won", min(wins) if min(wins) > 1 else 0)] if wins else []
        return found + [Way("draw")] * (0 in good) + ([Way("lost", max(losses) % 99)] if losses else [])

    scored = ScoredSwiss(record, rules)
    order = [row["player"] for row in scored.standings]
    leader = None if lead_of(order[0], (0, 0)) is None else order[0]
    expected = [
        Need(
            each,
            ways(each, any),
            ways(each, any, leader) if leader not in (None, each) else None,
            ways(each, all),
        )
        for each in order
        if ways(each, any)
    ]
    return list(LastRound(record, rules, scored).needs()), expected


@pytest.mark.parametrize("seed", range(12))
def test_swiss_needs_are_those_of_every_margin_really_scored(seed):
    found, expected = swiss_case(seed)
    assert found == expected


def test_needs_appear_with_the_last_mafia_round_and_narrow_as_it_ends():
    running = Mafia(20)
    running.do(DrawSeating(2))
    running.do(running.protocol(1, 1, extras={1: "1.6"}))
    assert needs_of(running.view) is None
    running.do(running.protocol(1, 2, "black"))
    before = {need.player for need in needs_of(running.view)}
    running.do(running.protocol(2, 1, extras=dict.fromkeys(range(1, 8), "1.6")))
    after = {need.player for need in needs_of(running.view)}
    running.do(running.protocol(2, 2))
    assert {running.view.scored().standings[0]["player"]} <= after < before
    assert needs_of(running.view) is None


def test_needs_appear_with_the_last_swiss_round():
    running = Swiss(8)
    running.play(1)
    running.start_round()
    assert needs_of(running.view) is None
    running.play_on()
    assert needs_of(running.view) is None
    running.start_round()
    unbeaten = [running.view.names[each] for each in running.seats(3, 1)]
    assert {need.player for need in needs_of(running.view) if Way("won") in need.sure} == set(unbeaten)
    running.do(EnterResult(3, 1, 50, 20))
    assert list(needs_of(running.view)) == [Need(unbeaten[0], [Way("idle")], None, [Way("idle")])]
