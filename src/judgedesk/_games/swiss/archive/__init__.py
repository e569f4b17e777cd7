"""A club's old Swiss files."""
