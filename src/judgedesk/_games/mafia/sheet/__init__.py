"""Mafia games in people's sheets: a row per player, or a protocol block per game."""
