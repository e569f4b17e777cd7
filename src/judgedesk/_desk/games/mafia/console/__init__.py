"""The judge's console, and watching it."""
