"""The API's description, made from the commands themselves. docs/openapi.json is a copy."""

from typing import Any

import msgspec

from judgedesk._core.i18n import Joined, speaking
from judgedesk._events.commands import Command
from judgedesk._games.event_file import EventFile
from judgedesk._games.kinds import KINDS

Json = dict[str, Any]

_EVENT = "/api/v1/events/{slug}"
_TEXT, _WHOLE, _FLAG, _NUMBER = ({"type": name} for name in ("string", "integer", "boolean", "number"))
_MAYBE = {"type": ["integer", "null"]}


def _object(**properties: Json) -> Json:
    """Later versions may add keys."""
    return {"type": "object", "properties": properties, "required": list(properties)}


def _list(item: Json) -> Json:
    return {"type": "array", "items": item}


def _parameter(name: str, where: str, schema: Json, description: str = "") -> Json:
    return {
        "name": name,
        "in": where,
        "required": where == "path",
        "schema": schema,
        "description": description,
    }


def _content(description: str, schema: Json) -> Json:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


_PROBLEMS = _list(_object(code=_TEXT, message=_TEXT))
_SLUG = _parameter("slug", "path", _TEXT)
_TABLE = _object(table=_WHOLE, players=_list(_WHOLE), settled=_FLAG, rated=_FLAG)
_TABLE["properties"]["seen"] = _TEXT | {
    "description": "For judges. Send it back with a result, to show which version you saw."
}
_SCHEMAS = {
    "Errors": _object(errors=_PROBLEMS),
    "Events": _object(events=_list(_object(slug=_TEXT, name=_TEXT, game=_TEXT))),
    "Event": _object(
        slug=_TEXT,
        game=_TEXT,
        name=_TEXT,
        status=_TEXT,
        frozen=_FLAG,
        basis=_TEXT,
        players=_list(_object(id=_WHOLE, name=_TEXT, status=_TEXT, team=_TEXT, unranked=_FLAG, guest=_FLAG)),
        rounds=_list(
            _object(
                round=_WHOLE, stage=_TEXT, published=_FLAG, edited=_FLAG, seed=_MAYBE, tables=_list(_TABLE)
            )
        ),
    ),
    "Standings": _object(
        rulebook=_TEXT, standings=_list(_object(rank=_MAYBE, player=_TEXT)), warnings=_PROBLEMS
    ),
    "Explanation": _object(
        player=_TEXT, total=_NUMBER, lines=_list(_object(amount=_NUMBER, clause=_TEXT, reason=_TEXT))
    ),
    "Written": _object(
        saved=_FLAG, entry=_MAYBE, created=_MAYBE, warnings=_list(_TEXT), ranks=_list(_object(player=_TEXT))
    ),
}
_SCHEMAS["Event"]["properties"]["evening"] = _object(
    queue=_list(_object(player=_WHOLE, waited=_WHOLE, games=_WHOLE)),
    next=_list(_WHOLE),
    host=_MAYBE,
    seen=_TEXT,
) | {"description": "Only at a club evening. Send `seen` back with seat_game."}
_ERRORS = {
    "400": "The body does not fit the schema",
    "401": "The token is unknown or revoked",
    "403": "Not for this role, or the standings are frozen",
    "404": "No such thing, or a private event",
    "409": "The result has changed since `seen`, and what you sent is kept in the log. "
    "Or the event has changed since `basis`: then `changed` lists how, and `basis` is the new one",
    "413": "The body is larger than 2 MB",
    "422": "The rules refuse it",
}


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _responses(name: str, *errors: str) -> Json:
    return {
        "200": _content("Done", _ref(name)),
        **{code: {"$ref": f"#/components/responses/{code}"} for code in errors},
    }


def _read(name: str, summary: str, schema: str, *parameters: Json) -> Json:
    responses = _responses(schema, "401", "403", "404") | {
        "304": {"description": "`If-None-Match` holds the current ETag"}
    }
    return {
        "get": {
            "operationId": name,
            "summary": summary,
            "parameters": [_SLUG, *parameters],
            "responses": responses,
        }
    }


def _write(command: type[Command], body: Json) -> Json:
    parameters = [
        _SLUG,
        _parameter(
            "Idempotency-Key",
            "header",
            _TEXT,
            "The same key and body again write nothing, and get the same entry.",
        ),
        _parameter(
            "basis",
            "query",
            _TEXT,
            "The event's `basis` when you read it. If what this relies on has changed, nothing is written.",
        ),
        _parameter("dry_run", "query", _FLAG, "Write nothing, and list the ranks that would change."),
    ]
    operation = {
        "operationId": command.action,
        "summary": str(command.title),
        "description": str(Joined(" ", command.explains, f"Roles: {', '.join(sorted(command.who))}.")),
        "tags": [game for game, kind in KINDS.items() if command.action in kind.commands],
        "parameters": parameters,
        "requestBody": {"content": {"application/json": {"schema": body}}},
        "responses": _responses("Written", *_ERRORS),
    }
    return {"post": operation}


def document() -> Json:
    commands = {action: command for kind in KINDS.values() for action, command in kind.commands.items()}
    (*bodies, _), schemas = msgspec.json.schema_components(
        [*commands.values(), EventFile], ref_template="#/components/schemas/{name}"
    )
    with speaking("en"):
        writes = {
            f"{_EVENT}/{action}": _write(command, body)
            for (action, command), body in zip(commands.items(), bodies, strict=True)
        }
    reads = {
        "/api/v1/events": {
            "get": {
                "operationId": "events",
                "summary": "The public events",
                "responses": _responses("Events"),
            }
        },
        _EVENT: _read("event", "An event's players and tables. Round 0 holds the play-offs", "Event"),
        f"{_EVENT}/standings": _read(
            "standings",
            "The JSON of `judgedesk score`",
            "Standings",
            _parameter("round", "query", _WHOLE, "As of this round."),
        ),
        f"{_EVENT}/players/{{id}}": _read(
            "player", "A player's points, line by line", "Explanation", _parameter("id", "path", _WHOLE)
        ),
        f"{_EVENT}/export": _read("export", "The event file, for organisers", "EventFile"),
    }
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "judgedesk",
            "version": "1",
            "description": "A token is the last part of a staff member's or player's link.",
        },
        "security": [{"token": []}, {}],
        "paths": reads | writes,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {
                code: _content(description, _ref("Errors")) for code, description in _ERRORS.items()
            },
            "schemas": _SCHEMAS | schemas,
        },
    }
