"""Swiss matches in people's sheets: a row per match."""
