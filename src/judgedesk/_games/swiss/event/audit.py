"""A Swiss event's points and rounds, worked out again without the code that scored and paired it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import msgspec

from judgedesk._core import limits
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import RefusedError
from judgedesk._events.audit import past
from judgedesk._events.audit.finding import Finding
from judgedesk._events.facts import Round
from judgedesk._events.history import Entry
from judgedesk._events.view import View
from judgedesk._games.swiss.event import cut_audit
from judgedesk._games.swiss.event.event import STATED_BYES, Result, SwissEvent
from judgedesk._games.swiss.event.rounds import DrawRound
from judgedesk._games.swiss.record import is_swiss
from judgedesk._games.swiss.second_opinion import Standing, judge
from judgedesk._sheets import names

_VERDICTS: dict[str, tuple[Any, Text]] = {
    "optimal": ("ok", Msg("Optimal.")),
    "steered": ("ok", Msg("The best of the rounds that leave the planned ones possible.")),
    "undecided": ("note", Msg("No rematch, but too large a search to prove it optimal.")),
    "byes": ("fault", Msg("More than one bye.")),
    "rematch": ("fault", Msg("These had met already:")),
    "not_apart": (
        "fault",
        Msg("More of those who are kept apart meet than need to. A better round has these tables:"),
    ),
    "spoils_plan": ("fault", Msg("It makes the planned rounds impossible. These tables would not:")),
    "not_optimal": ("fault", Msg("Not optimal. A better round has these tables:")),
}


def _earned(
    result: Result, side: int, players: int, stated: Decimal | None, figures: Mapping[str, Any]
) -> tuple[Decimal, int]:
    offenders = {each.side for each in result.rulings if each.sanction != "note"}
    if side in offenders:
        return figures["forfeit_loss"], 0
    if offenders:
        return figures["forfeit_win"], figures["forfeit_victory_points"]
    if stated is not None:
        return stated, 0
    if players == 1:
        return figures["bye"], figures["bye_victory_points"]
    if result.score is None or result.score.totals is None:
        return Decimal(0), 0
    lead = result.score.totals[side] - result.score.totals[1 - side]
    if result.score.winner is None and not lead:
        return figures["draw"], 0
    if lead > 0 if result.score.winner is None else result.score.winner == side:
        return figures["win"], max(lead, 0)
    return figures["close_loss" if -lead <= figures["close_loss_margin"] else "loss"], 0


def _totals(view: View[SwissEvent], upto: int) -> dict[int, tuple[Decimal, int]]:
    totals: dict[int, tuple[Decimal, int]] = defaultdict(lambda: (Decimal(0), 0))
    for number, _, table in view.event.tables(upto=upto):
        result = view.event.result(number, table.number)
        for side, player in enumerate(table.players):
            points, victory_points = _earned(
                result, side, len(table.players), view.event.stated(table), view.book.settings
            )
            totals[player] = totals[player][0] + points, totals[player][1] + victory_points
    return totals


def _played(view: View[SwissEvent]) -> list[cut_audit.Played]:
    event, played = view.event, []
    for number, _, table in event.tables(upto=event.last_round()):
        result, players = event.result(number, table.number), table.players
        for side, player in enumerate(players if event.is_settled(number, table) else ()):
            points, gained = _earned(result, side, len(players), event.stated(table), view.book.settings)
            rival = players[1 - side] if len(players) > 1 else None
            played.append(cut_audit.Played(player, rival, Fraction(points), gained, result, side))
    return played


def recount(view: View[SwissEvent]) -> Finding:
    totals, rows = _totals(view, view.event.last_round()), view.scored().rows
    wrong = [
        row.name for row in rows if (row.points, row.figures["victory_points"]) != totals[view.ids[row.name]]
    ]
    figures, progress = cut_audit.figures(view, _played(view)), cut_audit.progress(view.event)
    order = [(row.rank, view.ids[row.name]) for row in rows if row.rank]
    ranked = [(progress.get(each, (-1, 0)), figures[each]) for _, each in order]
    is_shared_wrongly = len({(rank, merit) for (rank, _), merit in zip(order, ranked, strict=True)}) > len(
        dict(order)
    )
    if wrong or is_shared_wrongly or ranked != sorted(ranked, reverse=True):
        said = Msg("A second count disagrees with the standings: {players}.", players=wrong or "–")
        return Finding("recount", "fault", Msg("Points"), said)
    return Finding("recount", "ok", Msg("Points"), Msg("A second count gives the same points and order."))


def rounds(event: SwissEvent, history: Sequence[Entry]) -> Iterator[Finding]:
    """A round is judged by what was known when it was drawn, since a later correction does not undo it."""
    draws = _draws(event, history)
    for number, played in event.rounds_in_order():
        if not is_swiss(number):
            continue
        then, drawn = draws.get(number, (None, played))
        finding = _judged(View(then or event), number, drawn, was_drawn=then is not None)
        yield finding._replace(about=event.round_name(number), round=number)
        if then and _seats(drawn) != _seats(played):
            said = Msg("Changed by hand after the draw.")
            yield Finding("edited", "note", event.round_name(number), said, number)
    yield from cut_audit.seeding(event, history, _played)


def _seats(each: Round) -> set[frozenset[int]]:
    return {frozenset(table.players) for table in each.tables}


def _draws(event: SwissEvent, history: Sequence[Entry]) -> dict[int, tuple[SwissEvent, Round]]:
    """For each round, the event just before the draw that stands, and the round as it came out."""
    found: dict[int, tuple[SwissEvent, Round]] = {}
    for entry, document in past.rewinding(event, history):
        for change in entry.changes if entry.action == DrawRound.action else ():
            try:
                number, drawn = int(change.key or ""), msgspec.convert(change.after, Round)
                played = event.rounds[number]
                is_closer = number not in found or _seats(drawn) == _seats(played) != _seats(found[number][1])
                if drawn.seed == played.seed and is_closer:
                    then = msgspec.convert(document, SwissEvent, str_keys=True)
                    then.rounds[number] = drawn
                    View(then).check()
                    del then.rounds[number]
                    found[number] = then, drawn
            except (ValueError, KeyError, msgspec.ValidationError, RefusedError):
                continue  # discarded since, or an imported history that says something else
    return found


def _apart(view: View[SwissEvent], number: int) -> dict[int, frozenset[int]]:
    event, clubs_until = view.event, view.rules.clubs_apart
    groups = [set(each.players) for each in event.apart.values() if number <= (each.rounds or number)]
    if isinstance(clubs_until, str) or number <= clubs_until:
        clubs = defaultdict(set)
        for player, each in event.entrants.items():
            clubs[names.key(names.clean(each.club))].add(player)
        groups += (members for club, members in clubs.items() if club)
    return {
        player: frozenset().union(*(each for each in groups if player in each)) for player in event.entrants
    }


def _downs(view: View[SwissEvent], number: int) -> Counter[int]:
    downs = Counter[int]()
    for earlier in range(2, number):
        totals = _totals(view, earlier - 1)
        for table in view.event.rounds[earlier].tables if earlier in view.event.rounds else ():
            lowest = min(totals[player][0] for player in table.players)
            downs.update(player for player in table.players if totals[player][0] > lowest)
    return downs


def _judged(view: View[SwissEvent], number: int, drawn: Round, *, was_drawn: bool) -> Finding:
    event = view.event
    tables = [table.players for table in drawn.tables if table.number < STATED_BYES]
    players = {player for table in tables for player in table}
    due = set(event.present()).difference(event.sitting_out(number))
    if was_drawn and (strays := players ^ due):
        said = Msg(
            "Those paired are not those who were present: {players}.",
            players=[view.names[each] for each in sorted(strays)],
        )
        return Finding("wrong_field", "fault", "", said)
    totals = _totals(view, number - 1)
    earlier, byes = defaultdict(list), Counter[int]()
    sitting = [table for table in drawn.tables if table.number >= STATED_BYES]
    for table in (*(table for _, _, table in event.tables(upto=number - 1)), *sitting):
        for player in table.players:
            earlier[player].append(table.players)
            stated = event.stated(table)
            byes[player] += len(table.players) == 1 and (stated is None or stated >= view.rules.bye)
    apart = _apart(view, number)
    downs = _downs(view, number) if view.rules.spread_pair_downs else Counter[int]()
    teammates = {player: team for team in event.teams().values() for player in team}
    field = {
        player: Standing(
            int(totals[player][0] * 10**limits.DECIMALS),
            byes[player],
            frozenset(teammates.get(player, ())).union(*earlier[player]) - {player},
            apart[player],
            downs[player],
        )
        for player in players.union(*(table.players for table in sitting))
    }
    if not tables:  # an imported round may hold nothing but stated byes
        return Finding("optimal", "ok", "", Msg("Optimal."))
    rounds_after = max(event.planned(view.rules) - number, 0)
    opinion = judge(field, tables, rounds_after)
    verdict, words = _VERDICTS[opinion.kind]
    is_unsure = verdict == "fault" and not was_drawn
    if is_unsure:  # nothing says that today's options were on when the round was paired
        plain = {player: each._replace(apart=frozenset(), downs=0) for player, each in field.items()}
        if plain != field and _VERDICTS[judge(plain, tables, rounds_after).kind][0] != "fault":
            verdict = "note"
    named = [" – ".join(view.names[player] for player in table) for table in opinion.tables]
    unsure = Msg("No draw is on record, so it is judged by the results as they stand now.")
    return Finding(
        opinion.kind,
        verdict,
        "",
        Joined(
            " ",
            words,
            Joined("", named, ".") if named else "",
            unsure if is_unsure else "",
        ),
    )
