import random

import pytest

from judgedesk._games.swiss.decks.typed import MOST_CARDS, read_deck

IDS = random.Random(15).sample(range(5, 400), 57)


def read(text):
    deck = read_deck(text)
    return [card.id for card in deck.cards], [doubt.code for doubt in deck.doubts]


def written(shape, between="\n"):
    return between.join(shape.format(id=each, at=at, cost=2 + at % 4) for at, each in enumerate(IDS, 1))


PLAIN = (
    *("{id}", "{id:04}", "{id}.0", "{id} Arquero", "{id} - Arquero élfico", "{id}. Arquero", "{id}-Arquero"),
    *("1x {id}", "1 x {id}", "1x{id}", "{id} x1", "{id}x1", "1х {id} Лучник", "1× {id}", "{id} Arquero x 1"),
    *("#{id}", "№ {id}", "ID: {id}", "Arquero #{id}", "Arquero ({id})", "Arquero {id}", "[{id}] Arquero"),
    *("{at}. {id}", "{at}) {id} Arquero", "{at}.- {id}", "- {id}", "• {id}", '"{id}"', "{id} Golem T800"),
)


@pytest.mark.parametrize("between", ["\n", "\r\n\r\n", ", ", ";"])
@pytest.mark.parametrize("shape", PLAIN)
def test_a_plain_list_is_read_without_a_doubt(shape, between):
    assert read(written(shape, between)) == (list(map(str, IDS)), [])


@pytest.mark.parametrize("shape", ["{id}", "{id} Arquero", "1x {id} Arquero", "{at}. {id}", "#{id}"])
def test_a_list_that_has_lost_its_line_breaks(shape):
    assert read("Tropas (25) " + written(shape, " ")) == (list(map(str, IDS)), [])


@pytest.mark.parametrize(
    "text",
    [
        *map(
            written, ("1 {id}", "1 {id} Arquero", "{at} {id}", "{at}\t{id}\tArquero", "{id},Arquero,{cost}")
        ),
        *map(written, ("{id} Arquero ({cost})", "{id}\t1", "{at} - {id}", "{id} Arquero {cost} Luz")),
        written("1 {id}", ", "),
        written("1 {id}", " "),
    ],
    ids=lambda text: text[:12],
)
def test_columns_without_headings_are_read_and_the_reading_is_stated(text):
    assert read(text) == (list(map(str, IDS)), ["unclear_number"])


@pytest.mark.parametrize("between", "\t;,|")
def test_under_headings_only_ids_and_counts_are_read(between):
    text = "#,Nombre,ID,Coste,Cantidad\n1,Arquero 2,12,3,1\n2,Lancero,07,3,2\nTotal,,,6,3"
    assert read(text.replace(",", between)) == (["12", "7", "7"], [])


@pytest.mark.parametrize(
    ("text", "ids", "doubts"),
    [
        ("7\n07", "7 7", ""),
        ("2x 12\n13 x2\n0x 14", "12 12 13 13", ""),
        ("2x12", "12 12", "unclear_number"),
        ("2 12\n13\n14", "2 12 13 14", "unclear_number"),
        ("2 12 Arquero\n13", "12 13", "unclear_number"),
        ("12 Arquero 3\n13", "12 13", "unclear_number"),
        ("2, 12\n13", "2 12 13", ""),
        ("1 2\n3 4\n5 6", "1 2 3 4 5 6", ""),
        ("1 12\n2 13\n1 14\n1 15", "12 13 13 14 15", "unclear_number"),
        ("1. Arquero\n2. Lancero\n3. Mago", "1 2 3", ""),
        ("Tropas (25)\n1. 12\n2. 13\nAcciones (30 cartas):\n1. 14", "12 13 14", ""),
        ("Війська: 2\n12\n13\n1 habilidades\n14\nTotal: 3", "12 13 14", ""),
        ("Tropas (25): 12, 13\nHabilidades: 56, 57", "12 13 56 57", ""),
        ("12\nHabilidades: 56", "12", "unclear_number"),
        ("Hechizos (30)\n12\n13\n14", "12 13 14", "unclear_number"),
        ("12 Tropas de élite\n13 Tropa", "12 13", ""),
        ("[3/5/24, 18:05:09] Ana 2: 12, 13\n3/5/24, 18:06 - Ana: 14", "12 13 14", ""),
        ("Ana, [03.05.2024 18:05]\n12\n2024-05-03", "12", ""),
        ("Tropas (2)\nTropas de élite (12)\nArquero (13)", "12 13", ""),
        ("1-30\n31", "31", "id_range"),
        ("A7, b2", "A7 b2", "not_a_number"),
    ],
)
def test_readings(text, ids, doubts):
    assert read(text) == (ids.split(), doubts.split())


def test_a_doubt_quotes_the_line_and_its_reading():
    (doubt,) = read_deck("13\n2 12 Arquero").doubts
    assert (doubt.place.row, "“2 12 Arquero” → ID 12" in doubt.message()) == (2, True)


def test_a_faction_on_its_own_line_is_noted_and_a_line_of_words_is_kept():
    deck = read_deck("Mi mazo:\nFacción: Señores de la Magia\n12\nArquero")
    assert (deck.faction, deck.without_id) == ("magic", ("Arquero",))


def test_no_text_breaks_the_reader():
    chance = random.Random(1)
    bits = [*'x#()[].,;|-:"\t\n\n  ', "1", "2", "07", "9" * 5000, "٣", "²", "ID", "Tropas", "Cantidad", "A7"]
    for _ in range(1500):
        assert len(read_deck("".join(chance.choices(bits, k=chance.randrange(30)))).cards) <= MOST_CARDS + 1
