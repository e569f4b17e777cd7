"""Moved."""

from judgedesk._desk.web.dates import when

__all__ = ["when"]
