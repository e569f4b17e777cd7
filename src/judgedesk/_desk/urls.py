from django.urls import include, path, register_converter

from judgedesk._desk.api import endpoints
from judgedesk._desk.games.mafia import pages as mafia
from judgedesk._desk.games.mafia import protocol
from judgedesk._desk.games.swiss import pages as swiss
from judgedesk._desk.web import rendering
from judgedesk._desk.web.pages import (
    accounts,
    address,
    backstage,
    backup,
    commands,
    deleting,
    errors,
    home,
    paper,
    public,
    restore,
)


class _Number:
    regex = "[0-9]{1,9}"
    to_python = staticmethod(int)
    to_url = staticmethod(str)


register_converter(_Number, "n")

_PARTS = ("games.mafia.console", "games.mafia", "seasons", "clubs", "imports", "sharing")
_EVENT = [
    path("", public.standings),
    path("rounds/", public.round_page),
    path("rounds/<n:number>/", public.round_page),
    path("rounds/<n:number>/<n:table>/", public.table_page),
    path("players/", public.players),
    path("players/<n:entrant>/", public.player),
    path("rules/", public.rules),
    path("projector/", public.projector),
    path("fairness/", mafia.fairness),
    path("protocol/<n:number>/<n:table>/", protocol.protocol_page),
    path("results/<n:number>/", swiss.results),
    path("do/<slug:action>/", commands.do),
    path("desk/", backstage.board),
    path("desk/players/", backstage.entry_list),
    path("desk/staff/", backstage.staff),
    path("desk/links/<slug:kind>/<n:subject>/", backstage.replace_link),
    path("desk/history/", backstage.history),
    path("desk/more/", backstage.more),
    path("desk/delete/", deleting.delete_page),
    path("desk/export/<slug:form>/", backstage.export),
    path("print/<slug:paper>/", paper.printout),
]
_API = [
    path("openapi.json", endpoints.description),
    path("event.schema.json", endpoints.event_schema),
    path("events", endpoints.events),
    path("events/<slug:slug>", endpoints.event),
    path("events/<slug:slug>/standings", endpoints.standings),
    path("events/<slug:slug>/players/<n:entrant>", endpoints.player),
    path("events/<slug:slug>/export", endpoints.export),
    path("events/<slug:slug>/<slug:action>", endpoints.command),
]

urlpatterns = [
    path("", home.events),
    path("healthz", endpoints.health),
    path("static/<slug:version>/<str:name>", rendering.static_file),
    path("deleted/", deleting.deleted_events),
    path("sign-in/", accounts.sign_in),
    path("sign-out/", accounts.sign_out),
    path("address/", address.address_page),
    path("invite/", accounts.invite),
    path("join/<slug:token>/", accounts.join),
    path("new/<slug:game>/", home.new_event),
    path("upload/", home.upload),
    path("backup/", backup.whole_desk),
    path("restore/", restore.restore_page),
    *(path("", include(f"judgedesk._desk.{part}.urls")) for part in _PARTS),
    path("e/<slug:slug>/", include(_EVENT)),
    path("api/v1/", include(_API)),
]

handler400, handler403, handler404, handler500 = (
    errors.bad_request,
    errors.forbidden,
    errors.not_found,
    errors.server_error,
)
