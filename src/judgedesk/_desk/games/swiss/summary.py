"""The Swiss's results on a card and in the report."""

from collections import Counter
from collections.abc import Mapping, Sequence

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.web.summary import Ending, Summary
from judgedesk._events.needs import Way
from judgedesk._events.view import View
from judgedesk._games.swiss import needs, statistics
from judgedesk._games.swiss.event.event import SwissEvent
from judgedesk._reports.report import Column

_ENDINGS = {
    "clear": Msg("A clear win"),
    "close": Msg("A close win"),
    "draw": Msg("Draw"),
    "forfeit": Msg("A forfeit"),
}


def _progress(view: View[SwissEvent], settled: Sequence[bool]) -> Text:
    event = view.event
    number = event.current_round() or event.last_round()
    if all(settled) and event.cut_rounds():
        return Msg("After: {round}", round=event.round_name(event.cut_rounds()[-1]))
    if all(settled):
        return Msg("After round {round} of {planned}", round=number, planned=event.planned(view.rules))
    return Msg("Being played: {round}", round=event.round_name(event.current_round() or 0))


def _by_round(view: View[SwissEvent]) -> Mapping[int, Counter[str]]:
    return statistics.endings(view.event.record(view.rules)[0], view.rules)


def _endings(view: View[SwissEvent]) -> list[Ending]:
    in_all = sum(_by_round(view).values(), Counter[str]())
    return [Ending(key, name, in_all[key]) for key, name in _ENDINGS.items()]


def _way(way: Way) -> Text:
    if way.ending == "draw":
        return Msg("a draw")
    if way.ending == "won":
        return Msg("a win by {amount} or more", amount=way.amount) if way.amount else Msg("any win")
    return Msg("a loss by {amount} or less", amount=way.amount) if way.amount else Msg("any loss")


def _ways(ways: Sequence[Way]) -> list[Text]:
    is_any = list(ways) == [Way("won"), Way("draw"), Way("lost")]
    return [Msg("any result")] if is_any else list(map(_way, ways))


SUMMARY = Summary[SwissEvent](
    points=Column(Msg("Points", context="swiss")),
    figures={"victory_points": Column(Msg("VP")), "wins": Column(Msg("Wins"))},
    progress=_progress,
    endings=_endings,
    report=lambda view: {
        "by_round": _by_round(view),
        "has_cut": bool(view.rules.top_cut or view.event.cut_rounds()),
        "is_predictable": needs.is_predictable(view.rules),
    },
    ways=_ways,
)
