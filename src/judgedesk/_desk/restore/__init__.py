"""Bringing a backup into a desk. It knows events, clubs and seasons, and so stands above them all."""
