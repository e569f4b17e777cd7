"""The club's rulebook, and changing it: first a preview, then the change."""

from django.http import HttpResponse

from judgedesk._clubs.rulebook import book_of
from judgedesk._core.i18n import Msg
from judgedesk._desk.clubs import club_events, rescoring
from judgedesk._desk.clubs.rulebook_form import FiguresForm, TomlForm
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._events.facts import Info
from judgedesk._events.view import View


@club_page(live=True)
def rules(visit: ClubVisit) -> HttpResponse:
    club = visit.club
    return visit.render(
        "clubs/rules.html",
        Msg("Rules"),
        view=View(club_events.blank_event(club, Info(club.name))),
        changes=rescoring.rule_changes(club.spec, "", club.rulebook),
    )


@club_page("organiser", posts=True)
def edit(visit: ClubVisit) -> HttpResponse:
    club, title = visit.club, Msg("Change the rules")
    agreed = TomlForm(club, visit.sent("save"))
    if agreed.is_valid():
        if refused := rescoring.save(club, agreed.text, agreed.since(), visit.name):
            return visit.render("clubs/kept.html", Msg("Saved"), refused=refused)
        return visit.saved("club_rules")
    is_toml = "toml" in visit.request.GET
    form = agreed if agreed.is_bound else (TomlForm if is_toml else FiguresForm)(club, visit.sent())
    is_valid = form.is_valid()
    return visit.render(
        "clubs/rules_form.html",
        title,
        422 if form.errors else 200,
        form=form,
        is_toml=isinstance(form, TomlForm),
        changes=rescoring.rule_changes(club.spec, club.rulebook, form.text) if is_valid else [],
        doubts=book_of(club.spec, form.text).warnings if is_valid else [],
        tried=rescoring.preview(club, form.text, form.since()) if is_valid else None,
    )
