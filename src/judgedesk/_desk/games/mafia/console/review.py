"""A table's log on the desk: handing the game to another phone, late steps, and files."""

from collections.abc import Sequence

from django.http import Http404, HttpResponse
from msgspec.structs import replace

from judgedesk._core import json_file
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._desk.games.mafia.console import choosing, comparing, records
from judgedesk._desk.games.mafia.console.judging import own_table
from judgedesk._desk.games.mafia.console.log_end import end_of
from judgedesk._desk.games.mafia.console.parts import days, status_of
from judgedesk._desk.games.mafia.console.proposing import agrees
from judgedesk._desk.storage import access
from judgedesk._desk.web import queues, responses
from judgedesk._desk.web.forms import upload_bytes
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import JUDGES, Actor
from judgedesk._events.facts import Table, table_key
from judgedesk._events.grounds import Difference, StaleError
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.games import may_judge
from judgedesk._games.mafia.event.log_files import read_log
from judgedesk._games.mafia.event.logs import (
    TableLog,
    Upload,
    as_file,
    game_key,
    in_force,
    received,
    table_of,
)
from judgedesk._games.mafia.record import SEATS

_FILE = "file"
_CHOICE = ("leftover", "seen", "end", "use", "merge", "add", "offered")  # carried through a question


def _handovers(visit: Visit[MafiaEvent], number: int, seated: Table) -> list[tuple[str, str]]:
    """Links that sign a phone in and open this game. Nobody is shown one that allows more than their own."""
    judges = {
        key: staff.name
        for key, staff in visit.event.staff.items()
        if may_judge(Actor(staff.name, frozenset({staff.role}), key, staff.entrant), seated)
        and (key == visit.actor.staff or seated.judge in (None, key))
        and (key == visit.actor.staff or visit.is_organiser or (visit.is_senior and staff.role == "judge"))
    }
    game = visit.url("table_console", number, seated.number)
    tokens = access.tokens(visit.stored, "staff", judges)
    return [(name, url("join", tokens[key]) + f"?next={game}") for key, name in judges.items()]


def _add_file(visit: Visit[MafiaEvent], seated: Table, log: TableLog) -> None:
    uploaded = visit.request.FILES.get("file")
    if uploaded is None or isinstance(uploaded, list):
        raise refusal("no_file", Msg("Choose a file."))
    name = uploaded.name or ""
    played = read_log(upload_bytes(uploaded), name, visit.view.book)
    names = comparing.names_at(visit.view, seated)
    if 2 * sum(map(str.__eq__, names, played.players)) < len(names):
        cause = Msg("This log is of other players: {players}.", players=played.players)
        raise refusal("other_game", cause, Msg("Check that it is the right file."), place=Place(name))
    upload = Upload(log.game, _FILE, played.settings, 0, played.steps)
    is_confirmed = visit.event.is_settled(table_of(log.game)[0], seated)

    recorded = played.players[: len(names)]
    others = [name[:200] for name in recorded] if comparing.other_players(recorded, names) else []
    moved: list[Difference] = []

    def joined(log: TableLog) -> TableLog:
        """A file may continue the log that was on the page. The game stays with whichever phone has it."""
        moved[:] = comparing.moved_since(visit.request.POST.get("end", ""), log)
        is_open = not moved and not (is_confirmed and log.is_over())
        added = received(
            replace(log, devices=()), upload, visit.actor.name, may_continue=is_open, players=others
        )
        return replace(added, devices=log.devices)

    after = records.change(visit.stored, TableLog(log.game, played.settings, players=names), joined)
    if moved and after.leftovers != log.leftovers:
        raise StaleError(moved)  # its steps are kept, and wait for review


@event_page(JUDGES, game="mafia", posts=True)
def log_page(visit: Visit[MafiaEvent], number: int, table: int) -> HttpResponse:
    seated = own_table(visit, number, table)
    title, request = visit.event.table_name(number, table), visit.request

    def logs() -> list[TableLog]:
        return [each.log for each in records.among(records.at_table(visit.stored, number, table))]

    faults: tuple[Problem, ...] = ()
    moved: Sequence[Difference] = ()
    if request.method == "POST":
        try:
            if "leftover" in request.POST:
                choosing.choose(visit, logs())
            else:
                _add_file(visit, seated, records.current(visit.stored, visit.view, number, table).log)
        except StaleError as error:
            moved = error.moved
        except RefusedError as error:
            faults = error.faults
        except choosing.UnaskedError as error:
            agreed = choosing.agreement(error.question.follows)
            sent = [(name, value) for name in _CHOICE for value in request.POST.getlist(name)]
            return visit.render(
                "console/question.html", title, question=error.question, agreed=agreed, sent=sent
            )
        else:
            return responses.saved(request.path)
    found = records.current(visit.stored, visit.view, number, table)
    state, protocol = found.course.state, visit.event.results.get(table_key(number, table))
    game, names, kept = found.log.game, comparing.names_at(visit.view, seated), logs()
    versions = [(log, each, comparing.version_key(log, each)) for log in kept for each in log.versions()]
    opened = request.POST.get("leftover") or request.GET.get("version")
    return visit.render(
        "console/log.html",
        title,
        422 if faults else 409 if moved else 200,
        number=number,
        table=table,
        game=game,
        saved_games=[log.game for log in kept if log.steps],
        refusal=found.course.fault,
        now_at=status_of(found),
        days=days(state.story, with_notes=True),
        handovers=None if visit.event.is_settled(number, seated) else _handovers(visit, number, seated),
        differs=bool(protocol and state.result and not agrees(protocol, state, len(seated.players))),
        comparisons=[
            comparing.compared(log, each, game, names, request.POST)
            for log, each, key in versions
            if each.is_waiting() or key == opened
        ],
        versions=[
            (comparing.title_of(each), key, in_force(each.steps) == in_force(log.steps))
            for log, each, key in versions
            if not each.is_waiting()
        ],
        end=end_of(found.log),
        faults=faults,
        moved=moved,
    )


@queues.a_report
@event_page(JUDGES, game="mafia")
def download(visit: Visit[MafiaEvent], number: int, table: int) -> HttpResponse:
    """The table's log, an earlier game's, or another version of either."""
    seated, asked = own_table(visit, number, table), visit.request.GET
    current = game_key(visit.event, number, table)
    game = asked.get("game") or current
    logs = (each.log for each in records.among(records.at_table(visit.stored, number, table)))
    log = next((each for each in logs if each.game == game), None)
    if log is None:
        raise Http404
    late = {each.name: each.steps for each in log.versions()}
    known = [visit.view.names[each] for each in seated.players] if game == current else log.players
    names = [*known, *map(str, range(len(known) + 1, SEATS + 1))]
    content = as_file(names, late.get(asked.get("leftover", ""), log.steps), log.settings)
    return responses.attachment(json_file.dumps(content), f"{visit.stored.slug}-{number}-{table}.json")
