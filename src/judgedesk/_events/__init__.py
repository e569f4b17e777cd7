"""A whole event: its facts, the commands that change them, and its file. Knows no database and no web."""
