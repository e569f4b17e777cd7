"""From bytes to text."""

import codecs
import re
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._core.surface import by_surface

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_CODE_PAGES = {"cp1251": Msg("Cyrillic (Windows-1251)"), "cp1252": Msg("Western European (Windows-1252)")}
# A detector that may choose among all the encodings it knows misreads short sheets.
_OUR_USERS = ("utf-8", "utf-16-le", "utf-16-be", *_CODE_PAGES)
# Latin and Cyrillic in UTF-16 are valid UTF-8 as well, with one of these before or after each letter.
_HALF_OF_UTF16 = re.compile(rb"[\0\4]")
# Three Cyrillic letters, or an accented one within a word, as only UTF-8 spells them.
_UTF8_LETTERS = re.compile(rb"(?:[\xd0\xd1][\x80-\xbf]){3}|[a-z]\xc3[\xa0-\xbf]")
IF_GARBLED = Msg("If they look wrong, save it again as UTF-8.")
_SAVE_AGAIN = by_surface(
    command=Msg("Save it again as “CSV UTF-8”, or name its encoding with --encoding."),
    page=Msg("Save it again as “CSV UTF-8”."),
)


class Decoded(NamedTuple):
    text: str
    encoding: str
    """The encoding to use when appending to the file."""
    warnings: tuple[Problem, ...] = ()
    """What the file was read as, where that is a guess. Every reader passes this on."""


def decoded(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """A file's own byte order mark comes first, then `encoding`, then the detector."""
    mark, marked = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", ""))
    if stated := marked or encoding:
        return Decoded(_text(data[len(mark) :], name, stated), stated)
    try:
        if not _HALF_OF_UTF16.search(data, 0, 20):
            return Decoded(data.decode(), "utf-8")
    except UnicodeDecodeError:
        pass
    import chardet  # loading it doubles the time of a small sheet, so plain UTF-8 does without

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_OUR_USERS, compat_names=False)
    chosen = found["encoding"] or "utf-8"
    if chosen in _CODE_PAGES and _UTF8_LETTERS.search(data):
        chosen = "utf-8"  # damaged, or two files joined: refuse it at the row, rather than garble every name
    text = _text(data, name, chosen)
    return Decoded(text, chosen, _read_as(text, name, chosen))


def _text(data: bytes, name: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        cause = Msg("There is no encoding “{encoding}”.", encoding=encoding)
        raise refusal("unknown_encoding", cause, Msg("Try utf-8, utf-16, cp1251 or cp1252.")) from None
    except UnicodeError as error:
        raise _undecodable(data, name, encoding, getattr(error, "start", 0)) from None


def _read_as(text: str, name: str, encoding: str) -> tuple[Problem, ...]:
    """Shows a few words, since few people know their encoding and anyone knows a garbled name."""
    if encoding not in _CODE_PAGES or not (first := re.search(r"[^\0-\x7f]", text)):
        return ()
    words = re.findall(r"[A-Za-z\x80-\uffff]+", text[max(first.start() - 30, 0) : first.start() + 300])
    cause = Msg(
        "The file is not Unicode, and was read as {encoding}, which gives words such as: {words}.",
        encoding=_CODE_PAGES[encoding],
        words=[word[:30] for word in dict.fromkeys(words) if not word.isascii()][:3],
    )
    fix = by_surface(
        command=Msg("If they look wrong, save it again as UTF-8, or name its encoding with --encoding."),
        page=IF_GARBLED,
    )
    return (Problem("guessed_encoding", cause, fix, place=Place(name)),)


def _undecodable(data: bytes, name: str, encoding: str, start: int) -> RefusedError:
    return refusal(
        "bad_encoding",
        Msg("The text here is not {encoding}: the file is damaged or mixes encodings.", encoding=encoding),
        _SAVE_AGAIN,
        place=Place(name, row=data.count(b"\n", 0, start) + 1),
    )
