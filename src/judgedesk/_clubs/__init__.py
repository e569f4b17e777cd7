"""What spans events: a club's players, seasons, careers and ratings."""
