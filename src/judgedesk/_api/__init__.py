"""The operations that Python programs and the command line share."""
