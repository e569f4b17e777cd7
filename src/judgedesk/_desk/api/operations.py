"""How a call is described in the OpenAPI file, and the calls on an event."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from judgedesk._core.i18n import Joined
from judgedesk._desk.api import answers
from judgedesk._games.event_file import file_type
from judgedesk._games.registry import GAMES

Json = dict[str, Any]


class Operation(NamedTuple):
    name: str
    path: str
    summary: str
    answer: type
    body: type | None = None
    """With one, the call is a POST."""
    parameters: Sequence[Json] = ()
    """Beside those in the path."""
    statuses: Sequence[int] = (304, 401, 403, 404)
    more: Mapping[str, Any] = {}


def parameter(name: str, where: str, kind: str, description: str = "") -> Json:
    schema = {"type": kind}
    return {
        "name": name,
        "in": where,
        "required": where == "path",
        "schema": schema,
        "description": description,
    }


_EVENT = "events/{slug}"
_OF_A_COMMAND = (
    parameter(
        "Idempotency-Key",
        "header",
        "string",
        "The same key and body again write nothing, and get the same entry.",
    ),
    parameter(
        "basis",
        "query",
        "string",
        "The event's `basis` when you read it. If what this relies on has changed, nothing is written.",
    ),
    parameter("dry_run", "query", "boolean", "Write nothing, and list the ranks that would change."),
)


def on_events() -> Iterator[Operation]:
    yield Operation("events", "events", "The public events", answers.Events, statuses=())
    yield Operation(
        "event", _EVENT, "An event's players and tables. Round 0 holds the play-offs", answers.Event
    )
    yield Operation(
        "standings",
        f"{_EVENT}/standings",
        "The JSON of `judgedesk score`",
        answers.Standings,
        parameters=[parameter("round", "query", "integer", "As of this round.")],
    )
    yield Operation(
        "player", f"{_EVENT}/players/{{id}}", "A player's points, line by line", answers.Explanation
    )
    yield Operation("export", f"{_EVENT}/export", "The event file, for organisers", file_type())
    commands = {action: each for game in GAMES.values() for action, each in game.events.commands.items()}
    for action, command in commands.items():
        more = {
            "description": str(Joined(" ", command.explains, f"Roles: {', '.join(sorted(command.who))}.")),
            "tags": [name for name, game in GAMES.items() if action in game.events.commands],
        }
        statuses = (400, 401, 403, 404, 409, 413, 422)
        title = str(command.title)
        yield Operation(
            action, f"{_EVENT}/{action}", title, answers.Written, command, _OF_A_COMMAND, statuses, more
        )
