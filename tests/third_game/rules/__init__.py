"""Its rules, its event and its commands."""
