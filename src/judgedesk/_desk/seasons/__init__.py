"""Series, seasons and players' pages."""
