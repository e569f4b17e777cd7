"""Numbers as people type them, and as spreadsheets mangle them."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._sheets.words import DASHES, Words

_NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d{0,20})?|\.\d{1,20})(e[-+]?\d{1,2})?", re.ASCII | re.IGNORECASE)
_SIGNIFICANT = 15

_MONTHS = Words(
    {
        1: "jan, січ, янв, ene",
        2: "feb, лют, фев",
        3: "mar, бер, мар",
        4: "apr, кві, апр, abr",
        5: "may, тра, май, мая",
        6: "jun, чер, июн",
        7: "jul, лип, июл",
        8: "aug, сер, авг, ago",
        9: "sep, вер, сен",
        10: "oct, жов, окт",
        11: "nov, лис, ноя",
        12: "dec, гру, дек, dic",
    }
)


class Date(NamedTuple):
    day: int
    month: int
    year: int | None


def tidy(cell: str) -> str:
    """With plain digits and dashes, and without the apostrophe that keeps Excel's hands off."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell.replace("№", "#")).translate(DASHES)
    return cell.strip().removeprefix("'")


def number(cell: str) -> Decimal | None:
    """Reads 0.4, 0,4, +0.4, −0.4, (0.4), 0.4- and 4E-1."""
    text = tidy(cell).replace(",", ".")
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    elif text.endswith("-"):
        text = f"-{text[:-1]}"
    if text.startswith(("- ", "+ ")):
        text = text[0] + text[1:].lstrip()
    if not _NUMBER.fullmatch(text):
        return None
    value = Decimal(text)
    if len(value.as_tuple().digits) > _SIGNIFICANT:  # a program's binary noise: 0.6000000000000001
        value = Decimal(f"{value:.{_SIGNIFICANT}g}")
    return value if value.adjusted() < _SIGNIFICANT else None


def whole_number(cell: str) -> int | None:
    if cell.isascii() and cell.isdigit() and len(cell) < _SIGNIFICANT:
        return int(cell)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", tidy(cell)):
        return None  # 1.000 is one in London and a thousand in Madrid
    value = number(cell)
    return int(value) if value is not None and value == int(value) else None


def label(cell: str) -> str:
    """A game's or a table's name. Some programs write 12 as 12.0."""
    text = " ".join(cell.split())
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


def date(cell: str) -> Date | None:
    """A cell that a spreadsheet took for a date: 2001-02-04, 04.02.2001, 4/2/01 or 06.січ."""
    text = tidy(cell).removesuffix(" 00:00:00").removesuffix(" 0:00")
    if found := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", text):
        return Date(int(found[3]), int(found[2]), int(found[1]))
    if found := re.fullmatch(r"(\d\d?)[./-](\d\d?)[./-](\d{4}|0\d)", text):
        year = int(found[3])
        return Date(int(found[1]), int(found[2]), year if year > 99 else 2000 + year)
    if (found := re.fullmatch(r"(\d\d?)[./ -]([^\W\d]{3,9})\.?", text)) and (
        month := _MONTHS.meaning(found[2][:3])
    ):
        return Date(int(found[1]), month, None)
    return None


_RETYPE = Msg("Format the column as text, and type the value again.")

DATED = Problem(
    "date_in_cell", Msg("A spreadsheet turned this into a date, and what was typed is unclear."), _RETYPE
)


def undated(reading: str) -> Problem:
    cause = Msg("A spreadsheet turned this into a date. It is read as {reading}.", reading=reading)
    return Problem("was_date", cause, _RETYPE)
