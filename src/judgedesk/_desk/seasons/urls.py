from django.urls import URLPattern, URLResolver, include, path

from judgedesk._desk.seasons import finals, front, in_season, organising, pages, players, records, rules_page
from judgedesk._desk.web import additions

_SEASON = [
    path("", pages.season_page, name="season"),
    path("players/<n:player>/", in_season.in_season, name="season_player"),
    path("players/<n:player>/events/<n:page>/", in_season.in_season, name="season_player_events"),
    path("picture.png", pages.picture, name="season_picture"),
    path("table.<slug:form>", pages.download, name="season_table"),
    path("edit/", organising.edit, name="edit_season"),
    path("rules/", rules_page.edit, name="season_rules"),
    path("delete/", organising.delete, name="delete_season"),
    path("final/", finals.final, name="seed_final"),
    path("final/release/", finals.release_final, name="release_final"),
]
_CLUB: list[URLPattern | URLResolver] = [
    path("", front.front, name="club"),
    path("events/", front.events, name="club_past"),
    path("events/<n:page>/", front.events, name="club_past_page"),
    path("records/", records.records_page, name="club_records"),
    path("seasons/", pages.seasons, name="seasons"),
    path("seasons/new/", organising.new, {"is_series": False}, name="new_season"),
    path("seasons/new-series/", organising.new, {"is_series": True}, name="new_series"),
    path("seasons/<n:number>/", include(_SEASON)),
    path("players/<n:number>/", players.player_page, name="club_player"),
    path("players/<n:number>/events/<n:page>/", players.player_page, name="club_player_events"),
    path("players/<n:number>/everyone/", players.player_page, {"everyone": True}, name="club_player_company"),
    path("rating/", players.rating_page, name="club_rating"),
]

urlpatterns = [path("c/<slug:slug>/", include(_CLUB))]

additions.add("below_player", "seasons/career_link.html", players.career_link)
additions.add("club_rules", "seasons/whose_rules.html", rules_page.with_own_rules)
additions.add("rules_preview", "seasons/under_the_clubs.html", rules_page.under_the_clubs)
