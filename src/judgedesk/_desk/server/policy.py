"""Moved."""

from judgedesk._desk.web.policy import set_policy

__all__ = ["set_policy"]
