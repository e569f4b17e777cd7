"""The history: a sentence for each write, by round."""

import datetime
from itertools import groupby
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpResponse

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.web import wording
from judgedesk._desk.web.telling import Telling
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import SENIORS
from judgedesk._events.grounds import Difference

_ENTRIES_A_PAGE = 40
_LONGEST_QUERY = 100


class Told(NamedTuple):
    number: int
    at: datetime.datetime
    who: Text
    did: Text
    reason: str
    lines: list[Difference]
    is_withheld: bool
    is_undone: bool
    can_be_undone: bool


def _told(telling: Telling, number: int) -> Told:
    deed = telling.deed(number, telling.log.rounds[number])
    shown, is_undone = deed.shown, number in telling.log.undone
    is_one_table = [each.field for each in shown.changes] == ["results"]  # which the sentence has named
    return Told(
        number,
        shown.entry.at,
        telling.who(deed),
        telling.did(deed),
        telling.reason(deed),
        wording.described(shown.changes, deed.view, names_subject=not is_one_table),
        shown.is_withheld,
        is_undone,
        can_be_undone=bool(shown.entry.changes) and not is_undone,
    )


@event_page(SENIORS, live=True)
def history(visit: Visit) -> HttpResponse:
    telling, asked = Telling(visit), visit.request.GET
    rounds, query = telling.log.rounds, asked.get("q", "").strip()[:_LONGEST_QUERY]
    headings = telling.headings()
    choices = {"before" if each is None else str(each): each for each in headings}
    chosen = asked.get("round", "") if asked.get("round") in choices else ""
    found = [
        number
        for number, under in reversed(rounds.items())
        if (not chosen or under == choices[chosen])
        and (not query or telling.has(telling.deed(number, under), query))
    ]
    page = Paginator(found, _ENTRIES_A_PAGE).get_page(asked.get("page"))
    return visit.render(
        "history.html",
        Msg("History"),
        page=page,
        groups=[
            (headings[under], [_told(telling, number) for number in numbers])
            for under, numbers in groupby(page, rounds.get)
        ],
        query=query,
        chosen=chosen,
        choices={key: headings[each] for key, each in choices.items()} if len(choices) > 1 else {},
    )
