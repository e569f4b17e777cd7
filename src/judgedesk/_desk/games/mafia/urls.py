from django.urls import include, path

from judgedesk._desk.games.mafia import club, evening, papers, practice, protocol
from judgedesk._desk.games.mafia.console import overlay, review, shell, sync
from judgedesk._desk.web import additions

_TABLE = "<n:number>/<n:table>/"
_EVENT = [
    path("fairness/", papers.fairness, name="fairness"),
    path("regulars/", club.arrive, name="regulars"),
    path(f"protocol/{_TABLE}", protocol.protocol_page, name="protocol"),
    path(f"console/{_TABLE}", shell.table_entrance, name="table_console"),
    path(f"console/{_TABLE}steps/", sync.steps, name="steps"),
    path(f"console/{_TABLE}log/", review.log_page, name="log"),
    path(f"console/{_TABLE}log.json", review.download, name="log_file"),
    path("console/overlay/", overlay.links, name="overlay_links"),
]

urlpatterns = [
    path("evenings/new/", evening.new_evening, name="new_evening"),
    path("c/<slug:slug>/evening/", club.start, name="club_evening"),
    path("console/", shell.entrance, name="console_entrance"),
    path("console/worker.js", shell.worker, name="console_worker"),
    path("console/practice/", practice.protocol, name="practice"),
    path("console/<slug:version>/<slug:lang>/", shell.page, name="console"),
    path("overlay/<slug:token>/", overlay.overlay, name="overlay"),
    path("e/<slug:slug>/", include(_EVENT)),
]

additions.add("home_foot", "mafia/practice_link.html")
