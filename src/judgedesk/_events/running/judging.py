"""Commands on an event's staff, and on the appeals that they decide."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from judgedesk._core.i18n import Msg, Text
from judgedesk._events.commands import (
    EVERY_ENTRANT,
    SENIORS,
    STAFF,
    Ask,
    AtTable,
    Command,
    ForbiddenError,
    Write,
    no,
)
from judgedesk._events.facts import Appeal, Category, Count, Event, Id, Name, Note, Staff, StaffRole
from judgedesk._events.staff import link_to_player, players_who_are, refuse_own_case, taken_as_one
from judgedesk._events.view import View
from judgedesk._sheets import names

ROLES = {
    "judge": Msg("Table judge or referee"),
    "head_judge": Msg("Head judge"),
    "department": Msg("Member of the judging department"),
    "organiser": Msg("Co-organiser"),
    "spectator": Msg("Spectator"),
}


CATEGORIES: dict[str, Text] = {"": "–", "below_gold": Msg("Below Gold"), "gold": Msg("Gold or higher")}


def _unless_seniors_matter(*options: str) -> Callable[[View[Any]], set[str]]:
    """One that somebody already has stays, so that editing them does not lose it."""

    def unoffered(view: View[Any]) -> set[str]:
        held = {each for person in view.event.staff.values() for each in (person.role, person.category)}
        return set() if view.game.has_senior_approvals(view.rules) else set(options) - held

    return unoffered


class SaveStaff(Command):
    action = "save_staff"
    title = Msg("Judge or other staff")
    explains = Msg("Each gets a link and a QR code of their own.")
    when_final = True

    name: Annotated[Name, Ask(Msg("Name"))]
    staff: Id | None = None
    role: Annotated[
        StaffRole, Ask(Msg("Role"), options=ROLES, unoffered=_unless_seniors_matter("department"))
    ] = "judge"
    category: Annotated[
        Category,
        Ask(
            Msg("A head judge's category"),
            Msg("In mafia, some approvals need Gold."),
            options=CATEGORIES,
            unoffered=_unless_seniors_matter("below_gold", "gold"),
        ),
    ] = ""
    avoids: Annotated[tuple[Id, ...], Ask(Msg("Never judges"), options=EVERY_ENTRANT, is_rare=True)] = ()
    plays_as: Annotated[
        Count | UnsetType,
        Ask(
            Msg("Also plays, as"),
            Msg("Nobody judges their own game. A player of the same name is taken to be this person."),
            options=lambda view: [(0, "–"), *EVERY_ENTRANT(view)],
            is_rare=True,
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
        others = {names.key(each.name) for number, each in event.staff.items() if number != self.staff}
        if not name or names.key(name) in others:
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
