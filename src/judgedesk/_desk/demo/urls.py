from django.urls import include, path

from judgedesk._desk.demo import pages
from judgedesk._desk.web import additions
from judgedesk._desk.web.pages import errors

additions.add("head", "demo/head.html", pages.styles)
additions.add("home_top", "demo/tour.html", pages.tour)
additions.add("above_heading", "demo/switch.html", pages.switch)

urlpatterns = [
    path("", pages.home),
    path("demo/eyes/", pages.look_through, name="demo_eyes"),
    path("demo/same/<slug:slug>/", pages.in_own_language, name="demo_same"),
    path("", include("judgedesk._desk.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
