"""A weighted least-squares problem, and its linear approximation at a point."""

import math
from collections.abc import Iterable, Iterator
from typing import Protocol

import numpy as np
from scipy.linalg import lapack

from pylm.linalg.triangle import DEFAULT_TOLERANCE, householder, norm, upper
from pylm.nonlinear.curve import BLOCK_ROWS, Curve
from pylm.nonlinear.parameters import Bounds

Blocks = Iterable[tuple[slice, np.ndarray]]
# Cross-products then leave errors of 1e-10 or so, which is less than R's differences do.
_MOST_CONDITION = 1e3
_SQUARES_THAT_ARE_SAFE = (1e-250, 1e250)


class Tangent:
    """The triangular factor of the weighted gradient, with the residuals as its last column, at `point`.

    `explained` and `unexplained` are the lengths of the residuals in and off the tangent plane.
    """

    __slots__ = ("_packed", "explained", "is_finite", "is_singular", "length", "point", "unexplained")

    def __init__(self, point: np.ndarray, packed: np.ndarray) -> None:
        size = len(point)
        if len(packed) <= size:
            packed = np.vstack((packed, np.zeros((size + 1 - len(packed), size + 1))))
        self.point, self._packed = point, packed[: size + 1]
        *columns, residuals = self._packed.T.tolist()
        self.is_singular, total = False, 0.0
        for place, column in enumerate(columns):  # R's rule for aliased columns
            total += (length := math.hypot(*column[: place + 1]))
            if not abs(column[place]) > DEFAULT_TOLERANCE * length:
                self.is_singular = True
        self.unexplained = abs(residuals.pop())
        self.explained = math.hypot(*residuals)
        self.length = math.hypot(self.explained, self.unexplained)
        self.is_finite = total + self.length < math.inf

    @property
    def factor(self) -> np.ndarray:
        """The whole triangle, which has one row and column more than there are parameters."""
        return upper(self._packed)

    def column_lengths(self) -> np.ndarray:
        """Return the length of each column of the gradient."""
        return np.hypot.reduce(self.factor[:-1, :-1], axis=0, initial=0.0)

    def effects(self) -> np.ndarray:
        """Return how far the fitted values move for a relative change in each parameter."""
        return self.column_lengths() * np.abs(self.point)

    def restricted(self, free: np.ndarray) -> "Tangent":
        """Return the tangent in which only the parameters at the positions `free` vary."""
        return Tangent(self.point[free], householder(self.factor[:, [*free, -1]])[0])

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


class Linearizable(Protocol):
    """What Gauss-Newton iteration needs of a problem."""

    count: int

    def tangent(self, point: np.ndarray) -> Tangent: ...

    def offset(self, tangent: Tangent, scale_offset: float) -> float: ...

    def completed(self, point: np.ndarray) -> np.ndarray: ...


class Problem:
    """Fit `curve` to `response`. `differences` is "forward" or "central" for R's, or None for exact slopes."""

    def __init__(
        self,
        curve: Curve,
        response: np.ndarray,
        weights: np.ndarray | None,
        differences: str | None = None,
        bounds: Bounds | None = None,
    ) -> None:
        self.curve, self.response, self.bounds, self.count = curve, response, bounds, curve.count
        self.roots = None if weights is None else np.sqrt(weights)
        # On many rows exact slopes cost less, and the two differ by less than prints.
        self.differences = None if curve.count > BLOCK_ROWS and not curve.parts else differences
        self._may_use_cross_products = True

    def tangent(self, point: np.ndarray) -> Tangent:
        """Return the linear approximation at `point`."""
        if self.count <= BLOCK_ROWS:
            (block,) = self._weighted(self._blocks(point))
            tangent = Tangent(point, lapack.dgeqrf(block.T, 32 * len(block), True)[0])
        else:
            tangent = Tangent(point, self._factor_by_blocks(point))
        if tangent.is_finite or self.differences:
            return tangent
        return Tangent(point, _reflected(self._weighted(self.curve.sound_slopes(point, self.bounds)), point))

    def offset(self, tangent: Tangent, scale_offset: float) -> float:
        """Return R's criterion of convergence."""
        return tangent.offset(scale_offset and scale_offset * math.sqrt(self.count - len(tangent.point)))

    def completed(self, point: np.ndarray) -> np.ndarray:
        """Return all the coefficients that go with `point`."""
        return point

    def response_length(self) -> float:
        """Return the norm of the weighted response."""
        return norm(self.response if self.roots is None else self.response * self.roots)

    def _blocks(self, point: np.ndarray) -> Blocks:
        if self.differences:
            return self.curve.differences(point, self.differences == "central")
        return self.curve.slopes(point, self.bounds)

    def _weighted(self, blocks: Blocks) -> Iterator[np.ndarray]:
        """Put the residuals in the place of the values, and weight all."""
        for span, block in blocks:
            values = block[-1]
            np.subtract(self.response[span], values, values)
            if self.roots is not None:
                block *= self.roots[span]
            yield block

    def _factor_by_blocks(self, point: np.ndarray) -> np.ndarray:
        width = len(point) + 1
        if self._may_use_cross_products:
            gram = np.zeros((width, width))
            for block in self._weighted(self._blocks(point)):
                gram += np.vecdot(block[:, None], block) if width <= 6 else block @ block.T
            factor, failure = lapack.dpotrf(gram)
            if not failure and _suits_cross_products(factor):
                return factor
        factor = _reflected(self._weighted(self._blocks(point)), point)
        self._may_use_cross_products = _suits_cross_products(factor)
        return factor


def _reflected(blocks: Iterable[np.ndarray], point: np.ndarray) -> np.ndarray:
    """Return the triangular factor of the blocks, by Householder reflections."""
    width = len(point) + 1
    factor = np.zeros((width, width), order="F")
    for block in blocks:
        factor = lapack.dtpqrt(0, min(width, 4 if width < 64 else 32), factor, block.T, True, True)[0]
    return factor


def _suits_cross_products(factor: np.ndarray) -> bool:
    squares = np.einsum("ij,ij->j", factor, factor)
    smallest, largest = _SQUARES_THAT_ARE_SAFE
    if not ((squares > smallest) & (squares < largest)).all():
        return False
    inverse, failure = lapack.dtrtri(factor / np.sqrt(squares))
    return not failure and norm(inverse.ravel()) < _MOST_CONDITION
