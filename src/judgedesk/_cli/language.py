"""Which language to speak. It is needed before the options are parsed, for their help."""

import gettext
import locale
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from judgedesk._core.i18n import DOMAIN, LANGUAGES, LOCALE_FOLDER


def chosen_language(arguments: Sequence[str]) -> str:
    words = [
        part
        for argument in arguments
        for part in (argument.split("=", 1) if argument[:7] == "--lang=" else [argument])
    ]
    asked = [words[at + 1].lower() for at, word in enumerate(words[:-1]) if word == "--lang"]
    wanted = [*reversed(asked), *_locales()]
    return next(
        (code for name in wanted if (code := name[:2].lower()) in LANGUAGES and not name[2:3].isalpha()), "en"
    )


def _locales() -> list[str]:
    """In gettext's order: LANGUAGE is a list of wishes, and then the first of the others decides."""
    wishes = os.environ.get("LANGUAGE", "").split(":")
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(name):
            return [*wishes, os.environ[name]]
    if sys.platform == "win32":
        import ctypes

        wishes.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    return wishes


@contextmanager
def click_speaking(lang: str) -> Iterator[None]:
    """click looks up “Usage:” and its errors in the process's default catalogue, by the environment."""
    domain, wishes = gettext.textdomain(), os.environ.get("LANGUAGE")
    gettext.bindtextdomain(DOMAIN, LOCALE_FOLDER)
    gettext.textdomain(DOMAIN)
    os.environ["LANGUAGE"] = lang
    try:
        yield
    finally:
        gettext.textdomain(domain)
        if wishes is None:
            del os.environ["LANGUAGE"]
        else:
            os.environ["LANGUAGE"] = wishes
