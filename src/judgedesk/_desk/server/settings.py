"""Django's settings. `configure` passes what varies through the environment, which workers inherit."""

import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from judgedesk._desk.storage import old_folder

DATA = Path(os.environ.get("JUDGEDESK_DATA", "."))
PUBLIC_URL = os.environ.get("JUDGEDESK_PUBLIC_URL", "")
PROXIES = (
    os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1").replace(",", " ").split() if PUBLIC_URL else []
)
LISTENS_ON_LAN = bool(os.environ.get("JUDGEDESK_LAN"))
LARGEST_UPLOAD = 8 * 1024 * 1024
LARGEST_BODY = 2 * LARGEST_UPLOAD

_SECRET = DATA / old_folder.SECRET
SECRET_KEY = _SECRET.read_text("ascii").strip() if _SECRET.is_file() else ""

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA / old_folder.DATABASE,
    # A writer takes the lock at once, and an acknowledged write is on the disk. No WAL: the data is one file.
    # With less than EXTRA a power cut can bring a finished journal back; macOS flushes only with fullfsync.
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON",
    },
    "CONN_MAX_AGE": None,
}
_URL = os.environ.get("DATABASE_URL")
DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(_URL, conn_max_age=60, conn_health_checks=True) if _URL else _SQLITE
}
if _URL:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "judgedesk._desk.apps.Desk",
    "judgedesk._desk.clubs.apps.Clubs",
    "judgedesk._desk.seasons.apps.Seasons",
    "judgedesk._desk.imports.apps.Imports",
]
MIDDLEWARE = [
    "judgedesk._desk.server.middleware.desk_middleware",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "judgedesk._desk.server.middleware.RateLimits",
]
ROOT_URLCONF = "judgedesk._desk.urls"
CSRF_FAILURE_VIEW = "judgedesk._desk.web.pages.errors.csrf_failure"
ALLOWED_HOSTS = ["*"]  # a laptop's address changes; our middleware checks the host instead
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = urlsplit(PUBLIC_URL).scheme == "https"
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
SECURE_HSTS_SECONDS = 365 * 24 * 3600  # sent only over HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "judgedesk_session", "judgedesk_csrf"
SESSION_ENGINE = "judgedesk._desk.storage.sessions"
SESSION_COOKIE_AGE = 60 * 24 * 3600
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
# A path may hold a link's token. With "no-referrer", browsers would hide a form's origin from the CSRF check.
SECURE_REFERRER_POLICY = "strict-origin"
DATA_UPLOAD_MAX_MEMORY_SIZE = LARGEST_BODY
FILE_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024 * 1024  # or an archive of 2,000 files is as many open temporary ones
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DATA_UPLOAD_MAX_NUMBER_FILES = 2000  # a club's archive is often a file for each evening
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# Moments are stored with their offset inside the documents, and shown in the machine's own zone.
USE_TZ = False
TIME_ZONE = None
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("uk", "Українська"), ("es", "Español")]

# A desk that Windows starts with no window has no standard error.
_LOG: dict[str, object] = (
    {"class": "logging.StreamHandler"}
    if sys.__stderr__
    else {"class": "logging.FileHandler", "filename": DATA / "desk.log", "encoding": "utf-8", "delay": True}
)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"no_tokens": {"()": "judgedesk._desk.server.logs.NoTokens"}},
    "filters": {"ours": {"()": "judgedesk._desk.server.logs.OurFaults"}},
    "handlers": {"console": _LOG | {"formatter": "no_tokens", "filters": ["ours"], "level": "ERROR"}},
    "loggers": {
        name: {"handlers": ["console"], "propagate": False}
        for name in ("django", "judgedesk", "aiohttp", "asyncio")
    },
}
