"""The API's description and the event file's schema, made from the classes themselves. docs holds copies."""

import json
import re

import msgspec

from judgedesk._core.i18n import speaking
from judgedesk._desk.api import answers, club_shapes, operations
from judgedesk._desk.api.operations import Json, Operation, parameter
from judgedesk._games import event_file

_IN_A_PATH = {"slug": "string", "id": "integer"}
_NOT_MODIFIED = {"description": "`If-None-Match` holds the current ETag"}
_ERRORS = {
    400: "The body does not fit the schema",
    401: "The token is unknown or revoked, or the password is wrong",
    403: "Not for this role, or the standings are frozen",
    404: "No such thing, or a private event",
    409: "The result has changed since `seen`, and what you sent is kept in the log. "
    "Or the event has changed since `basis`: then `changed` lists how, and `basis` is the new one",
    413: "The body is larger than 2 MB",
    422: "The rules refuse it",
    429: "Too many wrong passwords",
}


def _content(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}


def _path_item(operation: Operation, references: dict[type, Json]) -> Json:
    in_path = [parameter(name, "path", _IN_A_PATH[name]) for name in re.findall("{(.+?)}", operation.path)]
    responses = {200: {"description": "Done", **_content(references[operation.answer])}} | {
        status: {"$ref": f"#/components/responses/{status}"} if status in _ERRORS else _NOT_MODIFIED
        for status in operation.statuses
    }
    described = {
        "operationId": operation.name,
        "summary": operation.summary,
        **operation.more,
        "parameters": [*in_path, *operation.parameters],
        "responses": responses,
    }
    if operation.body is None:
        return {"get": described}
    return {"post": described | {"requestBody": _content(references[operation.body])}}


def _with_published_names(schema: Json) -> Json:
    """Where two games have classes of one name, msgspec adds their modules. Those of 0.1.0 are kept."""
    renamed: Json = json.loads(
        re.sub(r"judgedesk\._games\.(\w+)\.event\.", r"judgedesk._events.\1.", json.dumps(schema))
    )
    return renamed


def event_schema() -> Json:
    return _with_published_names(event_file.schema())


def document() -> Json:
    with speaking("en"):
        calls = [*operations.on_events(), *club_shapes.operations()]
    shapes = [answers.Errors, *(shape for each in calls for shape in (each.answer, each.body) if shape)]
    pointers, schemas = msgspec.json.schema_components(shapes, ref_template="#/components/schemas/{name}")
    references = dict(zip(shapes, pointers, strict=True))
    errors = _content(references[answers.Errors])
    described = {
        "openapi": "3.1.0",
        "info": {
            "title": "judgedesk",
            "version": "1",
            "description": "A token is the last part of a staff member's, player's or club host's link.",
        },
        "security": [{"token": []}, {}],
        "paths": {f"/api/v1/{each.path}": _path_item(each, references) for each in calls},
        "components": {
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer"},
                "account": {"type": "http", "scheme": "basic"},
            },
            "responses": {status: {"description": said, **errors} for status, said in _ERRORS.items()},
            "schemas": schemas,
        },
    }
    return _with_published_names(described)
