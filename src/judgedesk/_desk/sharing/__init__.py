"""An event's report, and ways to share it."""
