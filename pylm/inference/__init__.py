"""Hypothesis tests and the bootstrap."""
