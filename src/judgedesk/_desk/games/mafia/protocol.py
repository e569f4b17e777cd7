"""The one-screen protocol. It is an ordinary form; its scripts add the taps, the search and the points."""

from collections import defaultdict
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from msgspec.structs import replace

from judgedesk._core.i18n import LANGUAGES, Text, speaking
from judgedesk._core.text import plain
from judgedesk._desk.games.mafia.approvals import Approvals
from judgedesk._desk.games.mafia.console import proposing, records
from judgedesk._desk.games.mafia.console.judging import own_table
from judgedesk._desk.games.mafia.console.log_end import end_of, facts_moved_since
from judgedesk._desk.games.mafia.console.parts import late_steps
from judgedesk._desk.games.mafia.preview import preview
from judgedesk._desk.games.mafia.protocol_form import command_of, refilled, values_of
from judgedesk._desk.games.mafia.protocol_offer import offer_of
from judgedesk._desk.service.history import last_change_to_result, unguarded_view_at
from judgedesk._desk.storage import store
from judgedesk._desk.web.pages.commands import Pause, send, way_back
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import JUDGES, Write
from judgedesk._events.facts import table_key
from judgedesk._events.grounds import Difference
from judgedesk._events.history import now
from judgedesk._events.view import View
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.games import SaveProtocol, may_judge
from judgedesk._games.mafia.play.proposals import proposed
from judgedesk._games.mafia.record import RESULT_NAMES, ROLE_NAMES
from judgedesk._games.mafia.rules import Offence

_FEW_AMOUNTS = 6


class _Findable(NamedTuple):
    offence: Offence
    words: str
    """In all three languages, so that a judge can search in any."""
    amounts: list[Decimal]
    terms: list[Text]


def _offences(view: View[MafiaEvent]) -> list[_Findable]:
    listed = []
    for number, offence in view.rules.offences.items():
        words = [number]
        for lang in LANGUAGES:
            with speaking(lang):
                words.append(plain(str(offence.wording)))
        terms = view.game.describe(view.rules, number)[1]
        listed.append(_Findable(offence, " ".join(words), proposing.amounts_of(offence), terms))
    # A clause with a long row of amounts would fill a phone's screen before any other is seen.
    return sorted(listed, key=lambda each: len(each.amounts) > _FEW_AMOUNTS)


def _log_moved(
    visit: Visit[MafiaEvent], command: SaveProtocol, end: str, view: View[MafiaEvent]
) -> list[Difference]:
    """Reads the log again, under the write's lock."""
    if command.round not in view.event.rounds:
        return []
    return facts_moved_since(
        end, records.current(visit.stored, view, command.round, command.table).log, view.rules
    )


def _left_behind(visit: Visit[MafiaEvent], number: int, table: int) -> HttpResponse:
    """Shows what was typed for a table that has since been removed or given to another judge."""
    if (then := unguarded_view_at(visit, visit.basis)) is None:
        raise PermissionDenied
    played = then.event.rounds.get(number)
    seated = played and played.table(table)
    if not seated or not may_judge(visit.actor, seated):
        raise PermissionDenied
    return visit.render(
        "mafia/unsaved.html",
        then.event.table_name(number, table),
        409,
        names=[then.names[each] for each in seated.players],
        typed=defaultdict(str, visit.request.POST.dict()),
        roles=ROLE_NAMES,
        results=RESULT_NAMES,
    )


@event_page(JUDGES, game="mafia", posts=True)
def protocol_page(visit: Visit[MafiaEvent], number: int, table: int) -> HttpResponse:
    request, rules = visit.request, visit.view.rules
    now_at = visit.event.rounds[number].table(table) if number in visit.event.rounds else None
    if "basis" in request.POST and not (now_at and may_judge(visit.actor, now_at)):
        return _left_behind(visit, number, table)
    seated = own_table(visit, number, table)
    key = table_key(number, table)
    stored = visit.event.results.get(key)
    log, (state, *_) = records.current(visit.stored, visit.view, number, table)
    offers = (
        proposing.offered(proposed(log.steps, log.settings, state, rules), state, rules)
        if seated.rated
        else []
    )
    # The log fills in the roles only once the game is over, since an organiser who opens this may be playing.
    is_from_log = bool(state.result) and (stored is None or "from_log" in request.GET)
    shown = proposing.with_log(stored, state) if is_from_log else stored
    shown = proposing.with_clean_win(shown, state, rules) if shown and not stored else shown
    shown, verdicts = proposing.sorted_out(shown, offers) if shown else (None, {})
    typed = values_of(shown) | verdicts | {"seen": visit.event.seen(number, table), "log_end": end_of(log)}
    pause = Pause()
    if request.method == "POST":
        typed = {name: str(value) for name, value in request.POST.dict().items()}
        if is_refilled := "from_log" in typed and bool(state.result):
            typed = refilled(typed, state) | {"log_end": end_of(log)}
        charged, undecided = proposing.decided(typed, offers)
        command, faults = command_of(charged, number, table, rules)
        command = replace(command, answers=tuple(proposing.answers(typed, offers)))
        if "preview" in typed:
            return preview(visit, command, seated, faults)
        end = typed.get("log_end", "")
        # Which proposals there are depends on the log, so news of the log comes first.
        faults += undecided if command.confirmed and not facts_moved_since(end, log, rules) else []
        moved = partial(_log_moved, visit, command, end)
        answer = Pause(faults) if faults or is_refilled else send(visit, command, moved_outside=moved)
        if isinstance(answer, HttpResponse):
            return answer
        pause, shown = answer, command.protocol(Write(visit.view, visit.actor, now()))
        typed |= {"log_end": end_of(log)} if pause.moved else {}
    remarks, unanswered = defaultdict(list), {}
    for fault in pause.faults:
        if fault.code == "undecided":
            unanswered[fault.place.column] = fault
        else:
            remarks[fault.place.row].append(fault)
    asks = offer_of(rules)
    return visit.render(
        "mafia/protocol.html",
        visit.event.table_name(number, table),
        pause.status(),
        number=number,
        table=table,
        names=[visit.view.names[each] for each in seated.players],
        typed=defaultdict(str, typed),
        pause=pause,
        remarks=remarks,
        unanswered=unanswered,
        wrong={(each.place.row, each.place.column) for each in pause.faults},
        is_blank=not (stored or state.roles or request.POST),
        is_sent=bool(request.POST) or "from_log" in request.GET,
        is_correction=bool(stored and stored.confirmed),
        has_offers=bool(offers),
        offers=proposing.by_seat(offers),
        verdicts=proposing.VERDICTS,
        played=state,
        game=log.game,
        # What was typed on this device is filled in again only over the same players and the same protocol.
        version=store.digest_of(seated.players, last_change_to_result(visit, key))[:16],
        differs=bool(shown and state.result and not proposing.agrees(shown, state, len(seated.players))),
        offences=_offences(visit.view),
        asks=asks,
        wants_extras=bool(asks.extras) and rules.has_extras(state.result),
        back=way_back(visit),
        approvals=Approvals(visit).at_table(number, table),
        late_steps=late_steps(log),
        roles=ROLE_NAMES,
        results=RESULT_NAMES,
    )
