"""Days and moments, as the reader's language writes them."""

import datetime

from babel.dates import format_date, format_skeleton

from judgedesk._core.i18n import language

_LOCALES = {"en": "en_GB"}  # the day before the month, as in the other two


def when(moment: datetime.date) -> str:
    locale = _LOCALES.get(language(), language())
    if isinstance(moment, datetime.datetime):
        here = moment.astimezone()
        return f"{format_skeleton('MMMd', here.date(), locale=locale)} {here:%H:%M}"
    return format_date(moment, "long", locale)
