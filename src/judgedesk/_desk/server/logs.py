import logging
import re


class NoTokens(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = re.sub(r"/join/[^/\s]+", "/join/…", record.getMessage()), ()
        return True
