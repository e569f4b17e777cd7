"""A season's rules, by form. P1 is a citizen who wins two games of three, and P10 the don who wins one."""

import re
import tomllib
from decimal import Decimal

import pytest

from judgedesk._clubs.rulebook import amended, book_of, season_table
from judgedesk._games.mafia.spec import SPEC as MAFIA
from tests.support.desk.sent import untouched

BY_HAND = """# Agreed in March.
extends = "club-rating"

[season]
rating = "wins + twice"  # not the preset's
min_games = 0
figures.twice = "2 * games"
tie_breaks = ["sigma", "1 - losses"]

[season.awards.lucky]
formula = "wins"
uk = "Щасливчик"

# Lateness.
[clauses."7.1"]
en = "Late."
minus = { won = 0.5, lost = 1 }
who = ["red", "don"]
"""


class Tab:
    """A page that is open in the organiser's browser."""

    def __init__(self, club, path):
        self._club, self._url = club, club.url + path.partition("?")[0]
        self.text = club.page(path, club.organiser)

    def send(self, status=200, **changes):
        sent = {name: value for name, value in (untouched(self.text) | changes).items() if value is not None}
        answer = self._club.organiser.post(self._url, sent)
        assert answer.status_code == status, re.findall(r'class="(?:notice )?fault"[^>]*>(.*?)<', answer.text)
        self.text = answer.text
        return self

    def save(self, **changes):
        return self.send(**changes).send(302, do="save")

    def draft(self):
        return untouched(self.text)["toml"].replace("\r\n", "\n")

    def written(self):
        return tomllib.loads(self.draft(), parse_float=Decimal)

    def wrong(self):
        return set(re.findall(r'id="id_([\w.-]+)_error"', self.text))

    def option(self, name, label):
        options = re.search(f'(?s)<select name="{name}".*?</select>', self.text)[0]
        return {name: re.search(f'value="(\\w*)"[^>]*>{label}', options)[1]}


@pytest.fixture
def club(clubs):
    club = clubs.Club()
    club.events = [club.hold(clubs.tournament("red", "black"), 1), club.hold(clubs.tournament("red"), 2)]
    return club


def ratings(club, season):
    table = club.table(season, "rating")
    return table["P1"][0], table["P10"][0]


@pytest.mark.parametrize("preset", ["club-rating-sliding", "mafclub", "american-league"])
def test_a_preset_is_saved_as_it_is_shown(club, preset):
    season = club.season()
    Tab(club, f"{season}rules/?start={preset}").send(302, do="save")
    assert Tab(club, season + "rules/").send().draft() == f'extends = "{preset}"\n'


def test_usual_choices_need_no_formula_and_only_what_was_previewed_is_saved(clubs, club):
    season = club.season()
    tab = Tab(club, season + "rules/?start=blank")
    tab.send(
        **tab.option("rating", "The percentage"), **tab.option("min_games", "A share"), min_games_u2="50"
    )
    assert tab.written()["season"] == {"rating": "100 * wins / games", "min_games": "50% * most_games"}
    assert club.stored.seasons.get().rulebook == ""
    tab.send(do="save", **tab.option("rating", "The sum"), don_win="5")
    assert "You changed more after the preview" in tab.text
    assert clubs.rows(tab.text, "previewed trial")[0][:3] == ["1", "P10", "5"]
    assert clubs.rows(tab.text, "previewed trial")[0][-1] == "8"
    tab.send(302, do="save")
    assert ratings(club, season) == (2, 5)


def test_a_text_written_by_hand_keeps_its_comments(club):
    season = club.season(rules=BY_HAND)
    tab = Tab(club, season + "rules/")
    assert tab.send().draft() == BY_HAND
    tab.send(
        rating_own="wins + twice + third",
        figure2_formula="3 * games",
        figure3_name="third",
        figure3_formula="games / 3",
        award0_remove="on",
        award5_remove="on",
        award6_title="Most wins",
        award6_formula="own",
        award6_formula_own="wins",
        tie0="u0",
    )
    assert sorted(re.findall("#.*", tab.draft())) == sorted(re.findall("#.*", BY_HAND))
    tab.send(302, do="save")
    assert ratings(club, season) == (2 + 9 + 1, 1 + 9 + 1)
    rules = book_of(MAFIA, Tab(club, season + "rules/").draft()).season
    assert [str(each.title) for each in rules.awards.values()][-2:] == ["Best don", "Most wins"]
    assert ("mvp" in rules.awards, rules.written["tie_breaks"]) == (False, ["1 - losses"])


@pytest.mark.parametrize(
    "own",
    [
        "",
        'season = { figures = { ci = "1" }, awards = { don = { places = 1 } } }\n',
        "season.best = 2  # Two.\n",
        '[season]\nfigures.ci = "1"  # One.\nawards.don.places = 1\n',
        'season.figures.ci.formula = "1"\nseason.awards.mvp = ""\n',
        '[season.awards.don]\nplaces = 1\n[settings]\n[season]\nbest = 2\n[season.figures]\nci = "1"\n',
        '[season]\nworth = "place"\n[[season.outside]]\n# Far.\nname = "A"\nsize = 9\nplaces = { B = 1 }\n',
    ],
)
def test_any_way_of_writing_a_season_is_amended_to_just_what_is_wanted(own):
    toml = 'extends = "club-rating"\n' + own
    preset = season_table(MAFIA.built_in("club-rating"))
    other = {
        "rating": "worth",
        "worth": "weight * place",
        "figures": {"ci": {"formula": "2", "es": "Dos"}, "new": {"formula": "ci"}},
        "awards": {"mvp": {"formula": "wins"}, "don": {"formula": "total", "places": 2}},
        "teams": {'A "b".c': ["Ї"], "formula": []},
        "weights": {"cup": Decimal("1.5")},
        "outside": [{"name": "Open", "size": 9, "places": {"a b": 2}}],
    }
    for wanted in (other, preset, {}, other):
        text = amended(MAFIA, toml, {}, {}, season=wanted)
        assert season_table(book_of(MAFIA, text)) == wanted
        assert re.findall("#.*", text) == re.findall("#.*", own)
        assert season_table(book_of(MAFIA, amended(MAFIA, text, {}, {}, season=other))) == other


def test_mistakes_are_shown_at_their_fields_and_places_with_all_that_was_typed(club):
    tab = Tab(club, club.season(rules=BY_HAND) + "rules/")
    typed = {"rating_own": "wins +\r\n winz", "min_games_u1": "many", "win": "7", "compensation": "formula"}
    tab.send(422, **typed, award6_title="Nothing", figure3_name="twice", figure3_formula="1")
    assert tab.wrong() == {
        "rating_own",
        "min_games_u1",
        "compensation_formula",
        "award6_formula",
        "figure3_name",
    }
    assert 'data-at="8"' in tab.text
    assert untouched(tab.text).items() >= typed.items()


def test_a_blank_book_gets_its_first_penalty_and_bonus(club):
    tab = Tab(club, "rules/edit/?start=blank")
    tab.send(new_text="A card", new_minus="0,2").send(new_kind="bonus", new_text="Stayed", new_minus="1")
    by_role = {"way-G1": "role", "who-G1": ["sheriff", "don"], "plus-G1-sheriff": "2", "plus-G1-don": "1"}
    tab.send(**by_role, **{"grows-F1": "game", "earned_by-G1": "survival", "rule_removal": "F1"})
    assert tab.written() == {
        "extends": "blank",
        "rules": {"removal": "F1"},
        "clauses": {
            "F1": {"en": "A card", "minus": Decimal("0.2"), "grows": "game"},
            "G1": {
                "en": "Stayed",
                "plus": {"sheriff": 2, "don": 1},
                "who": ["sheriff", "don"],
                "earned_by": "survival",
            },
        },
    }
    assert tab.send(422, **{"way-F1": "result", "minus-F1-won": "1"}).wrong() == {"minus-F1-lost"}
    tab.save(**{"way-F1": "judge", "range-F1": "0,1 0,5", "grows-F1": "no", "withdrawn-G1": "on"})
    club.stored.refresh_from_db()
    rules = MAFIA.rules(book_of(MAFIA, club.stored.rulebook))
    assert (str(rules.offences["F1"].amounts()), rules.bonuses) == ("0.1–0.5", {})


def test_one_of_many_clauses_opens_to_all_its_terms(club):
    tab = Tab(club, "rules/edit/")
    assert "grows-6.2" not in untouched(tab.text)
    tab.send(open="clauses 6.2").send(**{"grows-6.2": "event"})
    assert tab.written()["clauses"] == {"6.2": {"grows": "event"}}
    tab.send(**{"discipline-6.2": None})
    assert "cap</td><td>✓</td><td>–</td>" in tab.text


def test_weights_teams_and_outside_events_stay_through_a_preset_and_only_teams_go_on(club):
    season = club.season(first_day="2026-01-01")
    tab = Tab(club, season + "rules/")
    tab.send(
        **{f"weight-{club.events[1].slug}": "2"}, team0_name="Owls", team0_player0="P1", team0_player1="P10"
    )
    outside = {
        "name": "Open",
        "date": "2025-05-01",
        "size": "40",
        "player0": "P1",
        "place0": "41",
        "place1": "2",
    }
    tab.send(422, **{f"outside0_{key}": value for key, value in outside.items()})
    assert tab.wrong() == {"outside0_date", "outside0_place0", "outside0_player1"}
    assert tab.send(422, outside0_date="2026-05-01", outside0_place0="3", outside0_place1="").wrong() == {
        "worth"
    }
    tab.save(**tab.option("worth", "By place"))
    # Wins as sheriff or don break ties, so a citizen is third in the first event and second in the next.
    assert ratings(club, season)[0] == 8 + 2 * 9 + 38
    before = Tab(club, season + "rules/").written()["season"]
    assert Tab(club, season + "rules/?start=fiim").written() == {"extends": "fiim", "season": before}
    assert "a copy of the rules of “Season 1”" in Tab(club, "seasons/new/").text
    following = Tab(club, club.season() + "rules/").written()["season"]
    assert following == {"worth": before["worth"], "teams": {"Owls": ["P1", "P10"]}}
    Tab(club, season + "rules/?start=none").send(302, do="save")
    assert club.stored.seasons.get(number=1).rulebook == ""


@pytest.mark.parametrize(
    ("path", "field", "theirs", "mine"),
    [
        ("rules/edit/", "win", "71", "82"),
        ("seasons/1/rules/", "win", "71", "82"),
        ("seasons/1/edit/", "name", "Theirs", "Mine"),
        ("manage/details/", "venue", "Theirs", "Mine"),
    ],
)
def test_a_second_tab_is_told_of_the_first_ones_change_before_it_replaces_it(
    clubs, club, path, field, theirs, mine
):
    club.season()
    first, second, is_previewed = Tab(club, path), Tab(club, path), "rules" in path
    for tab, value in ((first, theirs), (second, mine)) if is_previewed else ():
        tab.send(**{field: value})
    saving = {"do": "save"} if is_previewed else {}
    sent = first.text
    for _twice in range(2):
        first.text = sent
        first.send(302, **saving, **{field: theirs})
    second.send(409 if is_previewed else 422, **saving, **{field: mine})
    assert theirs in clubs.text_of(second.text.partition('role="alert"')[2])
    assert untouched(Tab(club, path).text)[field] == theirs
    second.send(302, **saving)
    assert untouched(Tab(club, path).text)[field] == mine


def test_a_choice_of_points_made_in_another_tab_is_not_undone_in_silence(club):
    path = club.season(rules=BY_HAND) + "rules/"
    mine = Tab(club, path).send()
    Tab(club, path).save(points="event")
    mine.send(409, do="save")
    assert "Season 1 Has its own rules" in " ".join(re.sub("<.*?>", " ", club.page("rules/")).split())


def test_the_clubs_preview_has_the_seasons_table_and_the_swiss_has_a_season_too(clubs, club):
    tab = Tab(club, "rules/edit/?start=fsm-shares")
    assert "“Season 2026” under these rules" in tab.text
    assert clubs.rows(tab.text, "previewed trial")[0][1:3] == ["P1", "1.33"]
    swiss = clubs.Club("swiss")
    tab = Tab(swiss, swiss.season() + "rules/").send(
        rating="own", rating_own="victory_points / games", win="4"
    )
    assert tab.written() == {
        "extends": "compensated-swiss",
        "settings": {"win": 4},
        "season": {"rating": "victory_points / games"},
    }


def test_a_printed_minus_is_read(club):
    tab = Tab(club, "rules/edit/").send(extra_min="−0,4")
    assert str(tab.written()["settings"]["extra_min"]) == "-0.4"
