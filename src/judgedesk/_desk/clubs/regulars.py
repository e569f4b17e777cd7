"""An old name, until its user has moved."""

from judgedesk._desk.games.mafia.regulars import regulars

__all__ = ["regulars"]
