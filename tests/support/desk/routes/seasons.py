"""tests/desk/seasons/test_season_pages.py tries these against a club's roles."""

_SEASON = ("", "picture.png", "table.<slug:form>", "edit/", "rules/", "delete/", "final/", "final/release/")
_CLUB = ("seasons/", "seasons/new/", "seasons/new-series/", "players/<n:number>/", "rating/")
_CLUB += ("events/", "events/<n:page>/", "records/")
_CLUB += ("players/<n:number>/events/<n:page>/", "players/<n:number>/everyone/")
_SEASON += ("players/<n:player>/", "players/<n:player>/events/<n:page>/")

ROUTES = {
    f"c/<slug:slug>/{route}": [] for route in (*_CLUB, *(f"seasons/<n:number>/{each}" for each in _SEASON))
}
