"""The coefficients of many resampled linear fits at once.

With X = QR for the original (weighted) rows and e their residuals, a resample that holds row i f_i times
moves the coefficients by R^-1 (Q'FQ)^-1 Q'Fe. Q'FQ is near the identity however ill-conditioned X is, so
these normal equations lose no digits.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.linalg import solve_triangular

from pylm.inference.bootstrap.resamples import BATCH_CELLS, Resamples, frequencies
from pylm.inference.bootstrap.schemes import Residuals, Scheme
from pylm.linalg.triangle import DEFAULT_TOLERANCE
from pylm.values.missing import NA

# A resample whose Q'FQ has a smaller pivot than this may have lost rank, and is factorised in full.
_SAFE_PIVOT = 1e-2
_RIDGE = 1e-10  # lets the Cholesky factorisation finish on a singular matrix
_MOST_TABULATED = 16 * BATCH_CELLS


def linear_coefficients(scheme: Scheme, resamples: Resamples) -> Iterator[tuple[slice, np.ndarray]]:
    """Yield runs of replicates of the coefficients that are not aliased, in a fit with one response."""
    model = scheme.model
    kept, weights = model.triangle.kept, model.frame.weights
    design = model.columns().matrix()[:, kept]
    if weights is not None:
        design *= np.sqrt(weights)[:, None]
    tol = model.request.arguments.get("tol", DEFAULT_TOLERANCE)
    updates = LinearUpdates(design, model.weighted_errors()[:, 0], tol)
    for span, rows in resamples.batches(len(kept) ** 2):
        if isinstance(scheme, Residuals):
            changes = updates.for_errors(scheme.errors[:, 0][rows])
        else:
            changes = updates.for_cases(rows)
            scheme.check_levels(rows[np.isnan(changes[:, 0])])
        yield span, np.where(np.isnan(changes), NA, model.estimates[kept, 0] + changes)


class LinearUpdates:
    """How resampling changes the coefficients of `design`, whose columns are of full rank to within `tol`."""

    def __init__(self, design: np.ndarray, residuals: np.ndarray, tol: float) -> None:
        self.residuals, self.tol = residuals, tol
        self.design = design / (scales := np.abs(design).max(axis=0))  # squares then cannot overflow
        self.scales = scales
        self.q, self.r = np.linalg.qr(self.design)
        size, width = design.shape
        self._products = None
        if size * width * width <= _MOST_TABULATED:
            self._products = (self.q[:, :, None] * self.q[:, None, :]).reshape(size, -1)

    def for_errors(self, errors: np.ndarray) -> np.ndarray:
        """The changes when each line of `errors` is added to the fitted values."""
        return solve_triangular(self.r, (errors @ self.q).T, check_finite=False).T / self.scales

    def for_cases(self, rows: np.ndarray) -> np.ndarray:
        """The changes when each line of `rows` is the data; NaN for a resample of lower rank."""
        counts, width = frequencies(rows), len(self.r)
        if self._products is None:
            grams = np.array([(part := self.q.take(line, axis=0)).T @ part for line in rows])
        else:
            grams = (counts @ self._products).reshape(-1, width, width)
        safe = self._is_safe(grams)
        changes = np.empty((len(rows), width))
        steps = np.linalg.solve(grams[safe], ((counts[safe] * self.residuals) @ self.q)[:, :, None])
        changes[safe] = solve_triangular(self.r, steps[:, :, 0].T, check_finite=False).T
        doubtful = np.flatnonzero(~safe)
        step = max(1, BATCH_CELLS // self.design.size)
        for start in range(0, len(doubtful), step):
            some = doubtful[start : start + step]
            changes[some] = self._by_factorising(rows[some])
        return changes / self.scales

    def _is_safe(self, grams: np.ndarray) -> np.ndarray:
        """Which resamples are well conditioned, with every column clear of the test for aliasing."""
        pivots = np.linalg.cholesky(grams + _RIDGE * np.eye(len(self.r))).diagonal(0, 1, 2)
        norms = np.sqrt(np.abs(((grams @ self.r) * self.r).sum(axis=1)))
        return ((pivots > _SAFE_PIVOT) & (pivots * np.abs(self.r.diagonal()) > 2 * self.tol * norms)).all(
            axis=1
        )

    def _by_factorising(self, rows: np.ndarray) -> np.ndarray:
        width = len(self.r)
        factors: Any = np.linalg.qr(np.column_stack([self.design, self.residuals])[rows], mode="r")
        triangles, effects = factors[:, :width, :width], factors[:, :width, width:]
        remaining = np.abs(triangles.diagonal(0, 1, 2))
        full = ((remaining > 0) & (remaining >= self.tol * np.linalg.norm(triangles, axis=1))).all(axis=1)
        changes = np.full((len(rows), width), np.nan)
        changes[full] = np.linalg.solve(triangles[full], effects[full])[:, :, 0]
        return changes
