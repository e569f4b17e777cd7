"""The players' own words, and each language's plurals, dates and alphabet."""

import datetime
import random

import msgspec
import pytest

import judgedesk
from judgedesk._core.i18n import speaking
from judgedesk._core.json_file import dumps
from judgedesk._core.text import alphabetical
from judgedesk._desk.web.event_names import in_own_words
from judgedesk._events.view import View
from judgedesk._games.event_file import decode_event
from tests.support.slips import matches
from tests.support.trials.old_data import VERSIONS
from tools import messages

UKRAINIAN = "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"
SPANISH = "abcdefghijklmnñopqrstuvwxyz"


@pytest.mark.parametrize("alphabet", [UKRAINIAN, SPANISH])
def test_names_sort_by_the_alphabet_whatever_their_case(alphabet):
    chance = random.Random(1)
    words = {"".join(chance.choices(alphabet, k=chance.randint(1, 3))) for _ in range(3000)}
    typed = [chance.choice([word, word.title(), word.upper()]) for word in sorted(words)]
    by_letters = sorted(typed, key=lambda word: [alphabet.index(letter) for letter in word.lower()])
    assert sorted(typed, key=alphabetical) == by_letters


def test_accents_and_apostrophes_do_not_move_a_name():
    names = ["Álvaro", "Ana", "Nuria", "Ñandú", "Óscar", "Pau", "Мак", "М'ята", "М’ячик", "Ніч"]
    assert sorted(set(names), key=alphabetical) == names


def test_equal_players_are_listed_by_the_alphabet():
    names = ["Ґудзик", "Єнот", "Іскра", "Їжак", "Кіт", "Кобра", "Сова", "Ясен"]
    drawn = matches(*(f"1,{names[at]},{names[-at - 1]},5,5" for at in range(4)))
    assert [row["player"] for row in judgedesk.score(drawn).standings] == names


@pytest.mark.parametrize(
    ("lang", "day", "moment"),
    [
        ("uk", "25 грудня 2026\u202fр.", "25 груд. 18:05"),
        ("es", "25 de diciembre de 2026", "25 dic 18:05"),
        ("en", "25 December 2026", "25 Dec 18:05"),
    ],
)
def test_dates_are_written_as_each_language_writes_them(desk, lang, day, moment):
    from judgedesk._desk.web.dates import when

    evening = datetime.datetime(2026, 12, 25, 18, 5)
    with speaking(lang):
        assert (when(evening.date()), when(evening)) == (day, moment)


@pytest.mark.parametrize(
    ("terms", "clauses"),
    [
        ("злам в нулі", {"4.2.1", "4.2.3", "5.2.1", "5.2.2"}),
        ("критичне коло", {"4.2.2", "4.5.2", "4.5.3", "4.6.8", "4.7.2", "4.8.5", "5.3.5", "6.3"}),
        ("жорсткий заповіт", {"4.5.2", "4.5.3", "4.7.1", "4.7.2", "4.7.3"}),
        ("договорка", {"5.3.4"}),
        ("матюк", {"6.2"}),
        ("образа", {"6.4", "6.6"}),
        ("статичка", {"5.1.2"}),
        ("тактичний", {"5.1.7"}),
        ("прокинувся", {"4.6.1", "4.6.2", "5.3.1", "5.3.4"}),
        ("розкрився", {"4.6.3", "4.6.5", "5.3.3"}),
    ],
)
def test_the_rulebooks_own_terms_find_their_clauses_in_an_event_of_any_age(terms, clauses):
    """A judge's search wants each word in a clause's description."""
    stored = msgspec.json.decode((VERSIONS[0] / "cup.json").read_bytes())["event"]
    offences = View(decode_event(dumps(stored))).rules.offences
    with speaking("uk"):
        said = {number: str(each.wording).lower() for number, each in offences.items()}
    assert {number for number, text in said.items() if all(each in text for each in terms.split())} >= clauses


@pytest.mark.parametrize(
    ("lang", "banned"),
    [
        (
            "uk",
            [
                "твердий заповіт",
                "критичний день",
                "домовк",
                "пробач",
                "накладк",
                "в жеребі",
                "старшим погодж",
            ],
        ),
        ("es", ["negro", "levantar", "sienta la partida"]),
    ],
)
def test_no_translation_has_a_word_that_players_would_not_use(lang, banned):
    texts = [
        text.lower()
        for catalogue in messages.catalogues(lang).values()
        for entry in catalogue
        for text in (entry.msgstr, *entry.msgstr_plural.values())
    ]
    texts += (path.read_text("utf-8").lower() for path in messages.PACKAGE.rglob("rulebooks/*.toml"))
    assert [(word, text[:80]) for word in banned for text in texts if word in text] == []


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("Club evening, 2026-09-12", "Velada del club, 12 de septiembre de 2026"),
        ("Клубний вечір, 2026-09-12", "Velada del club, 12 de septiembre de 2026"),
        ("Owl Cup, 2026-09-12", "Owl Cup, 2026-09-12"),
        ("Club evening, 2026-02-30", "Club evening, 2026-02-30"),
    ],
)
def test_an_evening_that_nobody_named_is_read_in_the_readers_language(stored, shown):
    with speaking("es"):
        assert in_own_words(stored) == shown
