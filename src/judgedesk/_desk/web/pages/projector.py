"""The projector: slides of the tables and the standings, or the prize that is being given."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.http import HttpResponse

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.service.sight import ROOM
from judgedesk._desk.web.dates import when
from judgedesk._desk.web.figures import in_line
from judgedesk._desk.web.game_pages import game_context
from judgedesk._desk.web.mirrored import for_the_room
from judgedesk._desk.web.now import latest
from judgedesk._desk.web.pages.standings import dividers, league_of, rounds_played
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.game import Standing
from judgedesk._events.prizes import title_of
from judgedesk._reports.report import Cell

_ROWS_A_SLIDE = 20
_ROWS_A_COLUMN = 10


class _Line(NamedTuple):
    row: Standing
    points: Cell
    tie_break: Cell
    divider: Text
    """What the line above it says, if there is one."""
    cut: Text = ""
    """Of the last who would go through. The next may head another column, where a line would part nobody."""


class _Slide(NamedTuple):
    heading: Text
    order: Text
    lines: Sequence[_Line]
    columns: int
    of_players: bool = True


def _slides(
    heading: Text, order: Text, rows: Sequence[Standing], marks: Mapping[int, Text], cuts: Mapping[int, Text]
) -> list[_Slide]:
    figures = zip(
        in_line([row.points for row in rows]), in_line([row.tie_break for row in rows]), strict=True
    )
    lines = [
        _Line(rows[at], *each, marks.get(at, ""), cuts.get(at + 1, "")) for at, each in enumerate(figures)
    ]
    parts = (lines[at : at + _ROWS_A_SLIDE] for at in range(0, len(lines), _ROWS_A_SLIDE))
    return [_Slide(heading, order, each, 2 if len(each) > _ROWS_A_COLUMN else 1) for each in parts]


def _standings(room: Visit) -> list[_Slide]:
    scored, played = room.scored(), rounds_played(room.event)
    if not (scored and scored.rows and played):
        return []
    league, marks = league_of(room, scored, played[-1:], None), dividers(scored, room.view)
    cuts: dict[int, Text] = {}
    if league.below_cut is not None and league.below_cut not in marks:
        cuts[league.below_cut] = Joined(" ", "▲", Msg("Top {places}", places=league.cut))
    return [
        *_slides(Msg("Standings"), scored.order, scored.rows, marks, cuts),
        *(each._replace(of_players=False) for each in _slides(Msg("Teams"), "", scored.teams, {}, {})),
    ]


def _ceremony(visit: Visit) -> HttpResponse:
    """Drawn from what the steps have stored, and never from the results."""
    event = visit.event
    prize = event.ceremony.shown[-1] if event.ceremony.shown else None
    return visit.render(
        "projector/ceremony.html",
        Msg("Projector"),
        prize=prize,
        heading=prize and title_of(event, prize),
        day=when(event.info.date) if event.info.date else "",
        teams=event.entries(visit.view.names).teams,
    )


@event_page(live=True)
def projector(visit: Visit) -> HttpResponse:
    """It shows what the room may see, though the laptop that drives it is signed in as the organiser."""
    event, number, playing = visit.event, visit.event.current_round(), visit.event.open_tables()
    if event.ceremony.is_on() and not playing:
        return _ceremony(visit)
    room: Visit = Visit(visit.request, visit.stored, ROOM)
    room.snapshot = visit.snapshot
    return visit.render(
        "projector/slides.html",
        Msg("Projector"),
        number=number,
        round=visit.round(number) if playing else None,
        latest=latest(event, number) if playing else None,
        slides=_standings(room),
        address=for_the_room(visit.request, visit.stored, event.info),
        **game_context(room),
    )
