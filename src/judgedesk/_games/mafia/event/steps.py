"""What a mafia event's organiser should do next. A step is offered only if it can be done."""

from collections.abc import Sequence

from judgedesk._core.i18n import Msg, Text
from judgedesk._events.clashes import clashes
from judgedesk._events.commands import Step
from judgedesk._events.staff import players_who_are
from judgedesk._events.steps import ADD_PLAYERS, ADD_STAFF, CHECK_IN, CLOSE, Advice, Unsettled, gathering
from judgedesk._events.view import View
from judgedesk._games.mafia import seating
from judgedesk._games.mafia.event import cuts
from judgedesk._games.mafia.event.approvals import deciders
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.seats import DrawSeating, kept_apart
from judgedesk._games.mafia.event.unsettled import back, more_rounds, reseating, unsettled
from judgedesk._games.mafia.record import FINAL, QUALIFYING, SEATS, SEMIFINAL
from judgedesk._games.mafia.seating_report import MOST_PLAYERS

_SEAT = Step(Msg("Draw the seating"), "draw_seating")


def _too_large(view: View[MafiaEvent]) -> list[Unsettled]:
    """Teams, and groups kept apart, of which more are here than there are tables."""
    event, here = view.event, set(view.event.present())
    groups: list[tuple[Sequence[int], Step]] = [
        (team, Step(Msg("Edit the teams"), "set_teams")) for team in event.teams().values()
    ]
    for key, apart in event.apart.items():
        groups.append((apart, Step(Msg("Let them meet"), "keep_apart", {"group": key}, at_once=True)))
    found = []
    for group, step in groups:
        if len(players := [each for each in group if each in here]) > len(here) // SEATS:
            text = Msg(
                "These may not share a table, and the tables are too few for that: {players}.",
                players=[view.names[each] for each in players],
            )
            found.append(Unsettled(text, [step], players))
    return found


def _may_take_turns(view: View[MafiaEvent]) -> bool:
    """With a bench, those who are kept apart may sit out in turn, over the rounds that the form proposes."""
    event, names = view.event, view.names
    here, rounds = [names[each] for each in event.present()], DrawSeating.prefill(view, {})["rounds"]
    if not SEATS < len(here) <= MOST_PLAYERS:
        return False
    apart = [[names[each] for each in group] for group in kept_apart(event)]
    return not seating.is_ruled_out(seating.Request(here, rounds, len(here) // SEATS, apart))


def _before_the_draw(view: View[MafiaEvent]) -> Advice:
    event, here = view.event, view.event.present()
    if too_large := _too_large(view):
        anyway = (
            [Step(Msg("Try the draw anyway"), page="do", at=("draw_seating",))]
            if _may_take_turns(view)
            else []
        )
        text = Msg("Some players cannot be kept apart at so few tables.")
        return Advice(text, [ADD_PLAYERS, CHECK_IN, *anyway], unsettled=too_large)
    judges = sum(
        each.role in ("judge", "head_judge") and players_who_are(event, each).isdisjoint(here)
        for each in event.staff.values()
    )
    if judges < len(here) // SEATS:
        text = Msg(
            "{count} player is checked in. Add the judges, then draw the seating.",
            "{count} players are checked in. Add the judges, then draw the seating.",
            count=len(here),
        )
        return Advice(text, [ADD_STAFF, _SEAT, CHECK_IN, ADD_PLAYERS])
    text = Msg(
        "{count} player is checked in. Give the judges their links, and draw the seating.",
        "{count} players are checked in. Give the judges their links, and draw the seating.",
        count=len(here),
    )
    links = Step(Msg("The judges' links"), page="staff")
    return Advice(text, [_SEAT, links, ADD_STAFF, CHECK_IN])


def _during_play(view: View[MafiaEvent]) -> Advice:
    event, current = view.event, view.event.current_round() or 0
    steps = [Step(Msg("Print the protocols"), page="print", at=("protocols",), fields={"round": current})]
    if event.results and current == event.last_round():  # earlier, it is among the round's changes
        unplayed = {player for _, table in event.open_tables() for player in table.players}
        steps.append(Step(Msg("End the stage early"), "end_stage", concerns=unplayed))
    else:
        steps.append(Step(Msg("Print the seating"), page="print", at=("seating",)))
    if not event.results:
        steps.append(Step(Msg("How fair is the seating?"), page="fairness"))
    if meetings := [clash.round for clash in clashes(event)]:
        steps = reseating(event, max(meetings)) or steps
    later = {(number, table.number) for number, table in event.open_tables() if number > current}
    now = [each for each in event.blockers(view.rules) if (each.round, each.table) not in later]
    notes: list[Text] = []
    if any(deciders(event, each) for each in event.pending(view.rules)):
        notes.append(Msg("The head judge gives approvals, from their own link."))
    return Advice(Msg("{round}: enter the protocols.", round=event.round_name(current)), steps, now, notes)


def _after_a_stage(view: View[MafiaEvent]) -> Advice:
    event, steps = view.event, []
    is_qualifying = event.latest_stage() == QUALIFYING
    selection = cuts.select(event, view.rules, FINAL, 0, 1)
    if len(selection.chosen) == SEATS:
        steps.append(Step(Msg("Make the cut and seat the final"), "make_cut"))
    if is_qualifying and len(event.seated()) > 2 * SEATS:
        in_line = cuts.in_line(event, view.rules, SEMIFINAL, 0)
        if len(in_line) > 2 * SEATS and len(cuts.seatable(event, in_line, 2)) >= 2 * SEATS:
            steps.append(Step(Msg("Make the cut and seat the semifinals"), "make_semifinal"))
    if all(each.seed is None for each in event.rounds.values()):  # they were seated elsewhere, with no plan
        steps += more_rounds(event, Msg("Seat more rounds"), view.book.settings["long_distance"])
    if is_qualifying and len(event.seated()) == SEATS:  # a cut would leave nobody out
        return CLOSE._replace(steps=[*CLOSE.steps, *steps])
    left = [
        Unsettled(cuts.left_out(view.names[each], rank), [back(each)], [each])
        for each, rank in selection.left.items()
    ]
    text = Msg("The qualifying stage is complete.") if is_qualifying else Msg("The semifinals are complete.")
    return Advice(text, [*steps, Step(Msg("Close the event with no final"), "finish")], unsettled=left)


def _after_the_draw(view: View[MafiaEvent]) -> Advice:
    event = view.event
    if event.open_tables():
        return _during_play(view)
    if blockers := event.blockers(view.rules):
        return Advice(Msg("All games are in. These must be decided first."), (), blockers)
    if not event.stage(FINAL) and event.progress.status == "running":
        return _after_a_stage(view)
    return CLOSE


def advise(view: View[MafiaEvent]) -> Advice:
    event = view.event
    if event.evening:
        steps = [Step(Msg("Seat the next game"), "seat_game"), Step(Msg("Close the event"), "finish")]
        return Advice(Msg("Seat games for as long as people stay."), steps, event.blockers(view.rules))
    if not event.rounds:
        return gathering(event, SEATS) or _before_the_draw(view)
    advice, doubt = _after_the_draw(view), cuts.cut_doubt(event, view.rules)
    return advice._replace(
        notes=[each for each in (doubt, *advice.notes) if each],
        unsettled=[*advice.unsettled, *unsettled(view)],
    )
