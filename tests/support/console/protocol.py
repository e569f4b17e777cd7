"""A protocol's form, sent as a browser would."""

from html.parser import HTMLParser


class Form(HTMLParser):
    """The values that a browser would send."""

    def __init__(self, response):
        super().__init__()
        self.values, self._select = {}, ""
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self._select not in self.values):
            self.values[self._select] = attrs["value"]
        elif (
            tag == "input"
            and "name" in attrs
            and (attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs)
        ):
            self.values[attrs["name"]] = attrs.get("value", "on")


def form(venue, query=""):
    return Form(venue.get("judge", f"protocol/2/1/{query}")).values


def send(venue, **changes):
    return venue.client("judge").post(f"{venue.url}protocol/2/1/", form(venue) | changes)
