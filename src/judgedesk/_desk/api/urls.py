from django.urls import path

from judgedesk._desk.api import clubs, creating, endpoints
from judgedesk._games.registry import GAMES

_CLUB = "clubs/<slug:slug>"

urlpatterns = [
    path("openapi.json", endpoints.description, name="api_description"),
    path("event.schema.json", endpoints.event_schema, name="api_event_schema"),
    path("events", endpoints.events, name="api_events"),
    path("events/<slug:slug>", endpoints.event, name="api_event"),
    path("events/<slug:slug>/standings", endpoints.standings, name="api_standings"),
    path("events/<slug:slug>/players/<n:entrant>", endpoints.player, name="api_player"),
    path("events/<slug:slug>/export", endpoints.export, name="api_export"),
    path("events/<slug:slug>/<slug:action>", endpoints.command, name="api_command"),
    path("new_club", creating.new_club, name="api_new_club"),
    path(_CLUB, clubs.club, name="api_club"),
    path(f"{_CLUB}/players", clubs.roll, name="api_club_players"),
    path(f"{_CLUB}/players/<n:number>", clubs.player, name="api_club_player"),
    path(f"{_CLUB}/seasons", clubs.seasons, name="api_seasons"),
    path(f"{_CLUB}/seasons/<n:number>", clubs.season, name="api_season"),
    path(f"{_CLUB}/add_players", clubs.add_players, name="api_add_players"),
    path(f"{_CLUB}/rename_player", clubs.rename_player, name="api_rename_player"),
    path(f"{_CLUB}/new_season", clubs.new_season, name="api_new_season"),
    *(
        path(f"{_CLUB}/{new.action}", clubs.new_event, {"new": new}, name=f"api_club_{new.action}")
        for new in (game.events.new for game in GAMES.values())
    ),
    *(
        path(new.action, creating.new_event, {"new": new}, name=f"api_{new.action}")
        for game in GAMES.values()
        for new in game.events.kinds.values()
    ),
]
