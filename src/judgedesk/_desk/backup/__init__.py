"""Making, reading, restoring and checking backups."""
