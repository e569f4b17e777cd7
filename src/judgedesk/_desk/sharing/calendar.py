"""An announced event as an iCalendar file (RFC 5545)."""

import datetime
import uuid

from judgedesk._desk.sharing.card import one_line
from judgedesk._events.facts import Info


def calendar_file(info: Info, address: str, identity: str, version: int, now: datetime.datetime) -> bytes:
    """A calendar that has this identity already takes a later version in its place."""
    import icalendar

    entry = icalendar.Event()
    entry.add("uid", str(uuid.uuid5(uuid.NAMESPACE_OID, identity)))
    entry.add("sequence", version)
    entry.add("dtstamp", now.astimezone(datetime.UTC))
    entry.add("dtstart", info.date)  # a date with no end is that whole day (3.6.1)
    entry.add("url", address)
    about = "\n".join(map(one_line, info.about.splitlines())).strip()
    texts = {
        "summary": one_line(info.name),
        "location": one_line(info.venue),
        "description": f"{about}\n\n{address}".strip(),
    }
    for name, text in texts.items():
        if text:
            entry.add(name, text)
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//judgedesk//judgedesk//EN")
    calendar.add("version", "2.0")
    calendar.add_component(entry)
    return bytes(calendar.to_ical())
