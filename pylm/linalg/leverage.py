"""The length of each row of a matrix after a change of basis: leverages, and the errors of predictions."""

import numpy as np

from pylm.linalg.columns import Columns


def row_norms(columns: Columns, transform: np.ndarray | None = None) -> np.ndarray:
    """Return the Euclidean norm of each row of `columns` times `transform`, block by block."""
    squares = np.empty(columns.count)
    for span, block in columns.blocks():
        by_column = block.T if transform is None else transform.T @ block.T
        np.einsum("ij,ij->j", by_column, by_column, out=squares[span])
    return np.sqrt(squares, out=squares)
