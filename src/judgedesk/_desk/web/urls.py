from django.urls import include, path

from judgedesk._desk.web import assets
from judgedesk._desk.web.pages import (
    accounts,
    backstage,
    board,
    commands,
    event_settings,
    gallery,
    history,
    manage,
    new_event,
    paper,
    public,
    standings,
)

_EVENT = [
    path("", standings.standings, name="standings"),
    path("rounds/", public.round_page, name="round"),
    path("rounds/<n:number>/", public.round_page, name="round"),
    path("rounds/<n:number>/<n:table>/", public.table_page, name="table"),
    path("players/", public.players, name="players"),
    path("players/<n:entrant>/", public.player, name="player"),
    path("rules/", public.rules, name="rules"),
    path("projector/", standings.projector, name="projector"),
    path("do/<slug:action>/", commands.do, name="do"),
    path("desk/", board.board, name="board"),
    path("desk/players/", backstage.entry_list, name="entry_list"),
    path("desk/staff/", backstage.staff, name="staff"),
    path("desk/links/<slug:kind>/<n:subject>/", backstage.replace_link, name="replace_link"),
    path("desk/history/", history.history, name="history"),
    path("desk/print/", paper.papers, name="papers"),
    path("desk/more/", paper.papers, name="more"),
    path("desk/settings/", event_settings.settings, name="settings"),
    path("desk/export/<slug:form>/", backstage.export, name="export"),
    path("print/<slug:paper>/", paper.printout, name="print"),
]

urlpatterns = [
    path("static/<slug:version>/<str:name>", assets.static_file, name="static"),
    path("gallery/", gallery.gallery, name="gallery"),
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("manage/", manage.manage, name="manage"),
    path("address/", manage.manage, name="address"),
    path("manage/check/", manage.check, name="check_data"),
    path("manage/password/<n:account>/", manage.password_link, name="password_link"),
    path("manage/stop/", manage.stop, name="stop"),
    path("invite/", accounts.invite, name="invite"),
    path("join/<slug:token>/", accounts.join, name="join"),
    path("new/<slug:game>/", new_event.new_event, name="new_event"),
    path("upload/", new_event.upload, name="upload"),
    path("backup/", manage.backup, name="backup"),
    path("e/<slug:slug>/", include(_EVENT)),
]
