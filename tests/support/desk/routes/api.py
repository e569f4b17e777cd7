"""tests/desk/test_club_api.py tries these against every role."""

_OF_A_CLUB = (
    "",
    "/players",
    "/players/<n:number>",
    "/seasons",
    "/seasons/<n:number>",
    "/add_players",
    "/rename_player",
    "/new_season",
    "/new_mafia",
    "/new_swiss",
)

ROUTES = {
    **{f"api/v1/new_{what}": [] for what in ("club", "mafia", "evening", "swiss")},
    **{f"api/v1/clubs/<slug:slug>{route}": [] for route in _OF_A_CLUB},
}
