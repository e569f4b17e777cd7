"""An import's review, used as a browser would."""

import html
import re

from tests.support.clubs.archives import TEN
from tests.support.slips import game, table

_DEAL = (7, 0, 1, 9, 2, 6, 3, 8, 4, 5)
"""Which of `slips.ROLES` each seat draws."""


def dealt(players, result="red", *, turn=0, date="", **slips):
    """A game as clubs keep it, with the roles scattered over the seats. `turn` deals them another way."""
    by_role = game(result, **slips)
    deal = (*_DEAL[turn:], *_DEAL[:turn])
    return [
        {**by_role[drawn], "seat": seat, "player": name, **({"date": date} if date else {})}
        for seat, (name, drawn) in enumerate(zip(players, deal, strict=True), start=1)
    ]


class Review:
    def __init__(self, club, *files):
        self.club = club
        self.page = club.review(*files)
        self.token = club.field(self.page, "carried")
        self.path = f"import/review/{self.token}/"

    def words(self):
        return self.club.words(self.page)

    def reload(self):
        self.page = self.club.get(self.path)
        return self.words()

    def values(self, name, label=""):
        """Of the boxes of that name whose label has these words."""
        boxes = re.findall(
            rf'<label class="check"><input [^>]*name="{name}" value="([^"]*)"(.*?)</label>',
            self.page.text,
            re.S,
        )
        return [
            html.unescape(value) for value, rest in boxes if label in " ".join(html.unescape(rest).split())
        ]

    def link(self, label):
        address = re.search(rf'href="([^"]*)">{re.escape(label)}<', self.page.text)[1]
        return html.unescape(address)

    def agree(self, *labels, status=200, **fields):
        """Ticks every box with one of these labels, and imports."""
        ticked = [value for label in labels for value in self.values("ticked", label)]
        assert len(ticked) >= len(labels), self.words()
        return self.club.post("import/", status, carried=self.token, ticked=ticked, **fields)


def undo(club, status=302, at=-1):
    batch = list(club.row.imports.filter(undone=False).order_by("pk"))[at]
    return club.post(f"import/undo/{batch.key}/", status)


def foreign():
    """Three games in a layout that no reader knows: no headings, a club's own words, the winner in a corner.

    Town wins the first and the third, in which seat 2 gets an extra of 0.4. The last column counts fouls.
    """
    words = {"citizen": "Мирний", "sheriff": "Шериф", "mafia": "Мафія", "don": "Бос"}
    rows = []
    for turn, winner in enumerate(("Місто", "Мафія", "Місто")):
        for each in dealt(TEN, turn=turn):
            extra = "0,4" if each["seat"] == 2 and winner == "Місто" else ""
            rows.append([words[each["role"]], each["player"], extra, each["seat"] % 3])
        rows += [["", "", "", "", winner], []]
    return table(rows, ";").encode()


FOREIGN_LAYOUT = """
[columns]
A = "role"
B = "player"
C = "extra"
[cells]
E11 = "result"
[roles]
"Бос" = "don"
"""
