"""`judgedesk deck`, on made-up cards: 1–40 are actions, 41–80 troops, 81–84 abilities and 85 a monolith."""

from pathlib import Path

import openpyxl
import pytest

from judgedesk._games.swiss.decks.card_list import Card, as_text, read_cards

ROWS = [
    *([each, "Acción", "", "Todas", "sí" if each <= 30 else ""] for each in range(1, 41)),
    *([each, "Tropa", 3, "Campeones de la Luz, Mercenarios", "Luz"] for each in range(41, 51)),
    *([each, "Tropa", 2, "Campeones de la Luz", "sí"] for each in range(51, 66)),
    *([each, "Tropa", 1, "Luz", ""] for each in range(66, 71)),
    *([each, "Tropa", "4 pts", "Caballeros Oscuros", ""] for each in range(71, 81)),
    *([each, "Habilidad", "-", "", "x"] for each in range(81, 85)),
    [85, "Monolito", "", "", ""],
]
HEADINGS = ["Nº", "Tipo", "Coste", "Facciones", "Básico"]
# Its troops are worth 10 × 3 + 15 × 2 = 60, the least that is allowed.
DECK = [*range(1, 31), *range(41, 66), 81, 82]


@pytest.fixture
def check(cli):
    def run(ids, *options, rows=(HEADINGS, *ROWS)):
        Path("cards.csv").write_text("\n".join(";".join(map(str, row)) for row in rows), "utf-8")
        Path("deck.txt").write_text("\n".join(map(str, ids)), "utf-8")
        return cli("deck", "deck.txt", "--format", "json", *options)

    return run


def swapped(old, new):
    return [new if each == old else each for each in DECK]


def codes(ran):
    return [each["code"] for each in ran.json["warnings"]]


def test_with_no_card_list_the_count_warns_and_a_repeat_is_refused(check):
    assert check(DECK).json == {"cards": 57, "warnings": []}
    assert codes(check(["12 Arquero", "13 Arquero", 7])) == ["deck_size"]
    assert codes(check(DECK[1:], "--set", "deck_actions=29")) == []
    refused = check([*DECK, "07"])
    assert (refused.status, refused.out) == (2, "")
    assert "row 58: Repeated IDs: 7. (Clause decks.)" in refused.err
    assert check(["2x 12"]).status == check([]).status == check(range(1001)).status == 2


@pytest.mark.parametrize(
    ("ids", "by_mode"),
    [
        (DECK, {}),
        (swapped(1, 31), {"basic": "not_preset"}),
        (swapped(51, 66), {"basic": "not_preset", "factions free free_monoliths": "troop_points"}),
        (swapped(51, 71), {"basic": "not_preset", "factions": "wrong_faction"}),
        (swapped(1, 83), {"basic factions free free_monoliths": "deck_types"}),
        (swapped(41, 999), {"basic factions free free_monoliths": "unknown_cards"}),
        ([*DECK, 85], {"basic": "monoliths not_preset", "factions free": "monoliths"}),
    ],
)
def test_each_modes_rule(check, ids, by_mode):
    expected = {mode: found.split() for modes, found in by_mode.items() for mode in modes.split()}
    for mode in ("basic", "factions", "free", "free_monoliths"):
        assert codes(check(ids, "--cards", "cards.csv", "--mode", mode)) == expected.get(mode, []), mode


def test_the_faction_is_the_one_stated_or_the_only_one_that_fits(check):
    options = ("--cards", "cards.csv", "--mode", "factions")
    assert check(DECK, *options).json["faction"] == "light"
    for ran in (check(["Mercenarios", *DECK], *options), check(DECK, *options, "--faction", "mercenaries")):
        assert ran.json["warnings"][0]["message"].startswith("Not allowed to Mercenarios: 51, 52,")
    assert codes(check(["Mercenarios", *DECK], *options, "--faction", "light")) == ["two_factions"]


def test_a_bad_card_list_names_each_row(check):
    rows = [
        HEADINGS,
        [1, "Tropa", 2],
        ["01", "Acción"],
        ["dos", "Tropa", 1],
        [3, "Hechizo"],
        [4, "Tropa", "?"],
    ]
    ran = check(DECK, "--cards", "cards.csv", rows=rows)
    assert ran.status == 2
    for place in ("3, column “Nº”", "4, column “Nº”", "5, column “Tipo”", "6, column “Coste”"):
        assert f"cards.csv, row {place}" in ran.err
    assert "columns: type, cost" in check(DECK, "--cards", "cards.csv", rows=[["ID", "Facción"], [1, ""]]).err
    many = [HEADINGS, *([each, "Acción"] for each in range(3001))]
    assert "limit is 3000" in check(DECK, "--cards", "cards.csv", rows=many).err


def test_a_missing_column_and_a_strange_faction_warn():
    cards, warnings = read_cards(b"id,type,faction\n1,troop,Dragones y Luz", "")
    assert cards == [Card(1, "troop", None, ("Dragones", "light"))]
    assert [each.code for each in warnings] == ["unchecked_rule", "unknown_faction"]


def test_workbooks_in_ukrainian_with_a_column_for_each_faction(cli):
    def saved(name, *rows):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(name)
        return Path(name).read_bytes()

    headings = ["№", "ID", "Назва", "Тип", "Вартість", "Світло", "Найманці"]
    data = saved("cards.xlsx", ["Карти"], headings, [1, 7, "Лучник", "Військо", 3, "ні", "+"])
    cards = [Card(7, "troop", 3, ("mercenaries",), (), "Лучник")]
    assert read_cards(data, "") == read_cards(as_text(cards).encode(), "") == (cards, [])
    saved("deck.xlsx", ["Кількість", "ID"], *([1, each] for each in DECK))
    assert cli("deck", "deck.xlsx", "--format", "json").json == {"cards": 57, "warnings": []}
