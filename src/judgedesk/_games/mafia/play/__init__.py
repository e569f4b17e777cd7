"""A game as it is played: a pure state machine, its log, and other programs' logs."""
