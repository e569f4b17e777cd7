from django.urls import include, path

from judgedesk._desk.api import endpoints
from judgedesk._desk.restore.page import restore_page
from judgedesk._desk.web.game_pages import pages_of
from judgedesk._desk.web.pages import errors
from judgedesk._games.registry import GAMES

_FLOORS = ("web", "seasons", "clubs", "imports", "sharing", "mirror", "publish")

urlpatterns = [
    path("healthz", endpoints.health, name="health"),
    path("restore/", restore_page, name="restore"),
    *(path("", include(f"judgedesk._desk.{floor}.urls")) for floor in _FLOORS),
    *(route for game in GAMES for route in pages_of(game).routes),
    path("api/v1/", include("judgedesk._desk.api.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
