"""A Swiss event."""
