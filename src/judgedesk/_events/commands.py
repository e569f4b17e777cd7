"""A command is one kind of write. Its class also gives its form, its API call and who may use it."""

import datetime
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Place, Problem, RefusedError
from judgedesk._core.text import alphabetical
from judgedesk._events.clashes import clashes, is_new
from judgedesk._events.facts import Count, Entrant, Event, Id, Note, Table
from judgedesk._events.grounds import Grounds, seats
from judgedesk._events.history import Entry
from judgedesk._events.kinds import EventKind
from judgedesk._events.view import View

E = TypeVar("E", bound=Event)

ORGANISER = frozenset({"organiser"})
RUNNERS = ORGANISER | {"host"}
"""A host runs a club's evening, but has no say over its rules, its staff or who sees it."""
SENIORS = RUNNERS | {"head_judge"}
JUDGES = SENIORS | {"judge"}
STAFF = JUDGES | {"department"}
INVITED = STAFF | {"player", "spectator"}
ANYONE = INVITED | {"public"}


class Actor(NamedTuple):
    name: str = ""
    roles: frozenset[str] = frozenset({"public"})
    staff: int | None = None
    entrant: int | None = None

    def is_in(self, roles: frozenset[str]) -> bool:
        return not self.roles.isdisjoint(roles)


Options = Iterable[tuple[Any, Text]]


class Ask:
    """How a form asks for a field. A field without one is not on the form, but is carried by it."""

    def __init__(
        self,
        label: Text,
        hint: Text = "",
        *,
        options: Mapping[Any, Text] | Callable[[View[Any]], Options] | None = None,
        widget: Literal["", "long", "list", "radio", "names", "grid", "text_file", "settings"] = "",
        reads: Callable[[bytes, str], tuple[str, Sequence[Problem]]] | None = None,
        unoffered: Callable[[View[Any]], Collection[str]] = lambda _view: (),
        is_rare: bool = False,
    ) -> None:
        """`reads` turns an uploaded file, given with its name, into the field's text and warnings.

        `unoffered` gives the options that mean nothing in this event. They are not shown, but still accepted.
        A rare field is folded away for as long as it is empty.
        """
        self.unoffered, self.is_rare = unoffered, is_rare
        self.label, self.hint, self.options, self.widget, self.reads = label, hint, options, widget, reads


def entrants_where(wanted: Callable[[Any, int], bool]) -> Callable[[View[Any]], Options]:
    def options(view: View[Any]) -> Options:
        return sorted(
            ((each, name) for each, name in view.names.items() if wanted(view.event, each)),
            key=lambda pair: alphabetical(pair[1]),
        )

    return options


EVERY_ENTRANT = entrants_where(lambda _event, _entrant: True)

Player = Annotated[Id, Ask(Msg("Player"), options=EVERY_ENTRANT)]
Reason = Annotated[str, Meta(min_length=1, max_length=1000), Ask(Msg("Reason"))]
Remark = Annotated[Note, Ask(Msg("Note"))]
Seed = Annotated[
    Annotated[int, Meta(ge=0, le=10**15)] | None,
    Ask(Msg("Seed"), Msg("Leave it empty for a fresh draw."), is_rare=True),
]


class ConflictError(RefusedError):
    """Someone else changed the result after this writer last saw it."""


class ForbiddenError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            Problem(
                "forbidden",
                Msg("Your sign-in does not allow this."),
                Msg("Ask the organiser for your own link."),
            )
        )


def no(code: str, cause: Text, fix: Text = "", *, field: str = "") -> RefusedError:
    return RefusedError(Problem(code, cause, fix, place=Place(column=field)))


class Write(Generic[E]):
    """One command at work on a draft of the event."""

    def __init__(
        self,
        view: View[E],
        actor: Actor,
        now: datetime.datetime,
        chance: int = 0,
        log: Callable[[int], Entry | None] = lambda _number: None,
    ) -> None:
        self.before = view
        self.event = view.event.draft()
        self.rules = view.rules
        self.actor = actor
        self.now = now
        self.chance = chance
        """The seed of a draw for which none was asked."""
        self.log = log
        self.questions: list[Text] = []
        """A page asks these before it writes."""
        self.previews = False
        self.created: int | None = None

    def entrant(self, number: int, field: str = "entrant") -> Entrant:
        if number not in self.event.entrants:
            raise no("unknown_player", Msg("There is no such player in this event."), field=field)
        return self.event.entrants[number]

    def change_entrant(self, number: int, **changes: Any) -> None:
        if changes.get("arrived") and not self.entrant(number).arrived:
            changes |= self.arrival()
        self.event.entrants[number] = replace(self.entrant(number), **changes)
        if "name" in changes or "club" in changes:
            for key, staff in self.event.staff.items():
                if staff.entrant == number and (name := self.host_name(number)) != staff.name:
                    aliases = tuple(dict.fromkeys((*staff.aliases, staff.name)))
                    self.event.staff[key] = replace(staff, name=name, aliases=aliases)

    def arrival(self) -> dict[str, Any]:
        """At an evening, a wait begins on arrival, by whichever command."""
        return {"arrived_after": self.event.last_round()} if self.event.kind.has_queue else {}

    def host_name(self, entrant: int) -> str:
        return self.event.names()[entrant][: limits.NAME_LENGTH]

    def own_or_staff(self, entrant: int) -> None:
        if not self.actor.is_in(JUDGES) and self.actor.entrant != entrant:
            raise ForbiddenError

    def table(self, number: int, table: int, *, published: bool = True) -> Table:
        found = self.event.rounds.get(number)
        if found is None or (published and not found.published) or (seated := found.table(table)) is None:
            raise no(
                "unknown_table",
                Msg("There is no such table in this event."),
                Msg("Reload the page: the draw may have changed."),
            )
        return seated

    def change_round(self, number: int, **changes: Any) -> None:
        self.event.rounds[number] = replace(self.event.rounds[number], **changes)

    def change_table(self, number: int, table: int, /, **changes: Any) -> None:
        tables = self.event.rounds[number].tables
        self.change_round(
            number,
            tables=tuple(replace(each, **changes) if each.number == table else each for each in tables),
        )

    def move(self, number: int, moves: Mapping[int, int]) -> None:
        """In one round, each key's seat goes to its value."""
        for table in self.event.rounds[number].tables:
            if not moves.keys().isdisjoint(table.players):
                self.change_table(
                    number, table.number, players=tuple(moves.get(each, each) for each in table.players)
                )

    def unchanged_since(self, seen: str, number: int, table: int) -> None:
        if seen != self.event.seen(number, table):
            cause = Msg("Someone else has changed this result since you opened it.")
            raise ConflictError(Problem("conflict", cause, Msg("Compare the two versions, and choose one.")))

    def correcting(self, reason: str) -> None:
        if not reason.strip():
            raise no("no_reason", Msg("A correction needs a reason."), field="reason")
        self.previews = True

    def finish(self) -> View[E]:
        after = self.before.beside(self.event)
        after.check(self.before)
        for clash in clashes(self.event) if self.event.rounds != self.before.event.rounds else ():
            if is_new(clash, self.before.event):
                raise no("teammates_meet", clash.text(self.event), Msg("Choose another player."))
        return after


class Command(Struct, forbid_unknown_fields=True):
    action: ClassVar[str]
    title: ClassVar[Text]
    who: ClassVar[frozenset[str]] = ORGANISER
    explains: ClassVar[Text] = ""
    when_final: ClassVar[bool] = False
    is_slow: ClassVar[bool] = False
    """It is rehearsed, in a process of its own."""
    is_rehearsed: ClassVar[bool] = False
    """It runs once before the event is locked, and must then be quick. For what is only seldom slow."""
    only_at: ClassVar[EventKind | None] = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        """What its form starts with."""
        return {}

    def grounds(self, view: View[Any]) -> Grounds:
        """What its writer relies on, beside whatever it overwrites. They are shown what has changed of it.

        It is asked of the event as it was and as it is, so a table or a player may be missing.
        """
        return {}

    def insisting(self, view: View[Any], reason: str) -> Self:
        """After a conflict: the same, from a writer who has now seen the other version."""
        raise NotImplementedError

    def perform(self, write: Write[Any]) -> None:
        raise NotImplementedError

    def run(self, write: Write[Any]) -> View[Any]:
        if not write.actor.is_in(self.who):
            raise ForbiddenError
        if write.event.progress.status == "final" and not self.when_final:
            raise no("event_final", Msg("The event is closed."), Msg("The organiser can reopen it."))
        if self.only_at not in (None, write.event.kind):
            raise RefusedError(write.event.kind.refusal)
        self.perform(write)
        return write.finish()


class AtTable(Command):
    round: Count
    table: Count

    def grounds(self, view: View[Any]) -> Grounds:
        return seats(view, self.round, self.table)

    def insisting(self, view: View[Any], reason: str) -> Self:
        seen = view.event.seen(self.round, self.table)
        return replace(self, seen=seen, reason=getattr(self, "reason", "") or reason)


class Step(NamedTuple):
    """Something to do next: a command with its fields, or a page."""

    label: Text
    action: str = ""
    fields: Mapping[str, Any] = {}
    page: str = ""
    """The name of one of the event's routes. `at` fills in its path, and `fields` are its query."""
    at: tuple[str | int, ...] = ()
    at_once: bool = False
    concerns: Collection[int] = ()
    """Players whose own case it is. It is not offered to a judge who is one of them."""
