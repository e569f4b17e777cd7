"""Mafia's results on a card and in the report."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.summary import Ending, Summary
from judgedesk._events.game import Scored
from judgedesk._events.needs import Way
from judgedesk._events.view import View
from judgedesk._games.mafia import statistics
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.ledger import Ledger
from judgedesk._games.mafia.needs import largest_extra
from judgedesk._games.mafia.record import RESULT_NAMES
from judgedesk._games.mafia.scored import ScoredMafia
from judgedesk._games.mafia.season_names import AWARD_NAMES
from judgedesk._reports.report import Cell, Column


def _awards(scored: Scored) -> list[list[Cell]]:
    """Those who are level share one, as they do at the ceremony."""
    return [
        [AWARD_NAMES[award], each["player"], each["value"]]
        for award, best in scored.more["awards"].items()
        for each in best
        if each["value"] == best[0]["value"] > 0
    ]


def _ledger(view: View[MafiaEvent]) -> Ledger:
    scored = view.scored()
    assert isinstance(scored, ScoredMafia)
    return scored.ledger


def _endings(view: View[MafiaEvent]) -> list[Ending]:
    results = Counter(game.result for game in _ledger(view).record.games)
    return [Ending(result, name, results[result]) for result, name in RESULT_NAMES.items()]


def _report(view: View[MafiaEvent]) -> Context:
    ledger = _ledger(view)
    games, scores = ledger.record.games, {id(game): each for game, each in ledger.games}
    judges = [table.judge for _, _, table, _ in view.event.confirmed()]
    return {
        "seats": statistics.by_seat(games),
        "judging": statistics.by_judge(
            (judge, game, scores[id(game)]) for judge, game in zip(judges, games, strict=True) if judge
        ),
        "unjudged": judges.count(None),
        "fewest_games": statistics.FEWEST_GAMES,
        "largest_extra": largest_extra(view.rules),
        "pending": len(view.event.pending(view.rules)),
        "hundredths": _hundredths,
    }


def _hundredths(average: Fraction | None, sign: str = "") -> str:
    return "–" if average is None else f"{Decimal(round(average * 100)).scaleb(-2):{sign}.2f}"


def _way(way: Way) -> Text:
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


def _ways(ways: Sequence[Way]) -> list[Text]:
    return [Msg("any result")] if list(ways) == [Way("won"), Way("lost")] else list(map(_way, ways))


SUMMARY = Summary[MafiaEvent](
    figures={"sigma": Column("Σ"), "wins": Column(Msg("Wins")), "games": Column(Msg("Games"))},
    awards=_awards,
    endings=_endings,
    report=_report,
    ways=_ways,
)
