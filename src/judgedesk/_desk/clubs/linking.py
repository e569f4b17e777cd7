"""Which of the club's players each entrant of an event is."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count

from django.db import transaction
from django.db.models import F

from judgedesk._core import limits
from judgedesk._desk.clubs.models import Appearance, Club, ClubEvent, Player, Spelling
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import queries
from judgedesk._events.facts import Entrant, Event
from judgedesk._sheets import names


@contextmanager
def changing(club: Club) -> Iterator[None]:
    """Every change to a club is made in this: one writer at a time, all or nothing, under a new revision."""
    with transaction.atomic():
        Club.with_deleted.filter(pk=club.pk).update(
            revision=secrets.token_hex(8), last_change=F("last_change") + 1
        )
        club.refresh_from_db()
        yield


def renew_identities(club: Club) -> None:
    club.identity_revision = secrets.token_hex(8)
    club.save(update_fields=["identity_revision"])


def spelled(club: Club, typed: Iterable[str]) -> dict[str, Spelling]:
    """The club's own spelling of each name that it knows."""
    keys = {name: names.key(name) for name in typed}
    known = defaultdict(list)
    for each in club.spellings.filter(key__in=set(keys.values())).select_related("player").order_by("pk"):
        known[each.key].append(each)
    found = {}
    for name, key in keys.items():
        if same := [each for each in known[key] if names.are_one(name, each.name)]:
            found[name] = next((each for each in same if each.name == name), same[0])
    return found


def add_spelling(club: Club, player: Player, name: str) -> None:
    Spelling.objects.create(club=club, player=player, name=name, key=names.key(name))


def free_name(club: Club, name: str) -> str:
    """A name that is taken gets a number after it."""
    stem = name[: limits.NAME_LENGTH - 8]
    candidates = (f"{stem} ({number})" if number > 1 else name[: limits.NAME_LENGTH] for number in count(1))
    return next(each for each in candidates if not spelled(club, [each]))


def new_player(club: Club, name: str, *, listed: bool = False) -> Player:
    free = free_name(club, name)
    club.last_number += 1
    club.save(update_fields=["last_number"])
    player = Player.objects.create(club=club, number=club.last_number, name=free, listed=listed)
    add_spelling(club, player, free)
    return player


def current(player: Player) -> Player:
    """Who a player is after their merges."""
    seen = {player.number}
    while player.merged_into and player.merged_into not in seen:
        seen.add(player.merged_into)
        player = Player.objects.get(club=player.club_id, number=player.merged_into)
    return player


def share_a_round(event: Event, first: int, second: int) -> bool:
    return any(each.table_of(first) and each.table_of(second) for each in event.rounds.values())


def _in_full(entrant: Entrant) -> str:
    return f"{entrant.name} ({entrant.club})" if entrant.club else entrant.name


def players_named(club: Club, event: Event) -> dict[int, int]:
    """From each entrant, guest or not, to the player whose nickname or alias they go by."""
    shown = event.names()
    known = spelled(club, [*shown.values(), *map(_in_full, event.entrants.values())])
    return {
        number: current(spelling.player).number
        for number, each in event.entrants.items()
        if (spelling := known.get(_in_full(each)) or known.get(shown[number]))
    }


def link(club: Club, stored: StoredEvent, event: Event) -> None:
    """A name that the club does not know becomes a new player. Call it while `changing` the club."""
    ClubEvent.objects.filter(event=stored).update(changed=club.last_change)
    shown = event.names()
    regulars = {number: each for number, each in event.entrants.items() if not each.guest}
    full = {number: _in_full(each) for number, each in regulars.items()}
    linked = {each.entrant: each for each in Appearance.objects.filter(event=stored).select_related("player")}
    stale = [linked.pop(number) for number, each in list(linked.items()) if full.get(number) != each.name]
    if stale:
        Appearance.objects.filter(pk__in=[each.pk for each in stale]).delete()
    new = [number for number in regulars if number not in linked]
    known = spelled(club, [name for number in new for name in (full[number], shown[number])]) if new else {}
    made = []
    for number in new:
        spelling = known.get(full[number]) or known.get(shown[number])
        player = spelling.player if spelling else new_player(club, shown[number])
        made.append(Appearance(event=stored, entrant=number, name=full[number], player=player))
    everyone = [*linked.values(), *Appearance.objects.bulk_create(made)]
    _tell_apart(club, event, everyone)
    forget(club, [each.player for each in stale])


def _tell_apart(club: Club, event: Event, appearances: list[Appearance]) -> None:
    """Two who play in one round are two people, whatever their aliases say."""
    entrants: dict[int, list[int]] = defaultdict(list)
    for each in appearances:
        same = entrants[current(each.player).number]
        if any(share_a_round(event, each.entrant, other) for other in same):
            each.player = new_player(club, each.name)
            each.save(update_fields=["player"])
        else:
            same.append(each.entrant)


def forget(club: Club, players: Iterable[Player]) -> None:
    """A mistyped name leaves no player behind once it is corrected."""
    for player in players:
        is_merged = player.merged_into or club.players.filter(merged_into=player.number).exists()
        if not (player.listed or is_merged or player.appearances.exists()):
            Player.objects.filter(pk=player.pk).delete()


def event_changed(stored: StoredEvent, event: Event, before: Event | None = None, **_signal: object) -> None:
    """Runs in the transaction that changes an event. A result alone does not change who its players are."""
    if club := queries.first(
        Club, "id = (SELECT club_id FROM clubs_clubevent WHERE event_id = %s)", stored.pk
    ):
        with changing(club):
            if before and (before.entrants, before.rounds) == (event.entrants, event.rounds):
                ClubEvent.objects.filter(event=stored).update(changed=club.last_change)
            else:
                link(club, stored, event)
