"""An event's card. It says what the room may know, whoever asks for it."""

from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.rendering import when
from judgedesk._desk.sharing.card import Card
from judgedesk._desk.sharing.offer import Offer
from judgedesk._desk.visit import Visit
from judgedesk._desk.wording import PROGRESS
from judgedesk._events.view import View
from judgedesk._games.game import Scored
from judgedesk._games.mafia.scored import AWARD_NAMES
from judgedesk._reports.report import Column, Table

_RANK, _PLAYER, _POINTS = Column("#"), Column(Msg("Player"), is_text=True), Column(Msg("Points"))
_FIGURES = {
    "mafia": {
        "total": _POINTS,
        "sigma": Column("Σ"),
        "wins": Column(Msg("Wins")),
        "games": Column(Msg("Games")),
    },
    "swiss": {
        "points": Column(Msg("Points", context="swiss")),
        "victory_points": Column(Msg("VP")),
        "wins": Column(Msg("Wins")),
    },
}


def offer(visit: Visit) -> Offer:
    return Offer(visit.request, event_card(visit.view), visit.url(), visit.stored.public)


def event_card(view: View[Any]) -> Card:
    event, info = view.event, view.event.info
    card = Card(info.name, Joined(" · ", info.date and when(info.date), info.venue))
    if event.progress.frozen:
        return card._replace(note=Msg("The standings are hidden until the prizes."))
    done, seated = _tables_played(view)
    if not done:
        return card._replace(note=Msg("Sign-up is open") if info.signup_open else "")
    scored, figures = view.scored(), _FIGURES[event.game]
    rows = [[row[key] for key in ("rank", "player", *figures)] for row in scored.standings]
    standings = Table("", [_RANK, _PLAYER, *figures.values()], rows, leading=2)
    note: Text = PROGRESS[event.progress.status]
    if event.progress.status == "running":
        note = Msg("Games played: {done} of {seated}", done=done, seated=seated)
    tables = [standings, _teams(scored, event.points_key, figures[event.points_key]), _awards(scored)]
    return card._replace(tables=[table for table in tables if table.rows], note=note)


def _tables_played(view: View[Any]) -> tuple[int, int]:
    event = view.event
    settled = [event.is_settled(at, table) for at, _, table in event.tables() if len(table.players) > 1]
    return sum(settled), len(settled)


def _teams(scored: Scored, key: str, points: Column) -> Table:
    rows = [[each["rank"], each["team"], each[key]] for each in scored.more.get("teams", ())]
    return Table(Msg("Teams"), [_RANK, Column(Msg("Team"), is_text=True), points], rows, leading=2)


def _awards(scored: Scored) -> Table:
    rows = [
        [AWARD_NAMES[award], best[0]["player"], best[0]["value"]]
        for award, best in scored.more.get("awards", {}).items()
        if best
    ]
    return Table(Msg("Awards"), [Column(Msg("Award"), is_text=True), _PLAYER, Column("")], rows, leading=2)
