"""Its parts of the shared pages."""
