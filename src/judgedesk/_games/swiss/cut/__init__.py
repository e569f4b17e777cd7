"""The top cut: a knockout among the best of the Swiss table."""
