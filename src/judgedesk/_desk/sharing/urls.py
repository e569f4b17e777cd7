from django.urls import path

from judgedesk._desk.sharing import pages, report

urlpatterns = [
    path("e/<slug:slug>/report/", report.report, name="report"),
    path("e/<slug:slug>/share/", pages.share, name="share"),
    path("e/<slug:slug>/picture.png", pages.picture, name="picture"),
    path("e/<slug:slug>/embed/", pages.embed, name="embed"),
    path("e/<slug:slug>/calendar.ics", pages.calendar, name="calendar"),
]
