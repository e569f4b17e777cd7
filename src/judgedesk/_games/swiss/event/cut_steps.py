"""The Desk's next step around a top cut."""

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._events.commands import Step
from judgedesk._events.steps import CLOSE, Advice, Unsettled
from judgedesk._events.view import View
from judgedesk._games.swiss.cut.checks import NOT_SEEDED
from judgedesk._games.swiss.cut.stages import NAMES
from judgedesk._games.swiss.event import cut
from judgedesk._games.swiss.event.event import SwissEvent
from judgedesk._games.swiss.event.playoffs import play_off_step, ranking, ties
from judgedesk._games.swiss.record import THIRD, Match

_DECLINE = Step(cut.DeclineCut.title, cut.DeclineCut.action)


def is_undecided(view: View[SwissEvent]) -> bool:
    """Whether a top cut has still to say who gets the prizes."""
    if view.event.cut_rounds():
        return bool(cut.due(view))
    return bool(view.rules.top_cut) and len(cut.willing(view)) > 1


def _pair(match: Match) -> Step:
    label = Msg("Pair: {round}", round=NAMES[match.round])
    return Step(label, cut.DrawCut.action, {"round": cut.round_of(match)}, at_once=True)


def next_round(view: View[SwissEvent]) -> Advice:
    """While the cut is undecided, and no table is open."""
    event = view.event
    if not event.cut_rounds():
        return _first_round(view)
    first = cut.due(view)[0]
    closing = CLOSE.steps[:1] if first.round == THIRD and not event.open_appeals() else ()
    text = Msg("Every match so far has its winner. Next: {round}.", round=NAMES[first.round])
    return Advice(text, [_pair(first), *closing])


def _first_round(view: View[SwissEvent]) -> Advice:
    event, drawn = view.event, cut.seeds(view)
    text = Msg("The Swiss rounds are over. The top {size} is next.", size=view.rules.top_cut)
    steps, unsettled = [_pair(drawn.matches()[0]), _DECLINE], _decliners(view)
    # A table's referee reads the Desk too, and may not see hidden standings.
    sure = [] if event.progress.frozen else [each for each in drawn.seeds if each not in drawn.on_the_line]
    notes: list[Text] = [Msg("Through: {players}.", players=Joined(", ", *sure))] if sure else []
    if drawn.on_the_line:
        tied = sorted(view.ids[each] for each in drawn.on_the_line)
        rank = ranking(view).swiss_ranks[drawn.on_the_line[0]] or 0
        # A knockout by lot would draw in any who are level with them, but have left or declined.
        steps.insert(0, play_off_step(tied if sorted(ties(view)[rank]) == tied else tied[:2], rank))
        said = (
            Msg("There is a tie for the last place in the top cut.")
            if event.progress.frozen
            else drawn.tie_on_the_line()
        )
        notes.append(Joined(" ", said, Msg("Play it off, or pair the round and let the lot decide.")))
    return Advice(text, steps, (), notes, unsettled)


def _decliners(view: View[SwissEvent]) -> list[Unsettled]:
    return [
        Unsettled(
            Msg("{player} has declined the top cut.", player=view.names[each]),
            [
                Step(
                    Msg("{player} will play after all", player=view.names[each]),
                    cut.DeclineCut.action,
                    {"entrant": each, "takes_back": True},
                    at_once=True,
                )
            ],
            [each],
        )
        for each in view.event.declined
    ]


def with_seeding(view: View[SwissEvent], advice: Advice) -> Advice:
    """Adds what can still change the seeding, or says that it no longer fits the table."""
    event = view.event
    if not cut.can_be_seeded_again(event):
        moved = (
            Joined(" ", each.cause, each.fix) for each in view.scored().warnings if each.code == NOT_SEEDED
        )
        return advice._replace(notes=[*advice.notes, *moved])
    (number,) = event.cut_rounds()
    drawn = cut.seeds(view, event.rounds[number].seed or 0)
    pairs = {frozenset(each.players()) for each in drawn.matches()} if drawn.seeds[1:] else set()
    unsettled = _decliners(view)
    if pairs != {frozenset(each.players()) for each in ranking(view).bracket.opening()}:
        again = Step(Msg("Pair it again"), cut.DrawCut.action, {"round": number, "again": True}, at_once=True)
        said = Msg("The table, or who is here, has changed since the top cut was seeded.")
        unsettled.insert(0, Unsettled(said, [again]))
    return advice._replace(steps=[*advice.steps, _DECLINE], unsettled=[*advice.unsettled, *unsettled])
