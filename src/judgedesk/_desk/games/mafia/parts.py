"""What mafia's macros lay out on the shared pages. An evening's differences are in `evening.py`."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

import msgspec
from django.http import HttpResponse

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.text import alphabetical
from judgedesk._desk.games.mafia.approvals import Approvals
from judgedesk._desk.games.mafia.console.parts import GamesInPlay
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.offers import Offer
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit
from judgedesk._events.commands import Step
from judgedesk._events.facts import Table, table_key
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.games import may_judge
from judgedesk._games.mafia.play.state import Settings
from judgedesk._games.mafia.record import QUALIFYING, RESULT_NAMES, ROLE_NAMES


class Pill(NamedTuple):
    text: Text
    kind: str = ""


class LineUp(NamedTuple):
    heading: Text
    players: Sequence[int]
    is_seated: bool = True
    pills: Sequence[Pill] = ()


def offers(*actions: str, **fields: object) -> list[Step]:
    """Links to commands' forms, under the commands' own titles."""
    return [Step("", action, fields) for action in actions]


class MafiaParts:
    """What a tournament and an evening share."""

    def __init__(self, visit: Visit[MafiaEvent]) -> None:
        self.visit, self.event = visit, visit.event
        self.approvals, self.in_play = Approvals(visit), GamesInPlay(visit)

    def short_name(self, number: int) -> Text | int:
        played = self.event.rounds[number]
        return played.label or number if played.stage == QUALIFYING else self.event.round_name(number)

    def pills(self, number: int, table: Table) -> list[Pill]:
        protocol, pills = self.event.results.get(table_key(number, table.number)), []
        if protocol and protocol.confirmed:
            shown = Pill(RESULT_NAMES[protocol.result], protocol.result)
            pills.append(shown if self.visit.sees_points else Pill(Msg("Played")))
        elif protocol and self.visit.is_staff:
            pills.append(Pill(Msg("Draft"), "warn"))
        return pills if table.rated else [*pills, Pill(Msg("Unrated"), "warn")]

    def roles(self, number: int, table: Table) -> list[tuple[str, Text]]:
        """Of a confirmed game. They would give its points away, and so are hidden with the standings."""
        if not (self.event.is_settled(number, table) and self.visit.sees_points):
            return []
        seats = self.event.results[table_key(number, table.number)].seats
        return [(each.role, ROLE_NAMES[each.role]) for each in seats]

    def may_enter(self, table: Table) -> bool:
        return self.visit.may("save_protocol") and may_judge(self.visit.actor, table)

    def practice(self) -> str:
        """A game under this event's rulebook. The console's page holds no data, so the address does."""
        rules = {"event": self.visit.stored.slug, "settings": Settings.of(self.visit.view.book.settings)}
        return f"{url('console_entrance')}#practice?{quote(msgspec.json.encode(rules))}"

    def rulings(self, entrant: int) -> dict[int, Text]:
        return {
            key: Joined(" · ", Msg("Ruling"), [charge.clause for charge in each.charges], each.note)
            for key, each in self.event.rulings.items()
            if each.entrant == entrant and self.visit.is_senior
        }

    def unrated_games(self, entrant: int) -> list[tuple[int, Table]]:
        seats = self.visit.view.seats_of(entrant)
        return [
            (number, table)
            for number, table in seats
            if not table.rated and self.event.is_settled(number, table)
        ]

    def disqualification(self, entrant: int) -> Text:
        if (reason := self.event.disqualified.get(entrant)) is None:
            return ""
        return Joined(": ", Msg("Disqualified"), reason if self.visit.is_staff else "")

    def player_actions(self, entrant: int) -> list[Step]:
        actions = ["substitute", *self._sanctions()] if self.event.rounds else []
        cut = self.event.cut or self.event.semi_cut
        actions += ["decline_final"] if cut and entrant in cut.finalists else []
        return offers(*actions, entrant=entrant)

    def round_changes(self) -> list[Step]:
        return offers(*self._sanctions())

    def _sanctions(self) -> list[str]:
        has_rulings = any(each.away for each in self.visit.view.rules.offences.values())
        return [*["give_ruling"] * has_rulings, "disqualify"]

    def board(self) -> HttpResponse | None:
        """A screen that takes the place of the staff's first page."""
        return None

    def api_keys(self) -> Context:
        return {}

    def list_actions(self) -> list[Step]:
        return []

    def screens(self) -> list[Offer]:
        overlay = Offer(Msg("An overlay for a stream"), self.visit.url("overlay_links"), "video")
        return [overlay] if self.visit.is_senior else []

    def round_pages(self) -> list[tuple[Text, str]]:
        return []

    def sitting_out(self, number: int) -> list[str]:
        return []

    def next_game(self) -> tuple[list[int], str]:
        """Where a queue decides them: its players, and its host's name."""
        return [], ""

    def duties(self, entrant: int) -> list[Text]:
        """Of a player who has no seat now."""
        return []

    def round_slides(self, number: int) -> list[LineUp]:
        return []

    def more_slides(self) -> list[LineUp]:
        return []


class TournamentParts(MafiaParts):
    def round_changes(self) -> list[Step]:
        event = self.event
        steps = offers("substitute", "end_stage") if event.rounds else offers("substitute")
        if event.cuts():
            steps += offers("decline_final")
        elif event.latest_stage() == event.first_stage():
            steps.append(Step(Msg("Seat the remaining rounds again"), "draw_seating"))
        return steps + super().round_changes()

    def list_actions(self) -> list[Step]:
        return offers("keep_apart") if self.event.entrants else []

    def round_pages(self) -> list[tuple[Text, str]]:
        return [(Msg("How fair is the seating?"), self.visit.url("fairness"))]

    def sitting_out(self, number: int) -> list[str]:
        """Only for a round still to be played, since who was present for an earlier one is not recorded."""
        event, played, names = self.event, self.event.rounds[number], self.visit.view.names
        is_over = all(event.is_settled(number, table) for table in played.tables)
        if is_over or played.stage != event.first_stage():
            return []
        drawn = set(event.present()).intersection(event.seated())
        return sorted((names[each] for each in drawn if not played.table_of(each)), key=alphabetical)

    def round_slides(self, number: int) -> list[LineUp]:
        tables = self.event.rounds[number].tables
        return [
            LineUp(Msg("Table {table}", table=each.number), each.players, pills=self.pills(number, each))
            for each in tables
        ]
