"""Functions that work element by element: missing values, conversion and rounding."""

from typing import Any

import numpy as np
import pandas as pd

from pylm.base.coding import as_factor
from pylm.base.inputs import (
    as_array,
    as_column,
    as_count,
    as_numbers,
    frame_columns,
    is_factor,
    is_numeric,
    shaped_like,
    simplified,
)
from pylm.errors import PylmError, warn
from pylm.printing import rounding
from pylm.values.missing import NA
from pylm.values.vector import Vector


def _missing(x: Any) -> np.ndarray:
    if isinstance(x, pd.DataFrame):
        return x.isna().to_numpy(dtype=bool)
    columns = frame_columns(x)
    if columns is not None:
        return np.column_stack([_missing(column) for _, column in columns])
    if x is None:
        return np.ones(1, dtype=bool)
    return np.asarray(pd.isna(as_array(x) if np.ndim(x) == 2 else as_column(x)))


def is_na(x: Any) -> Any:
    """Say which elements are missing: NaN, None, `pd.NA` or `NaT`. A data frame gives a matrix.

    >>> from pylm import is_na
    >>> is_na([1, None])
    [1] FALSE  TRUE
    """
    missing = _missing(x)
    result = shaped_like(x, missing)
    # Unlike a Python bool, a numpy bool is negated by ~.
    return result if isinstance(result, np.ndarray) else missing[0]


def complete_cases(*values: Any) -> Vector:
    """Say which rows have no NA in any of the vectors, matrices and data frames given.

    >>> from pylm import complete_cases
    >>> complete_cases({"x": [1, None, 3], "g": ["a", "b", None]})
    [1]  TRUE FALSE FALSE
    """
    parts = [_missing(each) for each in values]
    if len({len(part) for part in parts}) != 1:
        raise PylmError("not all arguments have the same length: give one or more, with equally many rows")
    return Vector(~np.logical_or.reduce([part.any(axis=1) if part.ndim == 2 else part for part in parts]))


def as_numeric(x: Any) -> Any:
    """Return numbers without names. A factor gives the numbers of its levels, from 1, and text is read.

    Dates count days since 1970, and times of day count seconds.

    >>> from pylm import as_numeric, factor
    >>> as_numeric(["1.5", "2e3"]), as_numeric(factor([10, 30, 10]))
    ([1]    1.5 2000.0, [1] 1 2 1)
    """
    column = as_column(x)
    if is_temporal(column):
        return simplified(time_numbers(column)[0])
    if is_numeric(column):
        return simplified(as_numbers(column).copy())
    found = as_factor(column)
    numbers = range(1, len(found.levels) + 1) if is_factor(column) else list(map(_read, found.levels))
    if None in numbers:
        warn("NAs introduced by coercion")
    return simplified(np.array([*numbers, NA], dtype=float)[found.codes])


def _read(text: str) -> float | None:
    text = text.strip()
    if text in ("", "NA"):
        return NA
    try:
        return None if "_" in text else float.fromhex(text) if "0x" in text.lower() else float(text)
    except ValueError:
        return None


def is_temporal(column: Any) -> bool:
    """Say whether a flat array holds dates, times or durations."""
    if column.dtype == object:
        return pd.api.types.infer_dtype(column) in ("date", "datetime")
    return column.dtype.kind in "mM"


def time_numbers(column: Any) -> tuple[np.ndarray, str]:
    """Return times or durations as numbers, and their unit: "D" if all are whole days, or else "s"."""
    times = pd.TimedeltaIndex(column) if column.dtype.kind == "m" else pd.DatetimeIndex(column)
    ticks, missing = times.values, times.isna()
    per_second = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}[times.unit]
    seconds = np.where(missing, NA, ticks.view(np.int64) / per_second)
    is_daily = getattr(times, "tz", None) is None and not (seconds[~missing] % 86400).any()
    return (seconds / 86400, "D") if is_daily else (seconds, "s")


def signif(x: Any, digits: int = 6) -> Any:
    """Round to `digits` significant digits, keeping the names.

    >>> from pylm import signif
    >>> signif([123456, 0.012345], 2)
    [1] 1.2e+05 1.2e-02
    """
    rounded = rounding.signif(as_numbers(x), as_count(digits, "digits"))
    return x.like(rounded) if isinstance(x, Vector) and x.attrs else shaped_like(x, rounded)
