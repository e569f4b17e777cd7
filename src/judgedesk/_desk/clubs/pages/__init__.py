"""A club's own pages. Its seasons, its rating and its players' figures are in `seasons`."""
