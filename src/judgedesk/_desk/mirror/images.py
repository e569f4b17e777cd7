"""An event's look on its way to a mirror. The copy is in no club, so it owns what the club lends."""

from msgspec.structs import replace

from judgedesk._desk.clubs.looks import columns
from judgedesk._desk.mirror import pushes
from judgedesk._desk.mirror.pushes import Push, SentImage
from judgedesk._desk.models import LOGO, EventImage, StoredEvent
from judgedesk._desk.storage import store
from judgedesk._desk.web import looks
from judgedesk._desk.web.looks import Look, Shown
from judgedesk._events.facts import Event


def look_of(stored: StoredEvent, copy: Event) -> Look:
    look = looks.of_event(stored)
    return look._replace(photos={key: each for key, each in look.photos.items() if key in copy.entrants})


def _marked(look: Look) -> dict[str, tuple[int, Shown]]:
    images = [(LOGO, look.logo), *look.photos.items()]
    return {pushes.digest(f"{key} {each.digest}".encode()): (key, each) for key, each in images if each}


class SentLook:
    """What the host has taken so far."""

    def __init__(self) -> None:
        self._accent, self._marks = "", set[str]()

    def is_all(self, look: Look) -> bool:
        return (self._accent, self._marks) == (look.accent, set(_marked(look)))

    def added(self, push: Push, look: Look) -> Push:
        marked = _marked(look)
        lacking = [each for each in marked if each not in self._marks][: pushes.IMAGES_A_PUSH]
        new = (SentImage(marked[each][0], each, marked[each][1].webp()) for each in lacking)
        sent = [each for each in new if each.webp]
        return replace(push, accent=look.accent, images=list(marked), new_images=sent)

    def taken(self, push: Push) -> None:
        self._accent = push.accent
        self._marks = self._marks.intersection(push.images) | {each.mark for each in push.new_images}


def checked(push: Push) -> list[EventImage]:
    """The host trusts a laptop's images no more than an upload, and encodes them again."""
    if not push.new_images:
        return []
    from judgedesk._desk.web import images  # Pillow loads only on a desk that has images

    return [
        EventImage(
            entrant=each.entrant,
            mark=each.mark,
            **columns((images.logo if each.entrant == LOGO else images.photo)(each.webp, "")),
        )
        for each in push.new_images
    ]


def keep(stored: StoredEvent, push: Push, sent: list[EventImage]) -> None:
    dropped, _ = stored.images.exclude(mark__in=push.images).delete()
    held = set(stored.images.values_list("entrant", flat=True))
    new = {each.entrant: each for each in sent if each.entrant not in held and each.mark in push.images}
    for each in new.values():
        each.event = stored
    EventImage.objects.bulk_create(new.values())
    if dropped or new or stored.accent != push.accent:
        StoredEvent.with_deleted.filter(pk=stored.pk).update(accent=push.accent)
        store.renew(stored)
