"""Lists of players, as pasted from a chat or saved from a form."""

import pytest

from judgedesk._sheets.people import read_people


def read(text):
    people = read_people(text.encode(), "list", None)
    return people.names, [warning.code for warning in people.warnings]


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("1.Ana\n2.Bo\n3.Cy", []),
        ("• Ana\n• Bo\n• Cy", []),
        ("- Ana\n- Bo\n- Cy", []),
        ("Учасники:\n1. Ana\n2) Bo\nCy", []),
        ("Nick\n1. Ana\n2. Bo\n3. Cy", []),
        ("Nick\nAna\nBo\nCy", ["heading_or_name"]),
        ("Torneo de Navidad\n\nJugadores\nAna\nBo\nCy", ["ignored_lines"]),
        ("Navidad\nJugadores\nAna\nBo\nCy", ["ignored_lines"]),
        ("Torneo de Navidad\nAna\nBo\nCy", ["ignored_lines"]),
        ("Sábado\n1. Ana\n2. Bo\nReservas:\n3. Cy", ["ignored_lines"]),
        ("Ana\nBo\nCy\nTotal: 3", ["ignored_lines"]),
        ("Jugador\nAna\nBo\nCy\n3 jugadores", ["ignored_lines"]),
    ],
)
def test_titles_numbers_and_totals_are_not_names(text, warnings):
    assert read(text) == (["Ana", "Bo", "Cy"], warnings)


@pytest.mark.parametrize(
    "names",
    [
        ["Player 1", "Player 2"],
        ["Liga Norte", "Liga Sur"],
        ["Ana", "Nick", "Суддя", "Bo"],
        ["-Bo-", "1.50", "007", "Total Eclipse"],
    ],
)
def test_names_that_only_look_like_them_are_kept(names):
    assert read("\n".join(names)) == (names, [])


def test_a_surname_completes_a_first_name_but_not_a_nickname():
    assert read("Nombre;Apellidos\nAna;García\nAna;López") == (["Ana García", "Ana López"], [])
    assert read("Nick;Apellidos\nBúho;García\nLobo;López") == (["Búho", "Lobo"], ["ignored_columns"])
