"""Tie-breaks, against figures worked by hand and against a second count made from a sheet's rows alone."""

import csv
import io
import random
from fractions import Fraction
from itertools import combinations, permutations

import pytest

import judgedesk
from tests.support.samples import sample
from tests.support.slips import fault, figures, points

NAMES = ("victory_points", "opponents_points", "opponents_average", "head_to_head", "wins", "scored")
HEADINGS = "round,player_a,player_b,score_a,score_b,forfeit"
# Ana 3+3+0, Bo 1+3+3, Cy 3+0+3, Di 0+3+3, Ed 3+0+0. Cy, Di and Ed have a bye each.
ROWS = ["1,Ana,Bo,50,45", "1,Cy,Di,40,10", "1,Ed", "2,Ana,Cy,30,10", "2,Bo,Ed,60,0", "2,Di"]
ROWS += ["3,Di,Ana,50,20", "3,Bo,Ed,,,Ed", "3,Cy"]


def sheet(rows):
    return "\n".join([HEADINGS, *rows]).encode()


def scored(rows, *order, **options):
    return judgedesk.score(sheet(rows), settings={"tie_breaks": ",".join(order)}, **options)


def games_in(text):
    """For each player, each round's rival, points, victory points, wins and total."""
    games = {}
    for row in csv.DictReader(io.StringIO(text)):
        for me, rival in ("ab", "ba"):
            name, other = row[f"player_{me}"], row[f"player_{rival}"]
            if not name:
                continue
            if not other:
                game = (None, 3, 0, 0, 0)
            elif row.get("forfeit"):
                game = (other, 3, 15, 1, 0) if row["forfeit"] == other else (other, 0, 0, 0, 0)
            else:
                lead = (total := int(row[f"score_{me}"])) - int(row[f"score_{rival}"])
                game = (other, 3 if lead > 0 else int(lead >= -10), max(lead, 0), int(lead > 0), total)
            games.setdefault(name, []).append(game)
    return games


def second_count(text, order):
    """Each player's rank and figures. Ties are split group by group, where the product sorts once."""
    games = games_in(text)

    def column(name, at):
        return sum(game[at] for game in games[name])

    def figure(kind, name, tied):
        rivals = [game[0] for game in games[name] if game[0]]
        if kind == "opponents_points":
            return sum(column(each, 1) for each in rivals)
        if kind == "opponents_average":
            return sum(Fraction(column(each, 1), len(games[each]) * len(rivals)) for each in rivals)
        if kind != "head_to_head":
            return column(name, {"points": 1, "victory_points": 2, "wins": 3, "scored": 4}[kind])
        if len(tied) > 1 and all(b in [game[0] for game in games[a]] for a, b in combinations(tied, 2)):
            return sum(game[1] for game in games[name] if game[0] in tied)
        return None

    groups, found = [list(games)], {name: {} for name in games}
    for kind in ("points", *order):
        split = []
        for tied in groups:
            for name in tied:
                found[name][kind] = figure(kind, name, tied)
            for value in sorted({found[name][kind] for name in tied}, reverse=True):
                split.append([name for name in tied if found[name][kind] == value])
        groups = split
    for at, tied in enumerate(groups):
        for name in tied:
            found[name]["rank"] = 1 + sum(map(len, groups[:at]))
    return found


def agrees(text, order):
    result = judgedesk.score(text.encode(), settings={"tie_breaks": ",".join(order)})
    expected = second_count(text, order)
    assert len(result.standings) == len(expected)
    for row in result.standings:
        for key, value in expected[row["player"]].items():
            if key == "opponents_average":
                assert abs(Fraction(row[key]) - value) <= Fraction(1, 20_000)
            else:
                assert row[key] == value, (row, key)
    return result


def generated(chance):
    """Few distinct totals make ties common. There are drops, late entries, byes and forfeits."""
    players, rows = [f"Player {chr(65 + at)}" for at in range(chance.randint(4, 14))], []
    for number in range(1, chance.randint(2, 6)):
        here = chance.sample(players, len(players) - chance.randrange(2))
        for first, second in zip(here[::2], here[1::2], strict=False):
            forfeit = chance.choice([first, "both", *[""] * 12])
            one, other = chance.choices([0, 10, 30], k=2)
            rows.append(f"{number},{first},{second},{one},{other},{forfeit}")
        rows += [f"{number},{here[-1]},,,,"] * (len(here) % 2)
    return rows


def test_the_store_event_equals_a_second_count_under_every_two_tie_breaks():
    text = sample("swiss-store-event.csv").read_text("utf-8")
    for order in [(), NAMES, NAMES[::-1], *permutations(NAMES, 2)]:
        agrees(text, order)


def test_generated_events_equal_a_second_count_and_each_explanation_adds_up():
    head_to_heads = 0
    for seed in range(150):
        chance = random.Random(seed)
        order = chance.sample(NAMES, chance.randint(1, 6))
        result = agrees(sheet(generated(chance)).decode(), order)
        row = chance.choice(result.standings)
        head_to_heads += any(each.get("head_to_head") for each in result.standings)
        for each in result.explain(row["player"])._explained.totals.get("tie_breaks", ()):
            terms = [Fraction(term["amount"]) / term.get("rounds_played", 1) for term in each["terms"]]
            total = sum(terms) / (len(terms) or 1) if each["name"] == "opponents_average" else sum(terms)
            assert each["value"] == row[each["name"]]
            assert abs(total - Fraction(each["value"] or 0)) <= Fraction(1, 20_000)
    assert head_to_heads > 10  # the generated events do reach that rare tie-break


def test_each_figure_by_hand():
    result = scored(ROWS, *NAMES[1:])
    # Ana met Bo (7), Cy (6) and Di (6), each over three rounds. Cy met Di and Ana, and had a bye.
    keys = ("points", "opponents_points", "opponents_average", "wins", "scored")
    assert figures(result, "Ana", *keys) == points(6, 19, "2.1111", 2, 100)
    assert figures(result, "Cy", *keys) == points(6, 12, 2, 1, 50)
    # Cy and Di are level until head to head, where Cy has won.
    assert [(row["player"], row["head_to_head"]) for row in result.standings[1:4]] == [
        ("Ana", None),
        ("Cy", 3),
        ("Di", 0),
    ]


def test_a_circle_of_wins_leaves_head_to_head_level():
    assert [row["rank"] for row in scored(ROWS, "head_to_head").standings] == [1, 2, 2, 2, 5]


def test_an_explanation_names_the_opponents_and_their_numbers():
    said = " ".join(
        scored(ROWS, *NAMES[1:]).explain("Cy").render("markdown").decode().replace("\\", "").split()
    )
    assert "6 (Di) + 6 (Ana) + 0 (Bye)" in said
    assert "6/3 (Di) + 6/3 (Ana), divided by 2" in said
    assert "Points won against those still tied: 3 (Di)" in said


def test_the_chosen_columns_follow_the_points_and_by_default_nothing_is_added():
    result = scored(ROWS, "scored", "opponents_points")
    assert result.render("csv").decode("utf-8-sig").splitlines()[0].endswith("byes,scored,opponents_points")
    assert [str(each.heading) for each in result._scored.players_table().columns[2:6]] == [
        "Points",
        "Cas.",
        "OP",
        "VP",
    ]
    assert list(judgedesk.score(sheet(ROWS)).standings[0])[-1] == "byes"


def test_a_workbook_comes_back_under_its_tie_breaks():
    result = scored(ROWS, "opponents_average", "head_to_head")
    assert judgedesk.score(result.render("xlsx")).standings == result.standings


def test_a_play_off_counts_only_between_those_whom_no_tie_break_separates():
    rows = [*ROWS, "playoff,Di,Cy,9,1"]
    assert [figures(scored(rows, "opponents_points"), each, "rank") for each in ("Di", "Cy")] == [[3], [4]]
    separated = scored(rows, "opponents_points", "head_to_head")
    assert figures(separated, "Cy", "rank") == [3]
    assert "playoff_not_tied" in [each.code for each in separated.warnings]


@pytest.mark.parametrize(("order", "top"), [("victory_points", "A"), ("scored", "C")])
def test_tables_are_numbered_by_the_chosen_tie_break(order, top):
    rows = ["1,A,B,50,0", "1,C,D,90,70", "1,E,F,30,0", "1,G,H,25,0"]
    for seed in range(5):
        assert judgedesk.pair(sheet(rows), settings={"tie_breaks": order}, seed=seed).pairs[0][0] == top


def test_an_unknown_tie_break_is_refused_with_the_names():
    assert "opponents_points" in fault(sheet(ROWS), settings={"tie_breaks": "buchholz"}).message
