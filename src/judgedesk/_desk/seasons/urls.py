from django.urls import URLPattern, URLResolver, include, path

from judgedesk._desk.seasons import finals, front, organising, pages, players
from judgedesk._desk.web import additions

_SEASON = [
    path("", pages.season_page, name="season"),
    path("picture.png", pages.picture, name="season_picture"),
    path("table.<slug:form>", pages.download, name="season_table"),
    path("edit/", organising.edit, name="edit_season"),
    path("delete/", organising.delete, name="delete_season"),
    path("final/", finals.final, name="seed_final"),
    path("final/release/", finals.release_final, name="release_final"),
]
_CLUB: list[URLPattern | URLResolver] = [
    path("", front.front, name="club"),
    path("seasons/", pages.seasons, name="seasons"),
    path("seasons/new/", organising.new, {"is_series": False}, name="new_season"),
    path("seasons/new-series/", organising.new, {"is_series": True}, name="new_series"),
    path("seasons/<n:number>/", include(_SEASON)),
    path("players/<n:number>/", players.player_page, name="club_player"),
    path("rating/", players.rating_page, name="club_rating"),
]

urlpatterns = [path("c/<slug:slug>/", include(_CLUB))]

additions.add("below_player", "seasons/career_link.html", players.career_link)
