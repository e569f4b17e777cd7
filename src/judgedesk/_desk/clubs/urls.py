from django.urls import include, path

from judgedesk._desk.clubs import deleting
from judgedesk._desk.clubs.pages import club, hosts, players, rules

_CLUB = [
    path("new/", club.new_tournament),
    path("players/", players.roll),
    path("players/add/", players.add),
    path("players/<n:number>/edit/", players.edit),
    path("rules/", rules.rules),
    path("rules/edit/", rules.edit),
    path("manage/", hosts.manage),
    path("manage/details/", club.details),
    path("manage/delete/", deleting.delete_page),
    path("manage/events/", club.events),
    path("manage/hosts/<n:number>/", hosts.edit),
    path("join/<slug:token>/", hosts.join),
]

urlpatterns = [
    path("clubs/new/", club.new_club),
    path("c/<slug:slug>/", include(_CLUB)),
]
