"""Lists of players, as pasted from a chat or saved from a form."""

import random

import pytest

from judgedesk._core.problems import RefusedError
from judgedesk._sheets.listing import read_file, read_pasted
from judgedesk._sheets.people import read_people


def read(text):
    people = read_people(text.encode(), "list", None)
    return people.names, [warning.code for warning in people.warnings]


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("1.Ana\n2.Bo\n3.Cy", []),
        ("1.- Ana\n2.-Bo\n3.- Cy\n4.-", []),
        ("1- Ana\n2- Bo\n3)- Cy\n4-", []),
        ("• Ana\n• Bo\n• Cy", []),
        ("- Ana\n- Bo\n- Cy", []),
        ("Учасники:\n1. Ana\n2) Bo\nCy", ["odd_names"]),
        ("Nick\n1. Ana\n2. Bo\n3. Cy", []),
        ("Nick\nAna\nBo\nCy", ["heading_or_name"]),
        ("Torneo de Navidad\n\nJugadores\nAna\nBo\nCy", ["ignored_lines"]),
        ("Navidad\nJugadores\nAna\nBo\nCy", ["ignored_lines"]),
        ("Torneo de Navidad\nAna\nBo\nCy", ["ignored_lines"]),
        ("Sábado\n1. Ana\n2. Bo\nMesa 2:\n3. Cy", ["ignored_lines"]),
        ("1. Ana\n2. Bo\n3. Cy\n4.\n5. \n6)\n7 -\n8. ...\n9. ___\n10", []),
        ("1. Ana\n2.\n3. Bo\n4. вільно\n5. Cy", ["ignored_lines"]),
        ("1️⃣ Ana\n2️⃣Bo\n3️⃣ Cy\n4️⃣\n🔟", []),
        ("1 Ana\n2 Bo\n3 Cy\n4", []),
        ("1\tAna\n2\tBo\n3\tCy\n4\t", []),
        ("1.;Ana\n2.;Bo\n3.;Cy", []),
        ("№\tНік\n1\tAna\n2\tBo\n3\tCy", []),
        ("Ігровий нік\nAna\nBo\nCy", ["heading_or_name"]),
        ("Ana, Bo, Cy", ["names_on_a_line"]),
        ("Ana; Bo; Cy;", ["names_on_a_line"]),
        ("1. Ana 2. Bo 3. Cy", ["names_on_a_line"]),
        ("Гравці: Ana, Bo, Cy", []),
        ("Ana\nBo\nCy\nРезерв\n1. Di\n2. Ed", ["reserves_wait"]),
        ("1. Ana\n2. Bo\n3. Cy\n⏳ *Reservas (2):*\n4. Di\n5.", ["reserves_wait"]),
        ("1. Ana\n2. Bo\n3. Di (резерв)\n4. Cy", ["reserves_wait"]),
        ("Ana\nBo\nCy\nÁrbitros\nDi", ["judges_listed"]),
        ("Судді:\nDi\n\n1. Ana\n2. Bo\n3. Cy", ["judges_listed"]),
        ("Судді\nDi\nГравці\nAna\nBo\nCy", ["judges_listed"]),
        ("Суддя: Di\n1. Ana\n2. Bo\n3. Cy\nРезерв: Ed, Fo", ["judges_listed", "reserves_wait"]),
        ("Ana\nBo\nCy\nStaff", ["ignored_lines"]),
        ("# Copa\nAna\nBo\nCy\n## Reservas\nDi", ["ignored_lines", "reserves_wait"]),
        ("Ana\nBo\nCy\nBajas:\nDi", ["absent_listed"]),
        ("nick,status\nAna,\nBo,player\nDi,reserve\nCy,maybe", ["unknown_status", "reserves_wait"]),
        ("No,Nick\n1,Ana\n2,Bo\n3,Cy\nРезерв,\n1,Di", ["reserves_wait"]),
        ("Nick,City\nAna,\n,Vigo\nBo,\nCy,", ["ignored_rows"]),
        ("Ana\nBo\nCy\nTotal: 3", ["ignored_lines"]),
        ("Jugador\nAna\nBo\nCy\n3 jugadores", ["ignored_lines"]),
    ],
)
def test_titles_numbers_and_totals_are_not_names(text, warnings):
    assert read(text) == (["Ana", "Bo", "Cy"], warnings)
    assert [each.cell.strip() for each in read_pasted(text).of("players")][-3:] == ["Ana", "Bo", "Cy"]


@pytest.mark.parametrize(
    "names",
    [
        ["Player 1", "Player 2"],
        ["Liga Norte", "Liga Sur"],
        ["Ana", "Nick", "Суддя", "Bo"],
        ["-Bo-", "1.50", "007", "Total Eclipse"],
        ["Nick Cave", "50 Cent", "2 Pac", "Free"],
        ["1", "2", "3"],
        ["Host2", "Reserve1", "Ana"],
    ],
)
def test_names_that_only_look_like_them_are_kept(names):
    assert read("\n".join(names)) == (names, [])


def test_a_surname_completes_a_first_name_but_not_a_nickname():
    assert read("Nombre;Apellidos\nAna;García\nAna;López") == (["Ana García", "Ana López"], [])
    assert read("Nick;Apellidos\nBúho;García\nLobo;López") == (["Búho", "Lobo"], ["ignored_columns"])


@pytest.mark.parametrize(
    ("headings", "names"),
    [
        ("Marca temporal,Nombre completo,Correo electrónico", "second"),
        ("Позначка часу,Ім'я,Ігровий нік", "third"),
        ("Timestamp,Your name,Під яким ніком ви граєте?", "third"),
        ("Timestamp,Нік,Нік у Telegram", "second"),
        ("Timestamp,Player,Nickname (not your Telegram name)", "third"),
        ("Timestamp,Nombre del equipo,Nombre del jugador", "third"),
        ("Timestamp,Прізвище та ім’я,Суддя", "second"),
        ("Player no,Player's name,Phone", "second"),
    ],
)
def test_a_form_is_read_by_its_best_column_of_names(headings, names):
    assert read(f"{headings}\nfirst,second,third")[0] == [names]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Ім'я,Нік\nОлена,Сова\nТарас,", "no_player"),
        ("Nick,Apodo\nOwl,Fox", "twin_columns"),
        ("Ana,Norte\nBo,Sur", "no_name_column"),
        ("Ana, Bo, Cy\nDi, Ed, Fo", "no_name_column"),
    ],
)
def test_what_cannot_be_known_is_refused_in_a_file_and_when_pasted(text, code):
    for reader in (read, read_pasted):
        with pytest.raises(RefusedError) as error:
            reader(text)
        assert error.value.faults[0].code == code


def test_a_line_that_may_not_be_just_a_name_is_kept_and_pointed_out():
    assert read("Ana +1\nBo\nПочаток о 19:00") == (["Ana +1", "Bo", "Початок о 19:00"], ["odd_names"])
    assert read("García, Ana\nBo") == (["García, Ana", "Bo"], ["comma_in_name"])


def test_having_no_team_makes_nobody_teammates():
    text = "player,team\nA,Norte\nB,NORTE\nC,-\nD,sin equipo\nE,sin equipo\nF,ні"
    assert read_people(text.encode(), "list", None).teams == {"Norte": ["A", "B"]}


def test_a_team_that_is_spelt_in_two_ways_is_pointed_out():
    assert read("player,team\nA,Los Búhos\nB,los buhos.")[1] == ["similar_teams"]


def test_one_list_gives_both_the_players_and_the_judges():
    assert read_people("Ana\nСудді:\nBo".encode(), "list", None, of_judges=True).names == ["Bo"]
    assert read_people(b"Judge\nAna\nBo", "list", None, of_judges=True).names == ["Ana", "Bo"]
    assert read_people(b"Ana\nBo", "list", None, of_judges=True).names == ["Ana", "Bo"]


def test_an_uploaded_list_is_not_guessed_at_twice():
    uploaded = read_file('Nick,Team\nРезерв1,A\n"1. FC, Köln",B\nРезерв,\nTotal Bo,A'.encode(), "list", None)
    again = read_pasted("Typed\n" + uploaded.as_text())
    assert [each[:2] + each[3:] for each in again.people[1:]] == [
        each[:2] + each[3:] for each in uploaded.people
    ]
    assert (again.people[0].cell, again.warnings) == ("Typed", [])


def test_however_a_chat_lays_a_list_out_just_its_players_play():
    chance = random.Random(1)
    for _ in range(300):
        players, reserves, judges = (
            [f"{stem} {letter}" for letter in "ABCDEFGH"[: chance.randint(least, 8)]]
            for stem, least in (("Сова", 5), ("Лис", 0), ("Кіт", 0))
        )
        mark = chance.choice(["", "{}. ", "{}) ", "{}.", "• ", "- ", "{} - "])
        lines = chance.choice([[], ["Кубок Львова"], ["Lista del torneo", ""], ["Учасники:"]])
        free = [""] * chance.randrange(4) * ("{}" in mark)
        for heading, names in (("", players + free), ("Резерв", reserves), ("Árbitros", judges)):
            lines += [
                *[""] * chance.randrange(2),
                chance.choice(["{}", "{}:", "*{}*"]).format(heading),
            ] * bool(heading)
            lines += [mark.format(at) + name for at, name in enumerate(names, 1)]
        listing = read_pasted("\n".join(lines))
        found = [[each.cell for each in listing.of(part)] for part in ("players", "waiting", "judges")]
        assert found == [players, reserves, judges], lines
        assert read("\n".join(lines))[0] == players, lines
