from django.urls import include, path

from judgedesk._desk.clubs.pages import club, deleting, home, hosts, players, rules
from judgedesk._desk.web import additions

_CLUB = [
    path("new/", club.new_tournament, name="club_new_event"),
    path("players/", players.roll, name="club_players"),
    path("players/add/", players.add, name="club_add_players"),
    path("players/<n:number>/edit/", players.edit, name="club_edit_player"),
    path("rules/", rules.rules, name="club_rules"),
    path("rules/edit/", rules.edit, name="club_edit_rules"),
    path("manage/", hosts.manage, name="club_manage"),
    path("manage/details/", club.details, name="club_details"),
    path("manage/delete/", deleting.delete_club, name="club_delete"),
    path("manage/events/", club.events, name="club_events"),
    path("manage/hosts/<n:number>/", hosts.edit, name="club_host"),
    path("join/<slug:token>/", hosts.join, name="club_join"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("past/<n:page>/", home.past, name="past_events"),
    path("deleted/", deleting.deleted_events, name="deleted"),
    path("e/<slug:slug>/desk/delete/", deleting.delete_event, name="delete_event"),
    path("clubs/new/", club.new_club, name="new_club"),
    path("c/<slug:slug>/", include(_CLUB)),
]

additions.add("above_event", "clubs/way_back.html", club.way_back)
