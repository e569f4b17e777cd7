import pytest


@pytest.fixture
def clubs(desk):
    """Its module can be imported only once the desk is open."""
    from tests.support.clubs.club import OwnClub

    return OwnClub


@pytest.fixture
def club(clubs):
    return clubs()
