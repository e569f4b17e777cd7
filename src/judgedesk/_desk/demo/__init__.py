"""A desk with made-up events."""
