"""A crowd has these drawn again after every result, so each query counts."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext


@pytest.mark.parametrize("path", ["", "rounds/", "players/1/"])
def test_a_page_of_an_event_with_no_club_asks_only_for_its_revision(desk, path):
    venue = desk.Venue("mafia")
    venue.get("public", "rounds/2/")  # what changes only with the era is read once
    with CaptureQueriesContext(connection) as queries:
        assert venue.get("public", path).status_code == 200
    assert len(queries) == 1
