"""The organiser's remote control of the prize ceremony."""

from typing import NamedTuple

from django.http import Http404, HttpResponse, HttpResponseRedirect

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.web.forms import CommandForm
from judgedesk._desk.web.pages.commands import Pause, send
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import RUNNERS
from judgedesk._events.facts import Event, Prize
from judgedesk._events.prizes import as_last_shown, title_of, to_come, winners_of
from judgedesk._events.running import EndCeremony, RevealPrize, StartCeremony, StepBack

_STEPS = {kind.action: kind for kind in (RevealPrize, StepBack, EndCeremony)}
_CHANGED = Msg("The next step had changed, so this press did nothing. Check it, and press again.")


class _Cue(NamedTuple):
    """A prize, for the one who reads it out."""

    title: Text
    prize: Prize
    winners: Text
    replaces: Text = ""


def _cue(event: Event, prize: Prize, *, is_coming: bool) -> _Cue:
    replaces = winners_of(as_last_shown(event, prize)) if is_coming and prize.is_correction else ""
    return _Cue(title_of(event, prize), prize, winners_of(prize), replaces)


def _step(visit: Visit) -> HttpResponse | Pause:
    posted = visit.request.POST
    if not (kind := _STEPS.get(posted.get("step", ""))):
        raise Http404
    if not (command := CommandForm(kind, visit.view, posted.dict(), posted).built()):
        raise Http404
    answer = send(visit, command)
    if isinstance(answer, Pause):
        visit.reread()
        visit.rebase()
        return answer
    return HttpResponseRedirect(visit.home() if kind is EndCeremony else visit.request.path)


@event_page(RUNNERS, live=True, posts=True)
def ceremony(visit: Visit) -> HttpResponse:
    if not visit.event.kind.has_prizes:
        raise Http404
    pause = _step(visit) if visit.request.method == "POST" else Pause()
    if isinstance(pause, HttpResponse):
        return pause
    event, shown = visit.event, visit.event.ceremony.shown
    coming = [_cue(event, each, is_coming=True) for each in to_come(visit.view)]
    return visit.render(
        "ceremony.html",
        Msg("Prize ceremony"),
        pause.status(),
        pause=pause._replace(moved=()),
        refusals=[_CHANGED] if pause.moved else [each.message() for each in pause.faults],
        on_screen=_cue(event, shown[-1], is_coming=False) if shown else None,
        coming=coming,
        corrections=[each for each in coming if each.replaces],
        waiting=[each.text for each in event.blockers(visit.view.rules) if each.awaits_result],
        start=CommandForm(StartCeremony, visit.view, {"places": str(event.ceremony.places)}),
    )
