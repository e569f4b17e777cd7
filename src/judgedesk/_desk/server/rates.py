"""Moved."""

from judgedesk._desk.web.rates import USES_OF_A_LINK, TooOftenError, count_sign_up

__all__ = ["USES_OF_A_LINK", "TooOftenError", "count_sign_up"]
