"""An event's report."""

import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import groupby, islice
from typing import Any
from weakref import WeakKeyDictionary

from django.http import HttpResponse
from markupsafe import Markup

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.sharing.card import one_line
from judgedesk._desk.sharing.event_card import offer
from judgedesk._desk.web.chart import Line, line_chart
from judgedesk._desk.web.figures import percent
from judgedesk._desk.web.game_pages import game_context
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events import race
from judgedesk._events.needs import Need, Way
from judgedesk._events.view import View
from judgedesk._games.mafia import statistics
from judgedesk._games.mafia.needs import largest_extra
from judgedesk._games.mafia.record import RESULT_NAMES
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.statistics import endings

_CONTENDERS = 20
_ENDINGS = {
    "clear": Msg("A clear win"),
    "close": Msg("A close win"),
    "draw": Msg("Draw"),
    "forfeit": Msg("A forfeit"),
}

_derived: WeakKeyDictionary[View[Any], dict[str, Any]] = WeakKeyDictionary()
_deriving = threading.Lock()  # a crowd that asks at once waits for one answer


@event_page(live=True)
def report(visit: Visit) -> HttpResponse:
    return visit.render(
        f"sharing/{visit.stored.game}-report.html",
        Msg("Report"),
        share=offer(visit),
        chart=_chart,
        leads=_leads,
        ways=partial(_ways, visit.stored.game),
        hundredths=_hundredths,
        percent=percent,
        **game_context(visit),
        **(_kept_figures(visit.view) if visit.sees_points else {}),
    )


def _kept_figures(view: View[Any]) -> dict[str, Any]:
    if view not in _derived:
        with _deriving:
            _derived[view] = _derived.get(view) or _figures(view)
    return _derived[view]


def _figures(view: View[Any]) -> dict[str, Any]:
    contenders = list(islice(GAMES[view.event.game].events.needs(view) or (), _CONTENDERS + 1))
    points = {row["player"]: row[view.event.points_key] for row in view.scored().standings}
    return (_mafia if view.event.game == "mafia" else _swiss)(view) | {
        "races": race.races(view),
        "needs": _alike(contenders[:_CONTENDERS], points),
        "has_more_contenders": len(contenders) > _CONTENDERS,
        "points": points,
    }


def _alike(needs: Sequence[Need], points: Mapping[str, object]) -> list[tuple[Need, list[str]]]:
    """Players who are level, and need the same, share one block."""
    blocks: dict[object, tuple[Need, list[str]]] = {}
    for need in needs:
        key = points.get(need.player), *(ways if ways is None else tuple(ways) for ways in need[1:])
        blocks.setdefault(key, (need, []))[1].append(need.player)
    return list(blocks.values())


def _mafia(view: View[Any]) -> dict[str, Any]:
    scored: Any = view.scored()
    games = scored.ledger.record.games
    scores = {id(game): each for game, each in scored.ledger.games}
    judges = [table.judge for _, _, table, _ in view.event.confirmed()]
    results = Counter(game.result for game in games)
    return {
        "endings": [(result, name, results[result]) for result, name in RESULT_NAMES.items()],
        "seats": statistics.by_seat(games),
        "judging": statistics.by_judge(
            (judge, game, scores[id(game)]) for judge, game in zip(judges, games, strict=True) if judge
        ),
        "unjudged": judges.count(None),
        "fewest_games": statistics.FEWEST_GAMES,
        "largest_extra": largest_extra(view.rules),
        "pending": len(view.event.pending(view.rules)),
    }


def _swiss(view: View[Any]) -> dict[str, Any]:
    by_round = endings(view.event.record(view.rules)[0], view.rules)
    in_all = sum(by_round.values(), Counter[str]())
    return {"endings": [(key, name, in_all[key]) for key, name in _ENDINGS.items()], "by_round": by_round}


def _chart(title: Text, ran: race.Race, labels: Sequence[Markup]) -> str:
    lines = [Line(one_line(name), gaps) for name, gaps in ran.gaps.items()]
    return line_chart(title, [each.striptags() for each in labels], lines)


def _leads(ran: race.Race) -> list[tuple[list[str], list[int]]]:
    """Who led, and after which rounds."""
    spells = groupby(zip(ran.rounds, ran.leaders, strict=True), lambda each: each[1])
    return [(names, [number for number, _ in led]) for names, led in spells if names]


def _hundredths(average: Fraction | None, sign: str = "") -> str:
    return "–" if average is None else f"{Decimal(round(average * 100)).scaleb(-2):{sign}.2f}"


def _mafia_way(way: Way) -> Text:
    is_won = way.ending == "won"
    if way.killed_first:
        return Joined(
            " ",
            Msg("a win when killed first") if is_won else Msg("a loss when killed first"),
            Msg("(best move and extra: {amount} or more)", amount=way.amount) if way.amount else "",
        )
    if not way.amount:
        return Msg("any win") if is_won else Msg("any loss")
    if is_won:
        return Msg("a win with an extra of {amount} or more", amount=way.amount)
    return Msg("a loss with an extra of {amount} or more", amount=way.amount)


def _swiss_way(way: Way) -> Text:
    if way.ending == "draw":
        return Msg("a draw")
    if way.ending == "won":
        return Msg("a win by {amount} or more", amount=way.amount) if way.amount else Msg("any win")
    return Msg("a loss by {amount} or less", amount=way.amount) if way.amount else Msg("any loss")


def _ways(game: str, ways: Sequence[Way]) -> list[Text]:
    if ways == [Way("idle")]:
        return [Msg("no game left to play")]
    if list(ways) == [Way("won"), *[Way("draw")] * (game == "swiss"), Way("lost")]:
        return [Msg("any result")]
    return list(map(_mafia_way if game == "mafia" else _swiss_way, ways))
