"""Ranking and sorting."""

from typing import Any

import numpy as np

from pylm.base.coding import as_factor
from pylm.base.inputs import as_array, is_factor, names_of, numbers_or_none
from pylm.base.positions import Positions
from pylm.errors import PylmError, match_choice
from pylm.values.labels import select
from pylm.values.missing import NA
from pylm.values.vector import Vector

TIES_METHODS = ("average", "first", "last", "max", "min")


def _run_bounds(ascending: np.ndarray) -> np.ndarray:
    """Return where each run of equal values starts, and then the length."""
    starts = np.ones(len(ascending) + 1, dtype=bool)
    np.not_equal(ascending[1:], ascending[:-1], out=starts[1:-1])
    return starts.nonzero()[0]


def tie_sizes(values: np.ndarray) -> np.ndarray:
    """Return how often each distinct value occurs."""
    bounds = _run_bounds(np.sort(values))
    return bounds[1:] - bounds[:-1]


def ranks(values: np.ndarray, ties: str = "average") -> np.ndarray:
    """Return the ranks, from 1, of an array with no NA."""
    if ties == "last":
        return ranks(values[::-1], "first")[::-1]
    if ties == "first":
        rising, ranked = values.argsort(kind="stable"), np.arange(1, len(values) + 1)
    else:
        rising = values.argsort()
        bounds = _run_bounds(values[rising])
        least, most = bounds[:-1] + 1, bounds[1:]
        shared = least if ties == "min" else most if ties == "max" else (least + most) / 2
        ranked = shared.repeat(most - bounds[:-1])
    result = np.empty_like(ranked)
    result[rising] = ranked
    return result


def _sort_keys(x: Any) -> np.ndarray:
    """Return floats that sort as the elements of `x` do."""
    if (numbers := numbers_or_none(x)) is not None:
        return numbers.ravel(order="F")
    codes = as_factor(x).codes
    return np.where(codes < 0, NA, codes)


def rank(x: Any, na_last: Any = True, ties_method: str = "average") -> Vector:
    """Return the ranks, from 1. `na_last` ranks NAs last or first, keeps them ("keep") or drops them (None).

    >>> from pylm import rank
    >>> rank([30, 10, 30])
    [1] 2.5 1.0 2.5
    """
    ties = match_choice("ties_method", ties_method, TIES_METHODS)
    keys, names = _sort_keys(x), names_of(x)
    missing = np.isnan(keys)
    if not np.count_nonzero(missing):
        return Vector(ranks(keys, ties), names)
    known = ranks(keys[~missing], ties)
    if _drops_na(na_last):
        return Vector(known, select(names, ~missing))
    count = len(keys) - len(known)
    result = np.full(len(keys), NA)
    result[~missing] = known if na_last else known + count
    if na_last != "keep":
        result[missing] = np.arange(1, count + 1) + (len(known) if na_last else 0)
    return Vector(result, names)


def _drops_na(na_last: Any) -> bool:
    return na_last is None or na_last != na_last


def order(*keys: Any, na_last: Any = True, decreasing: bool = False) -> Positions:
    """Return the positions that sort the first key, with ties broken by later keys and then left as they are.

    >>> from pylm import order
    >>> order([30, 10, 20]).tolist()
    [1, 2, 0]
    """
    columns = [-_sort_keys(key) if decreasing else _sort_keys(key) for key in keys]
    if len({len(column) for column in columns}) != 1:
        raise PylmError("argument lengths differ: give one or more vectors of the same length")
    if not na_last and not _drops_na(na_last):
        columns = [part for column in columns for part in (column == column, column)]
    rows = _stable_order(columns[0]) if len(columns) == 1 else np.lexsort(columns[::-1])
    if _drops_na(na_last):
        rows = rows[~np.isnan(columns)[:, rows].any(axis=0)]
    return Positions(rows)


def _stable_order(keys: np.ndarray) -> np.ndarray:
    """numpy's unstable sort is several times as quick, and is stable enough where nothing ties."""
    rows = keys.argsort()
    ascending = keys[rows]
    return rows if (ascending[1:] > ascending[:-1]).all() else keys.argsort(kind="stable")


def sort(x: Any, decreasing: bool = False, na_last: Any = None) -> Any:
    """Return the elements in order, with their names. NAs are dropped, or put last or first by `na_last`.

    >>> from pylm import sort
    >>> sort({"a": 2, "b": None, "c": 1})
    c a
    1 2
    """
    values = as_factor(x) if is_factor(x) else as_array(x).ravel(order="F")
    names = names_of(x)
    if names is None and values.dtype.kind in "fiub" and _drops_na(na_last):
        ascending = np.sort(values[values == values])
        return Vector(ascending[::-1] if decreasing else ascending)
    rows = np.asarray(order(x, na_last=na_last, decreasing=decreasing))
    return values[rows] if is_factor(x) else Vector(values[rows], select(names, rows))
