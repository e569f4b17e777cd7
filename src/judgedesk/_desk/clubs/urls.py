from django.urls import include, path

from judgedesk._desk.clubs.pages import club, deleting, home, hosts, looks, players, rules
from judgedesk._desk.web import additions
from judgedesk._desk.web.pages import look_files, try_demo

_CLUB = [
    path("new/", club.new_tournament, name="club_new_event"),
    path("players/", players.roll, name="club_players"),
    path("players/add/", players.add, name="club_add_players"),
    path("players/<n:number>/edit/", players.edit, name="club_edit_player"),
    path("players/<n:number>/photo/", looks.player_photo, name="player_photo"),
    path("images/<slug:digest>/<slug:size>.webp", looks.club_image, name="club_image"),
    path("manage/look/", looks.club_look, name="club_look"),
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
    path("demo/", try_demo.try_demo, name="try_demo"),
    path("deleted/", deleting.deleted_events, name="deleted"),
    path("e/<slug:slug>/desk/delete/", deleting.delete_event, name="delete_event"),
    path("e/<slug:slug>/desk/look/", looks.event_look, name="event_look"),
    path("e/<slug:slug>/players/<n:entrant>/photo/", looks.entrant_photo, name="entrant_photo"),
    path("e/<slug:slug>/images/<slug:digest>/<slug:size>.webp", look_files.event_image, name="event_image"),
    path("static/<slug:version>/accents/<slug:colour>.css", look_files.accent, name="accent"),
    path("clubs/new/", club.new_club, name="new_club"),
    path("c/<slug:slug>/", include(_CLUB)),
]

additions.add("above_event", "clubs/way_back.html", club.way_back)
additions.add("player_actions", "looks/photo_link.html", looks.photo_link)
additions.add("event_settings", "looks/setting.html", lambda page: {} if page["v"].is_organiser else None)
