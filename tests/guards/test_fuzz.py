"""The short forms of the fuzzing in `benchmarks/guards.py`, and what the long ones found."""

import pytest

from tests.support.desks import Desk
from tests.support.slips import EXAMPLES, fault
from tests.support.trials import api, fuzz


@pytest.mark.parametrize("reader", fuzz.readers())
def test_a_spoiled_file_is_read_or_refused(reader):
    counts, crashes = fuzz.fuzz(reader, range(20))
    assert crashes == []
    assert counts.keys() == {"accepted", "refused"}


def test_the_api_answers_as_it_is_described(tmp_path):
    only = r"(events|slug}|standings|id}|add_entrants|save_protocol|enter_result|report_result|revert)$"
    statuses, failures = api.run(Desk(tmp_path / "desk", ""), examples=8, only=only)
    assert failures == {}
    assert statuses.keys() >= {200, 400, 422}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"steps": [', '"steps": [,', "la línea 5 no es JSON válido"),
        (" ]\n}", "", "termina antes de tiempo"),
        ('"steps"', '"pasos"', "«pasos» no es una clave conocida"),
        (',"seat":5', "", "falta «seat», en steps[3]"),
        (
            '"seat":5',
            '"seat":"5"',
            "hay un texto entre comillas en vez de un número entero, en steps[3].seat",
        ),
        ('"seat":5', '"seat":11', "el número debe ser ≤ 10, en steps[3].seat"),
        ('"Owl", ', "", "la longitud debe ser ≥ 10, en players"),
        ('"don"', '"capo"', "«capo» no está permitido, en steps[0].roles[6]"),
    ],
)
def test_a_fault_in_json_is_placed_and_said_in_the_readers_language(old, new, said):
    spoiled = (EXAMPLES / "game.json").read_text("utf-8").replace(old, new, 1)
    assert said in fault(spoiled.encode(), lang="es").message
