"""Arm wrestling: the least that a game must supply. docs/ says how to add one."""
