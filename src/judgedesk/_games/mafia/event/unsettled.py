"""Who and what a mafia tournament would pass over or wait for, each with the steps that settle it."""

from collections import Counter
from collections.abc import Iterator

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.text import clipped
from judgedesk._events.commands import Step
from judgedesk._events.staff import players_who_are
from judgedesk._events.steps import Unsettled
from judgedesk._events.view import View
from judgedesk._games.mafia.event import cuts
from judgedesk._games.mafia.event.approvals import deciders
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.in_play import blank_tables, last_begun, last_in_play
from judgedesk._games.mafia.event.moves import KeepInReserve, substitutes
from judgedesk._games.mafia.event.rota import own_tables
from judgedesk._games.mafia.event.seats import kept_apart, usually_kept
from judgedesk._games.mafia.record import SEATS
from judgedesk._games.mafia.seating_report import MOST_PLAYERS, MOST_ROUNDS

_APPROVER_NEEDED = {
    "head_judge": Msg("It needs a head judge who does not play in that game, and the staff has none."),
    "cap": Msg(
        "It needs a head judge or a member of the department who does not play in that game, and the staff "
        "has none."
    ),
    "senior": Msg(
        "It needs a head judge of category Gold or a member of the department who does not play in that "
        "game, and the staff has none."
    ),
}


def unsettled(view: View[MafiaEvent]) -> list[Unsettled]:
    return [
        *_gone(view),
        *_without_a_seat(view),
        *_judges_who_play(view.event),
        *_undecidable(view),
        *_appeals(view.event),
    ]


def back(entrant: int) -> Step:
    return Step(Msg("They are here"), "admit", {"entrant": entrant, "arrived": True}, at_once=True)


def _can_seat_again(event: MafiaEvent) -> bool:
    here = set(event.present())
    return (
        event.latest_stage() == event.first_stage()
        and SEATS <= len(here) <= MOST_PLAYERS
        and all(len(here.intersection(group)) <= len(here) // SEATS for group in kept_apart(event))
    )


def reseating(event: MafiaEvent, needed_in: int | None = None) -> list[Step]:
    """The step, if it can be done. It spares the round that may be in play, unless only that one is left."""
    last = needed_in or event.last_round()
    if not _can_seat_again(event) or last <= last_begun(event):
        return []
    keep = next(
        (each for each in (usually_kept(event), last_in_play(event)) if each < last), last_begun(event)
    )
    return [Step(Msg("Seat the remaining rounds again"), "draw_seating", {"keep": keep})]


def more_rounds(event: MafiaEvent, label: Msg, at_least: int = 0) -> list[Step]:
    """The step, if it can be done."""
    rounds = max(len(event.rounds) + 1, at_least)
    if not _can_seat_again(event) or rounds > MOST_ROUNDS:
        return []
    return [Step(label, "draw_seating", {"rounds": rounds, "keep": event.last_round()})]


def _replacing(view: View[MafiaEvent], player: int) -> list[Step]:
    """The ways to fill the seats of someone who has gone."""
    event, stage, steps = view.event, view.event.latest_stage(), []
    rounds = [number for number, table in blank_tables(event) if player in table.players]
    cut = event.cuts().get(stage)
    if cut and player in cut.finalists and not any(map(event.has_results, event.stage(stage))):
        called = cuts.next_in_line(event, view.rules, stage, player).chosen
        if called and not any(event.rounds[number].table_of(called[0]) for number in rounds):
            steps.append(Step(Msg("Call up the next in line"), "decline_final", {"entrant": player}))
    start = next((number for number in rounds if number > last_in_play(event)), rounds[0])
    if free := substitutes(view, player, start):
        fields = {"entrant": player, "by": free[0], "from_round": start}
        steps.append(Step(Msg("Substitute a player"), "substitute", fields))
    return steps + reseating(event, rounds[-1]) or [
        Step(Msg("Add a substitute"), "add_entrants", {"arrived": True})
    ]


def _absent(event: MafiaEvent) -> list[int]:
    """Those with a seat that they will not take. A game with a draft needs only its result."""
    seated = {player for _, table in blank_tables(event) for player in table.players}
    return sorted(seated.difference(event.present()))


def _gone(view: View[MafiaEvent]) -> Iterator[Unsettled]:
    event = view.event
    for player in _absent(event):
        rounds = [
            event.round_name(number) for number, table in blank_tables(event) if player in table.players
        ]
        text = Msg(
            "{player} is not here to play, but has a seat in: {rounds}.",
            player=view.names[player],
            rounds=rounds,
        )
        steps = _replacing(view, player)
        if player not in event.disqualified:
            steps.append(back(player))
        yield Unsettled(text, steps, [player])


def _seatless(event: MafiaEvent) -> list[int]:
    """Those who came after the draw, or came back after one that left them out."""
    games = Counter(
        player
        for _, each, table in event.tables()
        if each.stage == event.first_stage()
        for player in table.players
    )
    seated, to_play = event.seated(), event.open_tables()
    ahead = {player for _, table in to_play for player in table.players}
    # With a bench, one game fewer than the others is as even as it gets.
    least = max(games.values(), default=0) - 1 if to_play and not event.cuts() else 0
    return [
        each for each in event.present() if each not in seated or (each not in ahead and games[each] < least)
    ]


def _without_a_seat(view: View[MafiaEvent]) -> Iterator[Unsettled]:
    event = view.event
    if not (players := _seatless(event)):
        return
    steps = reseating(event) or more_rounds(event, Msg("Add a round"))
    for player in players:
        text = Msg("{player} is here, but has no seat.", player=view.names[player])
        reserve = Step(KeepInReserve.title, KeepInReserve.action, {"entrant": player}, at_once=True)
        yield Unsettled(text, [*steps, reserve], [player])


def _judges_who_play(event: MafiaEvent) -> Iterator[Unsettled]:
    """Judges who play at their own table. A draw never seats them so, but renaming someone can."""
    waiting = {(number, table.number) for number, table in event.open_tables()}
    for number, table, judge in own_tables(event):
        if (number, table) in waiting:
            cause = Msg("{judge} plays in this game, and cannot judge it.", judge=event.staff[judge].name)
            step = Step(Msg("Change the table's judge"), "assign_judge", {"round": number, "table": table})
            yield Unsettled(Joined(": ", event.table_name(number, table), cause), [step])


def _undecidable(view: View[MafiaEvent]) -> Iterator[Unsettled]:
    event = view.event
    for request in event.pending(view.rules):
        state = request.state(view.names[request.entrant])
        what = Joined("", state, ".")
        drop = Step(Msg("Go on without the approval"), "drop_request", {"item": request.item}, at_once=True)
        if able := deciders(event, request):
            if not event.open_tables():
                whose = Msg("It is decided on the Desk tab of: {judges}.", judges=able)
                yield Unsettled(Joined(" ", what, whose), [drop], [request.entrant], state)
            continue
        role = {"role": "head_judge"} | ({"category": "gold"} if request.approver == "senior" else {})
        steps = [Step(Msg("Add an approver"), "save_staff", role), drop]
        if request.approver == "senior":
            steps += (
                Step(Msg("Set the category of {judge}", judge=each.name), "save_staff", {"staff": key})
                for key, each in event.staff.items()
                if each.role == "head_judge"
                and not each.category
                and players_who_are(event, each).isdisjoint(request.players)
            )
        yield Unsettled(
            Joined(" ", what, _APPROVER_NEEDED[request.approver]), steps, [request.entrant], state
        )


def _appeals(event: MafiaEvent) -> Iterator[Unsettled]:
    undecided = [(key, each) for key, each in event.appeals.items() if not each.decision]
    for (key, appeal), blocker in zip(undecided, event.open_appeals(), strict=True):
        text = Msg(
            "{table}: {player} appeals: “{claim}”",
            table=event.table_name(appeal.round, appeal.table),
            player=appeal.by,
            claim=clipped(appeal.claim),
        )
        table = event.rounds[appeal.round].table(appeal.table)
        players = table.players if table else ()
        step = Step(Msg("Decide the appeal"), "decide_appeal", {"appeal": key}, concerns=players)
        yield Unsettled(text, [step], restates=blocker.text)
