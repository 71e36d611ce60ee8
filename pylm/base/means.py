"""Means and sums, of a vector and along the rows or columns of a matrix."""

from typing import Any

import numpy as np

from pylm.base.inputs import as_number, as_numbers, dimnames_of, frame_columns, numbers_or_none, simplified
from pylm.base.quantiles import median
from pylm.errors import PylmError, warn
from pylm.values.missing import NA, NAN

# R adds in extended precision. Short data often put a result exactly between two printed values, so they
# are added the same way; for long data, pairwise sums are as accurate and much quicker.
SHORT = 2000


def precision_for(values: np.ndarray) -> type:
    """Return the type in which to add `values`."""
    return np.longdouble if values.size <= SHORT else np.float64


def average(values: np.ndarray) -> Any:
    """Return the mean of a non-empty vector, or of each column."""
    return (np.add.reduce(values, 0, precision_for(values)) / len(values)).astype(np.float64)


def mean(x: Any, trim: float = 0, na_rm: bool = False) -> float:
    """Return the mean, leaving out the share `trim` of the values at each end.

    >>> from pylm import mean
    >>> mean([1, 2, None, 6], na_rm=True)
    3.0
    """
    values = numbers_or_none(x)
    if values is None or (values.ndim == 2 and frame_columns(x) is not None):
        warn("argument is not numeric or logical: returning NA")
        return NA
    values = values[values == values] if na_rm else values.ravel()
    if not len(values):
        return NAN
    if (trim := as_number(trim, "trim")) >= 0.5:
        return median(values)
    if trim > 0 and not np.isnan(values).any():
        dropped = int(len(values) * trim)
        values = np.sort(values)[dropped : len(values) - dropped]
    with np.errstate(all="ignore"):
        return marked(float(average(values)), values)


def marked(result: float, values: np.ndarray) -> float:
    """Make an undefined result NA if `values` hold one, and otherwise NaN."""
    return result if result == result else NA if np.isnan(values).any() else NAN


def weighted_mean(x: Any, w: Any = None, na_rm: bool = False) -> float:
    """Return the mean of `x` with weights `w`.

    >>> from pylm import weighted_mean
    >>> weighted_mean([1, 2, 4], [2, 1, 1])
    2.0
    """
    if w is None:
        return mean(x, na_rm=na_rm)
    values, weights = as_numbers(x).ravel(order="F"), as_numbers(w, "w").ravel(order="F")
    if len(values) != len(weights):
        raise PylmError(f"'x' and 'w' must have the same length, not {len(values)} and {len(weights)}")
    used = (weights != 0) & (values == values) if na_rm else weights != 0
    values, weights = values[used], weights[used]
    if np.isnan(weights).any():
        return NA
    with np.errstate(all="ignore"):
        return marked(float((values * weights).sum() / weights.sum()), values)


def _margin(x: Any, axis: int, na_rm: bool, divide: bool) -> Any:
    values = as_numbers(x)
    if values.ndim != 2:
        raise PylmError("'x' must be an array of at least two dimensions: a matrix or a data frame")
    precision = precision_for(values)
    count: Any = values.shape[axis]
    with np.errstate(all="ignore"):
        totals = values.sum(axis, precision)
        missing = np.isnan(values) if np.isnan(totals).any() else None
        if missing is not None and na_rm:
            totals, count = np.where(missing, 0, values).sum(axis, precision), count - missing.sum(axis)
        result = (totals / count if divide else totals).astype(float)
    result[np.isnan(result)] = NAN
    if missing is not None and not na_rm:
        result[missing.any(axis)] = NA
    return simplified(result, dimnames_of(x)[1 - axis])


def colMeans(x: Any, na_rm: bool = False) -> Any:
    """Return the mean of each column of a matrix or data frame.

    >>> from pylm import colMeans
    >>> colMeans({"a": [1, 2], "b": [3, 5]})
      a   b
    1.5 4.0
    """
    return _margin(x, 0, na_rm, divide=True)


def rowMeans(x: Any, na_rm: bool = False) -> Any:
    """Return the mean of each row of a matrix or data frame.

    >>> from pylm import rowMeans
    >>> rowMeans([[1, 2], [3, 5]])
    [1] 1.5 4.0
    """
    return _margin(x, 1, na_rm, divide=True)


def colSums(x: Any, na_rm: bool = False) -> Any:
    """Return the sum of each column of a matrix or data frame.

    >>> from pylm import colSums
    >>> colSums([[1, 2], [3, 5]])
    [1] 4 7
    """
    return _margin(x, 0, na_rm, divide=False)


def rowSums(x: Any, na_rm: bool = False) -> Any:
    """Return the sum of each row of a matrix or data frame.

    >>> from pylm import rowSums
    >>> rowSums([[1, 2], [3, None]], na_rm=True)
    [1] 3 3
    """
    return _margin(x, 1, na_rm, divide=False)
