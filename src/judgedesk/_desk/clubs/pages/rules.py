"""The club's rulebook, and changing it: first a preview, then the change."""

import datetime
from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict

from judgedesk._clubs.rulebook import starting_from
from judgedesk._core.i18n import Msg
from judgedesk._desk.clubs import club_events, rescoring
from judgedesk._desk.clubs.forms import Form
from judgedesk._desk.clubs.rulebook_form.editor import Editor
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._events.facts import Info
from judgedesk._events.view import View


@club_page(live=True)
def rules(visit: ClubVisit) -> HttpResponse:
    club = visit.club
    view = View(club_events.blank_event(club, Info(club.name)))
    return visit.render(
        "clubs/rules.html",
        Msg("Rules"),
        view=view,
        preset=club.spec.built_in(view.book.preset),
        has_presets=len(club.spec.rulebooks) > 1,
        changes=rescoring.rule_changes(
            club.spec, starting_from(view.book.preset), club.rulebook, in_words=True
        ),
    )


def _since(scope: dict[str, Any]) -> datetime.date | None:
    """None if past events stay as they are."""
    return (scope["since"] or datetime.date.min) if scope["rescore"] else None


class _ClubRules(Editor):
    template = "clubs/edit_rules.html"
    if_empty = Msg("Leave it empty to go back to the built-in rulebook.")

    def to_store(self, toml: str) -> str:
        return "" if toml == starting_from(self.game.built_in().name) else toml

    def scope(self, sent: QueryDict | None) -> Form:
        form = Form(sent)
        hint = Msg("Otherwise only new events follow the new rules. Each event's history can undo it.")
        form.add("rescore", forms.BooleanField, Msg("Score past events again"), hint)
        form.add_day("since", Msg("From this day"), Msg("Leave it empty for all."))
        return form

    def preview(self, toml: str, scope: dict[str, Any]) -> dict[str, Any]:
        return {
            "tried": rescoring.preview(self.visit.club, toml, _since(scope)),
            "rescores": scope["rescore"],
        }

    def save(self, toml: str, scope: dict[str, Any]) -> HttpResponse:
        visit = self.visit
        if refused := rescoring.save(visit.club, toml, _since(scope), visit.name):
            return visit.render("clubs/kept.html", Msg("Saved"), refused=refused)
        return visit.saved("club_rules")


@club_page("organiser", posts=True)
def edit(visit: ClubVisit) -> HttpResponse:
    return _ClubRules(visit, visit.club.rulebook, Msg("Change the rules"), visit.url("club_rules")).page()
