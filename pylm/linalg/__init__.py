"""Least squares on bare arrays: row blocks to a triangular factor, and R's pivoting rule."""
