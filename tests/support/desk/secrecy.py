"""Two events that differ only in a secret, and what each role sees of them."""

import re

PAGES = [
    "",
    "?round=1",
    "?round=2",
    "rounds/",
    "players/",
    "projector/",
    "fairness/",
    "rules/",
    "desk/",
    "desk/history/",
    "protocol/2/1/",
]
API = ["", "/standings", "/standings?round=1", "/export", *(f"/players/{number}" for number in range(1, 21))]
_VOLATILE = re.compile(
    r'<svg.*?</svg>|/join/\w+|name="(key|csrfmiddlewaretoken)" value="\w+"|'
    r'data-(live|now)="[^"]*"|printed [^<]+|"seen":"\w*"|Revision \d+'
)


def seen_by(venue, role, more=()):
    browser = venue.client(role)
    addresses = [*(venue.url + page for page in (*PAGES, *more)), *(venue.api + path for path in API)]
    answers = {address.replace(venue.slug, "SLUG"): browser.get(address) for address in addresses}
    return {
        address: (each.status_code, _VOLATILE.sub("", each.text).replace(venue.slug, "SLUG"))
        for address, each in answers.items()
    }


def differing(first, second, role, more=()):
    one, other = seen_by(first, role, more), seen_by(second, role, more)
    return [address for address in one if one[address] != other[address]]


def pair_of(desk, game, *preparations):
    """With random slugs, so that none is a word of the pages."""
    desk.Venue(game)
    return [desk.Venue(game, prepare=each) for each in preparations]
