"""Mafia's own pages."""
