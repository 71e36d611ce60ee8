"""The triangular factor of `[X Y]`, under R's rule for aliased columns.

R keeps the columns in their order. One whose norm, once the kept columns before it are taken out,
falls under `tol` times its own norm is aliased and moves to the end. The rule needs only the
cross-products, so it runs on the small factor and never on the rows.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.linalg import blas, lapack

DEFAULT_TOLERANCE = 1e-7
_MASK_LIMIT = 64


class Triangle(NamedTuple):
    """What least squares needs to know of `[X Y]`."""

    r: np.ndarray  # rank by p, upper triangular, with its columns in the order of `pivot`
    effects: np.ndarray  # rank by responses: the leading rows of Q'Y
    remainder: np.ndarray  # has the cross-products of the residuals
    pivot: np.ndarray  # the kept columns of X, then the aliased ones

    @property
    def rank(self) -> int:
        """The number of columns kept."""
        return len(self.r)

    @property
    def kept(self) -> np.ndarray:
        """The columns that are not aliased, in their order."""
        return self.pivot[: len(self.r)]

    def residual_norm(self, response: int = 0) -> float:
        """Return the root of the residual sum of squares, which unlike that sum cannot overflow."""
        return norm(self.remainder[:, response])

    def solve(self, right_sides: np.ndarray, transposed: bool = False) -> np.ndarray:
        """Return the inverse of the kept columns' R, or of its transpose, times `right_sides`."""
        if not right_sides.size:
            return right_sides
        # dtrtrs would wake the threads of BLAS for the smallest system.
        return blas.dtrsm(1.0, self.r[:, : len(self.r)], right_sides, 0, 0, transposed).reshape(
            right_sides.shape
        )

    def coefficients(self) -> np.ndarray:
        """Return the p by responses solution, with 0 for each aliased column."""
        return self.padded(self.solve(self.effects))

    def padded(self, values: np.ndarray, filler: float = 0.0) -> np.ndarray:
        """To `values`, which has a row for each kept column, add a row of `filler` for each aliased one."""
        if len(values) == len(self.pivot):
            return values
        padded = np.full((len(self.pivot), *values.shape[1:]), filler)
        padded[self.kept] = values
        return padded

    def inverse(self) -> np.ndarray:
        """Return the inverse of the kept columns' R: times its transpose, it is that of X'X."""
        # Only back substitution keeps R times this near the identity, and so X times this orthonormal,
        # when R is ill-conditioned; dtrtri does so for the other order (Du Croz and Higham 1992).
        return self.solve(np.eye(len(self.r)))

    def null_space(self) -> np.ndarray:
        """Return, for each aliased column, the combination of columns that shows it: X times this is 0."""
        aliased = self.pivot[self.rank :]
        combinations = np.zeros((len(self.pivot), len(aliased)))
        combinations[self.kept] = -self.solve(self.r[:, self.rank :])
        combinations[aliased, np.arange(len(aliased))] = 1.0
        return combinations

    def stand_in(self) -> np.ndarray:
        """Return a few rows with the cross-products of `[X Y]`: any of its columns fit as X's would."""
        rank, width = self.r.shape
        rows = np.zeros((rank + len(self.remainder), width + self.effects.shape[1]), order="F")
        rows[:rank, self.pivot] = self.r
        rows[:rank, width:] = self.effects
        rows[rank:, width:] = self.remainder
        return rows


def norm(vector: np.ndarray) -> float:
    """Return the Euclidean norm, free of overflow and underflow."""
    return float(blas.dnrm2(vector)) if len(vector) else 0.0


def householder(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return LAPACK's packed QR factorisation of `matrix` and the scales of its reflectors."""
    packed, scales, _, _ = lapack.dgeqrf(matrix, 32 * matrix.shape[1])
    return packed, scales


def upper(packed: np.ndarray) -> np.ndarray:
    """Return the R of a packed factorisation."""
    top = packed[: packed.shape[1]]
    return top * _upper_mask(top.shape) if top.shape[1] <= _MASK_LIMIT else np.triu(top)


@lru_cache(maxsize=256)
def _upper_mask(shape: tuple[int, int]) -> np.ndarray:
    """np.triu takes longer than the whole factorisation of a small matrix."""
    return np.asfortranarray(np.triu(np.ones(shape)))


def factorize(matrix: np.ndarray, width: int, tol: float = DEFAULT_TOLERANCE) -> Triangle:
    """Return the factor of `matrix`, whose first `width` columns are X and whose others are Y."""
    return apply_rule(upper(householder(matrix)[0]) if matrix.size else matrix[:0], width, tol)


def apply_rule(r: np.ndarray, width: int, tol: float) -> Triangle:
    """Find the aliased columns among the first `width` of the upper triangular `r`."""
    sizes = np.abs(r[:width, :width])
    # The sum of a column is a cheap bound on its norm, and settles nearly every fit.
    if len(sizes) == width and (sizes.diagonal() > tol * np.add.reduce(sizes)).all():
        return Triangle(r[:width, :width], r[:width, width:], r[width:, width:], np.arange(width))
    r, kept, aliased = np.array(r, order="F"), list[int](), list[int]()
    for column in range(width):
        # Each aliased column so far has left one more row to clear under the diagonal.
        rows = r[len(kept) : column + 1, column:]
        remaining = norm(rows[:, 0])
        if remaining > 0 and remaining >= tol * norm(r[: column + 1, column]):
            _reflect(rows)
            kept.append(column)
        else:
            rows[:, 0] = 0.0
            aliased.append(column)
    pivot, rank = np.array(kept + aliased, dtype=np.intp), len(kept)
    return Triangle(r[:rank, pivot], r[:rank, width:], r[rank:, width:], pivot)


def _reflect(rows: np.ndarray) -> None:
    """Clear the first column of `rows` under its top, in place, by one Householder reflection."""
    if len(rows) > 1:
        top, tail, scale = lapack.dlarfg(len(rows), rows[0, 0], rows[1:, 0])
        direction = np.concatenate(([1.0], tail))
        rows[:, 1:] -= np.outer(scale * direction, direction @ rows[:, 1:])
        rows[0, 0], rows[1:, 0] = top, 0.0
