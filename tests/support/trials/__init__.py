"""Trials that the tests run in a short form, and `benchmarks/` in full."""
