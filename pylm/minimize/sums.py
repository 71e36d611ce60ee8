"""Inner products added up from left to right.

BLAS picks its order of addition by processor. A search amplifies the last bit until it changes
the number of evaluations, so the optimisers fix the order, and take one path on every machine.
"""

import numpy as np


def dot(left: np.ndarray, right: np.ndarray) -> np.float64:
    """Return the inner product of two vectors."""
    return np.add.accumulate(left * right)[-1] if left.size else np.float64(0)


def combine_rows(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Return `weights @ rows`."""
    return np.add.reduce(np.multiply(weights[:, None], rows, order="C"))
