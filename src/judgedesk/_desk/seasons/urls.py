from django.urls import URLPattern, URLResolver, include, path

from judgedesk._desk.seasons import pages, players

_SEASON = [
    path("", pages.season_page),
    path("picture.png", pages.picture),
    path("table.<slug:form>", pages.download),
    path("edit/", pages.edit),
    path("delete/", pages.delete),
    path("final/", pages.final),
    path("final/release/", pages.release_final),
]
_CLUB: list[URLPattern | URLResolver] = [
    path("seasons/", pages.seasons),
    path("seasons/new/", pages.new, {"is_series": False}),
    path("seasons/new-series/", pages.new, {"is_series": True}),
    path("seasons/<n:number>/", include(_SEASON)),
    path("players/<n:number>/", players.player_page),
    path("rating/", players.rating_page),
]

urlpatterns = [path("c/<slug:slug>/", include(_CLUB))]
