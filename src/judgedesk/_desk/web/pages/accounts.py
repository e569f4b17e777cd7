"""Signing in: by password, and by link. A GET never signs anyone in, since a chat previews every link."""

import datetime
import secrets
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm, UserCreationForm, UsernameField
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import capfirst
from django.views.decorators.http import require_http_methods, require_POST

from judgedesk._core.i18n import Msg
from judgedesk._desk.models import Link
from judgedesk._desk.storage import access
from judgedesk._desk.web import laptop, queues, rates, rendering
from judgedesk._desk.web.addresses import for_phones
from judgedesk._desk.web.pages.commands import way_back
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit
from judgedesk._events.running import ROLES

_PAGE = require_http_methods(["GET", "HEAD", "POST"])


class _NewAccount(UserCreationForm):  # type: ignore[type-arg]
    """The name is shown beside each change in a history, so it may be a person's own, spaces and all."""

    username = UsernameField(max_length=150, label=capfirst(User._meta.get_field("username").verbose_name))
    field_order = ("username",)

    class Meta:
        model = User
        fields = ()
        exclude = ("username",)  # or the model would hold the name to its own pattern

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if not name.isprintable():
            raise forms.ValidationError(str(Msg("This is missing, or cannot be used.")))
        super().clean_username()
        self.instance.username = name
        return name


def _plain(form: forms.BaseForm) -> None:
    """Before it is validated, since a field with a mistake keeps the help that it had then."""
    for name, field in form.fields.items():
        field.help_text = str(Msg("At least 8 characters.")) if name.endswith("password1") else ""


def _let_in(request: HttpRequest, user: User) -> HttpResponse:
    auth.login(request, user)
    asked = request.GET.get("next", "")
    is_ours = asked.startswith("/") and asked.isprintable() and url_has_allowed_host_and_scheme(asked, None)
    response = HttpResponseRedirect(asked if is_ours else url("home"))
    response.set_signed_cookie(
        rates.KNOWN_BROWSER,
        secrets.token_hex(8),
        salt=user.username,
        max_age=datetime.timedelta(days=365),
        path=url("sign_in"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _if_forgotten() -> Msg:
    if laptop.here:
        return Msg(
            "Forgotten password? Ask the desk's owner. The owner opens “judgedesk - forgotten password” "
            "in the laptop's Start menu, or “reset-password” among the launchers."
        )
    return Msg("Forgotten password? Ask the desk's owner. The owner runs: judgedesk link")


@queues.a_password
@_PAGE
def sign_in(request: HttpRequest) -> HttpResponse:
    form = AuthenticationForm(request, request.POST or None)
    turns = rates.guessing(request, request.POST.get("username", "")) if form.is_bound else []
    for rate, key in turns:
        rate.spend(*key)
    if form.is_valid():
        for rate, key in turns:
            rate.give_back(*key)
        return _let_in(request, form.get_user())
    return rendering.render(
        request,
        "account.html",
        Msg("Sign in"),
        422 if form.errors else 200,
        form=form,
        advice=Msg("For organisers. Judges and players use their link or QR code."),
        remark=_if_forgotten(),
        button=Msg("Sign in", context="button"),
    )


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return HttpResponseRedirect(url("home"))


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    if not (isinstance(request.user, User) and request.user.is_superuser):
        raise PermissionDenied
    return rendering.render(
        request,
        "manage/link.html",
        Msg("Invite an organiser"),
        advice=Msg("Give this link to the new organiser alone. It works once."),
        link=for_phones(request) + access.account_link("organiser"),
    )


@_PAGE
def join(request: HttpRequest, token: str) -> HttpResponse:
    link = access.link_of(token)
    if link is None:
        raise Http404
    if link.kind == "demo":  # throw-away data, so there is nothing to protect
        auth.login(request, User.objects.get(pk=link.subject or 0))
        return HttpResponseRedirect(url("home"))
    if link.event is None:
        return _account(request, link)
    actor = access.actor_by_link(link.event, link)
    if not actor.name:
        raise Http404
    if request.method == "POST":
        rates.USES_OF_A_LINK.spend(link.pk)
        access.sign_in(request, link)
        return HttpResponseRedirect(way_back(Visit(request, link.event, actor)))
    role = ROLES.get(next(iter(actor.roles)), Msg("Player"))
    return rendering.render(request, "join.html", link.event.name, name=actor.name, role=role)


def _account(request: HttpRequest, link: Link) -> HttpResponse:
    form: Any
    if link.kind == "password":
        user = User.objects.get(pk=link.subject or 0)  # who may have forgotten their name too
        title = Msg("A new password for {name}", name=user.username)
        form = SetPasswordForm(user, request.POST or None)
    else:
        title, form = Msg("Create your organiser's account"), _NewAccount(request.POST or None)
    _plain(form)
    if form.is_valid():
        with transaction.atomic():
            if not Link.objects.filter(pk=link.pk, revoked=False).update(revoked=True):
                raise Http404
            user = form.save(commit=False)
            user.is_superuser = user.is_superuser or link.kind == "owner"
            user.save()
        return _let_in(request, user)
    for name in [each for each in form.errors if each.endswith("password2")]:
        # Django blames the confirmation for a weak password.
        if not (form.has_error(name, "password_mismatch") or form.has_error(name, "required")):
            form.add_error(name.replace("2", "1"), form.errors.pop(name))
    advice = Msg("The account exists only on this desk.")
    return rendering.render(
        request, "account.html", title, 422 if form.errors else 200, form=form, advice=advice
    )
