"""Moved."""

from judgedesk._desk.web.rates import TooOftenError, USES_OF_A_LINK, count_sign_up

__all__ = ["TooOftenError", "USES_OF_A_LINK", "count_sign_up"]
