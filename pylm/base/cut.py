"""Dividing numbers into intervals."""

from itertools import pairwise
from typing import Any

import numpy as np

from pylm.base.factors import as_labels, merged_factor
from pylm.base.inputs import as_count, as_numbers
from pylm.errors import PylmError
from pylm.values.missing import NA
from pylm.values.vector import Vector

MAX_INTERVALS = 10**7
MAX_LABEL_DIGITS = 12


def cut_breaks(x: Any, breaks: Any) -> np.ndarray:
    """Return the sorted break points that `cut` uses; passed back as `breaks`, they cut new data alike.

    >>> cut_breaks([0, 10], 2)
    array([-1.000e-02,  5.000e+00,  1.001e+01])
    """
    points = as_numbers(breaks, "breaks").ravel()
    if len(points) == 1:
        return _even_breaks(as_numbers(x), points[0])
    points = np.sort(points[~np.isnan(points)])
    if len(points) < 2:
        raise PylmError("invalid number of intervals: 'breaks' needs two or more points that are not NA")
    if (points[1:] == points[:-1]).any():
        raise PylmError("'breaks' are not unique: drop the repeated points")
    return points


def _even_breaks(values: np.ndarray, intervals: float) -> np.ndarray:
    if not 2 <= intervals <= MAX_INTERVALS:
        raise PylmError(f"invalid number of intervals: 'breaks' must be from 2 to {MAX_INTERVALS}")
    low = float(np.fmin.reduce(values, axis=None, initial=np.inf))
    high = float(np.fmax.reduce(values, axis=None, initial=-np.inf))
    if not np.isfinite(high - low):
        raise PylmError("'x' needs a finite range to be cut into equal intervals: give the break points")
    # The ends move out by a thousandth, so that the extreme values fall inside.
    margin = (high - low or abs(low) or 1) / 1000
    if low == high:
        return np.linspace(low - margin, high + margin, int(intervals + 1))
    points = np.linspace(low, high, int(intervals + 1))
    points[0], points[-1] = low - margin, high + margin
    return points


def _interval_labels(points: np.ndarray, right: bool, include_lowest: bool, least_digits: int) -> list[str]:
    if not 0 <= least_digits <= 22:
        raise PylmError(f"'dig_lab' must be from 0 to 22, not {least_digits}")
    for digits in range(least_digits, max(least_digits, MAX_LABEL_DIGITS) + 1):
        ends = [f"{point + 0.0:.{digits}g}".replace("inf", "Inf") for point in points.tolist()]
        if len(set(ends)) == len(ends):
            break
    else:
        return [f"Range_{k}" for k in range(1, len(points))]
    if ends[0] == "-Inf" and ends[-1] == "Inf":
        ends[-1] = " Inf"  # R pads the two infinities to one width
    labels = [f"({a},{b}]" if right else f"[{a},{b})" for a, b in pairwise(ends)]
    if include_lowest:
        outermost = 0 if right else -1
        labels[outermost] = f"[{labels[outermost][1:-1]}]"
    return labels


def cut(
    x: Any,
    breaks: Any,
    labels: Any = None,
    include_lowest: bool = False,
    right: bool = True,
    dig_lab: int = 3,
    ordered_result: bool = False,
) -> Any:
    """Return the factor of the intervals in which the values fall; `labels=False` numbers them from 1.

    `breaks` gives the break points, or a number of equal intervals.

    >>> from pylm import cut
    >>> cut([1, 5, 12], [0, 5, 10])
    [1] (0,5] (0,5] <NA>
    Levels: (0,5] (5,10]
    """
    values = as_numbers(x).ravel()
    points = cut_breaks(values, breaks)
    intervals = len(points) - 1
    codes = points.searchsorted(values, side="left" if right else "right") - 1
    if include_lowest:
        codes[values == points[0 if right else -1]] = 0 if right else intervals - 1
    codes[codes == intervals] = -1
    if labels is False:
        return Vector(np.where(codes < 0, NA, codes + 1.0) if (codes < 0).any() else codes + 1)
    if labels is None:
        names = _interval_labels(points, right, include_lowest, as_count(dig_lab, "dig_lab"))
    else:
        names = as_labels(labels)
    if len(names) != intervals:
        raise PylmError(
            f"number of intervals and length of 'labels' differ: {intervals} intervals, {len(names)} labels"
        )
    return merged_factor(codes, names, bool(ordered_result))
