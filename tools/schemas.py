"""Writes the API's description and the event file's schema into docs: `uv run python tools/schemas.py`."""

from pathlib import Path

from judgedesk._desk.api import openapi
from judgedesk._games import event_file

DOCS = Path(__file__).resolve().parent.parent / "docs"

if __name__ == "__main__":
    (DOCS / "openapi.json").write_bytes(event_file.dumps(openapi.document()))
    (DOCS / "event.schema.json").write_bytes(event_file.dumps(openapi.event_schema()))
