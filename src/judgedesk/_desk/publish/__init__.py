"""The public pages of an event or a club, as plain files."""
