"""What a judge's phone and the desk say to each other."""

from itertools import islice
from typing import Any

import msgspec
from django.http import Http404, HttpResponse
from django.middleware.csrf import get_token

from judgedesk._core.i18n import Msg, spell
from judgedesk._core.problems import RefusedError, refusal
from judgedesk._core.text import harmless
from judgedesk._desk.games.mafia.console import records
from judgedesk._desk.games.mafia.console.comparing import names_at
from judgedesk._desk.service.history import created_at
from judgedesk._desk.web import queues
from judgedesk._desk.web.event_names import in_own_words
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import JUDGES
from judgedesk._events.facts import Table
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.games import may_judge
from judgedesk._games.mafia.event.logs import TableLog, Upload, follows_on, game_key, received, table_of

_LATER_TABLES = 20


def _answer(content: dict[str, Any], status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(content), "application/json", status)


def _event_id(visit: Visit[MafiaEvent]) -> str:
    """An event that takes a deleted one's address must not take its games too."""
    created = created_at(visit)
    return f"{visit.stored.slug}/{created.isoformat() if created else ''}"


def _to_play(visit: Visit[MafiaEvent]) -> list[str]:
    """The games that the phone's list may still offer."""
    theirs = (each for each in visit.event.open_tables() if may_judge(visit.actor, each[1]))
    return [game_key(visit.event, number, table.number) for number, table in theirs]


def _tables(visit: Visit[MafiaEvent], event_id: str, number: int, seated: Table) -> list[dict[str, Any]]:
    """This table and the judge's later ones, which the phone can then start with no network."""
    event, slug = visit.event, visit.stored.slug
    later = (
        (each, table)
        for each, table in event.open_tables()
        if each > number and table.judge and table.judge == visit.actor.staff
    )
    listed = []
    for each, table in [(number, seated), *islice(later, _LATER_TABLES)]:
        log = records.current(visit.stored, visit.view, each, table.number).log
        listed.append(
            {
                "id": f"{event_id}/{log.game}",
                "address": f"{slug}/{each}/{table.number}",
                "game": log.game,
                "title": harmless(spell(event.table_name(each, table.number))),
                "event": in_own_words(visit.stored.name),
                "settings": log.settings,
                "players": names_at(visit.view, table),
            }
        )
    return listed


def _upload(visit: Visit[MafiaEvent], number: int, table: int) -> Upload:
    try:
        upload = msgspec.json.decode(visit.request.body, type=Upload)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        upload = None
    if upload is None or not upload.game.startswith(f"{number}-{table}-") or not upload.game[-1].isdigit():
        raise refusal(
            "bad_steps",
            Msg("The desk could not read this request."),
            Msg("Save the log to a file, and enter the protocol by hand."),
        )
    return upload


def _taken_in(visit: Visit[MafiaEvent], upload: Upload, seated: Table | None) -> dict[str, Any]:
    """Whatever a judge's phone holds is kept, even once its table has gone or has another judge."""
    number, table = table_of(upload.game)
    is_theirs = seated is not None and may_judge(visit.actor, seated)
    is_current = seated is not None and upload.game == game_key(visit.event, number, table)

    is_confirmed = seated is not None and is_current and visit.event.is_settled(number, seated)
    players = names_at(visit.view, seated) if seated and is_current else ()
    others = upload.players if is_current and upload.players != players else ()

    def may_see(log: TableLog) -> bool:
        """The steps hold the roles, and a club's host may be playing at this table."""
        return is_current and (is_theirs or log.devices[-1:] == (upload.device,))

    def closed(log: TableLog) -> str:
        if not may_see(log):
            return "moved" if is_current else "replaced"
        return "confirmed" if is_confirmed and log.is_over() else ""

    def joined(log: TableLog) -> TableLog:
        if not follows_on(log, upload):
            return log
        return received(log, upload, visit.actor.name, may_continue=not closed(log), players=others)

    log = records.change(visit.stored, TableLog(upload.game, upload.settings, players=players), joined)
    found = records.find(visit.stored, upload.game)
    is_same = follows_on(log, upload) and log.steps[upload.start :] == upload.steps
    is_taken = bool(closed(log)) or not log.is_open_to(upload.device)
    # The phone keeps its own steps until its judge has said whose game it is.
    reseated = players if others and upload.steps and not is_taken else None
    return {
        "resend": not follows_on(log, upload),
        "steps": log.steps if may_see(log) and not is_same and not reseated else None,
        "log": {
            "taken": is_taken,
            "reseated": reseated,
            "waiting": may_see(log) and log.awaits_review(),
            "closed": closed(log),
            "set_aside": any(each.device == upload.device and not each.reviewed_by for each in log.leftovers),
            "confirmed": is_confirmed,
            "devices": len(log.devices),
            "fault": spell(found.course.fault) if found and may_see(log) else "",
        },
    }


@queues.at_the_table
@event_page(JUDGES, game="mafia", posts=True)
def steps(visit: Visit[MafiaEvent], number: int, table: int) -> HttpResponse:
    try:
        seated = visit.table(number, table)
    except Http404:
        seated = None
    answer: dict[str, Any] = {"token": get_token(visit.request)}
    if visit.request.method == "POST":
        try:
            answer |= _taken_in(visit, _upload(visit, number, table), seated)
        except RefusedError as error:
            return _answer({"message": error.faults[0].message()}, 422)
    event_id = _event_id(visit)
    tables = _tables(visit, event_id, number, seated) if seated and may_judge(visit.actor, seated) else []
    answer |= {"tables": tables, "event": event_id, "to_play": _to_play(visit)}
    return _answer(answer | {"now": records.milliseconds()})
