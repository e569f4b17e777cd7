"""Starting the club's evening, and ticking who has come."""

from django.http import Http404, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect

from judgedesk._core.i18n import Joined, Msg
from judgedesk._desk.clubs import tonight
from judgedesk._desk.clubs.regulars import RegularsArrive, arrival
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.web.pages.commands import send
from judgedesk._desk.web.visit import Visit, event_page


@club_page("host", posts=True)
def start(visit: ClubVisit) -> HttpResponse:
    if visit.club.game != "mafia":
        raise Http404
    if visit.request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    if "agreed" not in visit.request.POST and (ended := tonight.ended_evening(visit.club)):
        return visit.render("clubs/ended.html", Msg("Tonight's evening has ended"), ended=ended)
    return HttpResponseRedirect(f"/e/{tonight.start_evening(visit.club, visit.name).slug}/desk/")


@event_page(RegularsArrive.who, game="mafia", posts=True)
def arrive(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    command = arrival(visit.stored, set(visit.request.POST.getlist("players")))
    answer = send(visit, command) if command else HttpResponseRedirect(visit.home())
    if isinstance(answer, HttpResponse):
        return answer
    advice = Joined(" ", *(each.message() for each in answer.faults))
    return visit.render("message.html", RegularsArrive.title, 422, advice=advice)
