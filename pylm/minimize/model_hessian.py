"""The Cholesky factor of the Hessian in `nlm`'s quadratic model.

The algorithms are those of Dennis and Schnabel (1983), Numerical Methods for Unconstrained
Optimization and Nonlinear Equations, appendix A. A factor is upper triangular: H = R'R.
"""

import math

import numpy as np

from pylm.minimize.objective import EPSILON
from pylm.minimize.sums import combine_rows, dot

_TOLERANCE = math.sqrt(EPSILON)


def newton_step(factor: np.ndarray, gradient: np.ndarray) -> np.ndarray:
    """Solve R'R step = -gradient."""
    step = -gradient
    for i, row in enumerate(factor):
        step[i] /= row[i]
        step[i + 1 :] -= step[i] * row[i + 1 :]
    for i in reversed(range(len(step))):
        step[i] = (step[i] - dot(factor[i, i + 1 :], step[i + 1 :])) / factor[i, i]
    return step


class SecantFactor:
    """A factor kept up to date by BFGS updates (algorithm A9.4.2)."""

    def __init__(self, scale: np.ndarray, noise: float) -> None:
        self.factor = np.diag(np.sqrt(scale * scale))
        self._noise = noise
        self._is_first = True

    def update(self, step: np.ndarray, old_gradient: np.ndarray, gradient: np.ndarray) -> None:
        """Make the model agree with the change in the gradient, unless that is noise or not convex."""
        is_first, self._is_first = self._is_first, False
        change = gradient - old_gradient
        curvature = dot(step, change)
        if not curvature >= _TOLERANCE * math.hypot(*step.tolist()) * math.hypot(*change.tolist()):
            return
        image = combine_rows(step, self.factor.T)
        modelled = dot(image, image)
        ratio = np.sqrt(curvature / modelled)
        if is_first:
            # The first step sets the size of the initial guess.
            self.factor *= ratio
            image, ratio = image * ratio, np.float64(1)
        predicted = combine_rows(image, self.factor)
        if (abs(change - predicted) < self._noise * np.maximum(abs(old_gradient), abs(gradient))).all():
            return
        _add_outer_product(self.factor, image * (ratio / curvature), change - ratio * predicted)


def _add_outer_product(factor: np.ndarray, left: np.ndarray, right: np.ndarray) -> None:
    """Replace `factor` by the triangle in the QR decomposition of factor + left right' (A3.4.1)."""
    weights = left.tolist()
    last = max((i for i, weight in enumerate(weights) if weight), default=0)
    for i in reversed(range(last)):
        if weights[i] == 0:
            factor[[i, i + 1]] = factor[[i + 1, i]]
            weights[i] = weights[i + 1]
        else:
            weights[i] = _rotate(factor, i, weights[i], -weights[i + 1])
    factor[0] += weights[0] * right
    for i in range(last):
        if factor[i, i] == 0:
            factor[[i, i + 1]] = factor[[i + 1, i]]
        else:
            _rotate(factor, i, factor.item(i, i), -factor.item(i + 1, i))
        factor[i + 1, i] = 0


def _rotate(matrix: np.ndarray, i: int, adjacent: float, opposite: float) -> float:
    """Apply a Jacobi rotation to rows `i` and `i + 1`, and return the hypotenuse."""
    length = np.hypot(adjacent, opposite)  # math.hypot rounds differently
    cosine, sine = adjacent / length, opposite / length
    upper, lower = matrix[i], matrix[i + 1]
    matrix[i], matrix[i + 1] = cosine * upper - sine * lower, sine * upper + cosine * lower
    return length


def positive_factor(hessian: np.ndarray, scale: np.ndarray) -> np.ndarray:
    """Factor `hessian`, plus a multiple of the identity if it is not safely positive definite (A5.5.1)."""
    upper = np.triu(hessian.T) / (scale[:, None] * scale)
    off_diagonal = abs(np.triu(upper, 1))
    diagonal = np.einsum("ii->i", upper)
    least, most = diagonal.min(), max(diagonal.max(), 0.0)
    if least <= most * _TOLERANCE:
        shift = _TOLERANCE * (most - least) - least
        diagonal += shift or off_diagonal.max() * (_TOLERANCE + 1) or 1.0
    factor, added = _perturbed_cholesky(upper, diagonal.max())
    if added > 0:
        # Gershgorin's discs bound the eigenvalues, and with them the shift that is needed.
        radii = off_diagonal.sum(axis=0) + off_diagonal.sum(axis=1)
        least, most = min((diagonal - radii).min(), 0.0), max((diagonal + radii).max(), 0.0)
        diagonal += max(min(_TOLERANCE * (most - least) - least, added), 0.0)
        factor, _ = _perturbed_cholesky(upper, 0.0)
    return factor * scale


def _perturbed_cholesky(upper: np.ndarray, largest_diagonal: float) -> tuple[np.ndarray, float]:
    """Factor a matrix, raising pivots that are too small, and return also the most that was added."""
    least_pivot = largest_diagonal * _TOLERANCE
    factor, added = np.zeros_like(upper), 0.0
    for i in range(len(upper)):
        column = factor[:i, i]
        rest = upper[i, i:] - combine_rows(column, factor[:i, i:])
        pivot = rest[0]
        if not pivot >= least_pivot:
            pivot = max(abs(column).max(initial=0), least_pivot)
            added = max(added, pivot - rest[0])
        factor[i, i] = np.sqrt(pivot)
        factor[i, i + 1 :] = rest[1:] / factor[i, i]
    return factor, added
