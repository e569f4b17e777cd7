"""Making, reading and checking backups."""
