"""People's spreadsheets as grids of text, with their headings, cells and names. Knows no game."""
