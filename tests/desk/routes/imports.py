"""tests/clubs/test_reviews.py tries these against a club's roles."""

IMPORT = (
    "",
    "progress/",
    "layout.toml",
    "review/<slug:token>/",
    "review/<slug:token>/list/",
    "review/<slug:token>/cells/",
    "undo/<slug:key>/",
)

ROUTES = {f"c/<slug:slug>/import/{route}": [] for route in IMPORT}
