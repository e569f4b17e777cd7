"""A rulebook's [season] over files. Under iMafia a win pays 2 and a loss 1; in the Swiss a win pays 3."""

import csv
import json
import re
from decimal import Decimal

import pytest

import judgedesk
from judgedesk._api.series import Working
from judgedesk._games.mafia.compensation import FORMULA_NAMES
from judgedesk._games.mafia.season_names import SEASON_NAMES
from judgedesk._games.registry import GAMES
from tests.support import ROOT
from tests.support.samples import sample
from tests.support.slips import game, killed, matches, sheet

# Ana, Bo, Cy and Di are 1st to 4th in the first, by victory points, and 4th to 1st in the second.
SWISS = {
    "spring": matches("1,Ana,Di,50,0", "1,Bo,Cy,50,10", "2,Ana,Bo,50,10", "2,Cy,Di,30,10"),
    "autumn": matches("1,Di,Ana,50,0", "1,Cy,Bo,50,10", "2,Di,Cy,50,10", "2,Bo,Ana,30,10"),
}
MAFIA = {
    "one": sheet(
        game("black", citizen=killed("2 8 9"), don={"extra": "0.4"}),
        game("red", citizen=killed("2 3 4"), sheriff={"extra": "0.2"}),
    ),
    "two": sheet(
        game("black", citizen=killed(), c2={"player": "late"}, don={"player": "c2", "minus": "0.3"}),
        game("draw"),
    ),
}


@pytest.fixture
def run(tmp_path):
    def series(season, events=MAFIA, **options):
        base = "imafia-3.0.1" if events is MAFIA else "compensated-swiss"
        (tmp_path / "club.toml").write_text(f'extends = "{base}"\n[season]\n{season}', "utf-8")
        for name, data in events.items():
            (tmp_path / f"{name}.csv").write_bytes(data)
        return judgedesk.series(
            [tmp_path / f"{name}.csv" for name in events], rulebook=tmp_path / "club.toml", **options
        )

    return series


def told(result):
    return json.loads(result.render("json"), parse_float=Decimal)


def ratings(result):
    return [(each["rank"], each["player"], each["rating"]) for each in result.standings]


@pytest.mark.parametrize("number", ["22", "26"])
def test_the_real_clubs_table(number):
    result = judgedesk.series(
        [sample(f"club/season-{number}.csv")], rulebook=sample("club/season-formula.toml"), skip_invalid=True
    )
    theirs = list(csv.DictReader(sample(f"club/season-{number}.table.csv").read_text("utf-8").splitlines()))
    ours = [each for each in result.standings if each["rank"]]
    for own, their in zip(ours, theirs, strict=True):
        assert abs(own["rating"] - Decimal(their.pop("rating"))) <= Decimal("0.0005")
        assert {key: str(own[key]) for key in their} == their
    assert {"ci", "bonus"} <= ours[0].keys()


def test_each_sum_of_mafia(run):
    """The citizen's two blacks named pay 0.5 (1.3), and the draw pays 0.5 to those at the table."""
    names = ["games", "wins", "events", "most_games", "players", "top_three_games", *SEASON_NAMES.sums]
    found = {}
    for some in (names[:30], names[30:]):
        result = run("[season.figures]\n" + "".join(f'_{name} = "{name}"\n' for name in some))
        for row in result.standings:
            found.setdefault(row["player"], {}).update(
                {name: row[f"_{name}"] for name in some if row[f"_{name}"]}
            )
    field = {"events": 2, "most_games": 4, "players": 11, "top_three_games": 4, "games": 4, "draws": 1}
    as_citizen = {"games": 4, "wins": 1, "total": 5, "sigma": 0.5}
    assert found["citizen"] == field | {
        "wins": 1,
        "losses": 2,
        "base": 4.5,
        "best_move": 0.5,
        "sigma": 0.5,
        "best_move_hits": 2,
        "killed_first": 3,
        "killed_first_lost": 2,
        "killed_first_won": 1,
        "killed_first_lost_hit": 1,
        **{f"{role}_{key}": value for role in ("citizen", "red") for key, value in as_citizen.items()},
    }
    assert [found["c2"][key] for key in ("don_total", "black_sigma", "penalty", "red_games")] == [
        *map(Decimal, ("1.7", "-0.3", "-0.3", "3"))
    ]
    assert found["don"]["don_extra"] == Decimal("0.4")


def test_a_minimum_from_the_field_tie_breaks_and_awards(run):
    result = run("""
        rating = "wins / games"
        min_games = "60% * most_games"
        tie_breaks = ["sigma"]
        [season.awards]
        don = "don_total / don_games"
        mvp = { formula = "sigma", places = 1 }
        steady = { formula = "-losses", min_games = 1, places = 1, en = "Steady" }
    """)
    assert [(rank, name) for rank, name, _ in ratings(result)] == [
        *[(1, "m2"), (1, "mafia"), (3, "c2"), (4, "don"), (5, "citizen"), (6, "sheriff")],
        *[(7, "c3"), (7, "c4"), (7, "c5"), (7, "c6"), (None, "late")],
    ]
    data = told(result)
    assert data["method"]["min_games"] == 3
    awards = {key: [(each["player"], each["value"]) for each in best] for key, best in data["awards"].items()}
    assert awards["don"] == [("c2", Decimal("1.7")), ("don", Decimal("1.3"))]
    assert awards["mvp"] == [("citizen", 0.5)]
    assert [name for name, _ in awards["steady"]] == ["m2", "mafia", "c2", "don", "late"]
    assert all(word in str(result) for word in ("Best don", "Steady", "60% × most_games = 60% × 4"))
    assert told(Working(result, "LATE"))["games_left"] == 2


def test_ranks_compare_exact_fractions(run):
    ranks = ratings(run('rating = "1 / 3 + wins / 10^9"', SWISS))
    assert {rank for rank, *_ in ranks} == {1}  # two wins each
    ranks = ratings(run('rating = "1 / 3 + victory_points / 10^9"', SWISS))
    assert [(rank, str(rating)) for rank, _, rating in ranks] == [(n, "0.3333") for n in (1, 1, 3, 3)]


LEAGUE = """
worth = "weight + 9 * weight * ((size - place) / (size - 1))^3"
best = 2
team_best = 2
weights = { autumn = 2 }
teams = { Owls = ["ana", "Bo", "Cy"], Larks = ["Di", "Nobody"] }
outside = [{ name = "Open", size = 11, weight = 3, places = { ANA = 6, Eve = 11 } }]
"""


def test_an_events_worth_outside_events_and_teams(run):
    """Four places are worth 10, 11/3, 4/3 and 1, and double in the autumn. The Open's 6th is 3 + 27/8."""
    result = run(LEAGUE, SWISS)
    assert [(name, str(rating)) for _, name, rating in ratings(result)] == [
        *[("Di", "21.0000"), ("Ana", "16.3750"), ("Cy", "8.6667"), ("Bo", "6.3333"), ("Eve", "3.0000")]
    ]
    assert [each["counted"] for each in result.standings[1]["results"]] == [True, False, True]
    assert [(each["team"], str(each["rating"]), each["counted"]) for each in told(result)["teams"]] == [
        ("Owls", "25.0417", ["Ana", "Cy"]),
        ("Larks", "21", ["Di"]),
    ]
    assert [each.code for each in result.warnings if each.code.startswith("un")] == ["unknown_player"]
    lines = told(Working(result, "Ana"))["lines"]
    assert lines[2]["filled"] == "3 + 9 × 3 × ((11 − 6) / (11 − 1))^3"


def test_options_win_over_the_rulebook(run):
    assert ratings(run(LEAGUE, SWISS, best=1))[1] == (2, "Ana", 10)
    assert ratings(run('rating = "0"\nmin_games = 9', SWISS, average=True, min_games=4))[0][::2] == (1, 1.5)
    assert "unused_key" in [each.code for each in run('rating = "wins"', SWISS, best=1).warnings]


def test_a_rating_opens_into_its_steps(run):
    result = run(
        'rating = "b + 1"\n[season.figures]\nb = "a * games"\na = { formula = "best_move", uk = "КХ" }'
    )
    lines = told(Working(result, "citizen"))["lines"][2:]
    assert [(each["name"], each["filled"], each["value"]) for each in lines] == [
        *[
            ("best_move", "", 0.5),
            ("games", "", 4),
            ("a", "0.5", 0.5),
            ("b", "0.5 × 4", 2),
            ("rating", "2 + 1", 3),
        ]
    ]
    with pytest.raises(judgedesk.BadInputError, match="Did you mean “citizen”"):
        Working(result, "citizn")


def test_a_file_changes_the_season_that_it_extends(run, tmp_path):
    run('rating = "wins"\nmin_games = 99\n[season.figures]\na = "1"\nb = "2"')
    (tmp_path / "next.toml").write_text('extends = "club.toml"\n[season]\nmin_games = ""\nfigures.a = ""')
    first = judgedesk.series([MAFIA["one"]], rulebook=tmp_path / "next.toml").standings[0]
    assert (first["rank"], first["rating"], first["b"], "a" in first) == (1, 1, 2, False)


@pytest.mark.parametrize(
    ("season", "says"),
    [
        ('rating = "100 * win / games"', "season.rating, character 7 of “100 * ▸win / games”"),
        ('raiting = "wins"', "Did you mean “rating”?"),
        ('min_games = "games"', "The names are: most_games, top_three_games, players."),
        ('rating = "place"', "There is no name “place” here."),
        ("rating = true", "season.rating"),
        ('tie_breaks = "wins"', "a list in square brackets"),
        ('figures = { a = "b", b = "a" }', "a → b → a"),
        ('figures = { Total = "1" }', "cannot be called “Total”"),
        ('figures = { rank = "1" }', "cannot be called “rank”"),
        ('figures = { a = { en = "A" } }', "season.figures.a.formula"),
        ('awards = { x = { formula = "1", games = "wins" } }', "one of: games, citizen_games"),
        ("figures = {" + ", ".join(f'f{n} = "1"' for n in range(41)) + "}", "up to 40"),
        ('outside = [{ name = "A", size = 5, places = { Ana = 6 } }]', "from 1 to 5"),
        ('outside = [{ name = "A", size = 5, places = { Ana = 1 } }]', "Use “place”"),
        ('worth = "place"\nweights = { one = 2 }', "Use “weight”"),
        ('teams = { Owls = "Ana" }', "season.teams.Owls"),
        ('rating = "(10 * games) ^ 20"', "over 18 digits"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_mistakes_are_refused_with_their_place(run, season, says):
    with pytest.raises(judgedesk.BadInputError) as caught:
        run(season)
    assert says in str(caught.value)
    assert caught.value.problems[0].file.endswith("club.toml")


def test_the_manual_has_every_name_and_its_examples_work(tmp_path):
    manual = (ROOT / "docs" / "formulas.md").read_text("utf-8")
    seasons = [each.schema.season for each in GAMES.values()]
    names = {*FORMULA_NAMES, *(name for each in seasons for name in each.of_a_player() | each.of_an_event())}
    other_roles = ("citizen_", "sheriff_", "mafia_", "red_", "black_")
    assert [name for name in names if f"`{name}`" not in manual and not name.startswith(other_roles)] == []
    leaders = []
    for example in re.findall(r"(?s)```toml\n(?:extends.*?\n)?(.*?)```", manual):
        (tmp_path / "club.toml").write_text(f'extends = "imafia-3.0.1"\n{example}', "utf-8")
        leaders.append(
            judgedesk.series([MAFIA["one"]], rulebook=tmp_path / "club.toml").standings[0]["player"]
        )
    assert leaders == ["citizen", "Ana", "citizen"]


def test_the_command_explains_a_player_with_or_without_formulas(run, cli, tmp_path):
    run('rating = "100 * wins / games"')
    files = [tmp_path / "one.csv", tmp_path / "two.csv", "--explain", "Citizen"]
    assert "= 100 × 1 / 4" in cli("series", *files, "--rulebook", tmp_path / "club.toml").out
    lines = json.loads(cli("series", *files, "--format", "json").out)["lines"]
    assert [each["value"] for each in lines] == [3.5, 1.5]


_THIRDS = {"compensation": "formula", "compensation_formula": "1 / 3"}


@pytest.mark.parametrize(
    "season",
    [
        "",
        'rating = "total"',
        'rating = "total / games"',
        'rating = "worth"\nworth = "total"',
        'rating = "red_total"',
    ],
)
def test_three_thirds_from_three_events_equal_a_point(tmp_path, season):
    """Each event shows the citizen's third as 0.3333. The other citizen has one extra of 1."""
    (book := tmp_path / "club.toml").write_text(f'extends = "blank"\n[season]\n{season}', "utf-8")
    events = [sheet(game("black", citizen=killed(), c2={"extra": each})) for each in ("1", "", "")]
    rows = {
        each["player"]: each for each in judgedesk.series(events, rulebook=book, settings=_THIRDS).standings
    }
    assert rows["citizen"]["rank"] == rows["c2"]["rank"] < rows["c3"]["rank"]
    assert rows["citizen"]["total"] == rows["c2"]["total"] == 1


def test_thirds_from_two_stages_are_ranked_exactly():
    """A third, and a third that the final doubles, against an extra of 1. The three blacks lead."""
    data = sheet(
        game("black", citizen=killed(), c2={"extra": "1"}),
        game("black", citizen=killed(), stage="final"),
    )
    result = judgedesk.score(data, rulebook="blank", settings=_THIRDS | {"final_weight": 2})
    ranks = {each["player"]: each["rank"] for each in result.standings}
    assert ranks["citizen"] == ranks["c2"] == 4
