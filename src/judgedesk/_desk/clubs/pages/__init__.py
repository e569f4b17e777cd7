"""A club's own pages. Those that show results, its front page among them, are in `seasons`."""
