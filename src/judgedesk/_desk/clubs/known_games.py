"""The games that a club has already, as an import or an adopted event is checked against them."""

from functools import partial

import msgspec

from judgedesk._api.archive import NO_CHOICES, ImportPlan
from judgedesk._clubs.archive.choices import Choices
from judgedesk._clubs.archive.destination import Destination
from judgedesk._clubs.archive.found import Found, Gathering, count_games
from judgedesk._clubs.archive.marks import Mark
from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.clubs import club_events, reading
from judgedesk._desk.clubs.models import Club, ClubEvent
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import checkpoints, store
from judgedesk._events.kinds import EVENING, TOURNAMENT
from judgedesk._events.view import View


def blank_plan(
    club: Club, *, evenings: bool = True, choices: Choices = NO_CHOICES, layout: str = ""
) -> ImportPlan:
    """The club may be one that is still to be saved."""
    if club.pk:
        club.refresh_from_db()
    members = reading.roll(club).players.values() if club.pk else ()
    spellings = {name: each.number for each in members for name in (each.name, *each.aliases)}
    rulebook = club_events.rulebook_of(club)
    return ImportPlan(club.game, rulebook, spellings, evenings=evenings, choices=choices, layout=layout)


def recall(plan: ImportPlan, club: Club) -> None:
    """Tells the plan of the club's events."""

    def load(event: int) -> list[Found]:
        return plan.archive.found_in(View(checkpoints.event_of(event)))

    held = ClubEvent.objects.filter(club=club, event__deleted=None).select_related("event")
    for each in held.order_by("pk"):
        stored, kind = each.event, EVENING if each.is_evening else TOURNAMENT
        if each.imported:
            marks = msgspec.json.decode(each.imported, type=list[Mark])
        else:  # it was run on the desk
            marks = [found.mark for found in load(stored.pk)]
        games = partial(load, stored.pk)
        plan.note_event(
            Destination(
                stored.name, stored.date, kind, stored.slug, stored.revision, games, bool(each.imported)
            ),
            marks,
        )


def counted_twice(club: Club, stored: StoredEvent) -> Text:
    """A warning, if the club has games of this event, which is deleted or outside it."""
    if club.spec.archive is None or stored.game != club.game:
        return ""
    view, plan = store.view_of(stored), blank_plan(club)
    info = view.event.info
    recall(plan, club)
    copies = plan.copies_of(Gathering(info.name, info.date, view.event.kind, plan.archive.found_in(view)))
    known = [(each, twin.event) for each, twin in copies if twin.event.slug != stored.slug]
    if not (count := count_games(each for each, _ in known)):
        return ""
    return Msg(
        "The club already has {count} game of “{event}”, in {others}. It would count twice.",
        "The club already has {count} games of “{event}”, in {others}. They would count twice.",
        event=info.name,
        count=count,
        others=[event.title for event in dict.fromkeys(event for _, event in known)],
    )
