"""The fast route: the triangular factor from cross-products, where they lose no printed digit.

Cross-products square the condition number. They are therefore taken of centred columns, the
solution gets one step of refinement against the rows (Björck 1987, corrected seminormal
equations), and the route declines unless its error estimates are far below what prints.
"""

import numpy as np
from scipy.linalg import bandwidth, lapack

from pylm.linalg.basis import Basis
from pylm.linalg.columns import Columns
from pylm.linalg.products import product
from pylm.linalg.triangle import Triangle, apply_rule, factorize, householder, norm, upper

_EPSILON = np.finfo(float).eps
MAX_ERROR_IN_FACTOR = 2e-11  # relative: what standard errors inherit
MAX_ERROR_IN_EFFECTS = 1e-8  # in units of sigma: what t and F values inherit
_NULL_PIVOT = 1e-13  # Z has exact dependencies: a factor's indicators add up to the constant
_CLEAR_DIAGONAL = 1e-4  # above this, no column is near a dependency, and the factor needs no pivoting
_SMALLEST_SQUARE = 1e-250


def solve_by_cross_products(
    columns: Columns, responses: np.ndarray, weights: np.ndarray | None, tol: float
) -> tuple[Triangle, np.ndarray, np.ndarray] | None:
    """Return the factor, the coefficients and the residuals, or None where QR is needed."""
    basis, width = Basis(columns, responses, weights), columns.width
    gram = basis.cross_products()
    squares = gram.diagonal()
    if not np.isfinite(squares).all() or squares[squares > 0].min() < _SMALLEST_SQUARE:
        return None
    scales = np.sqrt(squares)
    change = basis.change * scales[:, None]
    rows = product(_square_root(gram, scales), change)
    triangle = (
        factorize(rows, width, tol) if bandwidth(rows)[0] else apply_rule(rows[: len(rows.T)], width, tol)
    )
    coefficients = triangle.coefficients()
    if not _is_accurate(triangle, coefficients, change, columns.count):
        return None
    if triangle.rank < width and not _aliases_hold(triangle, basis, tol):
        return None

    residuals, back = basis.apply(_left_over(basis.change, coefficients))
    gradients = product(basis.change.T, back)[triangle.kept]
    weighted = residuals if weights is None else residuals * np.sqrt(weights)[:, None]
    triangle = triangle._replace(
        effects=triangle.effects + triangle.solve(gradients, transposed=True),
        remainder=_root_of_cross_products(weighted),
    )
    return triangle, triangle.coefficients(), residuals


def _left_over(change: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    """Return the residuals as combinations of Z's columns."""
    return change[:, len(coefficients) :] - product(change[:, : len(coefficients)], coefficients)


def _square_root(gram: np.ndarray, scales: np.ndarray) -> np.ndarray:
    """Return F, with as many rows as `gram` has rank, such that F'F is `gram` scaled to a unit diagonal."""
    divisors = np.where(scales > 0, scales, 1.0)
    scaled = gram / divisors / divisors[:, None]
    root, failure = lapack.dpotrf(scaled)
    if not failure and root.diagonal().min() > _CLEAR_DIAGONAL:
        return root
    packed, pivot, rank, _ = lapack.dpstrf(scaled, _NULL_PIVOT)
    root = np.empty((rank, len(gram)))
    root[:, pivot - 1] = np.triu(packed[:rank])
    return root


def _root_of_cross_products(residuals: np.ndarray) -> np.ndarray:
    if residuals.shape[1] == 1:
        return np.sqrt(product(residuals.T, residuals))
    return upper(householder(residuals)[0])


def _is_accurate(triangle: Triangle, coefficients: np.ndarray, change: np.ndarray, count: int) -> bool:
    """Estimate the errors, to first order.

    Each scaled cross-product is off by about epsilon. That reaches the product of two vectors of
    the fit magnified by the lengths of both, when written as combinations of Z's scaled columns.
    """
    if not triangle.rank:
        return False
    orthonormal = triangle.solve(change.T[triangle.kept], transposed=True)
    magnification = np.sqrt(np.einsum("ij,ij->i", orthonormal, orthonormal).max())
    cancelled = _left_over(change, coefficients)
    sigmas = np.array([triangle.residual_norm(j) for j in range(cancelled.shape[1])]) / np.sqrt(count)
    return bool(
        _EPSILON * magnification**2 < MAX_ERROR_IN_FACTOR
        and (
            _EPSILON * magnification * np.linalg.norm(cancelled, axis=0) < MAX_ERROR_IN_EFFECTS * sigmas
        ).all()
    )


def _aliases_hold(triangle: Triangle, basis: Basis, tol: float) -> bool:
    """Check against the rows that the aliased columns are so: cross-products cannot resolve `tol`."""
    combinations, columns = triangle.null_space(), basis.columns
    norms = np.linalg.norm(triangle.r[:, triangle.rank :], axis=0)
    # One pass tests them all: a mix with unrelated multipliers vanishes only if each part does.
    multipliers = np.sqrt(np.arange(2, len(norms) + 2) + np.pi) / np.where(norms > 0, norms, _SMALLEST_SQUARE)
    left_over = columns.times(product(combinations, multipliers[:, None]))[:, 0]
    return norm(left_over if basis.weights is None else left_over * np.sqrt(basis.weights)) < tol / 100
