"""What the demo holds: the same events and club for each language, made when someone first asks for them.

An address always means one event, so that a QR code shows a phone in any language what the laptop shows.
"""

import random
import threading
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from judgedesk._core.i18n import LANGUAGES, language
from judgedesk._desk.clubs import looks
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.demo import club, mafia, pictures, swiss
from judgedesk._desk.demo.names import NAMES
from judgedesk._desk.demo.playing import OWNER, Playing
from judgedesk._desk.models import LOGO
from judgedesk._desk.storage import creating

_EVENTS = {
    "top-cut": (swiss.in_its_cut, "tower", "b4451f"),
    "prizes": (mafia.before_the_prizes, "moon", "23408e"),
    "swiss": (swiss.under_way, "monolith", "0f766e"),
    "mafia": (mafia.under_way, "owl", "6b3fc4"),
}
_CLUB_LOOK = "lantern", "a3243b"
_PORTRAITS = 20
_STEMS = (*_EVENTS, "club", *map(club.evening_slug, club.WEEKS))


class Person(NamedTuple):
    kind: str
    """Of their link."""
    number: int


Cast = dict[str, Person]
"""Whose eyes a visitor borrows in one event."""

_casts: dict[str, dict[str, Cast]] = {}
_making = threading.Lock()


def slug_in(lang: str, stem: str) -> str:
    """The language in which the demo was started has the plain addresses."""
    return stem if lang == next(iter(_casts), lang) else f"{stem}-{lang}"


def foreign() -> dict[str, str]:
    """The slugs of what is in other languages than the reader's, each with its stem."""
    return {slug_in(lang, stem): stem for lang in LANGUAGES if lang != language() for stem in _STEMS}


def owner() -> User:
    return User.objects.get(username=OWNER)


def begin() -> User:
    user = User.objects.create_superuser(OWNER, None, None)
    in_readers_language()
    return user


def casts() -> dict[str, Cast]:
    """By each event's slug."""
    return {slug: cast for made in list(_casts.values()) for slug, cast in made.items()}


def in_readers_language() -> None:
    with _making:
        if language() not in _casts:
            with transaction.atomic():
                _casts[language()] = _make(language(), owner())


def _make(lang: str, user: User) -> dict[str, Cast]:
    names = NAMES[lang]
    founded, tonight = club.found(names, user, slug_in(lang, ""), random.Random(7))
    _dress_club(founded, names.mafia)
    made = {slug_in(lang, club.evening_slug(0)): _cast(tonight)}
    for stem, (play, emblem, accent) in _EVENTS.items():
        desk = play(names, random.Random(7))
        stored = creating.create(desk.event, desk.history, user, slug=slug_in(lang, stem), logs=desk.logs)
        stored.accent = accent
        stored.save(update_fields=["accent"])
        looks.set_event_image(stored, LOGO, pictures.logo(emblem, accent))
        for at, name in enumerate(names.mafia[:_PORTRAITS]):
            if name in desk.view.ids:
                looks.set_event_image(stored, desk.view.ids[name], pictures.portrait(at))
        made[stored.slug] = _cast(desk)
    return made


def _dress_club(made: Club, players: list[str]) -> None:
    with looks.changing_club(made):
        made.accent = _CLUB_LOOK[1]
        made.save(update_fields=["accent"])
        looks.set_club_image(made, None, pictures.logo(*_CLUB_LOOK))
        for player in made.players.filter(name__in=players[:_PORTRAITS]):
            looks.set_club_image(made, player.number, pictures.portrait(players.index(player.name)))


def _cast(desk: Playing) -> Cast:
    """The judge and a player of this round's second table, or its only one, who have something to do."""
    event = desk.event
    table = event.rounds[event.current_round()].tables[:2][-1]
    judge = table.judge or next(iter(event.staff))
    head = next((number for number, each in event.staff.items() if each.role == "head_judge"), judge)
    return {
        "judge": Person("staff", judge),
        "head_judge": Person("staff", head),
        "player": Person("entrant", table.players[-1]),
    }
