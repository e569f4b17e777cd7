"""An evening is named in the language of whoever started it, and is read in every reader's own."""

import datetime
import re

from judgedesk._core.i18n import LANGUAGES, Msg, speaking
from judgedesk._desk.web.dates import when

_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def in_own_words(name: str) -> str:
    """Any name that someone chose stays as it is."""
    if not (found := _DATE.search(name)) or name not in _standard_names(found[0]):
        return name
    try:
        return _named(when(datetime.date.fromisoformat(found[0])))
    except ValueError:  # retyped by hand, as a day that no calendar has
        return name


def is_standard(name: str) -> bool:
    """It says nothing but the date."""
    return in_own_words(name) != name


def _named(date: str) -> str:
    return str(Msg("Club evening, {date}", date=date))


def _standard_names(date: str) -> set[str]:
    names = set()
    for lang in LANGUAGES:
        with speaking(lang):
            names.add(_named(date))
    return names
