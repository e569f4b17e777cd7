"""Managing the club, and its hosts' links."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods

from judgedesk._core.i18n import Msg
from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs import club_events, membership
from judgedesk._desk.clubs.forms import HostForm
from judgedesk._desk.clubs.linking import changing
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.web import queues, rates, rendering
from judgedesk._desk.web.addresses import for_phones
from judgedesk._desk.web.routes import url


@club_page("organiser", posts=True)
def manage(visit: ClubVisit) -> HttpResponse:
    club, form = visit.club, HostForm(visit.sent())
    if form.is_valid():
        with form.catching(), changing(club):
            membership.refuse_namesake(club, form.cleaned_data["name"])
            membership.add_host(club, **form.cleaned_data)
            return visit.saved("club_manage")
    origin = for_phones(visit.request)
    links = [
        (host, (token := membership.token_of(host)) and origin + visit.url("club_join", token))
        for host in sorted(membership.hosts_of(club), key=lambda each: alphabetical(each.name))
    ]
    status = 422 if form.errors else 200
    return visit.render(
        "clubs/manage.html",
        Msg("Manage"),
        status,
        form=form,
        unlike=len(club_events.unlike_in_privacy(club)),
        links=links,
        address=origin + visit.url(),
    )


@club_page("organiser", posts=True)
def edit(visit: ClubVisit, number: int) -> HttpResponse:
    club = visit.club
    host = membership.hosts_of(club).filter(pk=number).first()
    if host is None:
        raise Http404
    form = HostForm(visit.sent(), initial={"name": host.name, "is_organiser": host.is_organiser})
    if visit.sent("remove") or visit.sent("replace"):
        with changing(club):
            if membership.hosts_of(club).filter(pk=number).update(revoked=True) and visit.sent("replace"):
                new = membership.add_host(club, host.name, is_organiser=host.is_organiser)
                if visit.host == host:  # or they would be locked out before they saw the new link
                    membership.sign_in(visit.request, new)
        has_left = visit.sent("remove") and visit.host == host
        return HttpResponseRedirect(url("home")) if has_left else visit.saved("club_manage")
    if form.is_valid():
        with form.catching(), changing(club):
            membership.refuse_namesake(club, form.cleaned_data["name"], host)
            club.hosts.filter(pk=number).update(**form.cleaned_data)
            return visit.saved("club_manage")
    return visit.render("clubs/host.html", host.name, 422 if form.errors else 200, form=form)


@queues.of_a_club
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    """A GET signs nobody in, since a chat previews every link."""
    host = membership.host_by_token(token)
    if host is None or host.club.slug != slug:
        raise Http404
    if request.method == "POST":
        rates.USES_OF_A_LINK.spend("host", host.pk)
        membership.sign_in(request, host)
        return HttpResponseRedirect(host.club.url)
    role = Msg("Co-organiser") if host.is_organiser else Msg("Host")
    return rendering.render(request, "join.html", host.club.name, name=host.name, role=role)
