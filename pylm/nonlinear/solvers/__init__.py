"""The searches for the least sum of squares."""
