"""A real desk never loads these, and so has none of the demo's routes."""

from judgedesk._desk.server.settings import *  # noqa: F403
from judgedesk._desk.server.settings import MIDDLEWARE as _USUAL

ROOT_URLCONF = "judgedesk._desk.demo.urls"
MIDDLEWARE = ["judgedesk._desk.demo.pages.cookie_kept", *_USUAL, "judgedesk._desk.demo.pages.drawn_afresh"]
# Ports share cookies, so the usual names would sign the visitor out of a real desk on this computer.
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "judgedesk_demo_session", "judgedesk_demo_csrf"
