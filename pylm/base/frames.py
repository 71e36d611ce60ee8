"""Making pandas data frames as R makes its own."""

import math
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from pylm.base.coding import as_factor, as_labels
from pylm.base.inputs import as_array, as_column, dimnames_of, frame_columns, is_factor, is_numeric
from pylm.base.limits import check_length
from pylm.errors import PylmError
from pylm.values.factor import Factor
from pylm.values.labels import Labels, pandas_index


def data_frame(
    *parts: Any, row_names: Any = None, stringsAsFactors: bool = False, **columns: Any
) -> pd.DataFrame:
    """Put vectors, matrices and data frames side by side, by position, recycling the shorter ones.

    An unnamed vector takes the name of the variable that holds it. The rows are named after the first
    part that has names.

    >>> from pylm import data_frame
    >>> data_frame(x=[1, 2], group="a")
       x group
    0  1     a
    1  2     a
    """
    given = _named_parts(parts, columns, sys._getframe(1))
    pairs = [pair for name, part in given for pair in _columns_of(name, part, stringsAsFactors)]
    lengths = [len(values) for _, values in pairs]
    rows = max(lengths, default=0)
    if any(length != rows and (not length or rows % length) for length in lengths):
        raise PylmError(
            f"arguments imply differing number of rows: {', '.join(map(str, dict.fromkeys(lengths)))}"
        )
    recycled = [
        values if len(values) == rows else values[np.arange(rows) % len(values)] for _, values in pairs
    ]
    index = _row_index(given, rows) if row_names is None else pd.Index(as_labels(row_names))
    if index is not None and len(index) != rows:
        raise PylmError(f"row names supplied are of the wrong length: {len(index)} for {rows} rows")
    return pd.DataFrame(dict(zip(_unique([name for name, _ in pairs]), recycled)), index=index, copy=True)


def _named_parts(parts: tuple, columns: dict[str, Any], caller: Any) -> list[tuple[str | None, Any]]:
    given: list[tuple[str | None, Any]] = []
    for part in parts:
        if isinstance(part, Mapping):
            given += [(str(name), value) for name, value in part.items()]
        elif frame_columns(part) is not None or np.ndim(part) == 2:
            given.append((None, part))
        else:
            given.append((_variable_name(part, caller), part))
    return [(name, part) for name, part in (*given, *columns.items()) if part is not None]


def _variable_name(part: Any, caller: Any) -> str:
    variables = {**caller.f_globals, **caller.f_locals}
    mentioned = (*caller.f_code.co_varnames, *caller.f_code.co_names, *caller.f_code.co_freevars)
    name = next((name for name in mentioned if variables.get(name) is part), getattr(part, "name", None))
    if not isinstance(name, str) or not name:
        raise PylmError("a column needs a name: pass it as name=values")
    return name


def _columns_of(name: str | None, part: Any, text_as_factor: bool) -> list[tuple[str, Any]]:
    inner = frame_columns(part)
    if inner is None and np.ndim(part) == 2:
        values, labels = as_array(part), dimnames_of(part)[1]
        numbers = [str(k + 1) if name else f"X{k + 1}" for k in range(values.shape[1])]
        inner = list(zip(labels or numbers, values.T))
    if inner is None:
        return [(str(name), _storable(part, text_as_factor))]
    if name is not None:
        inner = [(f"{name}.{label}" if len(inner) > 1 else name, column) for label, column in inner]
    return [(label, _storable(column, text_as_factor)) for label, column in inner]


def _storable(part: Any, text_as_factor: bool) -> Any:
    """Return a vector in the type in which pandas should hold it."""
    column = as_column(part)
    if isinstance(column, Factor):
        return column.to_categorical()
    if column.dtype == object and is_numeric(column):
        column = as_array(column)
        return pd.array(column.tolist()) if column.dtype == object else column
    if text_as_factor and not is_factor(column) and pd.api.types.infer_dtype(column) == "string":
        return as_factor(column).to_categorical()
    return column


def _row_index(given: list[tuple[str | None, Any]], rows: int) -> pd.Index | None:
    for _, part in given:
        labels: Labels = dimnames_of(part)[0]
        index = pandas_index(labels) if labels is not None and len(labels) == rows else None
        if index is not None and index.is_unique:
            return index
    return None


def _unique(names: list[str]) -> list[str]:
    """Tell repeated names apart as R does: x, x.1, x.2."""
    result: dict[str, None] = {}
    for name in names:
        candidate, count = name, 0
        while candidate in result:
            count += 1
            candidate = f"{name}.{count}"
        result[candidate] = None
    return list(result)


def expand_grid(*parts: Any, stringsAsFactors: bool = True, **columns: Any) -> pd.DataFrame:
    """Return every combination of the vectors, the first varying fastest; text keeps its order as a factor.

    >>> from pylm import expand_grid
    >>> expand_grid(x=[1, 2], g=["b", "a"])
       x  g
    0  1  b
    1  2  b
    2  1  a
    3  2  a
    """
    if len(parts) == 1 and isinstance(parts[0], Mapping):
        columns, parts = {**parts[0], **columns}, ()
    given = {f"Var{k + 1}": part for k, part in enumerate(parts)} | columns
    axes = {name: _storable(part, False) for name, part in given.items()}
    rows = math.prod(map(len, axes.values()))
    check_length(rows * len(axes), "expand_grid()")
    grid, run = {}, 1
    for name, values in axes.items():
        if stringsAsFactors and pd.api.types.infer_dtype(values) == "string":
            values = pd.Categorical.from_codes(*pd.factorize(values))
        cycle = np.arange(len(values) if rows else 0).repeat(run)
        grid[name] = values[np.tile(cycle, rows // max(len(cycle), 1))]
        run = len(cycle)
    return pd.DataFrame(grid, copy=False)
