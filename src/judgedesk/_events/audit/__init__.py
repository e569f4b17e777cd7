"""Checking an event for someone who doubts it. `Events.findings` gathers these checks and a game's own."""

from judgedesk._core.i18n import Msg, Wording
from judgedesk._core.rulebook import Clause
from judgedesk._events.audit.finding import Finding
from judgedesk._events.facts import Event
from judgedesk._events.view import View, differences


def of_rulebook(view: View[Event]) -> Finding:
    """The file brings its own rulebook, so a doubter must learn how that differs from the published one."""
    book = view.book
    ours = view.game.built_in(book.preset if book.preset in view.game.rulebooks else None)
    terms = [{number: _figures(each) for number, each in one.clauses.items()} for one in (book, ours)]
    # A clause with no figures that was written after the event pinned its rulebook is no difference.
    changed = [
        *(name for name, value in book.settings.items() if value != ours.settings[name]),
        *(number for number in terms[0] | terms[1] if terms[0].get(number, {}) != terms[1].get(number)),
    ]
    if changed:
        said = Msg("It differs from {name} in: {changes}.", name=ours.name, changes=changed)
        return Finding("rulebook", "note", Msg("Rulebook"), said)
    return Finding("rulebook", "ok", Msg("Rulebook"), Msg("Its figures are those of {name}.", name=ours.name))


def _figures(clause: Clause) -> dict[str, object]:
    return {name: value for name, value in clause.terms.items() if not isinstance(value, Wording)}


def of_announcement(view: View[Event]) -> Finding:
    event, table, about = view.event, view.table_now(), Msg("Standings")
    if not event.announcements:
        said = Msg(
            "Derived from the results of {count} player. None were announced yet.",
            "Derived from the results of {count} players. None were announced yet.",
            count=len(table),
        )
        return Finding("standings", "ok", about, said)
    announced = event.announcements[max(event.announcements)].table
    if moved := [player for player, *_ in differences(announced, table)]:
        said = Msg("The results give another rank or total than was announced for: {players}.", players=moved)
        return Finding("standings", "fault" if event.progress.status == "final" else "note", about, said)
    return Finding("standings", "ok", about, Msg("The results give the table that was announced."))
