"""A weighted least-squares problem, and how its rows are reduced to a tangent."""

import math
from collections.abc import Iterable, Iterator
from typing import Protocol

import numpy as np
from scipy.linalg import lapack

from pylm.linalg.triangle import norm
from pylm.nonlinear.curves.curve import BLOCK_ROWS, Curve
from pylm.nonlinear.curves.parameters import Bounds
from pylm.nonlinear.solvers.tangent import Tangent

Blocks = Iterable[tuple[slice, np.ndarray]]
# Cross-products then leave errors of 1e-10 or so, which is less than R's differences do.
_MOST_CONDITION = 1e3
_MOST_DOTTED = 6  # for so few columns, dot products beat a matrix product
_SQUARES_THAT_ARE_SAFE = (1e-250, 1e250)


class Linearizable(Protocol):
    """What Gauss-Newton iteration needs of a problem."""

    count: int

    def tangent(self, point: np.ndarray) -> Tangent: ...

    def offset(self, tangent: Tangent, scale_offset: float) -> float: ...

    def completed(self, point: np.ndarray) -> np.ndarray: ...


class Problem:
    """Fit `curve` to `response`. `differences` is "forward" or "central" for R's; None is exact."""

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
        return tangent.offset(
            scale_offset and scale_offset * math.sqrt(max(self.count - len(tangent.point), 0))
        )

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
                gram += np.vecdot(block[:, None], block) if width <= _MOST_DOTTED else block @ block.T
            factor, failure = lapack.dpotrf(gram)
            if not failure and _suits_cross_products(factor):
                return factor
        factor = _reflected(self._weighted(self._blocks(point)), point)
        self._may_use_cross_products = _suits_cross_products(factor)
        return factor


class Holding(Problem):
    """`whole`, with the parameter at `position` held at its value in `point`. The others are `free`."""

    def __init__(self, whole: Problem, point: np.ndarray, position: int) -> None:
        vars(self).update(vars(whole))
        self._whole, self._point = whole, point
        self.free = np.array([place for place in range(len(point)) if place != position])
        self.bounds = whole.bounds and Bounds(*(side[self.free] for side in whole.bounds))

    def tangent(self, point: np.ndarray) -> Tangent:
        """Return the linear approximation in the free parameters."""
        return self._whole.tangent(self.completed(point)).restricted(self.free)

    def completed(self, point: np.ndarray) -> np.ndarray:
        """Return `point` with the held parameter in its place."""
        whole = self._point.copy()
        whole[self.free] = point
        return whole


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
