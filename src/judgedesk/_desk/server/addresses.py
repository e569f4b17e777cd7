"""Moved."""

from judgedesk._desk.web.addresses import for_phones, is_our_host, lan_addresses

__all__ = ["for_phones", "is_our_host", "lan_addresses"]
