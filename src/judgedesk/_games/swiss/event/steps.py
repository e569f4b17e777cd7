"""What a Swiss event's organiser should do next. A step is offered only where it would work."""

from collections.abc import Iterator

from judgedesk._core.counted import so_many_rounds, so_many_unchecked_decks
from judgedesk._core.i18n import Joined, Msg
from judgedesk._events.clashes import clashes
from judgedesk._events.commands import Step
from judgedesk._events.prizes import PODIUM
from judgedesk._events.steps import ADD_PLAYERS, CHECK_IN, CLOSE, Advice, Unsettled, gathering
from judgedesk._events.view import View
from judgedesk._games.swiss.event import apart, byes, cut_steps, drafts, unseated
from judgedesk._games.swiss.event.event import SwissEvent
from judgedesk._games.swiss.event.playoffs import play_off_step, ties
from judgedesk._games.swiss.event.rounds import EndEarly, has_play
from judgedesk._games.swiss.event.tables import has_a_swap
from judgedesk._games.swiss.record import PLAYOFF
from judgedesk._games.swiss.rules import rounds_needed

_END_EARLY = Step(EndEarly.title, EndEarly.action)


def _pair(number: int) -> Step:
    return Step(Msg("Pair round {round}", round=number), "draw_round", {"round": number}, at_once=True)


def advise(view: View[SwissEvent]) -> Advice:
    event, last = view.event, view.event.last_round()
    if not last:
        advice = gathering(event, 2) or _before_play(view)
        return advice._replace(unsettled=[*advice.unsettled, *byes.requests(view)])
    again, planned = _pair_again(view), event.planned(view.rules)
    if event.open_tables():
        advice = _with_more_rounds(view, _in_play(view))
    elif not event.rounds[last].published:
        advice = _with_more_rounds(view, _draft(view, again))
    elif last < planned:
        advice = _with_more_rounds(view, _between_rounds(view))
    else:
        advice = _after_play(view)
    if event.cut_rounds():
        advice = cut_steps.with_seeding(view, advice)
    unsettled = [
        *advice.unsettled,
        *unseated.walked_out(view),
        *unseated.latecomers(view, pair_again=again),
        *unseated.no_shows(view),
        *byes.requests(view),
        *_appeals(event),
    ]
    return advice._replace(notes=[*advice.notes, *byes.kept_by_leavers(view)], unsettled=unsettled)


def _with_more_rounds(view: View[SwissEvent], advice: Advice) -> Advice:
    event = view.event
    if not event.is_short(event.planned(view.rules)):
        return advice
    return advice._replace(steps=[*advice.steps, _plan_more(event)], notes=[*advice.notes, _outgrown(event)])


def _before_play(view: View[SwissEvent]) -> Advice:
    event = view.event
    if obstacle := drafts.obstacle(view, 1):
        return Advice(obstacle, [ADD_PLAYERS, CHECK_IN])
    text = Msg(
        "{count} player is checked in for {rounds}, with {decks}.",
        "{count} players are checked in for {rounds}, with {decks}.",
        count=len(event.present()),
        rounds=so_many_rounds(event.planned(view.rules)),
        decks=so_many_unchecked_decks(
            sum(not (each in event.decks and event.decks[each].checked_by) for each in event.present())
        ),
    )
    plan = (
        [] if event.is_short(event.planned(view.rules)) else [Step(Msg("Rounds, mode and clock"), "set_plan")]
    )
    return _with_more_rounds(view, Advice(text, [_pair(1), CHECK_IN, ADD_PLAYERS, *plan]))


def _pair_again(view: View[SwissEvent]) -> Step | None:
    event, last = view.event, view.event.last_round()
    is_waiting = any(number != last for number, _ in event.open_tables())
    if not event.can_change(last) or is_waiting or drafts.obstacle(view, last):
        return None
    return Step(Msg("Pair it again"), "draw_round", {"round": last, "again": True}, at_once=True)


def _draft(view: View[SwissEvent], again: Step | None) -> Advice:
    event, last = view.event, view.event.last_round()
    gone, still_seated = [view.names[each] for each in event.gone(last)], byes.still_seated(view)
    if gone or still_seated or any(clashes(event)):
        fault = Joined(
            " ",
            Msg("Round {round} cannot be published as it is.", round=last),
            Msg("Gone, but still seated: {players}.", players=gone) if gone else "",
            still_seated,
        )
        return Advice(
            fault, [again or Step(Msg("Discard the round"), "discard_round", {"round": last}, at_once=True)]
        )
    publish = Step(Msg("Publish the round"), "publish_round", {"round": last}, at_once=True)
    swap = Step(Msg("Swap two players"), "swap_players") if has_a_swap(event) else None
    if outdated := drafts.outdated(view) or apart.overlooked(view):
        return Advice(outdated, list(filter(None, (again, publish, swap))))
    text = Msg("Round {round} is a draft. Look it over, then publish it.", round=last)
    return Advice(text, list(filter(None, (publish, swap, again))))


def _in_play(view: View[SwissEvent]) -> Advice:
    event, current = view.event, view.event.current_round() or PLAYOFF
    steps = [
        Step(Msg("Type in results"), page="results", at=(current,)),
        Step(Msg("Print the slips"), page="print", at=("slips",), fields={"round": current}),
    ]
    if not event.rounds[current].started:
        steps.insert(0, Step(Msg("Start the clock"), "start_clock", {"round": current}, at_once=True))
    text = Msg("Being played: {round}", round=event.round_name(current))
    blockers = event.blockers(view.rules)
    tied = [each.text for each in _prize_ties(view)] if current == PLAYOFF else []
    return Advice(text, steps, blockers[: len(blockers) - len(event.open_appeals())], tied)


def _between_rounds(view: View[SwissEvent]) -> Advice:
    event, last = view.event, view.event.last_round()
    text = Msg("Round {round} of {rounds} is complete.", round=last, rounds=event.planned(view.rules))
    ending = [_END_EARLY] if has_play(event) else []
    if obstacle := drafts.obstacle(view, last + 1):
        return Advice(Joined(" ", text, obstacle), [*ending, ADD_PLAYERS, CHECK_IN])
    return Advice(text, [_pair(last + 1), *ending])


def _after_play(view: View[SwissEvent]) -> Advice:
    event, appeals = view.event, view.event.open_appeals()
    if not has_play(event):  # an imported sheet may hold nothing but byes
        return Advice(Msg("No results yet."), [Step(Msg("Rounds, mode and clock"), "set_plan")])
    if event.closing_fault(view.rules):
        more = [] if drafts.obstacle(view, event.last_round() + 1) else [_plan_more(event)]
        return Advice(_outgrown(event), [*more, _END_EARLY])
    if cut_steps.is_undecided(view):
        return cut_steps.next_round(view)
    tied = list(_prize_ties(view))
    closing = [step for step in CLOSE.steps if not (appeals and step.action == "finish")]
    notes = [each.cause for each in view.scored().warnings if each.code == "playoff_not_tied"]
    if not tied:
        return Advice(CLOSE.text, closing, (), notes)
    return Advice(CLOSE.text, [*tied[0].steps, *closing], (), [tied[0].text, *notes], tied[1:])


def _prize_ties(view: View[SwissEvent]) -> Iterator[Unsettled]:
    for rank, players in () if cut_steps.is_undecided(view) else ties(view).items():
        if rank <= PODIUM:
            *others, last = (view.names[each] for each in players)
            said = Msg(
                "{first} and {second} are tied for rank {rank}.",
                first=Joined(", ", *others),
                second=last,
                rank=rank,
            )
            yield Unsettled(said, [play_off_step(players, rank)], players)


def _appeals(event: SwissEvent) -> Iterator[Unsettled]:
    for key, appeal in event.appeals.items():
        if not appeal.decision:
            said = Msg(
                "{table}: an appeal awaits its decision", table=event.table_name(appeal.round, appeal.table)
            )
            decide = Step(Msg("Decide the appeal"), "decide_appeal", {"appeal": key})
            yield Unsettled(
                said, [decide, Step(Msg("Open the table"), page="table", at=(appeal.round, appeal.table))]
            )


def _outgrown(event: SwissEvent) -> Msg:
    size = event.field_size()
    return Msg(
        "The field has outgrown its rounds: {count} player needs {needed}.",
        "The field has outgrown its rounds: {count} players need {needed}.",
        count=size,
        needed=rounds_needed(size),
    )


def _plan_more(event: SwissEvent) -> Step:
    return Step(Msg("Plan another round"), "set_plan", {"rounds": rounds_needed(event.field_size())})
