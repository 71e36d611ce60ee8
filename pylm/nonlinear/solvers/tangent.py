"""The linear approximation of a least-squares problem at a point, reduced to a small triangle."""

import math

import numpy as np
from scipy.linalg import lapack

from pylm.linalg.triangle import DEFAULT_TOLERANCE, householder, upper

Free = np.ndarray | None  # the positions of the parameters that may move; None for all


class Tangent:
    """The triangular factor of the weighted gradient, with the residuals as its last column, at `point`.

    `explained` and `unexplained` are the lengths of the residuals in and off the tangent plane, `length` is
    their whole length, and `lengths` has that of each column of the gradient.
    """

    __slots__ = (
        "_packed",
        "explained",
        "is_finite",
        "is_singular",
        "length",
        "lengths",
        "point",
        "unexplained",
    )

    def __init__(self, point: np.ndarray, packed: np.ndarray) -> None:
        size = len(point)
        if len(packed) <= size:
            packed = np.vstack((packed, np.zeros((size + 1 - len(packed), size + 1))))
        self.point, self._packed = point, packed[: size + 1]
        *columns, residuals = self._packed.T.tolist()
        self.is_singular, self.lengths = False, []
        for place, column in enumerate(columns):  # R's rule for aliased columns
            self.lengths.append(length := math.hypot(*column[: place + 1]))
            if not abs(column[place]) > DEFAULT_TOLERANCE * length:
                self.is_singular = True
        self.unexplained = abs(residuals.pop())
        self.explained = math.hypot(*residuals)
        self.length = math.hypot(self.explained, self.unexplained)
        self.is_finite = sum(self.lengths) + self.length < math.inf

    @property
    def factor(self) -> np.ndarray:
        """The whole triangle, which has one row and column more than there are parameters."""
        return upper(self._packed)

    def reach(self) -> float:
        """Return about how far the fitted values move for a relative change in the parameters."""
        return math.hypot(*(length * value for length, value in zip(self.lengths, self.point.tolist())))

    def restricted(self, free: Free) -> "Tangent":
        """Return the tangent in which only the `free` parameters vary."""
        if free is None:
            return self
        return Tangent(self.point[free], householder(self.factor[:, [*free.tolist(), -1]])[0])

    def moved(self, step: np.ndarray) -> "Tangent":
        """Return what the tangent after `step` would be, were the model linear."""
        factor = self.factor
        factor[:, -1] -= factor[:, :-1] @ step
        return Tangent(self.point + step, factor)

    def downhill(self, unit: float = 1.0) -> np.ndarray:
        """Return the gradient's products with the residuals, which are first divided by `unit`."""
        factor = self.factor
        return (factor[:, -1] / unit) @ factor[:, :-1]

    def expected_gain(self, step: np.ndarray) -> float:
        """Return the share of the sum of squares that `step` would remove, were the model linear."""
        factor = self.factor
        change = factor[:, :-1] @ step / self.length
        return float(change @ (factor[:, -1] * (2 / self.length) - change))

    def inverse(self) -> np.ndarray | None:
        """Return the inverse of the gradient's factor, or None if it has none."""
        inverse, failure = lapack.dtrtri(upper(self._packed[:-1, :-1]))
        return None if failure else inverse

    def increment(self) -> np.ndarray:
        """Return the Gauss-Newton step."""
        return lapack.dtrtrs(self._packed[:-1, :-1], self._packed[:-1, -1])[0]

    def offset(self, floor: float = 0.0) -> float:
        """Return the relative offset (Bates and Watts 1981), with `floor` added to the unexplained length."""
        if unexplained := math.hypot(self.unexplained, floor):
            return self.explained / unexplained
        return math.inf if self.explained else math.nan
