"""Aliases, renaming, merging and splitting, and finding a nickname."""

import re

import pytest

from judgedesk._clubs import nicknames
from tests.support.clubs.archives import TEN, evening, instead
from tests.support.clubs.nickname_cases import FOUND, NICKNAMES

AS_OWL = instead("Сова", "Owl")


@pytest.fixture
def twice_named(club):
    """Seat 1 wins two games and loses one as Сова, and then wins one as Owl. A win is 2, and a loss 1."""
    club.move_in(
        evening("2026-09-05", "red"),
        evening("2026-09-12", "red"),
        evening("2026-09-19", "black"),
        evening("2026-09-26", "red", players=AS_OWL),
    )
    return club


def figures(club, player):
    return re.search(r"Games (\d+) Wins (\d+) .*? Points (\S+)", club.page_of(player)).groups()


def everything(club):
    pages = [club.words(club.get(each)) for each in ("players/", "rating/", "seasons/1/")]
    return club.players(), [club.page_of(each) for each in ("Сова", "Owl", "Pixel")], pages


def test_merging_and_then_splitting_restores_both(twice_named):
    from judgedesk._desk.storage import checkpoints

    club = twice_named
    club.edit("Owl", "rename", name="Owl", aliases="Night Owl")
    club.row.seasons.create(number=1, name="All time")
    club.get("players/")  # takes the “Saved”
    before, documents = everything(club), list(checkpoints.documents(each.pk for each in club.stored()))
    assert (figures(club, "Сова"), figures(club, "Owl")) == (("3", "2", "5"), ("1", "1", "2"))

    owl = club.players()["Owl"].number
    club.edit("Сова", "merge", other=owl)
    assert "Owl" not in club.players()
    assert club.players()["Сова"].aliases == ("Night Owl", "Owl")
    assert figures(club, "Сова") == ("4", "3", "7")
    assert club.get(f"players/{owl}/").url == f"{club.url}players/{club.players()['Сова'].number}/"

    club.edit("Сова", "unmerge", part=owl)
    club.get("players/")
    assert everything(club) == before
    assert list(checkpoints.documents(each.pk for each in club.stored())) == documents


def test_a_game_played_since_a_merge_goes_by_its_nickname_at_the_split(twice_named):
    club, owl = twice_named, twice_named.players()["Owl"].number
    club.edit("Сова", "merge", other=owl)
    club.move_in(evening("2026-10-03", "black", players=AS_OWL))
    assert figures(club, "Сова") == ("5", "3", "8")
    club.edit("Сова", "unmerge", part=owl)
    assert (figures(club, "Сова"), figures(club, "Owl")) == (("3", "2", "5"), ("2", "1", "3"))


def test_two_people_under_one_name_are_split_by_their_events_and_stay_so(twice_named):
    club = twice_named
    third = club.stored()[2]
    assert "is a name of Pixel" in club.edit("Сова", "split", 422, name="pixel", events=third.pk).text
    club.edit("Сова", "split", 422, name="Сова з Львова")
    club.edit("Сова", "split", name="Сова з Львова", events=third.pk)
    club.owner.post(f"/e/{third.slug}/do/edit_event/", {"name": "Renamed", "public": "on"})
    assert club.move_in(evening("2026-09-19", "black")).games() == 0
    assert (figures(club, "Сова"), figures(club, "Сова з Львова")) == (("2", "2", "4"), ("1", "0", "1"))


def test_two_who_sat_at_one_table_cannot_be_merged(twice_named):
    club = twice_named
    refused = club.edit("Сова", "merge", 422, other=club.players()["Pixel"].number)
    assert "Pixel and Сова play in the same round" in refused.text
    assert len(club.players()) == len(TEN) + 1


def test_a_renamed_player_is_still_found_under_the_old_name_and_under_aliases(twice_named):
    club = twice_named
    assert "is a name of Pixel" in club.edit("Сова", "rename", 422, name="Пугач", aliases="PIXEL").text
    club.edit("Сова", "rename", name="Пугач", aliases="Sowa")
    club.move_in(
        evening("2026-10-03", "red", players=instead("Сова", "Cова")),
        evening("2026-10-10", "red", players=instead("Сова", "sowa")),
    )
    assert figures(club, "Пугач") == ("5", "4", "9")
    shown = re.findall(r'<li class="row" data-words="([^"]*)" >', club.get("players/", q="cjdf").text)
    assert shown == ["Пугач Sowa Сова"]


def test_a_mistyped_name_leaves_no_player_behind_and_a_guest_never_becomes_one(club):
    tonight = club.post("evening/").url.removesuffix("desk/")
    club.owner.post(tonight + "do/arrive/", {"names": "Owk"})
    club.owner.post(tonight + "do/arrive/", {"names": "Visitor", "guest": "true"})
    assert club.players().keys() == {"Owk"}
    club.owner.post(tonight + "do/edit_entrant/", {"entrant": 1, "name": "Owl"})
    assert club.players().keys() == {"Owl"}
    club.edit("Owl", "remove", 422)
    club.post("players/add/", names="Fox")
    club.edit("Fox", "remove")
    assert club.players().keys() == {"Owl"}


@pytest.mark.parametrize("query", FOUND)
def test_a_search_forgives_case_look_alikes_and_the_wrong_layout(query):
    assert {each for each in NICKNAMES if nicknames.matches(each, query)} == FOUND[query]


def test_names_are_alike_by_a_slip_but_not_by_a_number():
    pairs = [("Комета", "Комтеа"), ("Pena", "Peña"), ("Cjdf", "Сова"), ("Lynx", "Lynxx"), ("Zhuk", "Жук")]
    others = ["Player 1", "Player 2", "Max", "Mix", "Orbit"]
    assert set(nicknames.alike([*others, *(name for pair in pairs for name in pair)])) == set(pairs)
