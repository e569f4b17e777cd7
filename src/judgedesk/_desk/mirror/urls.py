from django.conf import settings
from django.urls import path

from judgedesk._desk.mirror import host_pages, laptop_page
from judgedesk._desk.web import additions

additions.add("below_event", "mirror/copy.html", host_pages.under_a_copy)
additions.add("on_the_board", "mirror/trouble.html", laptop_page.on_the_desk)
additions.add(
    "event_settings",
    "mirror/setting.html",
    lambda page: {} if page["v"].is_organiser and page["v"].events.publicity else None,
)
additions.add(
    "home_foot",
    "mirror/way_in.html",
    lambda page: {} if settings.PUBLIC_URL and page["request"].user.is_authenticated else None,
)

urlpatterns = [
    path("mirrors/", host_pages.mirrors, name="mirrors"),
    path("mirrors/push/", host_pages.push, name="mirror_push"),
    path("mirrors/<slug:uid>/<slug:change>/", host_pages.change, name="change_mirror"),
    path("e/<slug:slug>/desk/mirror/", laptop_page.mirror, name="mirror"),
]
