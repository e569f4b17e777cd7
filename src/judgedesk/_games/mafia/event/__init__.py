"""A mafia event."""
