"""Old names, until their users have moved."""

from judgedesk._desk.clubs.deleting import hide, unhide

__all__ = ["hide", "unhide"]
