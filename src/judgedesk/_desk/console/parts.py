"""The console's parts of other pages."""

from typing import Any

from judgedesk._desk.visit import Visit


def shared(visit: Visit) -> dict[str, Any]:
    return {"visit": visit}
