"""An event's pages, read as a browser or a chat would."""

import io
from html.parser import HTMLParser

from PIL import Image

from judgedesk._events.entrants import EditEntrant
from judgedesk._events.running import EditEvent
from tests.support.events.table import Swiss


class Page(HTMLParser):
    def __init__(self, response):
        assert response.status_code == 200
        super().__init__()
        self.tags, self.meta, self.rows, self.boxes, self._words, self._open = [], {}, [], {}, [], None
        self.feed(response.text)
        self.text = " ".join("".join(self._words).split())
        self.rows = [[" ".join(cell.split()) for cell in row] for row in self.rows]

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        self.tags.append((tag, named))
        self._words.append(" ")
        if "property" in named:
            self.meta[named["property"]] = named["content"]
        elif tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")
            self._open = (self.rows[-1], -1)
        elif tag == "textarea":
            self.boxes[named["id"]] = ""
            self._open = (self.boxes, named["id"])
        elif tag == "small":
            self.handle_data(" ")

    def handle_endtag(self, tag):
        if tag in ("td", "th", "textarea"):
            self._open = None

    def handle_data(self, data):
        self._words.append(data)
        if self._open:
            holder, key = self._open
            holder[key] += data


class Site:
    """An event in memory, put on a desk."""

    def __init__(self, desk, running, **info):
        from judgedesk._desk.storage import creating

        if info:
            running.do(EditEvent(**{"name": running.event.info.name, **info}))
        user, self.organiser = desk.organiser()
        self.public = desk.client()
        self.url = f"/e/{creating.create(running.event, running.log, user).slug}/"

    def get(self, path, **options):
        return self.public.get(self.url + path, **options)

    def page(self, path):
        return Page(self.get(path))

    def chat(self):
        return self.page("share/").boxes["chat-text"]

    def do(self, action, **fields):
        assert self.organiser.post(f"{self.url}do/{action}/", fields).status_code == 302


def duel():
    """Ana has beaten Bea, 50–20."""
    running = Swiss(2)
    running.start_round()
    for entrant, name in zip(running.seats(1), ("Ana", "Bea"), strict=True):
        running.do(EditEntrant(entrant, name))
    running.play_on()
    return running


def image(response):
    assert response.headers["Content-Type"] == "image/png"
    return Image.open(io.BytesIO(response.content))
