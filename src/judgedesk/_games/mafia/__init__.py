"""Ten-seat sport mafia."""
