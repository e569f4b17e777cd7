"""An organiser who does only what the Desk offers, with its forms as they come."""

from itertools import islice, product

from django import forms

from judgedesk._core.problems import RefusedError
from judgedesk._events.commands import Actor
from judgedesk._events.running import DecideAppeal
from judgedesk._events.view import View
from judgedesk._games.mafia.event.approvals import Decide, may_decide
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.event.matches import EnterResult
from judgedesk._games.swiss.record import is_swiss
from tests.support.events.table import Mafia, Swiss, advise

_MOST_STEPS = 80
_MOST_TRIES = 60
# These are always on offer, and lead nowhere by themselves.
_ASIDES = {"save_staff", "add_entrants", "set_teams", "edit_event", "swap_players", "announce", "decline_cut"}


def copy_of(event):
    desk = (Mafia if event.game == "mafia" else Swiss)(0)
    desk.view = View(event)
    return desk


def offered(advice):
    listed = [*advice.steps, *(step for each in advice.unsettled for step in each.steps)]
    return [step for step in listed if step.action]


def _fillings(desk, step):
    """The ways to send a step's form with nothing changed but what it leaves empty."""
    from judgedesk._desk.web.forms import CommandForm  # only once the desk is open

    kind = GAMES[desk.event.game].events.commands[step.action]
    given = {name: str(value) for name, value in step.fields.items()}
    if step.at_once:
        yield CommandForm(kind, desk.view, given, given).built()
        return
    shown, ways = CommandForm(kind, desk.view, given), {}
    for field in shown:
        if (value := field.value()) not in (None, "", (), []):
            ways[field.name] = [value]
        elif field.field.required and isinstance(field.field, forms.ChoiceField):
            many = isinstance(field.field, forms.MultipleChoiceField)
            ways[field.name] = [[each] if many else each for each, _ in field.field.choices if each != ""]
        elif field.field.required and isinstance(field.field, forms.IntegerField):
            ways[field.name] = [1, 2, 3]
        elif field.field.required or field.name == "names":
            ways[field.name] = [f"Typed {desk.event.last_id}"]
    for values in islice(product(*ways.values()), _MOST_TRIES):
        yield CommandForm(kind, desk.view, given, dict(zip(ways, values, strict=True))).built()


def take(desk, step):
    refusals = []
    for command in filter(None, _fillings(desk, step)):
        try:
            return desk.do(command)
        except RefusedError as error:
            refusals.append(error.faults[0].message())
    raise AssertionError(
        f"The Desk offers “{step.label}” {step.fields}, which fails: {set(refusals) or 'its form'}"
    )


def forgotten(view):
    """Those who are here for a game that they have no seat in, and whom the Desk does not name."""
    event, advice = view.event, advise(view)
    ahead = [
        each
        for number, each in event.rounds.items()
        if number
        and each.stage == "qualifying"
        and not (each.published and all(event.is_settled(number, table) for table in each.tables))
    ]
    if not ahead or event.progress.status == "final":
        return set()
    # A mafia player may be resting, or have played all their games. A Swiss round is for everyone.
    seated = (
        event.seated()
        if event.game == "mafia"
        else {p for each in ahead for t in each.tables for p in t.players}
    )
    if event.game == "swiss" and event.rounds[event.last_round()] not in ahead:
        return set()
    here = {
        number
        for number, each in event.entrants.items()
        if each.arrived and each.status in ("entered", "waiting") and number not in event.thrown_out()
    }
    return here - seated - {number for each in advice.unsettled for number in each.entrants}


def _settle_a_blocker(desk, advice, chance):
    """What a blocker's link leads to: a table's result, an approver's own buttons, or an appeal."""
    event = desk.event
    for each in advice.blockers:
        table = each.table is not None and event.rounds[each.round].table(each.table)
        if table and not event.is_settled(each.round, table):
            if event.game == "mafia":
                return desk.do(desk.protocol(each.round, each.table, chance.choice(["red", "black"])))
            totals = (20, chance.choice([0, 15, 20 if is_swiss(each.round) else 30]))
            return desk.do(
                EnterResult(each.round, each.table, *totals, seen=event.seen(each.round, each.table))
            )
    for pending in event.pending(desk.view.rules) if event.game == "mafia" else ():
        for number, staff in event.staff.items():
            if may_decide(event, actor := Actor(staff.name, frozenset({staff.role}), number), pending):
                return desk.do(Decide(pending.item, granted=True, note="Noted"), actor)
    appeals = [number for number, each in event.appeals.items() if not each.decision]
    return appeals and advice.blockers and desk.do(DecideAppeal(appeals[0], "Rejected"))


def check_offers(event):
    assert not (left_out := forgotten(View(event))), f"Neither seated nor named: {left_out}"
    for step in offered(advise(View(event))):
        take(copy_of(event), step)


def close(event, chance):
    """Returns how many steps it took."""
    desk, way = copy_of(event), []
    while desk.event.progress.status != "final":
        advice = advise(desk.view)
        assert len(way) < _MOST_STEPS, f"The Desk leads in circles: {way[-12:]}"
        assert not (left_out := forgotten(desk.view)), f"Neither seated nor named after {way}: {left_out}"
        steps = offered(advice)
        onward = [each for each in steps if each.action not in _ASIDES] or steps
        if not (steps and chance.random() < 0.2) and _settle_a_blocker(desk, advice, chance):
            way.append("a blocker")
            continue
        assert steps, f"A dead end after {way}: {advice.text}"
        step = onward[0] if chance.random() < 0.6 else chance.choice(onward)
        way.append(step.action)
        take(desk, step)
    return len(way)
