"""A club's old files, as dated events."""
