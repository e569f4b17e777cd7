"""An evening is named in the language of whoever started it, and is read in every reader's own."""

import re

from judgedesk._core.i18n import LANGUAGES, Msg, speaking

_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def in_own_words(name: str) -> str:
    """Any name that someone chose stays as it is."""
    if not (date := _DATE.search(name)):
        return name
    standard = Msg("Club evening, {date}", date=date[0])
    own = str(standard)
    for lang in LANGUAGES:
        with speaking(lang):
            if str(standard) == name:
                return own
    return name
