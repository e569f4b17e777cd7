"""Each game's own pages."""
