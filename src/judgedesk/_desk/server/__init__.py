"""Starting Django, and serving it."""
