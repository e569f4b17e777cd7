"""A round's tables on the Desk."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.web.visit import Visit
from judgedesk._events.commands import Step

State = Literal["waiting", "playing", "trouble", "done"]

SIGNS: dict[State, tuple[str, Text]] = {
    "trouble": ("triangle-alert", Msg("Needs attention")),
    "playing": ("play", Msg("Under way")),
    "waiting": ("circle-dashed", Msg("No result yet")),
    "done": ("check", Msg("Played")),
}
"""Each state's icon and name."""


class Side(NamedTuple):
    name: str
    figure: int | str = ""
    has_won: bool = False


class Tile(NamedTuple):
    state: State
    said: Text = ""
    """In place of the state's name."""
    mark: str = ""
    """With one, what is said stands in a pill of this kind."""
    notes: Sequence[Text] = ()
    sides: Sequence[Side] = ()
    ends: float | None = None
    """When its clock runs out, in seconds since 1970."""
    steps: Sequence[Step] = ()
    is_live: bool = False
    """It can change though the event does not."""


def plain_tiles(visit: Visit, number: int) -> list[Tile]:
    return [
        Tile(
            "done" if visit.event.is_settled(number, table) else "waiting",
            sides=[Side(visit.view.names[each]) for each in table.players],
        )
        for table in visit.round(number).tables
    ]
