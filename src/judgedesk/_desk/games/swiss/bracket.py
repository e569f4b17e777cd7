"""A top cut's bracket, as the pages, the paper and the projector lay it out."""

from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.service.sight import Sight
from judgedesk._events.facts import Table
from judgedesk._events.view import View
from judgedesk._games.swiss.cut.bracket import Slot
from judgedesk._games.swiss.cut.stages import NAMES, PLAYERS, name_of
from judgedesk._games.swiss.event.cut import round_of
from judgedesk._games.swiss.event.event import FOR_THIRD, SwissEvent
from judgedesk._games.swiss.event.playoffs import ranking
from judgedesk._games.swiss.record import FINAL, QUARTERFINAL, SEMIFINAL, THIRD, TOP_32

_ROUNDS_A_PART = 3


class Side(NamedTuple):
    entrant: int | None = None
    name: Text = ""
    """Empty while the match before is undecided."""
    place: int | None = None
    """After the Swiss rounds."""
    total: int | Text = ""
    outcome: str = ""
    """won or lost, once it is decided."""


class Bout(NamedTuple):
    sides: list[Side]
    at: tuple[int, int] | None = None
    """Its round and table, once it is paired."""
    is_open: bool = False


class Tree(NamedTuple):
    title: Text
    rounds: list[tuple[Text, list[Bout]]]
    third: Bout | None = None
    champion: str = ""


class ShownBracket:
    def __init__(self, view: View[SwissEvent]) -> None:
        self._view, self._ranking = view, ranking(view)
        self._bracket = self._ranking.bracket
        self._title = Msg("Top {size}", size=self._bracket.size)

    def whole(self) -> Tree:
        return self._tree(self._bracket.rounds[FINAL][0], len(self._bracket.rounds))

    def sheets(self) -> list[Tree]:
        """Eight players to each, so that names stay whole."""
        return [*self._early_parts(), self._last_eight()]

    def slides(self) -> list[Tree]:
        is_early = self._bracket.matches[-1].round < QUARTERFINAL
        return self._early_parts() if is_early else [self._last_eight()]

    def _last_eight(self) -> Tree:
        return self._tree(self._bracket.rounds[FINAL][0], _ROUNDS_A_PART)

    def _early_parts(self) -> list[Tree]:
        rounds = list(self._bracket.rounds.values())
        roots = rounds[_ROUNDS_A_PART - 1] if self._bracket.size > PLAYERS[QUARTERFINAL] else []
        return [
            self._tree(root, _ROUNDS_A_PART)._replace(
                title=Msg("{title}, part {part} of {parts}", title=self._title, part=at, parts=len(roots))
            )
            for at, root in enumerate(roots, start=1)
        ]

    def _tree(self, root: Slot, depth: int) -> Tree:
        rounds: list[tuple[Text, list[Bout]]] = []
        slots: Sequence[Slot] = [root]
        while slots and len(rounds) < depth:
            rounds.insert(0, (NAMES[slots[0].round], list(map(self._bout, slots))))
            slots = [feeder for slot in slots for feeder in slot.feeders]
        if root.round != FINAL:
            return Tree(self._title, rounds)
        third = next(map(self._bout, self._bracket.rounds.get(THIRD, ())), None)
        return Tree(self._title, rounds, third, self._bracket.champion())

    def _bout(self, slot: Slot) -> Bout:
        match, ids = slot.match, self._view.ids
        if match is None:
            return Bout([self._side(slot, name) if name else Side() for name in slot.entrants() or ["", ""]])
        number = round_of(match)
        table = self._view.event.rounds[number].table_of(ids[match.player_a])
        sides = [self._side(slot, name) for name in match.players()] + [Side(name=Msg("Bye"), outcome="lost")]
        return Bout(sides[:2], (number, table.number) if table else None, match.is_open())

    def _side(self, slot: Slot, name: str) -> Side:
        side, match = Side(self._view.ids[name], name, self._ranking.swiss_ranks[name]), slot.match
        if match is None or match.is_open():
            return side
        total: int | Text = ""
        if name in match.offenders():
            total = Msg("forfeit", context="bracket")
        elif match.player_b and match.score_a is not None and not match.offenders():
            total = match.total_of(name)
        return side._replace(total=total, outcome="won" if name == slot.winner() else "lost")


class ShownCut:
    def __init__(self, visit: Sight[SwissEvent]) -> None:
        self._visit = visit

    def bracket(self) -> ShownBracket | None:
        """It tells who won, so it is hidden with the standings."""
        sight = self._visit
        return ShownBracket(sight.view) if sight.event.cut_rounds() and sight.sees_points else None

    def short_name(self, number: int) -> Text | int:
        return Msg("Top {size}", size=PLAYERS[number]) if TOP_32 <= number <= SEMIFINAL else name_of(number)

    def is_for_third(self, table: Table) -> bool:
        return table.label == FOR_THIRD
