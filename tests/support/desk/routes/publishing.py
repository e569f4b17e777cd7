"""tests/desk/publish tries these against the roles."""

ROUTES = {"e/<slug:slug>/desk/pages.zip": [], "c/<slug:slug>/manage/pages.zip": []}
