"""Those who are on the list but have no table: what the Desk says of them, and what they are told."""

from collections.abc import Collection, Iterator

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._events.commands import Step
from judgedesk._events.facts import Event
from judgedesk._events.steps import CHECK_IN, Unsettled
from judgedesk._events.view import View
from judgedesk._events.waiting import moves_by_itself, waiting_list, with_a_place

_ONE_BY_ONE = 3
"""More than this many are named together, and are settled in the entry list."""
_ENTRY_LIST = Step(Msg("Entry list"), page="entry_list")


def not_admitted(view: View[Event], *, but: Collection[int] = ()) -> Iterator[Unsettled]:
    """Whoever waits for a place, or is here as a reserve. Those who are in the room come first."""
    event, names = view.event, view.names
    line = {each: at for at, each in enumerate(waiting_list(event), start=1) if each not in but}
    here = [each for each in line if event.entrants[each].arrived]
    for each in here:
        text = Msg(
            "{player} is here, and is number {position} on the waiting list.",
            player=names[each],
            position=line[each],
        )
        yield Unsettled(text, [_admit(each), _leave(each, Msg("Will not play"))], [each])
    if away := [each for each in line if each not in here]:
        # During play nobody is admitted from afar, so admitting them checks them in as well.
        fields = {"entrant": away[0], "arrived": bool(event.results)}
        first = Step(Msg("Admit {player}", player=names[away[0]]), "admit", fields, at_once=True)
        text = Msg("On the waiting list: {players}.", players=[names[each] for each in away])
        yield Unsettled(text, [first, _ENTRY_LIST], away)
    out = event.thrown_out()
    for each, facts in event.entrants.items():
        if facts.status == "reserve" and facts.arrived and each not in but and each not in out:
            yield Unsettled(Msg("{player} is here as a reserve.", player=names[each]), [_admit(each)], [each])


def not_checked_in(view: View[Event], *, but: Collection[int] = ()) -> Iterator[Unsettled]:
    """Whoever has a place, but would be left out of the next draw."""
    event, names = view.event, view.names
    absent = [each for each in with_a_place(event) if not event.entrants[each].arrived and each not in but]
    if len(absent) > _ONE_BY_ONE:
        text = Msg("Not checked in: {players}.", players=[names[each] for each in absent])
        yield Unsettled(text, [CHECK_IN], absent)
        return
    for each in absent:
        steps = [
            Step(Msg("Check in"), "tick", {"entrant": each, "box": "arrived", "ticked": True}, at_once=True),
            _leave(each, Msg("Not coming")),
        ]
        yield Unsettled(Msg("{player} has not checked in.", player=names[each]), steps, [each])


def _admit(entrant: int) -> Step:
    return Step(Msg("Admit"), "admit", {"entrant": entrant, "arrived": True}, at_once=True)


def _leave(entrant: int, label: Text) -> Step:
    return Step(label, "leave", {"entrant": entrant}, at_once=True)


def outlook(view: View[Event], entrant: int, *, draws_again: bool) -> Text:
    """What a player can expect, told to them. `draws_again` says that a later draw takes all who are here."""
    event, tables = view.event, view.seats_of(entrant)
    facts = event.entrants[entrant]
    is_in_a_draft = any(each.table_of(entrant) for each in event.rounds.values() if not each.published)
    if event.progress.status != "running" or entrant in view.thrown_out() or facts.status == "left":
        return ""
    if any(not event.is_settled(number, table) for number, table in tables):
        return ""
    if facts.status == "waiting":
        return Joined(
            " ",
            Msg(
                "You are number {position} on the waiting list.",
                position=waiting_list(event).index(entrant) + 1,
            ),
            Msg("A place that comes free goes to the first in line, and this page will say so.")
            if moves_by_itself(event)
            else Msg("Play has begun, so only the organiser can still admit you."),
        )
    if facts.status == "reserve":
        return Msg("You are a reserve. You get a table only if the organiser calls you in.")
    if not draws_again and not is_in_a_draft:
        no_table = Msg(
            "The tables were drawn without you. Ask the organiser whether you can still get a seat."
        )
        return "" if tables else no_table
    if not facts.arrived:
        return Msg(
            "You are on the list. Check in with the organiser when you arrive, or you will get no table."
        )
    if not event.rounds or (is_in_a_draft and not tables):
        return Msg("You are on the list. Your table will appear here by itself.")
    return "" if tables else Msg("You have no table now. You will be in the next draw.")
