"""Moved."""

from judgedesk._desk.web.event_names import in_own_words

__all__ = ["in_own_words"]
