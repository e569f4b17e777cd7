"""Django's sessions in the database, read by a query that is worded already."""

import datetime

from django.contrib.sessions.backends import db
from django.db import connection

from judgedesk._desk.storage.queries import fetched


def this_moment() -> object:
    """To compare with a session's `expire_date`."""
    return connection.ops.adapt_datetimefield_value(datetime.datetime.now())


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        query = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
        found = fetched(query, self.session_key, this_moment())
        return self.decode(found[0][0]) if found else super().load()
