"""A hosted desk's mirrors: their links, and the only writes to their copies."""

import secrets
import zlib
from collections.abc import Mapping
from typing import NamedTuple

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from judgedesk._core import limits
from judgedesk._core.problems import RefusedError
from judgedesk._desk.mirror import images, pushes
from judgedesk._desk.mirror.pushes import Envelope, Outcome, Push, Receipt
from judgedesk._desk.models import EventImage, Link, Mirror, StoredEvent, StoredLog
from judgedesk._desk.storage import checkpoints, creating, live, store
from judgedesk._desk.storage.access import MIRROR
from judgedesk._desk.storage.link_tokens import hashed, token_from
from judgedesk._events.export import StepLog
from judgedesk._events.facts import Event, Info
from judgedesk._events.history import Entry, now
from judgedesk._events.view import View, files_of
from judgedesk._games.event_file import decode_event, decode_log
from judgedesk._version import __version__

_MALFORMED = (
    zlib.error, msgspec.DecodeError, RecursionError, RefusedError, ValueError, LookupError, ArithmeticError,
)  # fmt: skip


class _TurnedAwayError(Exception):
    def __init__(self, outcome: Outcome, revision: str = "") -> None:
        super().__init__()
        self.receipt = Receipt(outcome, __version__, revision)


def working_links() -> QuerySet[Link]:
    return Link.objects.filter(kind=MIRROR, revoked=False)


def create(owner: User, name: str, key: str) -> Mirror:
    """The same key again gives the same mirror."""
    uid = store.digest_of(owner.pk, key or secrets.token_hex())[:32]
    return Mirror.objects.get_or_create(uid=uid, defaults={"owner": owner, "name": name})[0]


def new_link(mirror: Mirror) -> str:
    """Its token, which cannot be made again. Earlier links stop working."""
    token = token_from(MIRROR, secrets.token_hex())
    with transaction.atomic():
        revoke(mirror)
        Link.objects.create(kind=MIRROR, nonce=mirror.uid, token_hash=hashed(token))
    return token


def revoke(mirror: Mirror) -> None:
    with transaction.atomic():
        _locked(mirror.uid)  # a push that is under way ends first
        working_links().filter(nonce=mirror.uid).update(revoked=True)


def remove(mirror: Mirror) -> None:
    with transaction.atomic():
        revoke(mirror)
        if (found := _locked(mirror.uid)) and found.event:
            _take_down(found.event)
        Mirror.objects.filter(uid=mirror.uid).delete()


def _locked(uid: str) -> Mirror | None:
    return Mirror.objects.select_for_update().filter(uid=uid).first()


def receive(token: str, envelope: Envelope, body: bytes) -> Receipt:
    """All or nothing. The slow part, reading the push, is done before the lock is taken."""
    try:
        _admitted(token, envelope, Mirror.objects.all())
        try:
            push = pushes.unpacked(body)
            parts = _checked(push)
        except pushes.TooLargeError:
            raise _TurnedAwayError("too_large") from None
        except _MALFORMED:
            raise _TurnedAwayError("unreadable") from None
        with transaction.atomic():
            mirror = _admitted(token, envelope, Mirror.objects.select_for_update())
            _apply(mirror, push, parts)
            mirror.original, mirror.sender = envelope.event, envelope.sender
            mirror.revision, mirror.renewed = secrets.token_hex(16), int(now().timestamp())
            mirror.save()
    except _TurnedAwayError as error:
        return error.receipt
    return Receipt("renewed", __version__, mirror.revision, mirror.event.slug if mirror.event else "")


def _admitted(token: str, envelope: Envelope, mirrors: QuerySet[Mirror]) -> Mirror:
    link = working_links().filter(token_hash=hashed(token))
    mirror = mirrors.filter(uid__in=link.values("nonce")).first()
    if mirror is None or not link.exists():  # it may have been revoked while this waited for the lock
        raise _TurnedAwayError("revoked")
    if envelope.version != __version__:  # or the two desks might score the same results differently
        raise _TurnedAwayError("version")
    if not all(len(each) <= 64 and each.isalnum() for each in (envelope.event, envelope.sender)):
        raise _TurnedAwayError("unreadable")
    if mirror.original not in ("", envelope.event):
        raise _TurnedAwayError("other_event")
    if mirror.sender not in ("", envelope.sender) and not envelope.takes_over:
        raise _TurnedAwayError("taken")
    if envelope.follows != mirror.revision:
        raise _TurnedAwayError("behind", mirror.revision)
    return mirror


class _Parts(NamedTuple):
    event: Event | None
    logs: dict[str, StepLog]
    """By their digests."""
    images: list[EventImage]


def _checked(push: Push) -> _Parts:
    """Held to the limits and the checks of an event file that someone uploads."""
    sent, sizes = {pushes.digest(each): bytes(each) for each in push.parts}, limits.UPLOADS
    if sum(each.count(b"{") + each.count(b"[") for each in sent.values()) > sizes.json_parts:
        raise pushes.TooLargeError
    event = decode_event(sent[push.event]) if push.event and push.event in sent else None
    if event:
        if len(event.entrants) > sizes.players or len(event.rounds) > sizes.rounds:
            raise pushes.TooLargeError
        View(event).check()
    return _Parts(
        event, {each: decode_log(sent[each]) for each in push.logs if each in sent}, images.checked(push)
    )


def _apply(mirror: Mirror, push: Push, parts: _Parts) -> None:
    stored = mirror.event and store.locked(mirror.event)
    if push.event is None:
        if stored and stored.public:
            _take_down(stored)
        return
    if parts.event is None:
        if not stored or pushes.digest(checkpoints.document_of(stored.pk).text.encode()) != push.event:
            raise _TurnedAwayError("incomplete", mirror.revision)
        store.redraw(stored)  # its pages say when it was renewed
    elif stored is None:
        stored = mirror.event = creating.create(parts.event, [_entry()], mirror.owner)
        StoredEvent.objects.filter(pk=stored.pk).update(is_copy=True)
    elif stored.game == parts.event.game:
        _replace(stored, parts.event)
    else:
        raise _TurnedAwayError("other_event")
    _keep_logs(stored, push.logs, parts.logs, mirror.revision)
    images.keep(stored, push, parts.images)


def _keep_logs(stored: StoredEvent, named: list[str], sent: Mapping[str, StepLog], revision: str) -> None:
    rows = stored.game_logs.values_list("pk", "game", "document")
    held = {pushes.digest(document.encode()): (number, game) for number, game, document in rows}
    if any(each not in held and each not in sent for each in named):
        raise _TurnedAwayError("incomplete", revision)
    games = {each: held[each][1] if each in held else sent[each].game for each in named}
    if len(set(games.values())) < len(named):
        raise _TurnedAwayError("unreadable")
    stored.game_logs.filter(pk__in=[held[each][0] for each in held.keys() - games.keys()]).delete()
    new = (StoredLog(event=stored, **store.log_columns(sent[each])) for each in named if each not in held)
    StoredLog.objects.bulk_create(new, batch_size=200)


def _entry() -> Entry:
    """It keeps no earlier state, which the laptop may have hidden since. A restore counts these entries."""
    return Entry(now(), "", MIRROR)


def _replace(stored: StoredEvent, event: Event) -> None:
    store.save(stored, live.snapshot(stored), event, _entry())


def _take_down(stored: StoredEvent) -> None:
    """Nothing of it is kept but its address, in case it comes back."""
    kind = type(store.view_of(stored).event)
    _replace(stored, kind(info=Info(stored.slug, public=False), rulebook=files_of(kind.scoring, "")))
    stored.game_logs.all().delete()
    images.keep(stored, Push(None), [])
