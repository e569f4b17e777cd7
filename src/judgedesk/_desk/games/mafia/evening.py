"""A club evening: its one screen, its parts of the shared pages, and starting one."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.clubs.club_events import evening_name
from judgedesk._desk.games.mafia.parts import LineUp, MafiaParts, offers
from judgedesk._desk.games.mafia.regulars import regulars
from judgedesk._desk.service.writing import create_event
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.room import room_of
from judgedesk._desk.web.routes import url
from judgedesk._events.commands import Step
from judgedesk._events.facts import Table
from judgedesk._events.history import night_of, now
from judgedesk._events.unseated import not_admitted
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.games import may_judge
from judgedesk._games.mafia.event.queue import Queue, busy, queue
from judgedesk._games.mafia.event.spec import NewEvening
from judgedesk._games.mafia.record import SEATS


@require_POST
def new_evening(request: HttpRequest) -> HttpResponse:
    """One tap, with no form: the name and the rest can be edited later."""
    if not isinstance(request.user, User):
        return HttpResponseRedirect(url("sign_in"))
    today = night_of(now())
    stored = create_event(NewEvening(evening_name(today), today), request.user, request.POST.get("key", ""))
    return HttpResponseRedirect(url("board", stored.slug))


class InQueue(NamedTuple):
    entrant: int
    about: Text
    plays: bool
    hosts: bool


def _in_queue(event: MafiaEvent, line: Queue) -> list[InQueue]:
    """The next game's host comes first."""
    at_tables, resting, listed = busy(event), event.evening.resting if event.evening else (), []
    for entrant, waited, games in line.turns:
        facts, plays, hosts = event.entrants[entrant], entrant in line.players, entrant == line.host
        about = Joined(
            " · ",
            Msg("guest") if facts.guest else "",
            Msg("a host") if facts.hosts and not hosts else "",
            Msg("at a table now") if entrant in at_tables and not plays else "",
            Msg("sits this one out") if entrant in resting else "",
            Msg("{count} game", "{count} games", count=games) if event.rounds else "",
            Msg("waited {count} game", "waited {count} games", count=waited) if waited else "",
        )
        listed.append(InQueue(entrant, about, plays, hosts))
    return sorted(listed, key=lambda each: not each.hosts)


class EveningParts(MafiaParts):
    def api_keys(self) -> Context:
        line = queue(self.event)
        turns = [{"player": turn.entrant, "waited": turn.waited, "games": turn.games} for turn in line.turns]
        return {"evening": {"queue": turns, "next": line.players, "host": line.host, "seen": line.seen()}}

    def next_game(self) -> tuple[list[int], str]:
        if self.event.progress.status != "running":
            return [], ""
        line = queue(self.event)
        return line.players, self.visit.view.names[line.host] if line.host else ""

    def duties(self, entrant: int) -> list[Text]:
        event, line = self.event, queue(self.event)
        hosts_now = any(event.host_of(table) == entrant for _, table in event.open_tables())
        duties = (
            (hosts_now, Msg("Hosts the game under way")),
            (entrant == line.host, Msg("In line to host the next game")),
            (entrant in line.players, Msg("In line to play the next game")),
        )
        return [duty for is_theirs, duty in duties if is_theirs]

    def more_slides(self) -> list[LineUp]:
        """Every game under way, and beside the last of them who is next."""
        event, (players, host) = self.event, self.next_game()
        games = event.open_tables() if event.progress.status == "running" else []
        heading = Joined(" · ", Msg("The next game"), host and Joined(": ", Msg("Host"), host))
        seated = [LineUp(event.table_name(number, table.number), table.players) for number, table in games]
        return [*seated, LineUp(heading, players, is_seated=False)] if players else seated

    def changes(self, number: int, table: Table) -> list[Step]:
        """The changes that its judge can make to a game under way. Anyone else is offered none."""
        if not may_judge(self.visit.actor, table):
            return []
        fields = {"round": number, "table": table.number}
        steps = [*self.rating(number, table), Step(Msg("Change a seat"), "swap_seat", fields)]
        steps += [Step(Msg("Change the host"), "assign_judge", fields)] if self.event.staff else []
        return steps + ([] if self.event.has_results(number) else offers("cancel_game", round=number))

    def rating(self, number: int, table: Table) -> list[Step]:
        """Only a game of ten can be rated, and only the seniors change that once it is played."""
        if len(table.players) != SEATS or (self.event.is_settled(number, table) and not self.visit.is_senior):
            return []
        fields = {"round": number, "table": table.number, "rated": not table.rated}
        return [Step(Msg("Do not rate") if table.rated else Msg("Rate"), "rate_game", fields, at_once=True)]

    def board(self) -> HttpResponse | None:
        visit, event = self.visit, self.event
        if event.progress.status == "final":
            return None
        line, accounted_for = queue(event), {*event.present(), *event.thrown_out()}
        people = _in_queue(event, line)
        return visit.render(
            "mafia/evening.html",
            Msg("Desk"),
            mafia=self,
            queue=line,
            next_up=[each for each in people if each.plays or each.hosts],
            waiting=[each for each in people if not (each.plays or each.hosts)],
            is_enough=len(line.players) >= SEATS - 1,
            is_full=len(line.players) >= SEATS,
            # The box for arrivals must not move from under a finger while people are still coming in.
            is_gathering=not event.rounds or len(line.players) < SEATS,
            regulars=regulars(visit.stored) if visit.is_judge else [],
            has_head_judge=any(each.role == "head_judge" for each in event.staff.values()),
            unsettled=list(not_admitted(visit.view)),
            under_way=event.open_tables(),
            played=[(number, table) for number, _, table, _ in event.confirmed(unrated=True)],
            away=[each for each in event.entrants if each not in accounted_for],
            room=room_of(visit, self.screens()),
        )
