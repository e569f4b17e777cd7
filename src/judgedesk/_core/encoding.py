"""From bytes to text. General detectors misread short sheets, so this knows only our users' encodings."""

import codecs
import re

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, RefusedError, refusal

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE = 200_000


def decoded(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding in which more could be appended to it."""
    mark, marked = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", ""))
    data = data[len(mark) :]
    chosen = marked or encoding or _guess(data, name)
    try:
        return data.decode(chosen), chosen
    except LookupError:
        cause = Msg("There is no encoding “{encoding}”.", encoding=chosen)
        raise refusal("unknown_encoding", cause, Msg("Try utf-8, utf-16, cp1251 or cp1252.")) from None
    except UnicodeError as error:
        raise _undecodable(data, name, chosen, getattr(error, "start", 0)) from None


def _guess(data: bytes, name: str) -> str:
    head = data[:_SAMPLE]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) // 16, 8 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        # Mostly UTF-8 is a damaged file or two files joined. As a code page, every name would be garbled.
        before = data[: error.start].decode("utf-8")
        lossy = data[: error.start + _SAMPLE].decode("utf-8", "replace")
        damaged = lossy.count("\ufffd")
        if _beyond_ascii(before) > 3 or _beyond_ascii(lossy) - damaged >= damaged:
            raise _undecodable(data, name, "utf-8", error.start) from None
        return _code_page(data[max(0, error.start - 20) : error.start + _SAMPLE])
    return "utf-8"


def _beyond_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))


def _code_page(sample: bytes) -> str:
    """Cyrillic words are all high bytes; a Spanish word has one or two among plain letters."""
    cyrillic = spanish = 0
    for word in re.findall(rb"[A-Za-z\xa5\xa8\xaf\xb2-\xb4\xb8\xbf-\xff]{2,}", sample):
        high = sum(byte > 0x7F for byte in word)
        cyrillic += high == len(word) or (high >= 3 and 2 * high > len(word))
        spanish += 0 < 2 * high <= len(word)
    # A Spanish sheet has no Cyrillic word at all, but a Ukrainian one may have a few mistyped Latin ones.
    return "cp1251" if cyrillic * 10 > spanish else "cp1252"


def _undecodable(data: bytes, name: str, encoding: str, start: int) -> RefusedError:
    return refusal(
        "bad_encoding",
        Msg("The text here is not {encoding}: the file is damaged or mixes encodings.", encoding=encoding),
        Msg("Save it again as “CSV UTF-8”, or name its encoding with --encoding."),
        place=Place(name, row=data.count(b"\n", 0, start) + 1),
    )
