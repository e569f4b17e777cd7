"""The desk: events in a database, run from the browser."""
