"""A linear fit as an unweighted regression: its rows of positive weight, times the roots of the weights."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from pylm.errors import PylmError
from pylm.linalg.columns import Columns, Layout, Strip
from pylm.linalg.least_squares import NotFinite, Solution, least_squares
from pylm.linalg.triangle import DEFAULT_TOLERANCE
from pylm.linear.model import LinearModel


class WeightedRows:
    """The rows of `fit` that have weight, in the given `order` of the model frame's rows.

    `columns` is not weighted; `errors`, the first response's residuals, is.
    """

    def __init__(self, fit: LinearModel, order: np.ndarray | None = None) -> None:
        weights = fit.frame.weights
        if weights is not None and not weights.all():
            order = np.flatnonzero(weights) if order is None else order[weights[order] > 0]
        self.fit, self.order = fit, order
        self.frame_columns = fit.columns()
        self.columns = chosen_rows(self.frame_columns, order)
        self.count = self.columns.count
        self.weights = None if weights is None else self.take(weights)
        self.roots = None if self.weights is None else np.sqrt(self.weights)
        self.errors = self.weighted(self.take(fit.errors[:, 0]))

    def take(self, values: np.ndarray) -> np.ndarray:
        """Return these rows of an array that has one for each row of the model frame."""
        return values if self.order is None else values[self.order]

    def weighted(self, values: np.ndarray) -> np.ndarray:
        """Return `values`, whose last axis runs over these rows, times the roots of the weights."""
        return values if self.roots is None else values * self.roots

    def unit_errors(self) -> np.ndarray:
        """Return the weighted residuals scaled to norm 1, so that their powers cannot overflow."""
        return self.errors / self.fit.triangle.residual_norm()

    def bases(self, spare_width: int = 0) -> Iterator[tuple[slice, np.ndarray]]:
        """Yield Q' for block after block of rows, where Q is the orthonormal basis of the weighted columns.

        The blocks are short enough for the caller to hold `spare_width` more columns.
        """
        columns, transform = self.columns, self.fit.triangle.padded(self.fit.inverse).T
        for span in columns.spans(columns.width + spare_width):
            block = np.empty((span.stop - span.start, columns.width), order="F")
            columns.fill(span, block)
            basis = transform @ block.T
            if self.roots is not None:
                basis *= self.roots[span]
            yield span, basis

    def basis(self) -> np.ndarray:
        """Return the whole of Q'."""
        return np.hstack([basis for _, basis in self.bases()])


def chosen_rows(columns: Columns, rows: Any) -> Columns:
    """Return the matrix of some `rows` of `columns`; None means all."""
    if rows is None:
        return columns
    source = np.arange(columns.count)[rows] if columns.rows is None else columns.rows[rows]
    return Columns(columns.layout, columns.arrays, len(source), source)


def widened(columns: Columns, extras: Sequence[np.ndarray]) -> Columns:
    """Return `columns` with some more on their right, which have a value for each of its rows."""
    arrays = columns.arrays if columns.rows is None else [array[columns.rows] for array in columns.arrays]
    strips = [Strip(np.array([columns.width + j]), (len(arrays) + j,)) for j in range(len(extras))]
    return Columns(Layout([*columns.layout.strips, *strips]), [*arrays, *extras], columns.count)


def regress(
    values: np.ndarray, columns: Columns, weights: np.ndarray | None = None, tol: float = DEFAULT_TOLERANCE
) -> Solution:
    """Return the auxiliary regression of a vector on `columns`."""
    try:
        return least_squares(columns, values[:, None], weights, tol)
    except NotFinite:
        raise PylmError(
            "NA/NaN/Inf in 'x': a variable of the auxiliary regression is infinite in some row"
        ) from None
