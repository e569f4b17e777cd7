"""What a browser would send of a page's form."""

from html.parser import HTMLParser


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._select, self._area = {}, None, None

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        name = given.get("name")
        if tag == "input" and name:
            if given["type"] not in ("checkbox", "radio"):
                self.values[name] = given.get("value", "")
            elif "checked" in given:
                self.values.setdefault(name, []).append(given.get("value", "on"))
        elif tag == "select":
            self._select = name
        elif tag == "option" and self._select and ("selected" in given or self._select not in self.values):
            self.values[self._select] = given["value"]
        elif tag == "textarea":
            self._area = name

    def handle_data(self, data):
        if self._area:
            self.values[self._area] = data.replace("\r\n", "\n").removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self._area = None
        self._select = None if tag == "select" else self._select


def untouched(page):
    """Of the last form in a page's text."""
    controls = _Controls()
    controls.feed("<form" + page.rpartition("<form")[2])
    return controls.values
