"""An event's card. It says what the room may know, whoever asks for it."""

from collections.abc import Sequence
from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.clubs import reading
from judgedesk._desk.sharing.card import Card
from judgedesk._desk.sharing.offer import Offer
from judgedesk._desk.web.dates import when
from judgedesk._desk.web.event_names import in_own_words
from judgedesk._desk.web.visit import Visit
from judgedesk._desk.web.wording import PROGRESS
from judgedesk._events.entries import Row
from judgedesk._events.game import Scored
from judgedesk._events.race import reached
from judgedesk._events.view import View
from judgedesk._games.mafia.record import FINAL, QUALIFYING, SEMIFINAL
from judgedesk._games.mafia.scored import AWARD_NAMES
from judgedesk._games.registry import GAMES
from judgedesk._reports.report import Column, Table

_RANK, _PLAYER, _POINTS = Column("#"), Column(Msg("Player"), is_text=True), Column(Msg("Points"))
_TEAM = Column(Msg("Team"), is_text=True)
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
_STAGES = {FINAL: Msg("Finalists"), SEMIFINAL: Msg("Semifinalists"), QUALIFYING: Msg("Qualifying")}
_UNRANKED = Msg("Outside the ranking")


def offer(visit: Visit) -> Offer:
    club = reading.club_of(visit.stored)
    card = event_card(visit.as_the_room().view, club.name if club and club.public else "")
    return Offer(visit.request, card, visit.url(), visit.stored.public)


def event_card(view: View[Any], club: str = "") -> Card:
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
    scored, figures = view.scored(), _FIGURES[event.game]

    def ranking(title: Text, key: str, named: Column, rows: Sequence[Row]) -> Table:
        cells = [[row[each] for each in ("rank", key, *figures)] for row in rows]
        return Table(title, [_RANK, named, *figures.values()], cells, leading=2)

    teams = ranking(Msg("Teams"), "team", _TEAM, scored.more.get("teams", ()))
    players = ranking(Msg("Players") if teams.rows else "", "player", _PLAYER, scored.standings)
    return card._replace(
        tables=[table for table in (teams, players, _awards(scored)) if table.rows],
        note=_progress(view, settled),
        dividers=[{}] * bool(teams.rows) + [stages(scored, view)],
        said_figures=2 if event.game == "swiss" else 1,  # most Swiss places are decided by victory points
    )


def _progress(view: View[Any], settled: list[bool]) -> Text:
    event = view.event
    if event.progress.status != "running":
        return PROGRESS[event.progress.status]
    if event.kind.has_queue:
        return Msg("{count} game played", "{count} games played", count=sum(settled))
    if event.game == "mafia":
        return Msg(
            "{done} of {count} game played",
            "{done} of {count} games played",
            done=sum(settled),
            count=len(settled),
        )
    number = event.current_round() or event.last_round()
    if all(settled):
        return Msg("After round {round} of {planned}", round=number, planned=event.planned(view.rules))
    return Msg("{round} is being played.", round=event.round_name(event.current_round()))


def stages(scored: Scored, view: View[Any]) -> dict[int, Text]:
    """Without these, a player with more points than the one above would look misplaced."""
    out = {view.names[each]: GAMES[view.event.game].events.thrown_out for each in view.event.thrown_out()}
    groups = [
        _STAGES[reached(row)] if row["rank"] else out.get(row["player"], _UNRANKED)
        for row in scored.standings
    ]
    starts: dict[int, Text] = {
        at: each for at, each in enumerate(groups) if not at or each is not groups[at - 1]
    }
    if starts.get(0) is _STAGES[QUALIFYING]:
        del starts[0]
    return starts


def _awards(scored: Scored) -> Table:
    rows = [
        [AWARD_NAMES[award], best[0]["player"], best[0]["value"]]
        for award, best in scored.more.get("awards", {}).items()
        if best and best[0]["value"] > 0
    ]
    return Table(Msg("Awards"), [Column(Msg("Award"), is_text=True), _PLAYER, Column("")], rows, leading=2)
