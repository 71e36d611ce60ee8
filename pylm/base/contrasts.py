"""The matrices that code a factor's levels as columns of a model."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pylm.base.coding import as_labels
from pylm.base.inputs import as_count, as_numbers
from pylm.base.limits import check_length
from pylm.base.orthogonal import monic_polynomials, orthonormal_polynomials
from pylm.errors import PylmError
from pylm.values.matrix import Matrix

MAX_POLYNOMIAL_LEVELS = 95


def _level_names(n: Any) -> Sequence[str]:
    """Return the levels that `n` lists, or 1 to `n` if it counts them."""
    size = np.size(n)
    count = as_count(n, "n") if size == 1 and np.asarray(n).dtype.kind in "iuf" else size
    if count < 2:
        raise PylmError(f"contrasts not defined for {count - 1} degrees of freedom: give 2 or more levels")
    check_length(count * count, "the contrast matrix")
    return [str(k + 1) for k in range(count)] if size == 1 else as_labels(n)


def contr_treatment(n: Any, base: int = 1, contrasts: bool = True) -> Matrix:
    """Compare each level with the baseline, level number `base`; `n` counts or lists the levels.

    >>> from pylm import contr_treatment
    >>> contr_treatment(["a", "b", "c"], base=2)
      a c
    a 1 0
    b 0 0
    c 0 1
    """
    levels = _level_names(n)
    if not contrasts:
        return Matrix(np.eye(len(levels)), levels, levels)
    baseline = as_count(base, "base") - 1
    if not 0 <= baseline < len(levels):
        raise PylmError(f"baseline group number out of range: 'base' must be from 1 to {len(levels)}")
    others = [k for k in range(len(levels)) if k != baseline]
    return Matrix(np.eye(len(levels))[:, others], levels, [levels[k] for k in others])


def contr_SAS(n: Any, contrasts: bool = True) -> Matrix:
    """Compare each level with the last.

    >>> from pylm import contr_SAS
    >>> contr_SAS(2)
      1
    1 1
    2 0
    """
    return contr_treatment(n, len(_level_names(n)), contrasts)


def contr_sum(n: Any, contrasts: bool = True) -> Matrix:
    """Compare each level but the last with the mean of all levels.

    >>> from pylm import contr_sum
    >>> contr_sum(3)
      [,1] [,2]
    1    1    0
    2    0    1
    3   -1   -1
    """
    if not contrasts:
        return contr_treatment(n, contrasts=False)
    levels = _level_names(n)
    coding = np.eye(len(levels), len(levels) - 1)
    coding[-1] = -1
    return Matrix(coding, levels)


def contr_helmert(n: Any, contrasts: bool = True) -> Matrix:
    """Compare each level with the mean of those before it.

    >>> from pylm import contr_helmert
    >>> contr_helmert(3)
      [,1] [,2]
    1   -1   -1
    2    1   -1
    3    0    2
    """
    if not contrasts:
        return contr_treatment(n, contrasts=False)
    levels = _level_names(n)
    row, level = np.arange(len(levels))[:, None], np.arange(1, len(levels))
    return Matrix(np.where(row < level, -1.0, (row == level) * level), levels)


def contr_poly(n: Any, scores: Any = None, contrasts: bool = True) -> Matrix:
    """Code the levels by orthonormal polynomials in their `scores`, by default evenly spaced.

    >>> from pylm import contr_poly
    >>> contr_poly(4)
                 .L   .Q         .C
    [1,] -0.6708204  0.5 -0.2236068
    [2,] -0.2236068 -0.5  0.6708204
    [3,]  0.2236068 -0.5 -0.6708204
    [4,]  0.6708204  0.5  0.2236068
    """
    count = len(_level_names(n))
    if count > MAX_POLYNOMIAL_LEVELS:
        raise PylmError(
            f"orthogonal polynomials cannot be represented accurately enough for {count - 1} degrees of "
            "freedom: use an unordered factor, or other contrasts"
        )
    points = np.arange(1.0, count + 1) if scores is None else _checked_scores(scores, count)
    points = points - points.mean()
    basis = monic_polynomials(points, count - 1)
    if basis is None:
        basis = orthonormal_polynomials(points, count - 1)
    basis /= np.sqrt((basis * basis).sum(axis=0, dtype=np.longdouble).astype(float))
    names = [f"^{k}" for k in range(count)]
    if contrasts:
        return Matrix(basis[:, 1:], None, [".L", ".Q", ".C", *names[4:]][: count - 1])
    basis[:, 0] = 1
    return Matrix(basis, None, names)


def _checked_scores(scores: Any, count: int) -> np.ndarray:
    points = as_numbers(scores, "scores").ravel()
    if len(points) != count:
        raise PylmError(f"'scores' argument is of the wrong length: give one for each of {count} levels")
    if len(np.unique(points)) < count or not np.isfinite(points).all():
        raise PylmError("'scores' must all be different numbers")
    return points
