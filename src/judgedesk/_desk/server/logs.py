"""The log. Only failures go into it, and never a link's token."""

import logging
import re

_SECRET = re.compile(r"(?<=/join/)[^/\s]+|(?<=/overlay/)[^/\s]+|\b[a-z2-7]{26}\b")


class NoTokens(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("…", super().format(record))
