"""A form as a browser holds it: read from a page, and sent whenever its user gets round to it."""

import html
import re
from html.parser import HTMLParser

_UNSENT = ("file", "radio", "checkbox")


class _Forms(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.forms, self._name = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append((attrs.get("action", ""), {}))
        if not self.forms:
            return
        values = self.forms[-1][1]
        if tag in ("select", "textarea"):
            self._name = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self._name not in values):
            values[self._name] = attrs["value"]
        elif tag == "input" and "name" in attrs and (attrs.get("type") not in _UNSENT or "checked" in attrs):
            values[attrs["name"]] = attrs.get("value", "on" if "checked" in attrs else "")

    def handle_data(self, data):
        if self.lasttag == "textarea" and self._name not in self.forms[-1][1]:
            self.forms[-1][1][self._name] = data.removeprefix("\n")


class Opened:
    """The page's first form whose address holds `about`."""

    def __init__(self, client, page, about=""):
        self.client, self.response = client, client.get(page) if isinstance(page, str) else page
        forms = [each for each in _Forms(self.response.text).forms if "key" in each[1] and about in each[0]]
        self.address, self.values = forms[0] if forms else ("", {})

    @property
    def status(self):
        return self.response.status_code

    @property
    def text(self):
        main = self.response.text.partition("<main")[2].partition(">")[2]
        return html.unescape(" ".join(re.sub("<[^>]+>", " ", main).split()))

    def send(self, **typed):
        """Gives the page that comes back, with its own first form."""
        return Opened(self.client, self.client.post(self.address, self.values | typed))


def opened(venue, role, path, about=""):
    return Opened(venue.client(role), venue.url + path, about)


def seats(venue, table=1):
    return venue.event.rounds[2].table(table).players


def name(venue, entrant):
    return venue.event.entrants[entrant].name


def done(venue, action, **body):
    answer = venue.call("co-organiser", action, body)
    assert answer.status_code == 200, answer.text
    return answer.json()
