"""A live copy of a laptop's event on a hosted desk: both the sending and the receiving."""
