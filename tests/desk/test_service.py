"""The service by itself, as a caller that checks nothing would use it."""

import pytest
from django.http import Http404

from judgedesk._desk.api import openapi
from judgedesk._events.commands import ORGANISER, Actor
from judgedesk._events.entrants import AddEntrants
from judgedesk._events.running import EditEvent, Freeze

BOSS = Actor("Organiser", ORGANISER)


def test_hidden_points_cannot_be_had_by_forgetting_a_check(desk):
    from judgedesk._desk.service import transfer
    from judgedesk._desk.service.sight import HiddenPointsError, Sight

    stored = desk.Venue("swiss", 4, lambda running: running.do(Freeze(True))).stored
    organiser = Sight(stored, BOSS)
    assert len(organiser.view.scored().standings) == 4
    for sight in (
        Sight(stored, Actor()),
        Sight(stored, Actor("Wren", frozenset({"judge"}))),
        organiser.as_the_room(),
    ):
        assert sight.scored() is None
        for ask in (sight.view.scored, sight.view.table_now, lambda sight=sight: transfer.standings(sight)):
            with pytest.raises(HiddenPointsError):
                ask()


def test_a_private_event_is_neither_read_nor_written_by_the_public(desk):
    from judgedesk._desk.service.sight import Sight
    from judgedesk._desk.service.writing import submit

    stored = desk.Venue("swiss", 4, lambda running: running.do(EditEvent("Cup", public=False))).stored
    with pytest.raises(Http404):
        Sight(stored, Actor())
    with pytest.raises(Http404):
        submit(stored, Actor(), Freeze(True))


def test_a_command_in_a_clubs_event_runs_once(desk, monkeypatch):
    from judgedesk._desk.service.writing import submit
    from tests.support.seasons.club import Club, tournament

    stored, runs, perform = Club().hold(tournament()), [], AddEntrants.perform
    monkeypatch.setattr(AddEntrants, "perform", lambda *given: runs.append(perform(*given)))
    assert submit(stored, BOSS, AddEntrants("Lynx")).is_saved
    assert len(runs) == 1


def test_the_schemas_keep_the_names_that_were_published_with_a_module():
    published = {"judgedesk._events.mafia.facts.Ruling", "judgedesk._events.swiss.event.Ruling"}
    for names in (openapi.event_schema()["$defs"], openapi.document()["components"]["schemas"]):
        assert {name for name in names if "." in name} == published
