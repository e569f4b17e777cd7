"""A mafia club's pages: starting its evening, ticking who has come, and mafia's parts of the shared ones."""

from django.http import Http404, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.clubs.game_parts import Button, ClubParts
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.games.mafia import tonight
from judgedesk._desk.games.mafia.club_checks import CHECKS
from judgedesk._desk.games.mafia.regulars import RegularsArrive, arrival
from judgedesk._desk.web.pages.commands import send
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.record import ROLE_NAMES


@club_page("host", posts=True)
def start(visit: ClubVisit) -> HttpResponse:
    if visit.club.game != MafiaEvent.game:
        raise Http404
    if visit.request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    if "agreed" not in visit.request.POST and (ended := tonight.ended_evening(visit.club)):
        return visit.render("mafia/ended.html", Msg("Tonight's evening has ended"), ended=ended)
    return HttpResponseRedirect(url("board", tonight.start_evening(visit.club, visit.name).slug))


@event_page(RegularsArrive.who, game=MafiaEvent.game, posts=True)
def arrive(visit: Visit[MafiaEvent]) -> HttpResponse:
    if visit.request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    command = arrival(visit.stored, visit.event, set(visit.request.POST.getlist("players")))
    answer = send(visit, command) if command else HttpResponseRedirect(visit.home())
    if isinstance(answer, HttpResponse):
        return answer
    advice = Joined(" ", *(each.message() for each in answer.faults))
    return visit.render("message.html", RegularsArrive.title, 422, advice=advice)


def _start_button(club: Club) -> Button:
    label = Msg("Open tonight's evening") if tonight.open_evening(club) else Msg("Start the evening")
    return Button(label, url("club_evening", club.slug))


def _about_sides(games: int, red: Text, black: Text) -> Text:
    return Msg(
        "This club has played {count} game. Red won {red}, and black {black}. "
        "A win for the side that wins less often is worth more.",
        "This club has played {count} games. Red won {red}, and black {black}. "
        "A win for the side that wins less often is worth more.",
        count=games,
        red=red,
        black=black,
    )


CLUB = ClubParts(
    pitch=Msg(
        "Tournaments and club evenings at tables of ten. The desk seats everyone fairly, "
        "judges run each game on a phone, and every point names its clause."
    ),
    icon="drama",
    start=_start_button,
    start_without_club=lambda: Button(Msg("New club evening"), url("new_evening")),
    checks=CHECKS,
    answered_by_rulebook=["rulebook"],
    about_hosts=Msg(
        "Each has one link for all the club's events, and needs no password. "
        "They run its evenings, and are judges in its new tournaments."
    ),
    career="mafia/career.html",
    roles=ROLE_NAMES,
    sides=(Msg("Red won"), Msg("Black won")),
    gives_extras=True,
    about_sides=_about_sides,
)
