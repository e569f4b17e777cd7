"""Checking the desk that this process has open, on either database."""

from collections.abc import Iterator

from django.conf import settings
from django.db import connection

from judgedesk._desk.backup import backups, checking
from judgedesk._desk.backup.backup_file import read_backup
from judgedesk._events.audit.finding import Finding


def findings() -> Iterator[Finding]:
    is_readable = True
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        yield (found := checking.of_sqlite(connection.connection))
        is_readable = found.verdict == "ok"
    if is_readable:
        yield from checking.of_events(read_backup(backups.contents(), ""))
    yield from checking.of_files(settings.DATA)
