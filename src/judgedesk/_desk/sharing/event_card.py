"""An event's card. It says what the room may know, whoever asks for it."""

from collections.abc import Sequence

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.clubs import reading
from judgedesk._desk.sharing.card import Card
from judgedesk._desk.sharing.offer import Offer
from judgedesk._desk.web import looks
from judgedesk._desk.web.dates import when
from judgedesk._desk.web.event_names import in_own_words
from judgedesk._desk.web.game_pages import pages_of
from judgedesk._desk.web.mirrored import mirrored_at
from judgedesk._desk.web.pages.standings import dividers
from judgedesk._desk.web.visit import Visit
from judgedesk._events.facts import Event
from judgedesk._events.game import Standing
from judgedesk._events.view import View
from judgedesk._events.words import PROGRESS
from judgedesk._reports.report import Column, Table

_PLAYER, _TEAM = Column(Msg("Player"), is_text=True), Column(Msg("Team"), is_text=True)


def offer(visit: Visit) -> Offer:
    club = reading.club_on_pages(visit.stored)
    view = visit.as_the_room().view
    card = event_card(view, club.name if club and club.public else "")
    card = card._replace(look=looks.of_event(visit.stored), numbers=view.ids)
    return Offer(visit.request, card, visit.url(), visit.stored.public, mirrored_at(visit.stored))


def event_card(view: View[Event], club: str = "") -> Card:
    event, info = view.event, view.event.info
    card = Card(in_own_words(info.name), Joined(" · ", club, info.date and when(info.date), info.venue))
    if event.progress.frozen:
        return card._replace(note=Msg("The standings are hidden until the prizes."))
    settled = [
        event.is_settled(number, table)
        for number, _, table in event.tables()
        if table.rated and len(table.players) > 1
    ]
    if not any(settled):
        return card._replace(note=Msg("Sign-up is open") if info.signup_open else "")
    scored, summary = view.scored(), pages_of(event.game).summary

    def ranking(title: Text, named: Column, rows: Sequence[Standing]) -> Table:
        keyed = {**scored.tie_breaks, **summary.figures}.items()
        shown = dict(
            [each for each in keyed if all(each[0] in row.figures for row in rows)][: len(summary.figures)]
        )
        cells = [[row.rank, row.name, row.points, *(row.figures[key] for key in shown)] for row in rows]
        return Table(title, [Column("#"), named, summary.points, *shown.values()], cells, leading=2)

    teams = ranking(Msg("Teams"), _TEAM, scored.teams)
    players = ranking(Msg("Players") if scored.teams else "", _PLAYER, scored.rows)
    award = Column(Msg("Award"), is_text=True)
    awards = Table(Msg("Awards"), [award, _PLAYER, Column("")], summary.awards(scored), leading=2)
    status = event.progress.status
    return card._replace(
        tables=[table for table in (teams, players, awards) if table.rows],
        note=summary.progress(view, settled) if status == "running" else PROGRESS[status],
        dividers=[{}] * bool(teams.rows) + [dividers(scored, view)],
        footnotes=scored.deciders,
        said_figures=1 + any(row.tie_break is not None for row in scored.rows),
    )
