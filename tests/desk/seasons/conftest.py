import pytest


@pytest.fixture
def clubs(desk):
    from tests.support.seasons import club

    return club
