"""From what users pass to arrays that can be drawn."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pylm.base.coding import as_factor
from pylm.base.inputs import as_numbers, frame_columns, is_factor, is_numeric
from pylm.errors import PylmError
from pylm.language.deparse import deparse
from pylm.language.echo import Caller
from pylm.values.record import Record

Columns = list[tuple[str, Any]]


def typed(function: str, position: int, name: str, value: Any) -> str:
    """Return an argument of the user's call to `function` as R would write it, for a label."""
    return deparse(Caller(function).argument(position, name, value))


def is_dates(values: Any) -> bool:
    """Say whether `values` are dates or times."""
    return getattr(getattr(values, "dtype", None), "kind", "") == "M"


def is_categorical(values: Any) -> bool:
    """Say whether `values` are a factor or text."""
    return not is_dates(values) and not is_numeric(values)


def numbers(values: Any, name: str) -> np.ndarray:
    """Return floats, with NaN for NA. A factor gives its codes from 1, and dates stay dates."""
    if is_dates(values):
        return np.asarray(values, dtype="datetime64[us]")
    if is_factor(values):
        codes = as_factor(values).codes
        return np.where(codes < 0, np.nan, codes + 1.0)
    return np.asarray(as_numbers(values, name)).ravel(order="F")


def finite_numbers(values: Any, name: str) -> np.ndarray:
    """Return the finite floats among `values`, of which there must be some."""
    array = np.asarray(as_numbers(values, name))
    if not (finite := np.isfinite(array)).any():
        raise PylmError(f"'{name}' is empty or has only NAs")
    return array[finite]


def columns_of(value: Any) -> Columns | None:
    """Return the named columns of a table, a matrix or a list of vectors; None for one vector."""
    if isinstance(value, np.ndarray) and value.ndim == 2 and value.shape[1] > 1:
        names = getattr(value, "colnames", None) or [f"[,{j + 1}]" for j in range(value.shape[1])]
        return list(zip(names, np.asarray(value).T))
    return frame_columns(value)


def coordinates(x: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    """Return the points in two vectors, in one (against 1, 2, ...), or in something with two columns."""
    if y is None:
        columns = columns_of(x)
        if isinstance(x, Mapping | Record) and "x" in x and "y" in x:
            x, y = x["x"], x["y"]
        elif columns and len(columns) > 1:
            x, y = columns[0][1], columns[1][1]
        else:
            y = numbers(columns[0][1] if columns else x, "x")
            x = np.arange(1, len(y) + 1)
    x, y = numbers(x, "x"), numbers(y, "y")
    if len(x) != len(y):
        raise PylmError(f"'x' and 'y' lengths differ: {len(x)} and {len(y)}")
    return x, y
