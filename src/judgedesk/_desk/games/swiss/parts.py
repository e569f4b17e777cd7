"""What the Swiss's macros lay out on the shared pages."""

import datetime
from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.web.ledger import Earned, Item, Outcome
from judgedesk._desk.web.visit import Visit
from judgedesk._events.commands import Step
from judgedesk._events.facts import Table
from judgedesk._events.game import Explanation
from judgedesk._games.swiss.cut.stages import NAMES, in_order_of_play
from judgedesk._games.swiss.event.event import MODES, Score, SwissEvent
from judgedesk._games.swiss.event.matches import INCIDENTS, SANCTIONS
from judgedesk._games.swiss.record import PLAYOFF, is_cut, is_swiss
from judgedesk._games.swiss.round_report import sits_out
from judgedesk._games.swiss.scoring import Line, lines_of


class MatchState(NamedTuple):
    text: Text
    pill: str = ""
    is_score: bool = False


def _clock(event: SwissEvent, number: int, extra_minutes: int = 0) -> int | None:
    """When the time runs out, in seconds since 1970."""
    started, minutes = event.rounds[number].started, event.plan.minutes + extra_minutes
    return int((started + datetime.timedelta(minutes=minutes)).timestamp()) if started else None


def _totals(score: Score | None) -> Text:
    return Joined("–", *score.totals) if score and score.totals else ""


def _bye(visit: Visit[SwissEvent], table: Table) -> Text:
    stated = visit.event.stated(table)
    return Msg("Bye") if stated is None else sits_out(stated) if visit.sees_points else Msg("Sits out")


class ShownMatch:
    """One table, as this visitor sees it."""

    def __init__(self, visit: Visit[SwissEvent], number: int, table: Table) -> None:
        self._visit, self._number, self._table = visit, number, table
        self._result = visit.event.result(number, table.number)
        self.names = [visit.view.names[each] for each in table.players]
        self.fields = {"round": number, "table": table.number}
        self.is_bye, self.is_open = len(table.players) < 2, not visit.event.is_settled(number, table)

    def ends(self) -> int | None:
        return _clock(self._visit.event, self._number, self._table.extra_minutes) if self.is_open else None

    def state(self) -> MatchState:
        result = self._result
        if self.is_bye:
            return MatchState(_bye(self._visit, self._table))
        if self.is_open and result.is_disputed():
            return MatchState(Msg("Disputed"), "bad")
        if self.is_open:
            return MatchState(Msg("Reported"), "warn") if result.claims else MatchState("–")
        if not self._visit.sees_points:
            return MatchState(Msg("Played"))
        if any(each.sanction != "note" for each in result.rulings):
            return MatchState(Msg("Forfeit"))
        return MatchState(_totals(result.score) or Msg("Played"), is_score=True)

    def winner(self) -> str | None:
        view = self._visit.view
        return (
            view.event.match(self._number, self._table, view.names).winner()
            if self._visit.sees_points
            else ""
        )

    def lines(self) -> list[tuple[str, Line, Text]]:
        """Each player's points, with the rule behind them."""
        if self.is_open or not self._visit.sees_points:
            return []
        view = self._visit.view
        match = view.event.match(self._number, self._table, view.names)
        scored = zip(match.players(), lines_of(match, view.rules), strict=True)
        return [(player, line, self.rule_behind(line.clause)) for player, line in scored]

    def rule_behind(self, clause: str) -> Text:
        """The clause on forfeits lists offences, and beside a name that would accuse the player of them."""
        if clause != self._visit.view.rules.cites.forfeit:
            return self._visit.view.book.clauses[clause].wording
        named = (
            Joined(" – ", self.names[each.side], INCIDENTS[each.incident])
            for each in self._result.rulings
            if each.sanction != "note" and each.incident != "other"
        )
        return Joined(". ", *named, Msg("A forfeit replaces any totals."))

    def _claimed(self, score: Score) -> Text:
        first, second = self.names
        winner = "" if score.winner is None else Joined(": ", Msg("Winner"), self.names[score.winner])
        return Joined(" · ", Joined(" ", first, _totals(score), second), winner)

    def claims(self) -> list[tuple[str, Text]]:
        """What each player has reported, for a referee."""
        shown = self._result.claims if self.is_open and self._visit.is_judge else ()
        return [(self.names[each.side], self._claimed(each.score)) for each in shown]

    def reports(self, entrant: int) -> tuple[Text, Text, dict[str, object]]:
        """The player's own report, their opponent's, and the fields that would agree with the opponent's."""
        side, scores = (
            self._table.players.index(entrant),
            {each.side: each.score for each in self._result.claims},
        )
        mine, theirs = scores.get(side), scores.get(1 - side)
        own = self._claimed(mine) if mine else ""
        if theirs is None:
            return own, "", {}
        totals = dict(zip(("score_a", "score_b"), theirs.totals or (), strict=False))
        winner = "" if theirs.winner is None else "ab"[theirs.winner]
        return own, self._claimed(theirs), {**self.fields, **totals, "winner": winner}

    def rulings(self) -> list[tuple[str, Text, dict[str, object]]]:
        """Whom each is against, what it says, and the fields that withdraw it."""
        visit = self._visit
        return [
            (
                self.names[each.side],
                Joined(
                    " · ",
                    SANCTIONS[each.sanction],
                    INCIDENTS[each.incident] if each.incident != "other" else "",
                    each.note if visit.is_staff else "",
                    each.by,
                ),
                {**self.fields, "side": each.side, "sanction": each.sanction},
            )
            for each in self._result.rulings
            if visit.sees_points or visit.is_judge
        ]

    def entering(self) -> Step:
        return Step(Msg("Correct the result") if self._result.score else "", "enter_result", self.fields)

    def actions(self) -> list[Step]:
        visit, is_playoff = self._visit, self._number == PLAYOFF
        present = [(side, name) for side, name in enumerate(self.names) if not self._result.is_absent(side)]
        # The second player may be missing too, except from a match that needs a winner.
        may_be_missing = self.is_open or (is_swiss(self._number) and len(present) < len(self.names))
        no_shows = [
            Step(
                Msg("No-show: {player}", player=name), "no_show", {**self.fields, "side": side}, at_once=True
            )
            for side, name in present
            if may_be_missing
        ]
        offered = {
            "extend_table": self.is_open,
            "cancel_play_off": self.is_open and is_playoff,
            "rule": True,
            "appeal": visit.is_staff or visit.actor.entrant in self._table.players,
        }
        return no_shows + [
            Step("", action, self.fields) for action, is_offered in offered.items() if is_offered
        ]

    def is_visitors_own(self) -> bool:
        return self.is_open and self._visit.actor.entrant in self._table.players


class SwissParts:
    def __init__(self, visit: Visit[SwissEvent]) -> None:
        self._visit, self._event = visit, visit.event
        self.mode = MODES[visit.event.plan.mode]

    def match(self, number: int, table: Table) -> ShownMatch:
        return ShownMatch(self._visit, number, table)

    def ends(self, number: int) -> int | None:
        is_over = all(self._event.is_settled(number, each) for each in self._event.rounds[number].tables)
        return None if is_over else _clock(self._event, number)

    def place(self, table: Table, entrant: int) -> Text:
        rival = next((self._visit.view.names[each] for each in table.players if each != entrant), None)
        return (
            Msg("Table {table}, against {rival}", table=table.number, rival=rival)
            if rival
            else _bye(self._visit, table)
        )

    def round_actions(self, number: int) -> list[Step]:
        event, fields, steps = self._event, {"round": number}, []
        is_published, can_change = event.rounds[number].published, event.can_change(number)
        if number == event.last_round() != PLAYOFF and not event.cut_rounds():
            steps += (
                []
                if is_published
                else [Step(Msg("Publish the round"), "publish_round", fields, at_once=True)]
            )
            steps.append(Step("", "swap_players"))
            steps += (
                [Step(Msg("Pair it again"), "draw_round", {**fields, "again": True})] if can_change else []
            )
        if can_change:
            steps.append(Step("", "discard_round", fields))
        if is_published and number == event.current_round():
            label = Msg("Restart the clock") if event.rounds[number].started else Msg("Start the clock")
            steps.append(Step(label, "start_clock", fields, at_once=True))
        return steps


def _outcome(reason: str) -> Outcome:
    if reason in ("draw", "stated_bye"):  # such a bye is neither won nor lost
        return "drawn"
    return "won" if reason in ("win", "bye") or reason.endswith("_won") else "lost"


def ledger(visit: Visit[SwissEvent], entrant: int, explained: Explanation) -> list[Earned]:
    event = visit.event
    # Only in play-offs can a player have two tables in a round, and both lists hold those in one order.
    tables = sorted(visit.view.seats_of(entrant), key=lambda each: in_order_of_play(each[0]))
    earned = []
    for (number, table), line, row in zip(tables, explained.lines, explained.table.rows[:-1], strict=True):
        if event.is_settled(number, table):
            gained = Joined(" ", Msg("VP"), line["victory_points"]) if line["victory_points"] else ""
            rule = ShownMatch(visit, number, table).rule_behind(line["clause"])
            item = Item(Decimal(line["amount"]), Joined(" · ", row[-1], gained), rule)
            title = (
                NAMES[event.match(number, table, visit.view.names).round]
                if is_cut(number)
                else event.round_name(number)
            )
            earned.append(Earned(title, (number, table.number), [item], _outcome(line["reason"])))
    return earned
