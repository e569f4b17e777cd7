"""Real results belong to other people, so they lie beside the repository and not in it."""

import pytest

from tests.support import ROOT

_FOLDER = ROOT.parent / "shared" / "samples"


def sample(name):
    if not _FOLDER.is_dir():
        pytest.skip("the real results in ../shared/samples are not here")
    return _FOLDER / name
