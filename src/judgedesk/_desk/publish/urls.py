from django.urls import path

from judgedesk._desk.publish import pages
from judgedesk._desk.web import additions

additions.add("exports", "publish/offer.html", lambda page: {} if page["v"].is_organiser else None)

urlpatterns = [
    path("e/<slug:slug>/desk/pages.zip", pages.event_zip, name="event_zip"),
    path("c/<slug:slug>/manage/pages.zip", pages.club_zip, name="club_zip"),
]
