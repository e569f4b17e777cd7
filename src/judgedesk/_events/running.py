"""Commands on the event as a whole: its details, rules, staff, appeals, closing and history."""

import datetime
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from judgedesk._core import limits
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.kinds import spell_value
from judgedesk._core.problems import Place, RefusedError
from judgedesk._events import history
from judgedesk._events.commands import (
    EVERY_ENTRANT,
    RUNNERS,
    SENIORS,
    STAFF,
    Ask,
    AtTable,
    Command,
    ForbiddenError,
    Reason,
    Write,
    no,
)
from judgedesk._events.facts import (
    Announcement,
    Appeal,
    Category,
    Count,
    Event,
    Id,
    Info,
    Line,
    Name,
    Note,
    Staff,
    StaffRole,
    table_key,
)
from judgedesk._events.grounds import Grounds, standings
from judgedesk._events.staff import link_to_player, players_who_are, refuse_own_case, taken_as_one
from judgedesk._events.view import View, differing, files_of, resolved
from judgedesk._events.waiting import call_up, warn_if_overfull
from judgedesk._sheets import names

PRIZES = 3
ROLES = {
    "judge": Msg("Table judge or referee"),
    "head_judge": Msg("Head judge"),
    "department": Msg("Member of the judging department"),
    "organiser": Msg("Co-organiser"),
    "spectator": Msg("Spectator"),
}
CATEGORIES: dict[str, Text] = {"": "–", "below_gold": Msg("Below Gold"), "gold": Msg("Gold or higher")}


def name_redated(name: str, old: datetime.date | None, new: datetime.date | None) -> str:
    """A date in an event's name follows the event's own."""
    if old is None or old == new:
        return name
    for form in ("{0.year:04}-{0:%m-%d}", "{0:%d.%m}.{0.year:04}"):
        if form.format(old) in name:
            name = name.replace(form.format(old), form.format(new) if new else "").strip(" ,·") or name
    return name


class EditEvent(Command):
    action = "edit_event"
    title = Msg("Edit the announcement")
    when_final = True

    name: Annotated[Name, Ask(Msg("The event's name"))]
    date: Annotated[datetime.date | None, Ask(Msg("Date"))] = None
    venue: Annotated[Line, Ask(Msg("Venue"))] = ""
    about: Annotated[Note, Ask(Msg("About the event"), widget="long")] = ""
    public: Annotated[
        bool, Ask(Msg("Public"), Msg("A private event is seen only through links that you give out."))
    ] = True
    signup_open: Annotated[bool, Ask(Msg("Players can sign up on the event's page"))] = False
    capacity: Annotated[Count | None, Ask(Msg("Places"), Msg("Later entries join a waiting list."))] = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return msgspec.structs.asdict(view.event.info)

    def info(self) -> Info:
        return Info(**{name: getattr(self, name) for name in Info.__struct_fields__})

    def perform(self, write: Write[Event]) -> None:
        write.event.info = replace(
            self.info(), name=name_redated(self.name, write.event.info.date, self.date)
        )
        if self.capacity != write.before.event.info.capacity:
            call_up(write)
            warn_if_overfull(write)


def change_settings(write: Write[Any], settings: Mapping[str, object]) -> None:
    event = write.event
    for name, value in settings.items():
        try:
            resolved(event.scoring, event.rulebook, {name: value})
        except RefusedError as error:
            raise no("bad_value", error.faults[0].cause, error.faults[0].fix, field=name) from None
    event.settings = differing(resolved(event.scoring, event.rulebook, event.settings | dict(settings))[0])


def _ask_about_new_doubts(write: Write[Any]) -> None:
    event, known = write.event, {each.message() for each in write.before.book.warnings}
    doubts = resolved(event.scoring, event.rulebook, event.settings)[0].warnings
    write.questions += [Joined(" ", each.cause, each.fix) for each in doubts if each.message() not in known]


class ChangeSettings(Command):
    action = "change_settings"
    title = Msg("Change the rules' settings")

    settings: Annotated[dict[str, Line], Ask(Msg("Settings"), widget="settings")]

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {name: spell_value(value) for name, value in view.book.settings.items()}

    def perform(self, write: Write[Event]) -> None:
        change_settings(write, self.settings)
        _ask_about_new_doubts(write)
        write.previews = True


class UseRulebook(Command):
    action = "use_rulebook"
    title = Msg("Use a club's rulebook")
    explains = Msg("The event keeps its own copy. Leave this empty to go back to the built-in rulebook.")

    toml: Annotated[
        str, Meta(max_length=limits.RULEBOOK_BYTES), Ask(Msg("The rulebook, in TOML"), widget="text_file")
    ] = ""

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {"toml": view.event.rulebook[-1].toml} if len(view.event.rulebook) > 1 else {}

    def perform(self, write: Write[Event]) -> None:
        toml = self.toml if self.toml.strip() else ""
        write.event.rulebook = files_of(write.event.scoring, toml, Place(column="toml"))
        _ask_about_new_doubts(write)
        write.previews = True


class SaveStaff(Command):
    action = "save_staff"
    title = Msg("Judge or other staff")
    explains = Msg("Each gets a link and a QR code of their own.")
    when_final = True

    name: Annotated[Name, Ask(Msg("Name"))]
    staff: Id | None = None
    role: Annotated[StaffRole, Ask(Msg("Role"), options=ROLES)] = "judge"
    category: Annotated[
        Category,
        Ask(Msg("A head judge's category"), Msg("In mafia, some approvals need Gold."), options=CATEGORIES),
    ] = ""
    avoids: Annotated[tuple[Id, ...], Ask(Msg("Never judges"), options=EVERY_ENTRANT)] = ()
    plays_as: Annotated[
        Count | UnsetType,
        Ask(
            Msg("Also plays, as"),
            Msg("Nobody judges their own game. A player of the same name is taken to be this person."),
            options=lambda view: [(0, "–"), *EVERY_ENTRANT(view)],
        ),
    ] = UNSET

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        staff = view.event.staff.get(given.get("staff"))
        return msgspec.structs.asdict(staff) | {"plays_as": staff.entrant or 0} if staff else {}

    def perform(self, write: Write[Event]) -> None:
        event, name = write.event, names.clean(self.name)
        if self.staff is not None and self.staff not in event.staff:
            raise no("unknown_staff", Msg("There is no such person on the staff."))
        if not name or any(
            names.key(each.name) == names.key(name)
            for number, each in event.staff.items()
            if number != self.staff
        ):
            raise no("name_taken", Msg("“{name}” is on the list already.", name=name), field="name")
        write.created = self.staff or event.new_id()
        person = event.staff.get(write.created) or Staff(name)
        if self.plays_as is not UNSET:
            person = replace(person, entrant=self.plays_as or None)
        if person.entrant:
            write.entrant(person.entrant, "plays_as")
        event.staff[write.created] = replace(
            person, name=name, role=self.role, category=self.category, avoids=self.avoids
        )
        if not (self.staff or person.entrant or event.kind.players_host):
            selves = players_who_are(event, event.staff[write.created])
            if len(selves) == 1 and selves <= event.seated():  # before that, the draw links them
                link_to_player(event, write.created, min(selves))
                write.questions.append(taken_as_one([name]))


class RemoveStaff(Command):
    action = "remove_staff"
    title = Msg("Remove from the staff")
    explains = Msg("Their link stops working, and their tables have no judge.")
    when_final = True

    staff: Id

    def perform(self, write: Write[Event]) -> None:
        if write.event.staff.pop(self.staff, None) is None:
            raise no("unknown_staff", Msg("There is no such person on the staff."))
        for number, _, table in write.before.event.tables():
            if table.judge == self.staff:
                write.change_table(number, table.number, judge=None)


class LodgeAppeal(AtTable):
    action = "appeal"
    title = Msg("Appeal")
    explains = Msg("The claim and the decision are shown beside the result, once it is decided.")
    who = STAFF | {"player"}

    claim: Annotated[Note, Meta(min_length=1), Ask(Msg("What is wrong"), widget="long")]

    def perform(self, write: Write[Event]) -> None:
        table = write.table(self.round, self.table)
        if not write.actor.is_in(STAFF) and write.actor.entrant not in table.players:
            raise ForbiddenError
        write.created = write.event.new_id()
        write.event.appeals[write.created] = Appeal(self.round, self.table, write.actor.name, self.claim)


class DecideAppeal(Command):
    action = "decide_appeal"
    title = Msg("Decide the appeal")
    explains = Msg("If the result must change, correct it as well.")
    who = SENIORS | {"department"}

    appeal: Id
    decision: Annotated[Note, Meta(min_length=1), Ask(Msg("Decision"), widget="long")]

    def perform(self, write: Write[Event]) -> None:
        if self.appeal not in write.event.appeals:
            raise no("unknown_appeal", Msg("There is no such appeal."))
        appeal = write.event.appeals[self.appeal]
        refuse_own_case(write, write.table(appeal.round, appeal.table, published=False).players)
        write.event.appeals[self.appeal] = replace(
            appeal, decision=self.decision, decided_by=write.actor.name
        )


class Freeze(Command):
    action = "freeze"
    title = Msg("Hide or show the public standings")
    who = RUNNERS
    when_final = True

    frozen: bool = False

    def perform(self, write: Write[Event]) -> None:
        write.event.progress = replace(write.event.progress, frozen=self.frozen)


def _shared_prizes(view: View[Event]) -> list[Text]:
    if not view.event.kind.has_prizes:
        return []
    scored = view.scored()
    return [
        Msg("Place {rank} is shared: {names}.", rank=rank, names=tied)
        for rows in (scored.rows, scored.teams)
        for rank in range(1, PRIZES + 1)
        if len(tied := [row.name for row in rows if row.rank == rank]) > 1
    ]


def _refuse_if_blocked(write: Write[Event], *, appeals_block: bool) -> None:
    event = write.event
    blockers = event.blockers(write.rules)
    if not appeals_block:
        blockers = blockers[: len(blockers) - len(event.open_appeals())]
    if blockers or not (event.results or event.kind.has_queue):
        listed = Joined("; ", *(each.text for each in blockers[:5]))
        raise no("unfinished", event.kind.unfinished, listed or Msg("It has no results."))
    if fault := event.closing_fault():
        raise RefusedError(fault)
    write.questions += (*_shared_prizes(View(event)), *event.doubts(write.rules))


class Announce(Command):
    action = "announce"
    title = Msg("Mark the standings as provisional")
    explains = Msg("Play is over, and appeals can still be made.")

    def grounds(self, view: View[Any]) -> Grounds:
        return standings(view)

    def perform(self, write: Write[Event]) -> None:
        _refuse_if_blocked(write, appeals_block=False)
        write.event.progress = replace(write.event.progress, status="provisional")


class Finish(Command):
    action = "finish"
    title = Msg("Close the event")
    explains = Msg(
        "The standings become final and public, and are kept as announced. You can reopen the event later."
    )
    who = RUNNERS

    def grounds(self, view: View[Any]) -> Grounds:
        return standings(view)

    def perform(self, write: Write[Event]) -> None:
        _refuse_if_blocked(write, appeals_block=True)
        write.event.progress = replace(write.event.progress, status="final", frozen=False)
        write.event.info = replace(write.event.info, signup_open=False)
        write.event.announcements[write.event.new_id()] = Announcement(
            write.now, View(write.event).table_now()
        )


class Reopen(Command):
    action = "reopen"
    title = Msg("Reopen the event")
    explains = Msg("The table as first announced is kept, and any difference from it is shown.")
    who = RUNNERS
    when_final = True

    reason: Reason

    def perform(self, write: Write[Event]) -> None:
        write.event.progress = replace(write.event.progress, status="running")


class Revert(Command):
    action = "revert"
    title = Msg("Undo a change")

    entry: Id
    reason: Annotated[Note, Ask(Msg("Reason"))] = ""

    def perform(self, write: Write[Event]) -> None:
        entry = write.log(self.entry)
        if entry is None or not entry.changes:
            raise no("nothing_to_undo", Msg("This entry changed nothing that can be undone."))
        before = write.before.event
        write.event = after = history.reverted(before, entry)
        after.announcements = dict(before.announcements)  # what was read out stays read out
        gone = before.rounds.keys() - after.rounds.keys() - {0}
        moved = any(
            table_key(number, table.number) in after.results
            and number in after.rounds
            and (now := after.rounds[number].table(table.number))
            and now.players != table.players
            for number, _, table in before.tables()
        )
        if (gone and min(gone) < after.last_round()) or (moved and entry.action not in _RESEATING):
            raise no(
                "changed_since",
                Msg("Later rounds or results depend on this draw."),
                Msg("Undo the later changes that depend on it first."),
            )
        if after.progress.status == "final":  # undoing a reopening closes the event, with all that this needs
            Finish().perform(write)
        write.previews = True


# These may change who sat at a table that has its result, and so may their reverts.
_RESEATING = ("swap_seat", "merge_entrants", "split_entrant", "revert")

COMMANDS = (
    EditEvent,
    ChangeSettings,
    UseRulebook,
    SaveStaff,
    RemoveStaff,
    LodgeAppeal,
    DecideAppeal,
    Freeze,
    Announce,
    Finish,
    Reopen,
    Revert,
)
