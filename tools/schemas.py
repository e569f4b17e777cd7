"""Writes the API's description and the event file's schema into docs: `uv run python tools/schemas.py`."""

from pathlib import Path

from judgedesk._desk import openapi
from judgedesk._events import file

DOCS = Path(__file__).resolve().parent.parent / "docs"

if __name__ == "__main__":
    (DOCS / "openapi.json").write_bytes(file.dumps(openapi.document()))
    (DOCS / "event.schema.json").write_bytes(file.dumps(file.schema()))
