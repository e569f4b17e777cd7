"""What a Swiss event's organiser should do next."""

from itertools import pairwise

from judgedesk._core.i18n import Msg, Text
from judgedesk._events.commands import Step
from judgedesk._events.steps import ADD_PLAYERS, CHECK_IN, CLOSE, Advice, gathering
from judgedesk._events.swiss.event import SwissEvent
from judgedesk._events.view import View
from judgedesk._games.swiss.rules import rounds_needed

_PRIZES = 3


def _pair(number: int) -> Step:
    return Step(Msg("Pair round {round}", round=number), "draw_round", {"round": number}, at_once=True)


def advise(view: View[SwissEvent]) -> Advice:
    event, last = view.event, view.event.last_round()
    planned, blockers = event.planned(view.rules), event.blockers(view.rules)
    if not last:
        unchecked = sum(
            not (each in event.decks and event.decks[each].checked_by) for each in event.present()
        )
        text = Msg(
            "Checked in: {count}. Rounds: {rounds}. Decks not checked: {decks}.",
            count=len(event.present()),
            rounds=planned,
            decks=unchecked,
        )
        return gathering(event, 2) or Advice(
            text, [_pair(1), CHECK_IN, ADD_PLAYERS, Step(Msg("Rounds, mode and clock"), "set_plan")]
        )
    notes, offers = _changes_in_the_field(view, planned)
    if not event.rounds[last].published:
        steps = [
            Step(Msg("Publish the round"), "publish_round", {"round": last}, at_once=True),
            Step(Msg("Swap two players"), "swap_players"),
            Step(Msg("Pair it again"), "draw_round", {"round": last, "again": True}, at_once=True),
        ]
        return Advice(
            Msg("Round {round} is a draft. Look it over, then publish it.", round=last),
            steps + offers,
            (),
            notes,
        )
    if len(blockers) > len(event.open_appeals()):
        current = event.current_round() or 0
        steps = [
            Step(Msg("Type in results"), page=f"results/{current}/"),
            Step(Msg("Print the slips"), page=f"print/slips/?round={current}"),
        ]
        if not event.rounds[current].started:
            steps.insert(0, Step(Msg("Start the clock"), "start_clock", {"round": current}, at_once=True))
        return Advice(
            Msg("{round} is being played.", round=event.round_name(current)), steps + offers, blockers, notes
        )
    if last < planned:
        return Advice(
            Msg("Round {round} of {rounds} is complete.", round=last, rounds=planned),
            [_pair(last + 1), *offers],
            blockers,
            notes,
        )
    rows = [row for row in view.scored().standings if row["rank"] and row["rank"] <= _PRIZES]
    for above, below in pairwise(rows):
        if above["rank"] == below["rank"]:
            notes.append(
                Msg(
                    "{first} and {second} are tied for rank {rank}.",
                    first=above["player"],
                    second=below["player"],
                    rank=above["rank"],
                )
            )
            offers.append(
                Step(
                    Msg("Play off a tie"),
                    "play_off",
                    {"first": view.ids[above["player"]], "second": view.ids[below["player"]]},
                )
            )
            break
    return Advice(CLOSE.text, [*offers, *CLOSE.steps], blockers, notes)


def _changes_in_the_field(view: View[SwissEvent], planned: int) -> tuple[list[Text], list[Step]]:
    event, last = view.event, view.event.rounds[view.event.last_round()]
    notes: list[Text] = []
    offers = []
    if event.is_short(planned):
        needed = rounds_needed(event.field_size())
        notes.append(
            Msg(
                "The field has outgrown its rounds: {players} players need {needed}.",
                players=event.field_size(),
                needed=needed,
            )
        )
        offers.append(Step(Msg("Plan another round"), "set_plan", {"rounds": needed}))
    late = [each for each in event.present() if not last.table_of(each)]
    is_open = not last.published or any(
        not event.is_settled(event.last_round(), table) for table in last.tables
    )
    if late and is_open:
        notes.append(
            Msg(
                "Checked in, with no table this round: {players}.",
                players=[view.names[each] for each in late],
            )
        )
        if any(len(table.players) < 2 for table in last.tables):
            offers.append(Step(Msg("Pair a late entry with the bye"), "take_bye", {"entrant": late[0]}))
    return notes, offers
