"""The history's sentences for the commands that every game has."""

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.web.deeds import Deed, Sentences
from judgedesk._events.facts import Appeal, Ceremony, Entrant, Progress, Staff
from judgedesk._events.prizes import title_of, winners_of
from judgedesk._events.running import ROLES


def _save_staff(deed: Deed) -> Text:
    person = deed.one("staff", Staff)
    if person.before:
        return Msg("edited the staff: {details}", details=deed.details())
    return Msg("added {name} to the staff: {role}", name=person.latest.name, role=ROLES[person.latest.role])


def _appeal(deed: Deed) -> Text:
    appeal = deed.one("appeals", Appeal).latest
    table = deed.table(appeal.round, appeal.table)
    if appeal.decision:
        return Msg("decided the appeal about {table}: {decision}", table=table, decision=appeal.decision)
    return Msg("appealed about {table}: {claim}", table=table, claim=appeal.claim)


def _freeze(deed: Deed) -> Text:
    is_hidden = deed.one("progress", Progress).latest.frozen
    return (
        Msg("hid the standings from the public") if is_hidden else Msg("showed the standings to the public")
    )


def _reveal_prize(deed: Deed) -> Text:
    prize = deed.one("ceremony", Ceremony).latest.shown[-1]
    return Msg(
        "revealed “{prize}”: {winners}", prize=title_of(deed.view.event, prize), winners=winners_of(prize)
    )


def _ceremony_back(deed: Deed) -> Text:
    is_on = deed.one("ceremony", Ceremony).latest.is_on()
    return Msg("took the prize ceremony one step back") if is_on else Msg("called the prize ceremony off")


def _tick(deed: Deed) -> Text:
    ticked = deed.one("entrants", Entrant)
    now, name = ticked.latest, deed.name(ticked.id)
    if ticked.before and ticked.before.paid != now.paid:
        return (
            Msg("marked {name} as paid", name=name) if now.paid else Msg("marked {name} as unpaid", name=name)
        )
    return Msg("checked in {names}", names=name) if now.arrived else Msg("marked {name} as absent", name=name)


def _edit_entrant(deed: Deed) -> Text:
    for _, before, after in deed.of("entrants", Entrant):
        if before and after and before.name != after.name:
            return Msg("renamed {old} to {new}", old=before.name, new=after.name)
    return Msg("edited the entry list: {details}", details=deed.details())


def _removed(deed: Deed) -> list[Text]:
    return deed.players(lambda each: each.after is None)


def _merge(deed: Deed) -> Text:
    """Where neither had a seat and the one who stays is unchanged, the log does not name them."""
    kept = [deed.name(new) for _, new in deed.moves()] or deed.players(lambda each: each.after)
    if not kept:
        return Msg("merged {name} with another player", name=_removed(deed))
    return Msg("merged {name} into {other}", name=_removed(deed), other=kept[0])


def _split(deed: Deed) -> Text:
    old, new = deed.moves()[0]
    return Msg(
        "split {name} off from {other}: {rounds}",
        name=deed.name(new),
        other=deed.name(old),
        rounds=deed.rounds(),
    )


def _leave(deed: Deed) -> Text:
    names = deed.players(lambda each: each.latest.status == "left")
    if names == [deed.shown.entry.who]:
        return Msg("withdrew")
    return Msg("marked {name} as gone", name=names)


SENTENCES: Sentences = {
    "import": lambda _deed: Msg("imported the event from a file"),
    "delete_event": lambda _deed: Msg("deleted the event"),
    "bring_back": lambda _deed: Msg("brought the event back"),
    "change_look": lambda _deed: Msg("changed the logo or the colour"),
    "change_photo": lambda _deed: Msg("changed a player's photo"),
    "revoke_link": lambda _deed: Msg("replaced a personal link"),
    "conflict": lambda deed: Msg(
        "sent a second version of {table}, which was set aside", table=deed.tables()
    ),
    "edit_event": lambda deed: Msg("edited the announcement: {details}", details=deed.details()),
    "change_settings": lambda deed: Msg("changed the rules: {details}", details=deed.details()),
    "use_rulebook": lambda _deed: Msg("put the event under another rulebook"),
    "save_staff": _save_staff,
    "remove_staff": lambda deed: Msg(
        "removed {name} from the staff", name=deed.one("staff", Staff).latest.name
    ),
    "appeal": _appeal,
    "decide_appeal": _appeal,
    "freeze": _freeze,
    "announce": lambda _deed: Msg("announced the standings as provisional"),
    "finish": lambda _deed: Msg("closed the event, and made the standings final"),
    "start_ceremony": lambda _deed: Msg("started the prize ceremony"),
    "reveal_prize": _reveal_prize,
    "ceremony_back": _ceremony_back,
    "end_ceremony": lambda _deed: Msg("ended the prize ceremony, and showed the standings"),
    "reopen": lambda _deed: Msg("reopened the event"),
    "sign_up": lambda deed: Msg("signed up {names}", names=deed.players(lambda each: each.after)),
    "add_entrants": lambda deed: Msg("added {names}", names=deed.players()),
    "tick": _tick,
    "admit": lambda deed: Msg(
        "admitted {names}", names=deed.players(lambda each: each.latest.status == "entered")
    ),
    "check_in_all": lambda deed: Msg("checked in {names}", names=deed.players()),
    "edit_entrant": _edit_entrant,
    "remove_entrant": lambda deed: Msg("removed {name} from the list", name=_removed(deed)),
    "leave": _leave,
    "merge_entrants": _merge,
    "split_entrant": _split,
    "set_teams": lambda deed: Msg("changed the teams of {names}", names=deed.players()),
}
