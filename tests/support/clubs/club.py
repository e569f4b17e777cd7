"""A club made through its pages, and a client for each of its roles."""

import html
import re
import secrets

from django.core.files.uploadedfile import SimpleUploadedFile

from judgedesk._desk.clubs import membership, reading
from judgedesk._desk.imports import archive_import
from judgedesk._desk.storage import store
from tests.support.desk import venue


def field(page, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', page.text)[1])


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page.text)).split())


class OwnClub:
    field, words = staticmethod(field), staticmethod(words)
    upload = SimpleUploadedFile

    def __init__(self, game="mafia", *, public=True):
        self.user, self.owner = venue.organiser()
        fields = {"name": f"Club {secrets.token_hex(4)}", "game": game, "public": "on" * public}
        self.url = self.owner.post("/clubs/new/", fields).url

    @property
    def row(self):
        return reading.find(self.url.split("/")[2])

    def get(self, path="", **query):
        return self.owner.get(self.url + path, query)

    def post(self, path, status=302, **fields):
        response = self.owner.post(self.url + path, fields)
        assert response.status_code == status, words(response)
        return response

    def host(self, name, **more):
        """Their signed-in phone."""
        self.post("manage/", name=name, **more)
        phone = venue.client()
        assert phone.post(self.link(name)).url == self.url
        return phone

    def link(self, name):
        return f"{self.url}join/{membership.token_of(membership.hosts_of(self.row).get(name=name))}/"

    def move_in(self, *files, **options):
        return archive_import.move_in(self.row, files, "Olena", **options)

    def review(self, *files, **fields):
        return self.post("import/", 200, files=[SimpleUploadedFile(*each) for each in files], **fields)

    def stored(self):
        return [store.find(each.slug) for each in reading.events(self.row)]

    def views(self):
        return list(map(store.view_of, self.stored()))

    def players(self):
        return {each.name: each for each in reading.roll(self.row).players.values()}

    def edit(self, player, do, status=302, **fields):
        return self.post(f"players/{self.players()[player].number}/edit/", status, do=do, **fields)

    def page_of(self, player):
        """As the public reads it."""
        return words(
            venue.client().get(f"{self.url}players/{self.players()[player].number}/?all=1&rating=now")
        )
