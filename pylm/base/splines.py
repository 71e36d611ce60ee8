"""B-spline and natural cubic spline bases (de Boor 1978, A Practical Guide to Splines)."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pylm.base.inputs import as_count, as_numbers, names_of, with_attributes
from pylm.base.limits import check_length
from pylm.base.quantiles import sample_quantiles
from pylm.errors import PylmError, warn
from pylm.values.matrix import Matrix
from pylm.values.missing import NA

MAX_COLUMNS = 10_000
MAX_DEGREE = 100
# scipy writes rows; a block of this many is turned into columns while it is still in the cache.
BLOCK_ROWS = 8192


def bs(
    x: Any,
    df: int | None = None,
    knots: Any = None,
    degree: int = 3,
    intercept: bool = False,
    Boundary_knots: Any = None,
    warn_outside: bool = True,
) -> Matrix:
    """Return the B-spline basis of a piecewise polynomial with the given `knots`, or with `df` columns.

    Passing back the attributes "knots", "degree", "intercept" and "Boundary.knots" evaluates the
    same basis at new points.

    >>> from pylm import bs
    >>> basis = bs([1, 2, 3, 4, 5], df=2, degree=1)
    >>> basis.attrs["knots"], basis[1, 0]
    (array([3.]), 0.5)
    """
    degree = as_count(degree, "degree")
    if not 1 <= degree <= MAX_DEGREE:
        raise PylmError(f"'degree' must be integer >= 1, and at most {MAX_DEGREE}")
    values = _checked_values(x)
    ends, outside = _boundary(values, Boundary_knots)
    inner = _inner_knots(values, outside, ends, knots, df, degree + bool(intercept), warn)
    if outside is not None and warn_outside:
        warn("some 'x' values beyond boundary knots may cause ill-conditioned bases")
    weights = np.eye(len(inner) + degree + 1)[:, 0 if intercept else 1 :]
    basis = _evaluate(_spline(inner, ends, degree, weights), values)
    return _described(basis, x, "bs", degree, inner, ends, intercept)


def ns(
    x: Any, df: int | None = None, knots: Any = None, intercept: bool = False, Boundary_knots: Any = None
) -> Matrix:
    """Return the basis of a natural cubic spline, which is straight beyond its boundary knots.

    Passing back the attributes "knots", "intercept" and "Boundary.knots" evaluates the same basis
    at new points.

    >>> from pylm import ns
    >>> basis = ns([1, 2, 3, 4, 5], df=2)
    >>> basis.attrs["knots"], round(basis[1, 0], 7)
    (array([3.]), 0.3570466)
    """
    values = _checked_values(x)
    if Boundary_knots is None and np.count_nonzero(values == values) == 1:
        Boundary_knots = np.nansum(values) * np.array([7 / 8, 9 / 8])
    ends, outside = _boundary(values, Boundary_knots)
    inner = _inner_knots(values, outside, ends, knots, df, 1 + bool(intercept), _refuse)
    every = np.eye(len(inner) + 4)[:, 0 if intercept else 1 :]
    curvature = _spline(inner, ends, 3, every)(ends, 2)
    if ends[0] == ends[1] or not np.isfinite(curvature).all():
        raise PylmError("a natural spline needs boundary knots that differ, and inner knots between them")
    # The natural splines are those orthogonal to the curvature at both ends.
    spline = _spline(inner, ends, 3, every @ np.linalg.qr(curvature.T, mode="complete")[0][:, 2:])
    basis = _evaluate(spline, values)
    if outside is not None:
        side = (values[outside] > ends[1]).astype(np.intp)
        basis[outside] = spline(ends)[side] + (values[outside] - ends[side])[:, None] * spline(ends, 1)[side]
    return _described(basis, x, "ns", 3, inner, ends, intercept)


def _checked_values(x: Any) -> np.ndarray:
    values = as_numbers(x).ravel(order="F")
    if np.isinf(values).any():
        raise PylmError("a spline basis needs finite values: 'x' holds Inf")
    return values


def _boundary(values: np.ndarray, given: Any) -> tuple[np.ndarray, np.ndarray | None]:
    """Return the two boundary knots, and which values lie beyond them if any do."""
    if given is None:
        ends = np.array([np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)])
        if ends[0] > ends[1]:
            raise PylmError("a spline basis needs values: 'x' is empty or all NA")
        return ends, None
    ends = np.sort(as_numbers(given, "Boundary_knots"), axis=None)
    if len(ends) != 2 or not np.isfinite(ends).all():
        raise PylmError("'Boundary.knots' must be two finite numbers")
    outside = (values < ends[0]) | (values > ends[1])
    return ends, outside if outside.any() else None


def _inner_knots(
    values: np.ndarray,
    outside: np.ndarray | None,
    ends: np.ndarray,
    knots: Any,
    df: Any,
    least_df: int,
    complain: Callable[[str], None],
) -> np.ndarray:
    """Return the given knots, or as many quantiles of the values as `df` exceeds `least_df` by."""
    if knots is not None:
        inner = as_numbers(knots, "knots").flatten()
        if not np.isfinite(inner).all():
            raise PylmError("non-finite knots: 'knots' must be finite numbers")
        _check_size(len(values), len(inner) + least_df)
        return inner
    count = 0 if df is None else as_count(df, "df") - least_df
    if count < 0:
        warn(f"'df' was too small; have used {least_df}")
    if count <= 0:
        return np.empty(0)
    _check_size(len(values), count + least_df)
    inside = values if outside is None else values[~outside]
    inside = inside[inside == inside]
    if not len(inside):
        raise PylmError("no value of 'x' lies between the boundary knots, so 'df' cannot place knots")
    return _moved_inside(
        sample_quantiles(inside, np.arange(1, count + 1) * (1 / (count + 1))), ends, complain
    )


def _check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise PylmError(f"the spline basis would have more than {MAX_COLUMNS} columns: use fewer knots")
    check_length(rows * columns, "the spline basis")


def _refuse(message: str) -> None:
    raise PylmError(message)


def _moved_inside(inner: np.ndarray, ends: np.ndarray, complain: Callable[[str], None]) -> np.ndarray:
    """Move each knot that sits on a boundary an eighth of the way to the nearest other knot."""
    if ends[0] < inner[0] and inner[-1] < ends[1]:
        return inner
    for side, end, nearest in (("left", ends[0], 0), ("right", ends[1], -1)):
        on_boundary = inner == end
        if on_boundary.all():
            complain(f"all interior knots match {side} boundary knot: give 'knots' instead of 'df'")
            return inner
        inner[on_boundary] = end + (inner[~on_boundary][nearest] - end) / 8
    warn("shoving 'interior' knots matching boundary knots to inside")
    return inner


def _spline(inner: np.ndarray, ends: np.ndarray, degree: int, weights: np.ndarray) -> Any:
    """Return the function whose values are the B-splines times the matrix `weights`."""
    from scipy.interpolate import BSpline

    knots = np.concatenate((inner, ends.repeat(degree + 1)))
    knots.sort()
    if knots[degree] == knots[degree + 1] or knots[-degree - 1] == knots[-degree - 2]:
        # Inner knots on a boundary make B-splines of no width, which would hide their neighbours there.
        wide = np.flatnonzero(knots[: -degree - 1] < knots[degree + 1 :])
        if len(wide):
            knots, weights = knots[wide[0] : wide[-1] + degree + 2], weights[wide[0] : wide[-1] + 1]
    return BSpline.construct_fast(knots, np.ascontiguousarray(weights), degree)


def _evaluate(spline: Any, values: np.ndarray) -> np.ndarray:
    basis = np.empty((len(values), spline.c.shape[1]), order="F")
    for start in range(0, len(values), BLOCK_ROWS):
        basis[start : start + BLOCK_ROWS] = spline(values[start : start + BLOCK_ROWS])
    basis[np.isnan(values)] = NA
    return basis


def _described(
    basis: np.ndarray, x: Any, kind: str, degree: int, inner: np.ndarray, ends: np.ndarray, intercept: bool
) -> Matrix:
    attributes = {
        "degree": degree,
        "knots": inner,
        "Boundary.knots": ends,
        "intercept": bool(intercept),
        "class": [kind, "basis", "matrix"],
    }
    names = [str(k + 1) for k in range(basis.shape[1])]
    return with_attributes(Matrix(basis, names_of(x), names), attributes)
