"""The desk in this process, on a database of its own. Models can be imported only once it is open."""

import os
from unittest import mock

import pytest
from django.db import connections

from judgedesk._desk.server.startup import open_desk
from tests.desks import database_url


@pytest.fixture(scope="session")
def desk(tmp_path_factory):
    with database_url() as url:
        with mock.patch.dict(os.environ, DATABASE_URL=url):
            open_desk(tmp_path_factory.mktemp("desk"))
        from tests.desk import venue

        yield venue
        connections.close_all()
