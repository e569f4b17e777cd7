"""What every game needs: exact points, messages, problems, rulebooks and ranks."""
