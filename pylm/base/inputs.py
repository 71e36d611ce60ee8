"""Reading the arguments of R's basic functions from any container, and shaping results like them."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError
from pylm.values.conversion import as_matrix, atomic_array, from_other_library, is_scalar, numbers_with_na
from pylm.values.factor import Factor
from pylm.values.labels import Labels, RowLabels, counts_rows, index_text, label_text
from pylm.values.matrix import Matrix
from pylm.values.missing import NA
from pylm.values.table import Table
from pylm.values.vector import Vector

PLAIN_NUMBERS = frozenset({int, float})
PLAIN_ARRAYS = frozenset({np.ndarray, Vector, Matrix})


def as_column(x: Any) -> Any:
    """Return the elements of `x` as a flat array of numpy's or of pandas', in their own type."""
    if not isinstance(x, np.ndarray | pd.Series):
        x = from_other_library(x)
    if isinstance(x, pd.Series | pd.Index):
        return x.values if isinstance(x.dtype, np.dtype) else x.array
    if isinstance(x, np.ndarray | np.generic):
        return np.asarray(_unmasked(x)).ravel(order="F")
    if isinstance(x, pd.api.extensions.ExtensionArray):
        return x
    if frame_columns(x) is not None:
        raise PylmError("'x' must be a vector, not a data frame: take one column")
    return _objects(x).ravel(order="F")


def _unmasked(x: Any) -> Any:
    is_masked = type(x).__name__ == "MaskedArray"
    return np.where(np.ma.getmaskarray(x), np.array(None), x.data) if is_masked else x


def _objects(x: Any) -> np.ndarray:
    if isinstance(x, Mapping):
        x = x.values()
    if x is None or (hasattr(x, "__iter__") and not isinstance(x, str | bytes | list | tuple)):
        x = [] if x is None else list(x)
    objects = np.array(x, dtype=object, ndmin=1)
    if objects.ndim == 1 and any(issubclass(kind, list | np.ndarray) for kind in set(map(type, objects))):
        raise PylmError("this list holds vectors of different lengths: for R's c(), join them with np.hstack")
    return objects


def is_factor(x: Any) -> bool:
    """Say whether `x` is a factor or a Categorical."""
    return isinstance(x, Factor) or isinstance(
        getattr(from_other_library(x), "dtype", None), pd.CategoricalDtype
    )


def frame_columns(x: Any) -> list[tuple[str, Any]] | None:
    """Return the named columns of a data frame, a table or a dict of arrays; None for anything else."""
    if isinstance(x, np.ndarray):
        return None
    x = from_other_library(x)
    is_dict = isinstance(x, Mapping) and not all(value is None or is_scalar(value) for value in x.values())
    if is_dict or isinstance(x, pd.DataFrame | Table):
        return [(label_text(name), column) for name, column in x.items()]
    return None


def as_array(x: Any) -> np.ndarray:
    """Return a vector or a matrix in one of R's types. It may share memory with `x`."""
    if isinstance(x, pd.Series):
        x = as_column(x)
    if isinstance(x, np.ndarray) and x.dtype.kind in "fiub" and 0 < x.ndim < 3:
        return np.asarray(x) if _unmasked(x) is x else atomic_array(_unmasked(x))
    if type(x) in PLAIN_NUMBERS or (type(x) in (list, tuple) and set(map(type, x)) <= PLAIN_NUMBERS):
        numbers = np.array(x, ndmin=1)
        if numbers.dtype.kind in "if":
            return numbers
    x = from_other_library(x)
    if isinstance(x, pd.DataFrame) and (table := x.to_numpy()).dtype.kind in "fiub":
        return table
    if (columns := frame_columns(x)) is not None:
        return np.asarray(as_matrix(x if isinstance(x, pd.DataFrame | Table) else Table(dict(columns))))
    values = np.atleast_1d(atomic_array(x if hasattr(x, "dtype") else _objects(x)))
    if values.ndim > 2:
        raise PylmError(f"expected a vector or a matrix, not an array of {values.ndim} dimensions")
    return values


def numbers_or_none(x: Any) -> np.ndarray | None:
    """Return `as_numbers(x)`, or None where that refuses."""
    if isinstance(x, pd.Series):
        x = as_column(x)
    if type(x) in PLAIN_ARRAYS and x.dtype.kind in "fiub" and 0 < x.ndim < 3:
        return np.asarray(x, np.float64)
    if isinstance(x, pd.api.extensions.ExtensionArray):
        if is_factor(x):
            return None
        if x.dtype.kind in "fiub":
            return x.to_numpy(np.float64, na_value=NA)
    values = numbers_with_na(as_array(x))
    return values.astype(np.float64, copy=False) if values.dtype.kind in "fiub" else None


def is_numeric(x: Any) -> bool:
    """Say whether `x` holds numbers or logicals."""
    return numbers_or_none(x) is not None


def as_numbers(x: Any, argument: str = "x") -> np.ndarray:
    """Return a vector or a matrix of floats, with NaN for NA. It may share memory with `x`.

    >>> as_numbers([True, None, 2])
    array([ 1., nan,  2.])
    """
    values = numbers_or_none(x)
    if values is None:
        culprits = [name for name, column in frame_columns(x) or () if not is_numeric(column)]
        hint = f"leave out the column '{culprits[0]}'" if culprits else "it is a factor, text or another type"
        raise PylmError(f"'{argument}' must be numeric: {hint}")
    return values


def as_number(x: Any, argument: str) -> float:
    """Return the one number that `x` holds."""
    if isinstance(x, float) or (isinstance(x, int) and abs(x) < 2**63):
        return float(x)
    values = as_numbers(x, argument)
    if values.size != 1:
        raise PylmError(f"'{argument}' must be a single number, not {values.size}")
    return values.item()


def as_count(x: Any, argument: str) -> int:
    """Return the whole part of the one finite number that `x` holds."""
    number = as_number(x, argument)
    if not math.isfinite(number):
        raise PylmError(f"invalid '{argument}' argument: it must be a finite number")
    return int(number)


def names_of(x: Any) -> Labels:
    """Return the names of a vector's elements. A Series with a name is a column, which in R has none."""
    if isinstance(x, Vector | Factor):
        return x.names
    if isinstance(x, pd.Series):
        return None if x.name is not None or counts_rows(x.index) else RowLabels(x.index)
    if isinstance(x, Mapping) and frame_columns(x) is None:
        return [label_text(name) for name in x]
    return None


def dimnames_of(x: Any) -> tuple[Labels, Labels]:
    """Return the names of the rows and of the columns; a vector is one column."""
    if isinstance(x, Matrix):
        return x.rownames, x.colnames
    if isinstance(x, np.ndarray | pd.Series | list):
        return names_of(x), None
    if isinstance(x, pd.DataFrame):
        return None if _is_numbered(x.index) else RowLabels(x.index), index_text(x.columns)
    if isinstance(x, Table):
        return dimnames_of(x.as_matrix())
    columns = frame_columns(x)
    return (names_of(x), None) if columns is None else (None, [name for name, _ in columns])


def _is_numbered(index: pd.Index) -> bool:
    if isinstance(index, pd.RangeIndex):
        return index.name is None and (index.start, index.step) == (0, 1)
    return counts_rows(index) and np.array_equal(index, np.arange(len(index)))


def simplified(values: np.ndarray, names: Labels = None) -> Any:
    """Return a vector, or a plain number if there is just one and it has no name."""
    return values.item() if names is None and len(values) == 1 else Vector(values, names)


def shaped_like(x: Any, values: np.ndarray) -> Any:
    """Return `values`, which answer element by element to `x`, with its names."""
    return Matrix(values, *dimnames_of(x)) if values.ndim == 2 else simplified(values, names_of(x))


def with_attributes(matrix: Matrix, attributes: Mapping[str, Any]) -> Matrix:
    """Give a new matrix those of `attributes` that are not None."""
    matrix.attrs = {name: value for name, value in attributes.items() if value is not None}
    return matrix
