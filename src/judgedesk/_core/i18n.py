"""Messages, put into the reader's language only when they are shown."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from gettext import NullTranslations
from pathlib import Path
from typing import Any

from judgedesk._core.points import show

LANGUAGES = ("en", "uk", "es")
DOMAIN = "judgedesk"
LOCALE_FOLDER = Path(__file__).parent.parent / "locale"

_LISTED = 12
_language: ContextVar[str] = ContextVar("language", default="en")


def language() -> str:
    return _language.get()


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    token = _language.set(lang)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def _catalogue(lang: str) -> NullTranslations:
    if lang == "en":
        return NullTranslations()
    catalogue = gettext.translation(DOMAIN, LOCALE_FOLDER, [lang])
    catalogue.add_fallback(_DeskCatalogue(lang))
    return catalogue


class _DeskCatalogue(NullTranslations):
    """The desk's many messages are loaded only when one is needed, so that `score` starts quickly."""

    def __init__(self, lang: str) -> None:
        super().__init__()
        self._lang = lang

    @cached_property
    def _loaded(self) -> "NullTranslations":
        loaded = NullTranslations()
        for path in sorted((LOCALE_FOLDER / self._lang).rglob("*.mo")):
            if path.stem != DOMAIN:
                loaded.add_fallback(gettext.translation(path.stem, LOCALE_FOLDER, [self._lang]))
        return loaded

    def gettext(self, message: str) -> str:
        return self._loaded.gettext(message)

    def pgettext(self, context: str, message: str) -> str:
        return self._loaded.pgettext(context, message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._loaded.ngettext(msgid1, msgid2, n)


class Msg:
    """English text with {named} blanks. Users' words only ever fill a blank, so they stay text.

    With a `plural`, the blank `count` chooses among the forms that the reader's language has.
    """

    __slots__ = ("_blanks", "_context", "_english", "_plural")

    def __init__(self, english: str, plural: str = "", /, *, context: str = "", **blanks: Any) -> None:
        self._english = english
        self._plural = plural
        self._context = context
        self._blanks = blanks

    def __str__(self) -> str:
        if self._plural:
            text = _catalogue(language()).ngettext(self._english, self._plural, self._blanks["count"])
        else:
            text = _translated(language(), self._context, self._english)
        return text.format_map({name: spell(value) for name, value in self._blanks.items()})


@lru_cache(maxsize=4096)
def _translated(lang: str, context: str, english: str) -> str:
    return _catalogue(lang).pgettext(context, english) if context else _catalogue(lang).gettext(english)


class Joined:
    """Several things said one after another, in full."""

    __slots__ = ("_between", "_parts")

    def __init__(self, between: str, *parts: object) -> None:
        self._between = between
        self._parts = parts

    def __str__(self) -> str:
        return self._between.join(filter(None, map(spell, self._parts)))


class Wording:
    """A text that a rulebook gives in one or more languages."""

    __slots__ = ("by_language",)

    def __init__(self, by_language: dict[str, str]) -> None:
        self.by_language = by_language

    def __str__(self) -> str:
        texts = self.by_language
        return texts.get(language()) or texts.get("en") or next(iter(texts.values()), "")


Text = str | Msg | Joined | Wording


def spell(value: object) -> str:
    """How a value reads in a message. A long list is cut short, and says so."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, Decimal):
        return show(value)
    # A named tuple, such as a place, may have its own way to be said.
    if isinstance(value, list | tuple) and "__str__" not in vars(type(value)):
        listed = ", ".join(map(spell, value[:_LISTED]))
        if len(value) > _LISTED:
            return str(Msg("{listed} and {count} more", listed=listed, count=len(value) - _LISTED))
        return listed
    return str(value)
