"""Tables for people and data for programs, in each output format. Knows no game."""
