"""tests/desk/clubs/test_pages.py tries these against a club's roles."""

from tests.support.desk.roles import ACCOUNTS, E

CLUB = (
    "",
    "new/",
    "evening/",
    "players/",
    "players/add/",
    "players/<n:number>/edit/",
    "rules/",
    "rules/edit/",
    "manage/",
    "manage/details/",
    "manage/events/",
    "manage/hosts/<n:number>/",
    "join/<slug:token>/",
    "import/",
)

ROUTES = {
    "clubs/new/": [("/clubs/new/", ACCOUNTS)],
    E + "regulars/": [],
    **{f"c/<slug:slug>/{route}": [] for route in CLUB},
}
