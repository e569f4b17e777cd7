from django.urls import URLPattern, URLResolver, include, path

from judgedesk._desk.seasons import finals, front, organising, pages, players

_SEASON = [
    path("", pages.season_page),
    path("picture.png", pages.picture),
    path("table.<slug:form>", pages.download),
    path("edit/", organising.edit),
    path("delete/", organising.delete),
    path("final/", finals.final),
    path("final/release/", finals.release_final),
]
_CLUB: list[URLPattern | URLResolver] = [
    path("", front.front),
    path("seasons/", pages.seasons),
    path("seasons/new/", organising.new, {"is_series": False}),
    path("seasons/new-series/", organising.new, {"is_series": True}),
    path("seasons/<n:number>/", include(_SEASON)),
    path("players/<n:number>/", players.player_page),
    path("rating/", players.rating_page),
]

urlpatterns = [path("c/<slug:slug>/", include(_CLUB))]
