"""A top cut for people and for programs."""

from collections.abc import Mapping
from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._games.swiss.cut.bracket import Bracket
from judgedesk._games.swiss.cut.stages import KEYS, NAMES
from judgedesk._games.swiss.record import Match
from judgedesk._reports.report import Cell, Column, Table


def _in_order(bracket: Bracket) -> list[Match]:
    return [slot.match for slot in bracket.slots() if slot.match]


def _totals(match: Match) -> list[int] | None:
    is_scored = match.player_b and match.score_a is not None and not match.offenders()
    return list(map(match.total_of, match.players())) if is_scored else None


def cut_data(bracket: Bracket) -> dict[str, Any]:
    matches = [
        {
            "round": KEYS[each.round],
            "players": list(each.players()),
            "totals": _totals(each),
            "winner": each.goes_through() or None,
        }
        for each in _in_order(bracket)
    ]
    return {"size": bracket.size, "champion": bracket.champion() or None, "matches": matches}


def cut_table(bracket: Bracket) -> Table:
    rows: list[list[Cell]] = [
        [
            NAMES[each.round],
            each.player_a,
            each.player_b or Msg("Bye"),
            Msg("Forfeit") if each.offenders() else Joined("–", *_totals(each) or ()),
            each.goes_through(),
        ]
        for each in _in_order(bracket)
    ]
    headings = (Msg("Round"), Msg("Player"), Msg("Opponent"), Msg("Result"), Msg("Winner"))
    columns = [Column(each, is_text=True) for each in headings]
    return Table(Msg("Top {size}", size=bracket.size), columns, rows, sectioned=True)


def cut_notes(bracket: Bracket, swiss_ranks: Mapping[str, int | None]) -> list[Text]:
    inside = bracket.reached()
    lowest = max((swiss_ranks[each] or 0 for each in inside), default=0)
    passed = [each for each, rank in swiss_ranks.items() if rank and rank < lowest and each not in inside]
    notes: list[Text] = [
        Msg("The knockout orders its players by the round reached, then the Swiss table. It adds no points.")
    ]
    if passed:
        notes.append(Msg("Placed high enough for the knockout, but not in it: {players}.", players=passed))
    return notes
