"""Who is kept apart and who has a stated bye, as this visitor sees it."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import Raw

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.visit import Visit
from judgedesk._events.commands import Step
from judgedesk._events.steps import Unsettled
from judgedesk._games.swiss.apart import group_text, yielded_text
from judgedesk._games.swiss.event.byes import AskForBye, CancelBye, GiveBye
from judgedesk._games.swiss.event.event import SwissEvent
from judgedesk._games.swiss.options import options_on
from judgedesk._games.swiss.record import Apart
from judgedesk._games.swiss.round_report import sits_out


class ShownWishes:
    """Only the staff see who is kept apart, since the reason may be a private one."""

    def __init__(self, visit: Visit[SwissEvent]) -> None:
        self._visit, self._event = visit, visit.event

    def options(self) -> Iterator[Text]:
        yield from options_on(self._visit.view.rules)
        if self._event.apart:
            yield Msg("Some players are kept apart")
        if any(bye.points for bye in self._event.byes.values()):
            yield Msg("Requested or earned byes")

    def groups(self) -> Iterator[Unsettled]:
        names = self._visit.view.names
        for key, group in self._event.apart.items() if self._visit.is_staff else ():
            steps = [
                Step(Msg("Edit"), "pair_apart", {"group": key}),
                Step(Msg("Let them meet"), "pair_apart", {"group": key}, at_once=True),
            ]
            yield Unsettled(
                group_text(Apart(tuple(names[each] for each in group.players), group.rounds)), steps
            )

    def had_to_meet(self, number: int) -> Text:
        if not (self._visit.is_staff and number in self._event.yielded):
            return ""
        tables = [each.players for each in self._event.rounds[number].tables]
        pairs = [pair for pair in tables if self._event.had_to_meet(number, pair)]
        return (
            yielded_text([[self._visit.view.names[each] for each in pair] for pair in pairs]) if pairs else ""
        )

    def byes(self, entrant: int | None = None) -> Iterator[Unsettled]:
        """Those still to come. On a player's page, the staff also see the past ones, to correct them."""
        visit, event = self._visit, self._event
        if not (visit.is_staff or (entrant and visit.actor.entrant == entrant)):
            return
        for key, bye in sorted(event.byes.items(), key=lambda each: each[1].round):
            is_ahead = bye.round > event.last_published() and self._is_in(bye.entrant)
            if entrant in (None, bye.entrant) and (is_ahead or (entrant and visit.is_staff and bye.points)):
                said = Joined(
                    " · ",
                    "" if entrant else visit.view.names[bye.entrant],
                    Msg("Round {round}", round=bye.round),
                    sits_out(Decimal(bye.points)) if bye.points else Msg("Asked to sit out; no answer yet"),
                )
                fields = {"entrant": bye.entrant, "round": bye.round}
                steps = [
                    Step(Msg("Change the points") if bye.points else GiveBye.title, GiveBye.action, fields),
                    Step(CancelBye.title, CancelBye.action, {"bye": key}, at_once=True),
                ]
                yield Unsettled(said, steps)

    def api_keys(self) -> Context:
        visit, event = self._visit, self._event
        byes = [
            {
                "id": key,
                "player": bye.entrant,
                "round": bye.round,
                "points": bye.points and Raw(str(Decimal(bye.points))),
            }
            for key, bye in event.byes.items()
            if visit.is_staff or visit.actor.entrant == bye.entrant
        ]
        if not visit.is_staff:
            return {"byes": byes} if byes else {}
        return {
            "apart": [
                {"id": key, "players": each.players, "rounds": each.rounds}
                for key, each in event.apart.items()
            ],
            "byes": byes,
            "fixed_tables": [
                {"player": player, "table": table} for player, table in event.fixed_tables.items()
            ],
            "declined": event.declined,
        }

    def _is_in(self, entrant: int) -> bool:
        """Through the view, so that other tables' results do not redraw a player's page."""
        return (
            self._event.entrants[entrant].status == "entered" and entrant not in self._visit.view.thrown_out()
        )

    def player_actions(self, entrant: int) -> Iterator[Step]:
        visit, event = self._visit, self._event
        if not self._is_in(entrant):
            return
        yield Step("", GiveBye.action, {"entrant": entrant})
        rules = visit.view.rules
        if (
            rules.bye_requests
            and not visit.may(GiveBye.action)
            and event.last_published() < event.planned(rules)
        ):
            yield Step("", AskForBye.action, {"entrant": entrant})
