"""What leaving out each row would do to a linear fit, on bare arrays (Belsley, Kuh and Welsch 1980)."""

from collections.abc import Iterator

import numpy as np

from pylm.linalg.columns import Columns
from pylm.linalg.leverage import row_norms
from pylm.linear.model import LinearModel

_EPSILON = np.finfo(float).eps
_NEARLY_ONE = 1 - 1e-5


def leverages_and_residuals(
    fit: LinearModel, columns: Columns | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Return the leverage (n) and the weighted residuals (n by responses) of each row of the model frame.

    Both are 0 in a row of weight 0. A row that the fit must pass through has exactly 1 and 0.
    Pass `fit.columns()` if you have it already.
    """
    columns, weights = columns or fit.columns(), fit.frame.weights
    hats = row_norms(columns, fit.triangle.padded(fit.inverse))
    if weights is not None:
        hats *= np.sqrt(weights)
    hats *= hats
    errors = fit.weighted_errors()
    if hats.max() > _NEARLY_ONE:
        rows = np.flatnonzero(hats > _NEARLY_ONE)
        complements = _complements(fit, columns, rows) / hats[rows]
        hats[rows] = np.where(complements < 10 * _EPSILON, 1.0, 1 - complements)
        errors = np.where(hats[:, None] == 1, 0.0, errors)
    return hats, _without_rounding_error(errors, weights)


def _orthonormal_blocks(fit: LinearModel, columns: Columns) -> Iterator[tuple[slice, np.ndarray]]:
    """Yield Q', where Q is the orthonormal basis of the weighted columns, for block after block of rows."""
    transform, weights = fit.triangle.padded(fit.inverse).T, fit.frame.weights
    for span, block in columns.blocks():
        basis = transform @ block.T
        if weights is not None:
            basis *= np.sqrt(weights[span])
        yield span, basis


def _complements(fit: LinearModel, columns: Columns, rows: np.ndarray) -> np.ndarray:
    """Return h(1 - h) for `rows`, free of cancellation: the sum of squares off the hat matrix's diagonal."""

    def inside(span: slice) -> np.ndarray:
        return np.arange(*np.searchsorted(rows, (span.start, span.stop)))

    own = np.hstack([q[:, rows[inside(span)] - span.start] for span, q in _orthonormal_blocks(fit, columns)])
    squares = np.zeros(len(rows))
    for span, q in _orthonormal_blocks(fit, columns):
        products, places = own.T @ q, inside(span)
        products[places, rows[places] - span.start] = 0.0
        squares += np.einsum("ij,ij->i", products, products)
    return squares


def _without_rounding_error(errors: np.ndarray, weights: np.ndarray | None) -> np.ndarray:
    """Set to 0 the residuals that are nothing beside the typical one."""
    sizes = np.abs(errors)
    used = sizes if weights is None else sizes[weights > 0]
    if used.min() >= 100 * _EPSILON * used.max():  # spares the median
        return errors
    return np.where(sizes < 100 * _EPSILON * np.median(used), 0.0, errors)


def _predictive_residuals(hats: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """Return each row's residuals from the fit without it; 0 where the leverage is 1."""
    return errors / np.where(hats < 1, 1 - hats, 1.0)[:, None]


def deleted_scales(fit: LinearModel, hats: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """Return the residual standard errors of the fit without each row, n by responses.

    As in R, they are those of the whole fit where that has no column or no degree of freedom to spare.
    """
    df = fit.df_residual
    norms = np.array([fit.triangle.residual_norm(j) for j in range(errors.shape[1])])
    if df < 2 or not fit.triangle.rank:
        return np.tile(norms / np.sqrt(df) if df else 0 * norms, (len(errors), 1))
    shares = errors / np.where(norms > 0, norms, 1.0)  # their squares, unlike the residuals', cannot overflow
    left = np.maximum(1 - shares * _predictive_residuals(hats, shares), 0.0)
    return np.sqrt(left, out=left) * (norms / np.sqrt(df - 1))


def coefficient_changes(
    fit: LinearModel, columns: Columns, hats: np.ndarray, errors: np.ndarray
) -> np.ndarray:
    """Return the estimates less those of the fit without each row, n by kept columns, for one response."""
    changes = np.empty((fit.triangle.rank, columns.count))
    multipliers = _predictive_residuals(hats, errors)[:, 0]
    for span, q in _orthonormal_blocks(fit, columns):
        q *= multipliers[span]
        np.matmul(fit.inverse, q, out=changes[:, span])
    return changes.T
