"""An announced event as an iCalendar file (RFC 5545).

Not written with the icalendar package, which turns a backslash before an N into a line break.
"""

import datetime
import re
import uuid

from judgedesk._desk.sharing.card import one_line
from judgedesk._events.facts import Info

_OCTETS = 75


def calendar_file(
    info: Info, day: datetime.date, address: str, identity: str, version: int, now: datetime.datetime
) -> bytes:
    """A calendar that has this identity already takes a later version in its place."""
    about = "\n".join(map(one_line, info.about.splitlines()))
    entry = {
        "UID": uuid.uuid5(uuid.NAMESPACE_OID, identity),
        "SEQUENCE": version,
        "DTSTAMP": f"{now.astimezone(datetime.UTC):%Y%m%dT%H%M%SZ}",
        "DTSTART;VALUE=DATE": day.isoformat().replace("-", ""),  # with no end, it is that whole day (3.6.1)
        "URL": address,
        "SUMMARY": _text(one_line(info.name)),
        "LOCATION": _text(one_line(info.venue)),
        "DESCRIPTION": _text(f"{about.strip()}\n\n{address}".strip()),
    }
    lines = (
        *("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//judgedesk//judgedesk//EN", "BEGIN:VEVENT"),
        *(f"{name}:{value}" for name, value in entry.items() if value != ""),
        *("END:VEVENT", "END:VCALENDAR"),
    )
    return b"".join(map(_folded, lines))


def _text(text: str) -> str:
    """3.3.11."""
    return re.sub(r"[\\;,]", r"\\\g<0>", text).replace("\n", r"\n")


def _folded(line: str) -> bytes:
    """3.1, never inside a letter."""
    parts = [b""]
    for letter in map(str.encode, line):
        if len(parts[-1]) + len(letter) > _OCTETS:
            parts.append(b" ")
        parts[-1] += letter
    return b"\r\n".join((*parts, b""))
