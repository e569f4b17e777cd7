"""Decks: a list as typed, the organiser's list of cards, and the verdict on one by the other."""
