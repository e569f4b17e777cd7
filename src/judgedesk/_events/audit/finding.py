"""One line of a check's report."""

from typing import Literal, NamedTuple

from judgedesk._core.i18n import Text


class Finding(NamedTuple):
    code: str
    verdict: Literal["ok", "note", "fault"]
    """A note is no fault, but a doubter would want to know: a change by hand, or something left unproven."""
    about: Text
    said: Text
    round: int | None = None
    event: str = ""
