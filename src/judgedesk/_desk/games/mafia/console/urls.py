from django.urls import path

from judgedesk._desk.games.mafia.console import overlay, practice, review, shell, sync

_TABLE = "e/<slug:slug>/console/<n:number>/<n:table>/"

urlpatterns = [
    path("console/", shell.entrance),
    path("console/worker.js", shell.worker),
    path("console/practice/", practice.protocol),
    path("console/<slug:version>/<slug:lang>/", shell.page),
    path(_TABLE, shell.table_entrance),
    path(f"{_TABLE}steps/", sync.steps),
    path(f"{_TABLE}log/", review.log_page),
    path(f"{_TABLE}log.json", review.download),
    path("e/<slug:slug>/console/overlay/", overlay.links),
    path("overlay/<slug:token>/", overlay.overlay),
]
