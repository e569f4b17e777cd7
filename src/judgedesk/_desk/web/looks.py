"""An event's or a club's own accent, logo and photos. Templates have them as `look`."""

import base64
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from judgedesk._desk.models import LOGO, EventImage, StoredEvent, StoredImage
from judgedesk._desk.storage.live import era_of
from judgedesk._desk.web import accents
from judgedesk._desk.web.assets import build
from judgedesk._desk.web.routes import url

SIZES = {"small": 64, "medium": 128, "large": None}
"""Heights in pixels, for a row, a page's heading, and a screen or paper."""


class Shown(NamedTuple):
    """A stored image, and where a page finds it."""

    table: type[StoredImage]
    digest: str
    width: int
    height: int
    route: str = ""
    slug: str = ""
    key: str = ""

    def at(self, size: str) -> str:
        return url(self.route, self.slug, self.digest, size, **({"key": self.key} if self.key else {}))

    def webp(self) -> bytes:
        """Empty if it has been removed meanwhile."""
        rows = self.table._base_manager.filter(digest=self.digest)
        return base64.b64decode(rows.values_list("webp", flat=True).first() or "")


class Look(NamedTuple):
    accent: str = ""
    logo: Shown | None = None
    photos: Mapping[int, Shown] = MappingProxyType({})
    """By entrant in an event, and by player in a club."""

    def photo(self, number: int | None) -> Shown | None:
        return self.photos.get(number or 0)

    def stylesheet(self) -> str:
        return url("accent", build(), self.accent)

    def served(self, route: str, slug: str, key: str = "") -> "Look":
        def there(image: Shown) -> Shown:
            return image._replace(route=route, slug=slug, key=key)

        photos = {number: there(each) for number, each in self.photos.items()}
        return Look(self.accent, self.logo and there(self.logo), photos)


PLAIN = Look()

lenders: list[Callable[[StoredEvent], Look]] = []
"""Each gives what an event shows where it has nothing of its own, such as its club's look."""


def shown(rows: QuerySet[Any], whose: str) -> Iterator[tuple[Any, Shown]]:
    for owner, *image in rows.exclude(digest="").values_list(whose, "digest", "width", "height"):
        yield owner, Shown(rows.model, *image)


def valid_accent(stored: str) -> str:
    """A backup may have been edited."""
    return stored if re.fullmatch(accents.PATTERN, stored) else ""


def own_look(stored: StoredEvent) -> Look:
    return _own_look(stored.pk, era_of(stored.revision), stored.slug, stored.accent)


@lru_cache(maxsize=256)
def _own_look(event: int, _era: str, slug: str, accent: str) -> Look:
    images = dict(shown(EventImage.objects.filter(event=event), "entrant"))
    return Look(valid_accent(accent), images.pop(LOGO, None), images).served("event_image", slug)


def of_event(stored: StoredEvent) -> Look:
    look = own_look(stored)
    for lent in (each(stored) for each in lenders):
        photos = {**lent.photos, **look.photos} if look.photos else lent.photos
        look = Look(look.accent or lent.accent, look.logo or lent.logo, photos)
    return look


def overlay_key(stored: StoredEvent) -> str:
    """An overlay has no sign-in, so its images' addresses carry this. It ends with the overlays' links."""
    secret = f"{stored.uid}-{stored.overlay_nonce}"
    return salted_hmac("overlay images", secret, algorithm="sha256").hexdigest()[:32]


def of_overlay(stored: StoredEvent) -> Look:
    return of_event(stored).served("event_image", stored.slug, overlay_key(stored))
