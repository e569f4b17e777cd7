"""The Swiss on the Desk and among the settings."""

from collections.abc import Sequence

from judgedesk._core.counted import so_many_rounds
from judgedesk._core.i18n import Joined, Msg
from judgedesk._desk.games.swiss.parts import ShownMatch, SwissParts
from judgedesk._desk.web.offers import Offer, form_of
from judgedesk._desk.web.tiles import Side, Tile
from judgedesk._desk.web.visit import Visit
from judgedesk._events.commands import Step
from judgedesk._events.facts import Table
from judgedesk._games.swiss.event.event import FOR_THIRD, MODES, SwissEvent
from judgedesk._games.swiss.record import is_swiss


def tiles(visit: Visit[SwissEvent], number: int) -> list[Tile]:
    return [_tile(visit, number, table) for table in visit.event.rounds[number].tables]


def _tile(visit: Visit[SwissEvent], number: int, table: Table) -> Tile:
    match, played = ShownMatch(visit, number, table), visit.event.rounds[number]
    shown, sides = match.state(), [Side(name) for name in match.names]
    notes = [Msg("Match for third")] if table.label == FOR_THIRD else []
    if not played.published:
        return Tile("waiting", Msg("Draft"), notes=notes, sides=sides)
    result = visit.event.result(number, table.number)
    if not match.is_open:
        totals: Sequence[int | str] = (shown.is_score and result.score and result.score.totals) or ("", "")
        winner = match.winner()
        sides = [Side(name, total, name == winner) for name, total in zip(match.names, totals, strict=False)]
        return Tile("done", "" if shown.is_score else shown.text, notes=notes, sides=sides)
    return Tile(
        "trouble" if result.is_disputed() else "playing" if played.started or result.claims else "waiting",
        shown.text if shown.pill else "",
        notes=[*notes, Msg("+{minutes} min", minutes=table.extra_minutes)] if table.extra_minutes else notes,
        sides=sides,
        ends=match.ends(),
        steps=[Step(Msg("Result"), "enter_result", match.fields)],
    )


def changes(visit: Visit[SwissEvent], number: int) -> list[Step]:
    """The Desk's next step already publishes a round and starts its clock."""
    event = visit.event
    steps = [each for each in SwissParts(visit).round_actions(number) if not each.at_once]
    actions = []
    if is_swiss(number):
        actions += [] if visit.view.is_over(number) else ["take_bye", "add_table"]
        actions += ["give_bye", "pair_apart", "fix_table", "end_early"]
    elif event.cut_rounds():
        actions.append("decline_cut")
    return [*steps, *(Step("", action) for action in (*actions, "play_off"))]


def settings(visit: Visit[SwissEvent]) -> list[Offer]:
    plan, planned = visit.event.plan, visit.event.planned(visit.view.rules)
    about = Joined(" · ", so_many_rounds(planned), MODES[plan.mode], Msg("{count} min", count=plan.minutes))
    return [*form_of(visit, "set_plan", "timer", about), *form_of(visit, "load_cards", "layers")]
