"""tests/desk/clubs/test_reviews.py tries these against a club's roles."""

IMPORT = (
    "",
    "progress/",
    "layout.toml",
    "review/<slug:upload_id>/",
    "review/<slug:upload_id>/list/",
    "review/<slug:upload_id>/cells/",
    "undo/<slug:key>/",
)

ROUTES = {f"c/<slug:slug>/import/{route}": [] for route in IMPORT}
