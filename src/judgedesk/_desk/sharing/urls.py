from django.urls import path

from judgedesk._desk.sharing import pages, preview, report
from judgedesk._desk.web import additions

additions.add("head", "sharing/preview.html", preview.link_preview)
additions.add("standings_actions", "sharing/actions.html")

urlpatterns = [
    path("e/<slug:slug>/report/", report.report, name="report"),
    path("e/<slug:slug>/share/", pages.share, name="share"),
    path("e/<slug:slug>/picture.png", pages.picture, name="picture"),
    path("e/<slug:slug>/embed/", pages.embed, name="embed"),
    path("e/<slug:slug>/calendar.ics", pages.calendar, name="calendar"),
]
