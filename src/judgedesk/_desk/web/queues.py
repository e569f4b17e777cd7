"""A route declares the queues in which its requests wait, so that no kind of request can starve another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

Lane = Literal["writes", "pages", "polls", "players", "public", "reports", "passwords", "slow"]
_View = TypeVar("_View", bound=Callable[..., Any])

IN_A_RUSH = "judgedesk.in_a_rush"
"""A key of `request.META`: many other players' polls wait in the same queue."""


@dataclass(frozen=True)
class Queues:
    """A decorator for a view. Where it names none, the server goes by who asks and what they send."""

    reads: Lane | None = None
    writes: Lane | None = None
    polls: Lane = "polls"
    """For those who are signed in."""
    shared_by: Literal["nobody", "the public", "everyone"] = "the public"
    """Who may be sent a copy that was made for someone else."""
    takes_archives: bool = False
    """Whoever is signed in may send it a file as large as a club's whole archive."""

    def __call__(self, view: _View) -> _View:
        vars(view)["queues"] = self
        return view


def queues_of(view: Callable[..., Any]) -> Queues:
    return getattr(view, "queues", Queues())


for_anyone = Queues(reads="public")
"""It is cheap, and the same whoever is signed in."""
a_file = Queues(reads="public", shared_by="everyone")
an_overlay = Queues(reads="public", shared_by="nobody")
"""It is for whoever has its link, and a stream must not lag behind the table."""
a_players_page = Queues(polls="players")
"""A new round must reach it, however many others wait for long standings."""
at_the_table = Queues(reads="pages", writes="writes")
"""A judge's phone waits for it, however many steps it has saved up."""
a_report = Queues(reads="reports")
"""It may draw a picture, write a workbook, or read all of a club's events."""
a_long_read = Queues(reads="slow")
"""It works through all of the desk's data."""
of_a_club = Queues(reads="reports", writes="reports")
a_password = Queues(writes="passwords")
an_upload = Queues(writes="slow")
an_archive = Queues(reads="reports", writes="slow", takes_archives=True)
an_archives_review = Queues(reads="slow", writes="slow", takes_archives=True)
