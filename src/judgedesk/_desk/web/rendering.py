"""Drawing a page from its template."""

import re
import secrets
from collections.abc import Sequence
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

import jinja2
import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from markupsafe import Markup

from judgedesk._core.i18n import Joined, Msg, Text, language, spell
from judgedesk._core.text import harmless, plain
from judgedesk._desk.web import additions, avatars, looks, macros
from judgedesk._desk.web.addresses import for_phones
from judgedesk._desk.web.assets import build as build
from judgedesk._desk.web.assets import folders, static
from judgedesk._desk.web.dates import day_beside, when
from judgedesk._desk.web.event_names import in_own_words
from judgedesk._desk.web.figures import aligned, in_line
from judgedesk._desk.web.icons import icon
from judgedesk._desk.web.responses import SAVED
from judgedesk._desk.web.routes import url
from judgedesk._events.entrants import STATUSES
from judgedesk._events.history import now
from judgedesk._events.running import ROLES
from judgedesk._events.words import PROGRESS
from judgedesk._reports.report import heat_range

_NOT_SPACING = re.compile(r"[^\t\n\r]+")


@lru_cache(maxsize=4096)  # making one takes longer than all the rest of a player's page
def _qr(address: str) -> Markup:
    return Markup(
        segno.make_qr(address, error="m").svg_inline(
            omitsize=True, border=3, light="#fff", svgclass="qr", lineclass=None
        )
    )


def _with_language(request: HttpRequest, lang: str) -> str:
    query = request.GET.copy()
    query["lang"] = lang
    return query.urlencode()


def _shown(value: object) -> object:
    """Escaping stops tags. This stops controls, and marks that would turn the rest of a line around."""
    if type(value) is str:
        text = value
    elif type(value) is int or hasattr(value, "__html__"):
        return value
    else:
        text = spell(value)
    return text if text.isprintable() else _NOT_SPACING.sub(lambda found: harmless(found[0]), text)


@jinja2.pass_context
def _added(context: macros.Context, place: additions.Place) -> Markup:
    page, parts = context.get_all(), []
    for each in additions.ADDED[place]:
        if (more := each.context(page)) is not None:
            parts.append(_drawn(_environment().get_template(each.template), {**page, **more}))
    return Markup("".join(parts))


def _drawn(template: jinja2.Template, variables: dict[str, Any]) -> str:
    with macros.drawing(variables):
        return template.render(variables)


@cache
def _game_parts(game: str) -> SimpleNamespace:
    """The game's macros, and the plain ones for those that it leaves out."""
    own = _environment().select_template([f"{game}/parts.html", "game_parts.html"])
    return SimpleNamespace(**vars(_environment().get_template("game_parts.html").module) | vars(own.module))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.context_class = macros.Context
    environment.globals.update(
        _=Msg,
        now=now,
        with_language=_with_language,
        joined=Joined,
        language=language,
        languages=settings.LANGUAGES,
        build=build,
        static=static,
        icon=icon,
        url=url,
        added=_added,
        game_parts=_game_parts,
        heat_range=heat_range,
        statuses=STATUSES,
        staff_roles=ROLES,
        progress=PROGRESS,
    )
    environment.filters.update(
        aligned=aligned,
        hue=avatars.hue,
        initials=avatars.initials,
        in_line=in_line,
        in_own_words=in_own_words,
        qr=_qr,
        when=when,
        day_beside=day_beside,
        plain=plain,
        spell=spell,
    )
    environment.globals["ui"] = environment.get_template("ui.html").module
    return environment


def is_update(request: HttpRequest) -> bool:
    """A page that is open already asks for its `main` alone."""
    return request.META.get("HTTP_X_PART") == "main"


def render(
    request: HttpRequest, template: str | Sequence[str], title: Text, status: int = 200, **context: Any
) -> HttpResponse:
    """Of several templates, the first that exists is used."""
    is_saved = not is_update(request) and bool(request.COOKIES.pop(SAVED, ""))

    def guards(key: str = "") -> Markup:
        """Against forgery, against a form being sent twice, and against one that was left open too long."""
        fields = {"csrfmiddlewaretoken": get_token(request), "key": key[:64] or secrets.token_hex(8)}
        fields |= {"basis": visit.basis} if (visit := context.get("v")) else {}
        field = Markup('<input type="hidden" name="{}" value="{}">')
        return Markup().join(field.format(*each) for each in fields.items())

    contexts: list[macros.Context] = []
    shared = {
        "contexts": contexts,
        "request": request,
        "title": title,
        "guards": guards,
        "saved": is_saved,
        "is_update": is_update(request),
        "v": None,
        "look": looks.of_event(context["v"].stored) if context.get("v") else looks.PLAIN,
        "share": None,
        "origin": cache(lambda: for_phones(request)),
    }
    try:
        found = _environment().select_template([template] if isinstance(template, str) else template)
        response = HttpResponse(_drawn(found, shared | context), status=status)
    finally:
        for each in contexts:
            each.parent, each.vars = {}, {}
    if is_saved:
        response.delete_cookie(SAVED, samesite="Lax")
    return response
