"""With every option off, a seed keeps its draw. The file is what the code of 0.1.0 gave for these draws."""

from pathlib import Path

from tests.support.pairing.recorded import draws


def test_a_seed_gives_the_draw_that_it_gave_in_the_first_release():
    recorded = Path(__file__).with_name("draws-0.1.0.txt").read_text(encoding="utf-8")
    assert list(draws()) == recorded.splitlines()
