"""Writes the API's description and the event file's schema into docs: `uv run python tools/schemas.py`."""

from pathlib import Path

from judgedesk._core.json_file import dumps
from judgedesk._desk.api import openapi

DOCS = Path(__file__).resolve().parent.parent / "docs"

if __name__ == "__main__":
    (DOCS / "openapi.json").write_bytes(dumps(openapi.document()))
    (DOCS / "event.schema.json").write_bytes(dumps(openapi.event_schema()))
