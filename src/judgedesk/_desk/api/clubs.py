"""The calls on a club. The last part of a host's or co-organiser's link is the bearer token."""

from collections.abc import Callable
from decimal import Decimal
from functools import wraps
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from msgspec.structs import asdict, replace

from judgedesk._core.i18n import language
from judgedesk._desk.api import calls
from judgedesk._desk.api import club_shapes as shapes
from judgedesk._desk.api.creating import cleaned_name, key_for
from judgedesk._desk.clubs import club_events, membership, players, reading
from judgedesk._desk.clubs.safekeeping import backed_up
from judgedesk._desk.clubs.viewer import Viewer
from judgedesk._desk.seasons import careers, editing, rules, tables
from judgedesk._desk.seasons.models import Season
from judgedesk._desk.storage.store import digest_of
from judgedesk._desk.web import etags, queues, rendering
from judgedesk._desk.web.responses import as_json
from judgedesk._events.spec import NewEvent


def _viewer(request: HttpRequest, slug: str) -> Viewer:
    token = calls.token_of(request)
    host = None if token is None else membership.host_by_token(token)
    if token is not None and host is None:
        raise calls.CallError(401, calls.BAD_TOKEN)
    club = reading.find(slug)
    if club is None:
        raise Http404
    if host or request.method == "POST":
        return Viewer(club, host=host)
    return Viewer(club, request.user, membership.host_in(request, club))


def _exact(answer: object) -> HttpResponse:
    return as_json(msgspec.to_builtins(answer, builtin_types=[Decimal]))


def _reading(answer: Callable[..., object]) -> calls.Endpoint:
    @queues.of_a_club
    @calls.endpoint("GET")
    @wraps(answer)
    def respond(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        viewer = _viewer(request, slug)
        etag = digest_of(viewer.club.revision, viewer.is_host, language(), rendering.build())[:24]
        return etags.conditional(request, f'"{etag}"', lambda: _exact(answer(viewer, **arguments)))

    return respond


def _writing(write: Callable[..., object]) -> calls.Endpoint:
    @queues.of_a_club
    @calls.endpoint("POST")
    @wraps(write)
    def respond(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        viewer = _viewer(request, slug)
        if not viewer.is_organiser:
            raise PermissionDenied
        with backed_up(viewer.club):
            return _exact(write(request, viewer, **arguments))

    return respond


@_reading
def club(viewer: Viewer) -> shapes.Club:
    row = viewer.club
    events = [
        shapes.ClubEvent(each.slug, each.name, each.date, each.public, each.kind.name)
        for each in viewer.events()
    ]
    return shapes.Club(row.slug, row.name, row.game, row.venue, row.about, row.public, events)


def _players(viewer: Viewer) -> shapes.ClubPlayers:
    return shapes.ClubPlayers(
        [shapes.ClubPlayer(each.number, each.name, each.aliases, events) for each, events in viewer.players()]
    )


roll = _reading(_players)


@_reading
def player(viewer: Viewer, number: int) -> shapes.Career:
    career = careers.career_of(viewer, number, wait=False)
    profile = career.profile
    events = [
        shapes.CareerEvent(event.held.slug, placing.rank, placing.points, placing.games, placing.wins)
        for event, placing in zip(career.events, profile.placings, strict=True)
    ]
    return shapes.Career(
        career.player.number, career.player.name, profile.points, profile.games, profile.wins, events
    )


def _season(viewer: Viewer, row: Season) -> shapes.Season:
    toml = rules.toml_of(row) if viewer.is_host else None
    return shapes.Season(row.number, row.name, row.is_series, row.first_day, row.last_day, toml, row.rescores)


@_reading
def seasons(viewer: Viewer) -> shapes.Seasons:
    return shapes.Seasons(
        [_season(viewer, row) for row in Season.objects.filter(club=viewer.club).order_by("number")]
    )


@_reading
def season(viewer: Viewer, number: int) -> dict[str, object]:
    return tables.as_json(viewer, tables.season_of(viewer, number))


@_writing
def add_players(request: HttpRequest, viewer: Viewer) -> shapes.ClubPlayers:
    players.add(viewer.club, calls.body_of(request, shapes.AddPlayers).names)
    viewer.club.refresh_from_db()
    return _players(viewer)


@_writing
def rename_player(request: HttpRequest, viewer: Viewer) -> shapes.ClubPlayers:
    sent = calls.body_of(request, shapes.RenamePlayer)
    member = reading.roll(viewer.club).players.get(sent.player)
    players.rename(viewer.club, sent.player, sent.name, member.aliases if member else ())
    viewer.club.refresh_from_db()
    return _players(viewer)


@_writing
def new_season(request: HttpRequest, viewer: Viewer) -> shapes.Season:
    """A request that is sent twice makes one season."""
    sent = calls.body_of(request, shapes.NewSeason)
    fields = asdict(sent) | {"club": viewer.club, "name": cleaned_name(sent.name), "is_series": False}
    del fields["rules"]
    rules.give(new := Season(**fields), sent.rules)
    row = Season.objects.filter(**fields, rulebook=new.rulebook).first()
    if row is None:
        editing.save(viewer.club, row := new, ())
    return _season(viewer, row)


@_writing
def new_event(request: HttpRequest, viewer: Viewer, new: type[NewEvent]) -> shapes.Created:
    club = viewer.club
    if new is not club.spec.events.new:
        raise Http404
    sent, given = calls.body_of(request, new), calls.body_of(request, dict[str, msgspec.Raw])
    # Or else a private club's event would be public by default.
    usual = {name: getattr(club, name) for name in ("venue", "public") if name not in given}
    stored = club_events.new_event(club, replace(sent, **usual), viewer.name, key_for(request, sent))
    return shapes.Created(stored.slug)
