"""Bringing the rows of one backup into a desk that may have some of them already."""
