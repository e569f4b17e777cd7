"""The one door for a write, and what each actor may see."""
