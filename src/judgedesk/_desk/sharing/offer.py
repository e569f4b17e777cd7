"""Offering a card from any page. The page passes `share=Offer(…)` to its template, which gives it a link
preview and may include sharing/panel.html; its `picture.png` answers with `Offer.picture()`."""

import re
import threading
from collections import OrderedDict
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from judgedesk._core.i18n import Joined, language
from judgedesk._desk.sharing.card import Card, Wording, one_line
from judgedesk._desk.web.addresses import for_phones

_KEPT_BYTES = 8 * 1024 * 1024
_drawn: OrderedDict[str, bytes] = OrderedDict()
_drawing = threading.Lock()  # a crowd waits for one drawing; nor can two threads share a font


class Offer(NamedTuple):
    request: HttpRequest
    card: Card
    """Only what anyone who can open the page may know."""
    path: str
    """Of the page, ending in a slash. `picture.png` is under it."""
    is_public: bool = True
    mirror: str = ""
    """The address of the same page on a hosted desk."""

    def address(self, path: str = "") -> str:
        return (self.mirror or for_phones(self.request) + self.path) + path

    def link(self) -> str:
        """A chat fetches its preview with no language of its own."""
        return self.address(f"?lang={language()}")

    def file_name(self, page: int) -> str:
        words = re.findall(r"\w+", one_line(Joined(" ", self.card.title, self.card.subtitle)))
        return "-".join(words)[:80] + (f"-{page}" if self.card.pages() > 1 else "") + ".png"

    def picture_name(self, page: int) -> str:
        """Page 0 is the link preview. The digest makes chats, which keep pictures for weeks, ask again."""
        query = {"page": page, "lang": language(), "v": self._wording(page).digest()}
        return f"picture.png?{urlencode(query)}"

    def text(self) -> str:
        return self.card.chat_text(self.link() if self.is_public else "")

    def _wording(self, page: int) -> Wording:
        return self.card.page(page) if page else self.card.podium()

    def picture(self) -> HttpResponse:
        asked = self.request.GET.get("page", "1")
        if asked not in map(str, range(self.card.pages() + 1)):
            raise Http404
        wording = self._wording(int(asked))
        key = f"{wording.digest()}-{asked}"
        response = get_conditional_response(self.request, f'"{key}"') or HttpResponse(
            _picture(key, wording, is_preview=asked == "0" or not wording.sections), "image/png"
        )
        is_the_same_for_all = self.is_public and self.request.GET.get("lang") == language()
        response.headers["ETag"] = f'"{key}"'
        # Always asked for again, so that hiding the standings holds at once.
        response.headers["Cache-Control"] = f"{'public' if is_the_same_for_all else 'private'}, no-cache"
        return response


def _picture(key: str, wording: Wording, *, is_preview: bool) -> bytes:
    if (found := _drawn.get(key)) is not None:
        return found
    from judgedesk._desk.sharing import picture  # Pillow and the fonts load only once someone shares

    with _drawing:
        if key not in _drawn:
            _drawn[key] = picture.preview_picture(wording) if is_preview else picture.table_picture(wording)
        found = _drawn[key]
        while sum(map(len, _drawn.values())) > _KEPT_BYTES:
            _drawn.popitem(last=False)
        return found
