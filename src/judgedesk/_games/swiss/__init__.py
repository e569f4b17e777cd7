"""The compensated Swiss of a Spanish card game."""
