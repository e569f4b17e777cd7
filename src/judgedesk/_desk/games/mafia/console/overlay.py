"""A table's game over a video stream. The desk itself holds back whatever the link may not show yet."""

import re
import secrets
from itertools import takewhile
from typing import NamedTuple

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.http import require_safe

from judgedesk._core.i18n import Joined, Msg, Text, language
from judgedesk._desk.games.mafia.console import records
from judgedesk._desk.games.mafia.console.words import phase
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.service.sight import ROOM, Sight
from judgedesk._desk.web import looks, queues, rendering, responses
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import SENIORS
from judgedesk._events.facts import Table
from judgedesk._events.view import View
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.logs import game_key
from judgedesk._games.mafia.play.course import Course, followed
from judgedesk._games.mafia.play.log import moment, standing
from judgedesk._games.mafia.play.state import Settings
from judgedesk._games.mafia.record import FINAL, ROLE_NAMES

_LONGEST_DELAY = 3600
_MOST_FOULS_DRAWN = 4
_TOKEN = re.compile(r"(\d{1,9})-(\d{1,4})-(\d{1,4})-([01])-[0-9a-f]{32}", re.ASCII)


def _token(stored: StoredEvent, table: int, delay: int, with_roles: bool) -> str:
    """It is signed, so nobody can turn the roles on, or the delay off."""
    terms = f"{stored.pk}-{table}-{delay}-{int(with_roles)}"
    secret = f"{terms}-{stored.creation_key}-{stored.overlay_nonce}"
    return f"{terms}-{salted_hmac('overlay', secret, algorithm='sha256').hexdigest()[:32]}"


class _LinkForm(forms.Form):
    table = forms.IntegerField(min_value=1, max_value=9999)
    delay = forms.IntegerField(min_value=0, max_value=_LONGEST_DELAY)
    roles = forms.BooleanField(required=False)


def _yet_to_play(event: MafiaEvent) -> set[int]:
    """A link outlasts a draw, so anyone may yet play at its table until the final is seated."""
    if event.latest_stage() != FINAL:
        return set(event.entrants)
    return {player for _, table in event.open_tables() for player in table.players}


@queues.at_the_table
@event_page(SENIORS, game="mafia", posts=True)
def links(visit: Visit[MafiaEvent]) -> HttpResponse:
    request = visit.request
    if request.method == "POST":
        StoredEvent.objects.filter(pk=visit.stored.pk).update(overlay_nonce=secrets.token_hex(16))
        return responses.saved(request.path)
    form = _LinkForm(request.GET if "table" in request.GET else None, initial={"table": 1, "delay": 0})
    labels = {"table": Msg("Table"), "delay": Msg("Delay, in seconds"), "roles": Msg("Show the roles")}
    for name, label in labels.items():
        form.fields[name].label = str(label)
    if form.is_valid() and form.cleaned_data["roles"] and visit.is_own_case(_yet_to_play(visit.event)):
        form.add_error(
            "roles", str(Msg("You play in this event, so ask the organiser for a link with the roles."))
        )
    terms = form.cleaned_data if form.is_valid() else None
    token = terms and _token(visit.stored, terms["table"], terms["delay"], terms["roles"])
    path = token and url("overlay", token, lang=language())
    return visit.render(
        "console/overlays.html", Msg("An overlay for a stream"), form=form, terms=terms, path=path
    )


class _StreamedGame(NamedTuple):
    number: int
    table: Table
    course: Course
    settings: Settings


def _game_at(
    stored: StoredEvent, view: View[MafiaEvent], table: int, until: int | None
) -> _StreamedGame | None:
    """The game with the latest step at this table or, before any has begun, the first seated there."""
    seated = {
        game_key(view.event, number, table): (number, each)
        for number, _, each in view.event.tables()
        if each.number == table
    }
    begun = []
    for log, course in records.among(stored.game_logs.filter(game__in=seated)):
        shown = log.steps if until is None else list(takewhile(lambda step: step.at <= until, log.steps))
        if last := standing(shown)[-1:]:
            begun.append((last[0][1].at, log, shown, course))
    for _, log, shown, whole in sorted(begun, key=lambda each: each[0])[::-1]:
        course = whole if len(shown) == len(log.steps) else followed(shown, log.settings)
        if course.state.roles:
            return _StreamedGame(*seated[log.game], course, log.settings)
    waiting = (each for each in seated.values() if not view.event.is_settled(*each))
    return next((_StreamedGame(*each, Course(), Settings.of(view.book.settings)) for each in waiting), None)


class _Seat(NamedTuple):
    entrant: int
    name: str
    role: str
    fouls: int
    is_out: bool
    is_nominee: bool
    is_speaking: bool


class _Picture(NamedTuple):
    name: Text
    phase: Text
    ends: int
    """When the timer runs out, in milliseconds since 1970. 0 if none is running."""
    nominees: dict[int, int | None]
    """Each with the votes against them, once those are counted."""
    seats: list[_Seat]


def _shown(game: _StreamedGame, view: View[MafiaEvent], with_roles: bool) -> _Picture:
    state = game.course.state
    # Until the morning, only those who may see the roles may know who was shot.
    is_dark = not with_roles and state.phase in ("shot", "don", "sheriff")
    hidden = state.victim if is_dark else None
    is_voting = state.phase in ("speech", "vote", "split", "lift")
    nominees = (state.tied or state.nominees) if is_voting else ()
    votes = dict(zip(nominees, state.votes, strict=False)) if state.phase == "vote" else {}
    seats = [
        _Seat(
            entrant,
            view.names[entrant],
            role=state.roles[seat - 1] if with_roles and state.roles else "",
            fouls=min(state.fouls[seat - 1], _MOST_FOULS_DRAWN),
            is_out=seat in state.left and seat != hidden,
            is_nominee=seat in nominees,
            is_speaking=state.queue[:1] == (seat,) and state.phase not in ("vote", "lift"),
        )
        for seat, entrant in enumerate(game.table.players, start=1)
    ]
    when: Text = "" if state.phase in ("deal", "over") else moment(state.day, at_night=state.is_night())
    limit, course = state.seconds(game.settings), game.course
    is_timed = limit and course.since and not course.paused and not is_dark
    return _Picture(
        view.event.table_name(game.number, game.table.number),
        Joined(" · ", when, "" if is_dark or state.phase == "deal" else phase(state)),
        course.since + 1000 * (limit or 0) if is_timed else 0,
        {seat: len(votes[seat]) if seat in votes else None for seat in nominees},
        seats,
    )


@queues.an_overlay
@require_safe
def overlay(request: HttpRequest, token: str) -> HttpResponse:
    terms = _TOKEN.fullmatch(token)
    stored = terms and StoredEvent.objects.filter(pk=terms[1], game="mafia").first()
    if not terms or not stored:
        raise Http404
    table, delay, with_roles = int(terms[2]), int(terms[3]), terms[4] == "1"
    if not constant_time_compare(token, _token(stored, table, delay, with_roles)):
        raise Http404
    view, shown_time = Sight[MafiaEvent](stored, ROOM).view, records.milliseconds() - 1000 * delay
    game = _game_at(stored, view, table, shown_time if delay else None)
    return rendering.render(
        request,
        "console/overlay.html",
        stored.name,
        game=game and _shown(game, view, with_roles),
        shown_time=shown_time,
        roles=ROLE_NAMES,
        look=looks.of_overlay(stored),
    )
