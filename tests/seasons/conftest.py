import pytest


@pytest.fixture
def clubs(desk):
    from tests.seasons import club

    return club
