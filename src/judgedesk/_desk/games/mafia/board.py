"""A mafia table on the Desk."""

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.games.mafia.parts import MafiaParts
from judgedesk._desk.web.tiles import Tile
from judgedesk._events.commands import Step
from judgedesk._events.facts import Table


def tiles(parts: MafiaParts, number: int) -> list[Tile]:
    return [_tile(parts, number, table) for table in parts.event.rounds[number].tables]


def _tile(parts: MafiaParts, number: int, table: Table) -> Tile:
    event, at = parts.event, (number, table.number)
    judge = Joined(": ", event.kind.judge, event.staff[table.judge].name) if table.judge else ""
    notes: list[Text] = [judge] if judge else []
    pill = next(iter(parts.pills(number, table)), None)
    said, mark = pill or ("", "")
    playing = parts.in_play.at_table(number, table)
    if playing is None:
        return Tile("done", said, mark, notes)
    steps = [
        Step(Msg("Run the game"), page="table_console", at=at),
        Step(Msg("Enter the protocol"), page="protocol", at=at, fields={"next": parts.visit.request.path}),
    ]
    shown = Tile("waiting", said, mark, notes, steps=steps * parts.may_enter(table), is_live=True)
    if status := playing.status:
        log = [Step(Msg("Log and takeover"), page="log", at=at)] if playing.log_url else []
        shown = shown._replace(
            state="playing",
            said=status.phase,
            mark="",
            notes=[Joined(" · ", said, status.time), *notes],
            ends=status.ends,
            steps=[*log, *shown.steps[1:]],
        )
    if playing.has_refused_step:
        return shown._replace(
            state="trouble", notes=[Msg("The log has a step that the rules refuse."), *shown.notes]
        )
    if playing.has_late_steps:
        return shown._replace(
            state="trouble", notes=[Msg("Late steps are waiting for review."), *shown.notes]
        )
    return shown
