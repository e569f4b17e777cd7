"""The Swiss's own pages."""
