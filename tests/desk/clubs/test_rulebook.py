"""The club's rulebook: its form, its preview, and which events follow it."""

import html
import re
import tomllib
from decimal import Decimal

import pytest

from judgedesk._clubs.rulebook import amended, book_of
from judgedesk._games.mafia.spec import SPEC as MAFIA
from tests.support.clubs.archives import played
from tests.support.slips import EXAMPLES, sheet


def as_shown(page):
    """What a browser sends of the page's last form, untouched."""
    form = page.text.rpartition("<form")[2]
    inputs = [dict(re.findall(r'(\w+)(?:="([^"]*)")?', tag)) for tag in re.findall(r"<input ([^>]*)>", form)]
    fields = {
        each["name"]: html.unescape(each.get("value", "on" if "checked" in each else ""))
        for each in inputs
        if "name" in each and (each["type"] != "checkbox" or "checked" in each)
    }
    for name, options in re.findall(r'(?s)<select name="(\w+)"(.*?)</select>', form):
        fields[name] = next(iter(re.findall(r'value="([^"]*)" selected', options)), "")
    return fields


def tried(club, status=200, **changes):
    return club.post("rules/edit/", status, **as_shown(club.get("rules/edit/")) | changes)


def toml_in(page):
    return html.unescape(re.search(r'(?s)<textarea name="toml" hidden>\n(.*?)</textarea>', page.text)[1])


def totals(club, player):
    return [
        row["total"] for view in club.views() for row in view.scored().standings if row["player"] == player
    ]


@pytest.fixture
def past(club):
    """Сова wins, and then loses with 6.2's penalty of 0.5. Калина, the don, loses, and then wins with 0.2."""
    later = played("black", date="12.09.2026", citizen={"penalties": "6.2"}, don={"extra": "0.2"})
    club.move_in(("games.csv", sheet(played("red", date="05.09.2026"), later)))
    assert totals(club, "Сова") == [2, Decimal("0.5")]
    return club


@pytest.mark.parametrize("game", ["mafia", "swiss"])
def test_an_untouched_form_changes_nothing(clubs, game):
    assert toml_in(tried(clubs(game))) == ""


def test_the_preview_scores_past_games_and_saves_nothing(past):
    page = tried(past, win="3", **{"minus-6.2": "0,3"})
    assert "Сова 10 (2.5) 10 (3.7)" in past.words(page)
    assert "Калина 1 (3.2) 1 (4.2)" in past.words(page)
    assert (past.row.rulebook, totals(past, "Сова")) == ("", [2, Decimal("0.5")])


def test_new_events_follow_the_rules_and_past_ones_only_when_asked(past):
    toml = toml_in(tried(past, win="3", loss="0,5"))
    past.post("rules/edit/", do="save", toml=toml)
    past.move_in(("more.csv", sheet(played("red", date="19.09.2026"))))
    assert totals(past, "Сова") == [2, Decimal("0.5"), 3]
    past.post("rules/edit/", do="save", toml=toml, rescore="1", since="2026-09-12")
    assert totals(past, "Сова") == [2, 0, 3]
    assert "Base points for a win 2 3" in past.words(past.get("rules/"))


def test_an_event_that_the_new_rules_do_not_allow_keeps_its_own(past):
    page = tried(past, win="3", extra_step="0.5", rescore="on")
    assert "12 September 2026 : Game 2" in past.words(page).replace("Round", "Game")
    kept = past.post("rules/edit/", 200, do="save", toml=toml_in(page), rescore="1")
    assert "2026-09-12" in kept.text
    assert totals(past, "Калина") == [1, Decimal("2.2")]
    assert totals(past, "Сова") == [3, Decimal("0.5")]


def test_a_penalty_is_added_or_withdrawn_and_a_list_takes_decimal_commas(club):
    new = {"new_number": "7.1", "new_text": 'Came "late".', "new_minus": "0,2", "new_discipline": "on"}
    toml = toml_in(tried(club, final_rates="0,1 0,2", **new, **{"withdrawn-6.2": "on"}))
    assert tomllib.loads(toml, parse_float=Decimal) == {
        "extends": "imafia-3.0.1",
        "settings": {"final_rates": [Decimal("0.1"), Decimal("0.2")]},
        "clauses": {
            "6.2": {"withdrawn": True},
            "7.1": {"en": 'Came "late".', "minus": Decimal("0.2"), "discipline": True},
        },
    }


def test_a_mistake_is_shown_at_its_field_and_no_file_of_the_server_is_read(club):
    page = tried(club, 422, win="two", new_number="6.2", new_text="Again", new_minus="1")
    assert set(re.findall(r'id="id_(\w+)_error"', page.text)) == {"win", "new_number"}
    elsewhere = f"extends = '{EXAMPLES / 'club.toml'}'"
    for toml in (elsewhere, 'extends = "compensated-swiss"', 'extends = "imafia-3.0.1"\nwin = 3', "= ="):
        club.post("rules/edit/", 422, do="save", toml=toml)
    assert club.row.rulebook == ""


def test_the_form_keeps_what_the_club_wrote_by_hand():
    own = (EXAMPLES / "club.toml").read_text("utf-8")
    changed = amended(
        MAFIA, own, {"win": Decimal(2), "extra_max": Decimal("1.5")}, {"7.1": {"minus": Decimal(1)}}
    )
    before, after = book_of(MAFIA, own), book_of(MAFIA, changed)
    assert after.settings == before.settings | {"win": 2, "extra_max": Decimal("1.5")}
    assert after.clauses["7.1"].terms == before.clauses["7.1"].terms | {"minus": 1}
    assert re.findall(r"(?m)^#.*", changed) == re.findall(r"(?m)^#.*", own)


def test_a_win_worth_less_than_a_loss_is_pointed_out_before_saving(club):
    assert "This is unusual: “Base points for a win” (-1) is less than" in tried(club, win="-1").text
    assert "This is unusual" not in tried(club, win="3").text
