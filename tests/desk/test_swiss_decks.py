"""Decks through the pages and the API, on the examples' made-up cards."""

from pathlib import Path

import msgspec

from judgedesk._events.view import View
from judgedesk._games.event_file import decode_event
from judgedesk._games.swiss.event.decks import verdict_of
from judgedesk._games.swiss.event.event import Deck

ROOT = Path(__file__).parents[2]
CARDS, DECK = ((ROOT / "examples" / name).read_text("utf-8") for name in ("cards.csv", "deck.txt"))


def warnings(venue, action, **body):
    answer = venue.call("head", action, body)
    assert answer.status_code == 200, answer.text
    return answer.json()["warnings"]


def test_a_card_list_or_a_mode_judges_the_decks_that_are_in_anew(desk):
    venue = desk.Venue("swiss")
    player = venue.subjects["player"][1]
    page, stray = f"players/{player}/", "Not allowed to Campeones de la Luz: 58."
    assert warnings(venue, "save_deck", entrant=player, cards=DECK.replace("1x 57", "1x 58")) == []
    assert "In order" in venue.get("player", page).text
    assert warnings(venue, "load_cards", cards=CARDS) == [f"This list puts decks in doubt: P{player}."]
    assert all(stray in venue.get(role, page).text for role in ("player", "judge"))
    for role in ("other player", "public"):
        assert not any(word in venue.get(role, page).text for word in ("Campeones", "Made-up", "In doubt"))
    (deck,) = venue.client("judge").get(venue.api).json()["decks"]
    assert (deck["player"], len(deck["cards"]), deck["faction"]) == (player, 57, "light")
    assert [each["code"] for each in deck["warnings"]] == ["wrong_faction"]
    assert "decks" not in venue.client("other player").get(venue.api).json()
    listed = venue.get("judge", "desk/players/").text
    assert ("In doubt: 1" in listed, "No list: 19" in listed) == (True, True)

    warnings(venue, "load_cards", cards=CARDS.replace("Caballeros Oscuros", "all"))
    assert stray not in venue.get("player", page).text
    warnings(venue, "load_cards", cards=CARDS)
    assert venue.post("organiser", "set_plan", mode="free").status_code == 302
    assert "In order" in venue.get("player", page).text
    assert warnings(venue, "load_cards") == [
        "With no card list, only the count and repeated IDs are checked."
    ]
    assert not venue.event.card_list


def test_a_bad_card_list_changes_nothing_and_names_its_row(desk):
    venue = desk.Venue("swiss")
    warnings(venue, "load_cards", cards=CARDS)
    refused = venue.post("organiser", "load_cards", cards="ID\tTipo\n1\tHechizo")
    assert (refused.status_code, "row 2, column “Tipo”, value “Hechizo”" in refused.text) == (422, True)
    assert len(venue.event.card_list) == 65


def test_a_write_logs_nothing_of_the_card_list_or_of_other_decks(desk):
    venue = desk.Venue("swiss")
    warnings(venue, "load_cards", cards=CARDS)
    for entrant in (1, 2):
        warnings(venue, "save_deck", entrant=entrant, cards=DECK, faction="light")
    assert [(each.field, each.key) for each in venue.history[-1].changes] == [("decks", "2")]


def test_the_first_releases_decks_are_judged_by_todays_reading():
    stored = msgspec.json.decode((ROOT / "tests/old/0.1.0/open.json").read_bytes())["event"]
    event = decode_event(msgspec.json.encode(stored))
    for entrant, words in enumerate(("7 07", "12 Arquero 13 Arquero", "1x 12 1x 13"), 2):
        event.decks[entrant] = Deck(tuple(words.split()))
    verdicts = [verdict_of(View(event), entrant) for entrant in (1, 2, 3, 4)]
    assert [(each.ids, bool(each.fault)) for each in verdicts] == [
        (["0", "1", "2"], False),
        (["7", "7"], True),
        (["12", "13"], False),
        (["12", "13"], False),
    ]
    assert "3 cards, and a deck has 57" in verdicts[0].warnings[0].message()
