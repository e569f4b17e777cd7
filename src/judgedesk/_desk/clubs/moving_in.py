"""Bringing a club's old files in."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import islice

import msgspec
from django.db import transaction

from judgedesk._api.archive import Plan, count_games
from judgedesk._clubs.archive.building import AddGames, built
from judgedesk._clubs.archive.found import Gathering
from judgedesk._clubs.archive.known import Destination, Mark, found_in, mark_of
from judgedesk._core import limits
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import RefusedError, refusal
from judgedesk._core.text import harmless
from judgedesk._desk import backups, store
from judgedesk._desk.clubs import holding, players, reading
from judgedesk._desk.clubs.linking import changing, current, spelled
from judgedesk._desk.clubs.models import Club, ClubEvent
from judgedesk._desk.models import StoredEvent
from judgedesk._events.commands import ORGANISER, Actor
from judgedesk._events.facts import Info, PinnedFile
from judgedesk._events.file import AnyEvent, decode_event
from judgedesk._events.history import Entry, now
from judgedesk._events.view import View

_AT_A_TIME = 25
"""Events in a transaction, so that other clubs' games go on meanwhile."""


def _blank_plan(club: Club, *, evenings: bool = True) -> Plan:
    club.refresh_from_db()
    spellings = {
        name: each.number
        for each in reading.roll(club).players.values()
        for name in (each.name, *each.aliases)
    }
    return Plan(club.game, holding.rulebook_of(club), spellings, evenings=evenings)


def plan_for(
    club: Club, files: Iterable[tuple[str, bytes]], *, evenings: bool = True, encoding: str | None = None
) -> Plan:
    plan = _blank_plan(club, evenings=evenings)
    read = plan.read(files, encoding)
    _recall(plan, club, [each for each, _ in read])
    plan.add(read)
    return plan


def counted_twice(club: Club, stored: StoredEvent) -> Text:
    """A warning, if the club has games of this event, which is deleted or outside it."""
    view, plan = store.view_of(stored), _blank_plan(club)
    info = view.event.info
    games = Gathering(info.name, info.date, view.event.is_evening, found_in(view))
    _recall(plan, club, [games])
    known = [(each, event) for each, event, _ in plan.known.sort(games).known if event.slug != stored.slug]
    if not (count := count_games(each for each, _ in known)):
        return ""
    return Msg(
        "Games of “{event}” that the club has already: {count}, in {others}. They would count twice.",
        event=info.name,
        count=count,
        others=[event.title for event in dict.fromkeys(event for _, event in known)],
    )


def _recall(plan: Plan, club: Club, coming: Sequence[Gathering]) -> None:
    """Tells the plan of the club's events that could hold these games."""
    held = ClubEvent.objects.filter(club=club, event__deleted=None).order_by("pk")
    dates = {each.date for each in coming} | {one.date for each in coming for one in each.found}
    rows = held.values_list(
        "event", "event__slug", "event__revision", "event__name", "event__date", "is_evening", "imported"
    )
    for number, slug, revision, name, date, is_evening, imported in list(rows):
        if imported:
            marks = msgspec.json.decode(imported, type=list[Mark])
        elif date is None or not dates.isdisjoint((date, None)):  # it was run on the desk
            document = StoredEvent.objects.values_list("document", flat=True).get(pk=number)
            marks = list(map(mark_of, found_in(View(decode_event(document)))))
        else:
            continue
        plan.has(Destination(name, date, is_evening, slug, revision), marks, is_imported=bool(imported))


def move_in(club: Club, files: Iterable[tuple[str, bytes]], who: str, *, evenings: bool = True) -> Plan:
    """With no review: bad games are left out, and similar names stay apart."""
    plan = plan_for(club, files, evenings=evenings)
    carry_out(club, plan, who)
    return plan


def carry_out(club: Club, plan: Plan, who: str, same: Iterable[tuple[str, str]] = ()) -> None:
    """If it is cut short, the same files again bring in the rest. The `same` pairs are merged."""
    rulebook = holding.rulebook_of(club)
    for each in [each for each in plan.events if each.slug]:
        with transaction.atomic():
            _tried(plan, each, club, rulebook, who)
    new = iter([each for each in plan.events if not each.slug])
    while batch := list(islice(new, _AT_A_TIME)):
        with changing(club):
            for each in batch:
                _tried(plan, each, club, rulebook, who)
    for pair in (tuple(map(harmless, each)) for each in same):
        found = spelled(club, pair)
        try:
            if len(found) == len(pair):
                first, second = (current(found[name].player) for name in pair)
                if first != second:
                    players.merge(club, first.number, second.number)
        except RefusedError as error:
            plan.review.warnings.extend(error.faults)
    with backups.at_no_risk():
        backups.of_an_archive([each.slug for each in plan.events])


def _tried(plan: Plan, into: Destination, club: Club, rulebook: tuple[PinnedFile, ...], who: str) -> None:
    try:
        (_extend if into.slug else _create)(plan, into, club, rulebook, who)
    except RefusedError as error:
        plan.review.left_out.extend(
            fault.at(into.new[0].place) if into.new else fault for fault in error.faults
        )
        del plan.events[into]


def name_of(into: Destination) -> str:
    name = harmless(into.title).strip()[: limits.NAME_LENGTH]
    return name or holding.evening_name(into.date)


def _built(into: Destination, club: Club, rulebook: tuple[PinnedFile, ...]) -> AnyEvent:
    info = Info(name_of(into), into.date, public=club.public)
    event = built(info, rulebook, into.new, is_evening=into.is_evening)
    View(event).check()
    return event


def _source(into: Destination) -> str:
    firsts = {each.place[:2]: each.place for each in reversed(into.new)}
    return harmless(str(Joined("; ", *reversed(firsts.values()))))[: limits.NOTE_LENGTH]


def _key(club: Club, into: Destination) -> str:
    """Two requests for one import make each event once."""
    facts = (club.identity_revision, into.title, into.date, into.is_evening, into.marks)
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()


def _encoded(marks: Sequence[Mark]) -> str:
    return msgspec.json.encode(marks).decode()


def _create(_plan: Plan, into: Destination, club: Club, rulebook: tuple[PinnedFile, ...], who: str) -> None:
    whole = into.whole
    event = whole.event if whole else _built(into, club, rulebook)
    history = whole.history if whole else [Entry(now(), who, "import", reason=_source(into))]
    logs = whole.logs if whole else ()
    stored = holding.create_event(
        club, event, history, key=_key(club, into), imported=_encoded(into.marks), logs=logs
    )
    into.slug = stored.slug


def _extend(plan: Plan, into: Destination, club: Club, rulebook: tuple[PinnedFile, ...], who: str) -> None:
    stored = StoredEvent.objects.defer("document").get(slug=into.slug)
    games = _built(into, club, rulebook)
    there = {plan.known.who(name): number for number, name in store.view_of(stored).names.items()}
    ids = {
        number: there[key] for number, name in games.names().items() if (key := plan.known.who(name)) in there
    }
    if store.locked(stored).revision != into.revision:  # the same import, sent twice, may have done it
        cause = Msg("“{event}” changed during the import, and got no more games.", event=into.title)
        raise refusal("changed_since", cause, Msg("Import the file again."))
    store.write(stored, Actor(who, ORGANISER), AddGames(games, ids, _source(into)))
    ClubEvent.objects.filter(event=stored).exclude(imported="").update(imported=_encoded(into.marks))
