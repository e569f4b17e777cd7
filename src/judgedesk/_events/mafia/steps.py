"""What a mafia event's organiser should do next."""

from judgedesk._core.i18n import Msg, Text
from judgedesk._events.clashes import clashes
from judgedesk._events.commands import Step
from judgedesk._events.mafia.cuts import cut_doubt, seatable
from judgedesk._events.mafia.event import MafiaEvent
from judgedesk._events.steps import ADD_PLAYERS, ADD_STAFF, CHECK_IN, CLOSE, Advice, gathering
from judgedesk._events.view import View
from judgedesk._games.mafia.record import FINAL, QUALIFYING, SEATS

_SEAT = Step(Msg("Draw the seating"), "draw_seating")


def _before_the_draw(event: MafiaEvent) -> Advice:
    here = len(event.present())
    if sum(each.role in ("judge", "head_judge") for each in event.staff.values()) < here // SEATS:
        text = Msg("Checked in: {count}. Add the judges, then draw the seating.", count=here)
        return Advice(text, [ADD_STAFF, _SEAT, CHECK_IN, ADD_PLAYERS])
    text = Msg("Checked in: {count}. Give the judges their links, and draw the seating.", count=here)
    return Advice(text, [_SEAT, Step(Msg("The judges' links"), page="desk/staff/"), ADD_STAFF, CHECK_IN])


def _after_a_stage(event: MafiaEvent) -> Advice:
    """Only the stages that these players and teams can fill are offered."""
    players = [each for each in event.present() if not event.entrants[each].unranked]
    is_qualifying, steps = event.latest_stage() == QUALIFYING, []
    if len(seatable(event, players, 1)) >= SEATS:
        steps.append(Step(Msg("Make the cut and seat the final"), "make_cut"))
    if is_qualifying and len(players) > 2 * SEATS and len(seatable(event, players, 2)) >= 2 * SEATS:
        steps.append(Step(Msg("Make the cut and seat the semifinals"), "make_semifinal"))
    if is_qualifying and len(event.seated()) == SEATS:  # a cut would leave nobody out
        return CLOSE._replace(steps=[*CLOSE.steps, *steps])
    text = Msg("The qualifying stage is complete.") if is_qualifying else Msg("The semifinals are complete.")
    return Advice(text, [*steps, Step(Msg("Close the event with no final"), "finish")])


def advise(view: View[MafiaEvent]) -> Advice:
    event = view.event
    if event.is_evening:
        steps = [Step(Msg("Seat the next game"), "seat_game"), Step(Msg("Close the event"), "finish")]
        return Advice(Msg("Seat games for as long as people stay."), steps, event.blockers(view.rules))
    if not event.rounds:
        return gathering(event, SEATS) or _before_the_draw(event)
    blockers, current = event.blockers(view.rules), event.current_round() or 0
    notes: list[Text] = [doubt] if (doubt := cut_doubt(event, view.rules)) else []
    unplayed = [(number, table) for number, _, table in event.tables() if not event.is_settled(number, table)]
    if unplayed:
        steps = [Step(Msg("Print the protocols"), page=f"print/protocols/?round={current}")]
        if not event.results:
            steps.append(Step(Msg("Print the seating"), page="print/seating/"))
            steps.append(Step(Msg("How fair is the seating?"), page="fairness/"))
        if event.pending(view.rules):
            notes.append(Msg("The head judge gives approvals, from their own link."))
        staying = set(event.present())
        if gone := sorted(
            {view.names[each] for _, table in unplayed for each in table.players if each not in staying}
        ):
            notes.append(Msg("Gone, but still seated: {players}.", players=gone))
            steps = [
                Step(Msg("Substitute a player"), "substitute"),
                Step(Msg("Seat the remaining rounds again"), "draw_seating"),
            ]
        elif event.latest_stage() == QUALIFYING and any(clashes(event)):
            steps = [Step(Msg("Seat the remaining rounds again"), "draw_seating")]
        later = {(number, table.number) for number, table in unplayed if number > current}
        now = [each for each in blockers if (each.round, each.table) not in later]
        return Advice(
            Msg("{round}: enter the protocols.", round=event.round_name(current)), steps, now, notes
        )
    if blockers:
        steps = (
            []
            if any(each.role in ("head_judge", "department") for each in event.staff.values())
            else [ADD_STAFF]
        )
        return Advice(
            Msg(
                "All games are in. Approvals and appeals are decided by the head judge, from their own link."
            ),
            steps,
            blockers,
            notes,
        )
    if not event.stage(FINAL) and event.progress.status == "running":
        return _after_a_stage(event)._replace(notes=notes)
    return CLOSE._replace(notes=notes)
