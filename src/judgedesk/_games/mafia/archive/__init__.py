"""A club's old mafia files."""
