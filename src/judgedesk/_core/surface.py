"""Words that depend on where they are read: flags and settings' keys help only at a command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from judgedesk._core.i18n import Joined, Text, spell

_is_page: ContextVar[bool] = ContextVar("is_page", default=False)


@contextmanager
def on_page(*, is_so: bool = True) -> Iterator[None]:
    token = _is_page.set(is_so)
    try:
        yield
    finally:
        _is_page.reset(token)


class _Either:
    __slots__ = ("_command", "_page")

    def __init__(self, command: Text, page: Text) -> None:
        self._command = command
        self._page = page

    def __str__(self) -> str:
        return spell(self._page if _is_page.get() else self._command)


def by_surface(*, command: Text, page: Text = "") -> Text:
    """Like a language, the wording is chosen when it is shown. With no `page`, a page says nothing."""
    return Joined("", _Either(command, page))
