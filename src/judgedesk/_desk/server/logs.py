"""The log. Only failures go into it, and never a link's token."""

import asyncio
import logging
import re

from judgedesk._core.i18n import Msg
from judgedesk._desk.storage.troubles import diagnosis

_SECRET = re.compile(r"(?<=/join/)[^/\s]+|(?<=/overlay/)[^/\s]+|\b[a-z2-7]{26}\b")


class OurFaults(logging.Filter):
    """Not what aiohttp has answered with a 400, such as a phone that tries HTTPS on a laptop."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and getattr(record.exc_info[1], "code", None) == 400)


class NoTokens(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, asyncio.CancelledError):  # after Ctrl+C, what is slow is not waited for
            return str(Msg("The desk stopped in the middle of a request. It is saved whole or not at all."))
        if problem := diagnosis(error):  # a traceback would only hide what the organiser has to do
            reason = str(error).strip().partition("\n")[0]
            return _SECRET.sub("…", f"{problem.message()} ({reason})")
        return _SECRET.sub("…", super().format(record))
