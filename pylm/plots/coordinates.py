"""From what users pass to arrays that can be drawn."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from pylm.base.coding import as_factor
from pylm.base.inputs import as_count, as_numbers, frame_columns, is_factor, is_numeric
from pylm.errors import PylmError
from pylm.language.data import Data
from pylm.language.deparse import deparse
from pylm.language.echo import Caller
from pylm.language.environment import Environment
from pylm.language.scope import Scope
from pylm.values.record import Record

Columns = list[tuple[str, Any]]

_LARGEST_GRID = 10**7


def typed(function: str, position: int, name: str, value: Any) -> str:
    """Return an argument of the user's call to `function` as R would write it, for a label."""
    return deparse(Caller(function).argument(position, name, value))


def is_bootstrap(x: Any) -> bool:
    """Say whether `x` is what `Boot` returns."""
    return isinstance(x, Record) and {"t0", "t", "R"} <= set(x.keys())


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
    if len(frame_columns(values) or ()) > 1:
        raise PylmError(f"'{name}' must be numeric: pass one column of the table")
    array = np.asarray(as_numbers(values, name))
    if not (finite := np.isfinite(array)).any():
        raise PylmError(f"'{name}' is empty or has only NAs")
    return array[finite]


def grid_size(n: Any) -> int:
    """Return the number of points at which to evaluate a curve."""
    if not 1 <= (count := as_count(n, "n")) <= _LARGEST_GRID:
        raise PylmError(f"invalid 'n': a curve has from 1 to {_LARGEST_GRID:,} points")
    return count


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
    if isinstance(x, pd.Series) and isinstance(y, pd.Series) and not x.index.equals(y.index):
        environment = Environment(Data(), Scope(None))  # which refuses the same labels in two orders
        environment.take_in("x", x)
        environment.take_in("y", y)
    hint = ". For a line for each column, use matlines" * (np.ndim(y) == 2)
    x, y = numbers(x, "x"), numbers(y, "y")
    if len(x) != len(y):
        raise PylmError(f"'x' and 'y' lengths differ: {len(x)} and {len(y)}{hint}")
    return x, y
