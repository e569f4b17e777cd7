"""A Swiss event's order and its top cut's seeding, worked out again without the code that made them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import msgspec

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import RefusedError
from judgedesk._events.audit import past
from judgedesk._events.audit.finding import Finding
from judgedesk._events.history import Entry
from judgedesk._events.view import View
from judgedesk._games.swiss.cut.stages import PLAYERS
from judgedesk._games.swiss.event.cut import DeclineCut, DrawCut
from judgedesk._games.swiss.event.event import FOR_THIRD, Result, SwissEvent

Figures = dict[int, tuple[Fraction, ...]]


class Played(NamedTuple):
    """One player's Swiss round."""

    player: int
    rival: int | None
    points: Fraction
    victory_points: int
    result: Result
    side: int


Rounds = Callable[[View[SwissEvent]], list[Played]]


def _has_won(result: Result, side: int) -> bool:
    if offenders := {each.side for each in result.rulings if each.sanction != "note"}:
        return side not in offenders
    if result.score is None or result.score.winner is not None:
        return bool(result.score and result.score.winner == side)
    return bool(result.score.totals and result.score.totals[side] > result.score.totals[1 - side])


def _total(own: Played) -> int:
    is_annulled = any(each.sanction != "note" for each in own.result.rulings)
    return (
        own.result.score.totals[own.side]
        if own.result.score and own.result.score.totals and not is_annulled
        else 0
    )


def figures(view: View[SwissEvent], played: Sequence[Played]) -> Figures:
    """Each ranked player's points and tie-breaks."""
    own: dict[int, list[Played]] = {player: [] for player in view.event.seated()}
    for each in played:
        own[each.player].append(each)
    points = {player: sum((each.points for each in rounds), Fraction()) for player, rounds in own.items()}
    out = view.event.thrown_out()
    found: Figures = {
        player: (total,)
        for player, total in points.items()
        if player not in out and not view.event.entrants[player].unranked
    }
    for name in view.rules.tie_breaks:
        level = defaultdict(set)
        for player, so_far in found.items():
            level[so_far].add(player)
        all_met = {
            so_far
            for so_far, tied in level.items()
            if all(tied <= {player, *(each.rival for each in own[player])} for player in tied)
        }
        for player, so_far in found.items():
            matches = [(each, each.rival) for each in own[player] if each.rival]
            terms: dict[str, Iterator[Fraction | int]] = {
                "victory_points": (each.victory_points for each in own[player]),
                "opponents_points": (points[rival] for _, rival in matches),
                "opponents_average": (points[rival] / len(own[rival]) / len(matches) for _, rival in matches),
                "head_to_head": (
                    each.points for each, rival in matches if so_far in all_met and rival in level[so_far]
                ),
                "wins": (_has_won(each.result, each.side) for each, _ in matches),
                "scored": (_total(each) for each, _ in matches),
            }
            found[player] = (*so_far, Fraction(sum(terms[name])))
    return found


def progress(event: SwissEvent) -> dict[int, tuple[int, int]]:
    """How far each got in the cut: the round, and then out, third, still in, or the champion."""
    found: dict[int, tuple[int, int]] = {}
    for number in event.cut_rounds():
        depth = list(PLAYERS).index(number)
        tables = event.rounds[number].tables
        if 2 * sum(table.label != FOR_THIRD for table in tables) == PLAYERS[number]:
            found = {player: min(reach, (depth, 0)) for player, reach in found.items()}  # unless seated below
        for table in tables:
            result = event.result(number, table.number)
            for side, player in enumerate(table.players):
                has_won = _has_won(result, side) or (
                    len(table.players) < 2 and all(each.sanction == "note" for each in result.rulings)
                )
                if table.label == FOR_THIRD:
                    found[player] = (depth - 1, int(has_won))
                else:
                    found[player] = (
                        depth + has_won,
                        2 if has_won or not event.is_settled(number, table) else 0,
                    )
    return found


def seeding(event: SwissEvent, history: Sequence[Entry], played: Rounds) -> Iterator[Finding]:
    """It is judged by what was known when it was made, since a later correction does not undo it."""
    for number in event.cut_rounds()[:1]:
        then = _when_seeded(event, history, number)
        view = View(then or event)
        merits = figures(view, played(view))
        tables = [table.players for table in view.event.rounds[number].tables]
        inside = {player for table in tables for player in table}
        size = 2 * len(tables)
        order = sorted((merits.get(each, ()) for each in inside), reverse=True) + [()] * (size - len(inside))
        seated = sorted(
            sorted([*(merits.get(each, ()) for each in table), ()], reverse=True)[:2] for table in tables
        )
        waiting = set(view.event.present()) - inside - set(view.event.declined)
        is_right = seated == sorted([order[at], order[-1 - at]] for at in range(size // 2)) and not any(
            merits[each] > order[-1] for each in waiting & merits.keys()
        )
        if is_right:
            said = Msg("The best who would play are in the cut, seeded first against last.")
            yield Finding("seeded", "ok", event.round_name(number), said, number)
        else:
            said = Msg("The cut is not the best who would play, seeded first against last.")
            yield Finding("not_seeded", "fault" if then else "note", event.round_name(number), said, number)


def _when_seeded(event: SwissEvent, history: Sequence[Entry], number: int) -> SwissEvent | None:
    """The event just after the last write that seeded the cut. None if it came from a sheet."""
    # An empty last entry shifts the rewinding by one, so that each entry comes with the document after it.
    documents = past.rewinding(event, [*history, Entry(history[-1].at, "", "")] if history else [])
    for (_, document), entry in zip(documents, reversed(history), strict=False):
        is_seeding = entry.action in (DrawCut.action, DeclineCut.action)
        if is_seeding and any(
            (each.field, each.key) == ("rounds", str(number)) and each.after for each in entry.changes
        ):
            try:
                then = msgspec.convert(document, SwissEvent, str_keys=True)
                View(then).check()
            except (msgspec.ValidationError, RefusedError):
                return None  # an imported history that says something else
            return then if number in then.rounds else None
    return None
