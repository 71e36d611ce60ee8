"""The length of each row of a matrix after a change of basis: leverages, and the errors of predictions."""

import numpy as np

from pylm.linalg.columns import Columns
from pylm.linalg.products import product


def row_norms(columns: Columns, transform: np.ndarray | None = None) -> np.ndarray:
    """Return the Euclidean norm of each row of `columns` times `transform`, block by block."""
    squares = np.empty(columns.count)
    for span, block in columns.blocks():
        rows = block if transform is None else product(block, transform)
        np.einsum("ij,ij->i", rows, rows, out=squares[span])
    return np.sqrt(squares, out=squares)
