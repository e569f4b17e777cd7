from django.urls import path

from judgedesk._desk.sharing import pages, report

urlpatterns = [
    path("e/<slug:slug>/report/", report.report),
    path("e/<slug:slug>/share/", pages.share),
    path("e/<slug:slug>/picture.png", pages.picture),
    path("e/<slug:slug>/embed/", pages.embed),
    path("e/<slug:slug>/calendar.ics", pages.calendar),
]
