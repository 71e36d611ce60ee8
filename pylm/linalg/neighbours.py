"""What dropping or adding columns does to a least-squares fit, from a few rows that stand in for the data.

Every column, and the response, must have norm 1 or 0, so that the rule for aliased columns needs no other
scale and no square overflows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from pylm.linalg.triangle import Triangle, factorize, householder, norm


class Neighbours(NamedTuple):
    """For each set of columns, how the fits with it and without it compare."""

    df: np.ndarray  # the difference in rank
    explained: np.ndarray  # the difference in the residual sum of squares
    left: np.ndarray  # the residual sum of squares of the changed fit


def without_each(
    triangle: Triangle, sets: Sequence[np.ndarray], tol: float, refills: bool = True
) -> Neighbours:
    """Drop each set of columns in turn. If `refills`, aliased columns may take the place of dropped ones.

    Row j of the inverse of R is orthogonal to every kept column but j, so such rows span what is lost.
    """
    rank, inverse, effects = triangle.rank, triangle.inverse(), triangle.effects[:, 0]
    places = np.argsort(triangle.pivot)
    has_spare = refills and rank < len(places)
    singles = np.square(inverse @ effects) / np.einsum("ij,ij->i", inverse, inverse)
    df, explained = np.ones(len(sets)), np.zeros(len(sets))
    for i, columns in enumerate(sets):
        if len(columns) == 1 and rank == len(places):
            explained[i] = singles[columns[0]]
            continue
        own = places[columns]
        df[i] = len(kept := own[own < rank])
        if not len(kept):
            continue
        spare = np.delete(triangle.r[:, rank:], own[own >= rank] - rank, axis=1) if has_spare else None
        lost = _coordinates(inverse[kept].T, triangle.effects, spare)[: len(kept)]
        regained, _, explained[i] = _regress(lost, tol) if has_spare else (0, 0.0, norm(lost[:, 0]) ** 2)
        df[i] -= regained
    explained[df == 0] = 0.0
    return Neighbours(df, explained, triangle.residual_norm() ** 2 + explained)


def with_each(rows: np.ndarray, kept: np.ndarray, sets: Sequence[np.ndarray], tol: float) -> Neighbours:
    """Add each set of columns in turn to the fit of the last column of `rows` on the `kept` ones."""
    free = _coordinates(rows[:, kept], rows[:, -1:], rows[:, np.concatenate(sets)])[len(kept) :]
    columns, residuals = free[:, :-1], free[:, -1]
    squares = np.einsum("ij,ij->j", columns, columns)
    is_new = (squares > 0) & (squares >= tol * tol)
    slopes = np.divide(residuals @ columns, squares, out=np.zeros(len(squares)), where=is_new)
    left = residuals[:, None] - columns * slopes
    singles = np.array([is_new, slopes * slopes * squares, np.einsum("ij,ij->j", left, left)])
    starts = np.cumsum([0, *map(len, sets)])
    found = singles.take(starts[:-1], axis=1, mode="clip")
    for i, (start, stop) in enumerate(zip(starts.tolist(), starts[1:].tolist())):
        if stop - start != 1:
            found[:, i] = _regress(free[:, [*range(start, stop), -1]], tol)
    return Neighbours(*found)


def _coordinates(basis: np.ndarray, response: np.ndarray, columns: np.ndarray | None) -> np.ndarray:
    """Return `[columns response]` on orthonormal axes, of which the first span the independent `basis`."""
    values = response if columns is None else np.hstack((columns, response))
    if not basis.size:
        return values
    return lapack.dormqr("L", "T", *householder(basis), values, 32 * values.shape[1])[0]


def _regress(parts: np.ndarray, tol: float) -> tuple[int, float, float]:
    """Return the rank, and the explained and residual sums of squares, of the last column on the others.

    These are parts of unit columns. One more row and column stand for the rest, by which the rule measures.
    """
    width = parts.shape[1]
    whole = np.zeros((len(parts) + 1, width + 1), order="F")
    whole[0, 0], whole[1:, 1:] = 1.0, parts
    whole[0, 1:-1] = np.sqrt(np.maximum(1 - np.einsum("ij,ij->j", parts, parts)[:-1], 0.0))
    triangle = factorize(whole, width, tol)
    return triangle.rank - 1, norm(triangle.effects[:, 0]) ** 2, triangle.residual_norm() ** 2
