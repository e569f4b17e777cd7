"""A number is said with the form of the noun that each language gives it."""

import pytest

from judgedesk._core.counted import so_many_rounds
from judgedesk._core.i18n import Msg, speaking
from tools import messages

# No word in these agrees with the number, in any of the languages.
WITHOUT_FORMS = {
    "an abbreviation": {"{count} min", "nothing received for {count} min", "tech. {count}"},
    "an ordinal": {"Foul {count} for {seats}", "Technical foul {count} for {seats}"},
    "the rest of a list": {"{listed} and {count} more", "…and {count} more"},
    "a tally of hands": {
        "Against {seat} · hands: {count}",
        "Against {seats}: {by} ({count})",
        "For the lift: {by} ({count})",
        "Tap each raised hand. The rest ({count}) go against {seat}.",
        "{count} of {of}: they leave",
        "{count} of {of}: they stay",
    },
    "a figure whose noun stands elsewhere": {
        "A foul for seat {seat}, who has {count}",
        "Games needed for a rank. With --average, {count} by default.",
        "On this phone: {count}",
        "Tap once for black, twice for red. Seats: up to {count}.",
        "{what}: the file has {count}, and the limit is {most}.",
    },
}


def test_every_message_with_a_count_has_plural_forms():
    keys = [key for domain in messages.DOMAINS for key in messages.wanted(domain)]
    formless = {text for _, text, plural in keys if "{count}" in text and not plural}
    assert formless == set().union(*WITHOUT_FORMS.values())


def test_each_ukrainian_form_shows_its_number():
    """The first form serves 21 and 101 too, so it cannot just say "one"."""
    entries = [entry for each in messages.catalogues("uk").values() for entry in each]
    counted = [entry for entry in entries if "{count}" in entry.msgid_plural]
    assert [
        each.msgid for each in counted if not all("{count}" in form for form in each.msgstr_plural.values())
    ] == []


@pytest.mark.parametrize(
    ("lang", "count", "said"),
    [
        ("uk", 1, "Розсадка: 1 гравець, 1 раунд"),
        ("uk", 2, "Розсадка: 2 гравці, 2 раунди"),
        ("uk", 5, "Розсадка: 5 гравців, 5 раундів"),
        ("uk", 11, "Розсадка: 11 гравців, 11 раундів"),
        ("uk", 21, "Розсадка: 21 гравець, 21 раунд"),
        ("es", 1, "Asientos: 1 jugador, 1 ronda"),
        ("es", 21, "Asientos: 21 jugadores, 21 rondas"),
        ("en", 1, "Seating: 1 player, 1 round"),
        ("en", 21, "Seating: 21 players, 21 rounds"),
    ],
)
def test_both_counts_of_a_message_take_their_forms(lang, count, said):
    one, many = "Seating: {count} player, {rounds}", "Seating: {count} players, {rounds}"
    with speaking(lang):
        assert str(Msg(one, many, count=count, rounds=so_many_rounds(count))) == said
