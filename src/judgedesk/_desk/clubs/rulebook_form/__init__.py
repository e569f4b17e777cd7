"""A rulebook as a form, for a club or a season."""
