"""Real results belong to other people, so they lie beside the repository and not in it."""

from pathlib import Path

import pytest

_FOLDER = Path(__file__).resolve().parents[2] / "shared" / "samples"


def sample(name):
    if not _FOLDER.is_dir():
        pytest.skip("the real results in ../shared/samples are not here")
    return _FOLDER / name
