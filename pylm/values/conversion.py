"""Python's, numpy's and pandas' containers as R's vectors, factors and matrices."""

from collections.abc import Mapping
from decimal import Decimal
from numbers import Complex, Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pylm.errors import PylmError
from pylm.printing.cells import mode
from pylm.values.factor import Factor
from pylm.values.labels import Labels, RowLabels, counts_rows, index_text, is_numbered, label_text
from pylm.values.matrix import Matrix
from pylm.values.missing import NA
from pylm.values.vector import Vector

SCALARS = (str, int, float, complex, np.generic, Real, Decimal, type(pd.NA), type(pd.NaT))
FRAME_LIBRARIES = ("polars", "pyarrow", "narwhals")


def is_scalar(value: object) -> bool:
    """Whether `value` is a single number, logical or string.

    >>> is_scalar(1.5), is_scalar([1.5])
    (True, False)
    """
    return isinstance(value, SCALARS)


def from_other_library(value: Any) -> Any:
    """A polars or Arrow table or column as pandas'; anything else as it is.

    >>> from_other_library([1, 2])
    [1, 2]
    """
    if not type(value).__module__.startswith(FRAME_LIBRARIES):
        return value
    import narwhals

    wrapped = narwhals.from_native(value, allow_series=True, pass_through=True)
    if isinstance(wrapped, narwhals.LazyFrame):
        wrapped = wrapped.collect()
    if isinstance(wrapped, narwhals.DataFrame):
        return pd.DataFrame({name: from_other_library(wrapped[name]) for name in wrapped.columns})
    if not isinstance(wrapped, narwhals.Series):
        return np.asarray(value) if hasattr(value, "__array__") else value
    if wrapped.dtype == narwhals.Enum:
        return pd.Series(pd.Categorical(wrapped.to_list(), wrapped.cat.get_categories().to_list()))
    if wrapped.dtype.is_integer() and wrapped.null_count():
        return pd.Series(wrapped.to_list(), dtype="Int64")
    return pd.Series(wrapped.to_numpy())


def as_vector(value: Any) -> Vector | Factor:
    """A number, list, dict, array or Series as R's vector, and a Categorical as R's factor.

    The keys of a dict are names, and so is the index of a Series unless it merely counts the rows.

    >>> as_vector({"a": 1, "b": None})
     a  b
     1 NA
    """
    if isinstance(value, Vector | Factor):
        return value
    names: Labels = None
    value = from_other_library(value)
    if isinstance(value, Mapping):
        names, value = [label_text(key) for key in value], list(value.values())
    elif isinstance(value, pd.Series) and not counts_rows(value.index):
        names = RowLabels(value.index)
    if isinstance(getattr(value, "dtype", None), pd.CategoricalDtype):
        categorical = pd.Categorical(value)
        return Factor(categorical.codes, index_text(categorical.categories), categorical.ordered, names)
    return Vector(atomic_array(value).ravel(order="F"), names)


def atomic_array(value: Any) -> NDArray[Any]:
    """Values in one of R's types: numbers with NaN for NA, or logicals, integers or text with None for NA.

    >>> atomic_array([1.5, None]), atomic_array([1, "a"])
    (array([1.5, nan]), array(['1', 'a'], dtype=object))
    """
    dtype = getattr(value, "dtype", None)
    if dtype is None or getattr(dtype, "kind", "O") == "O":
        return _from_objects(np.asarray(value, dtype=object))
    if dtype.kind in "mM":
        times = pd.Index(np.ravel(value) if isinstance(value, np.ndarray | np.generic) else value)
        return np.where(times.isna(), None, np.array(index_text(times), dtype=object)).reshape(value.shape)  # type: ignore[call-overload]
    if isinstance(dtype, np.dtype) or not hasattr(value, "isna") or not value.isna().any():
        return np.asarray(value)
    return _from_objects(np.asarray(value.astype(object)))


def column_array(column: Any) -> NDArray[Any]:
    """A column of a data frame as an array, in which a factor is text even if all of it is NA.

    >>> column_array(pd.Categorical([1.5, None]))
    array(['1.5', None], dtype=object)
    """
    vector = as_vector(column)
    if isinstance(vector, Factor) and vector.isna().all():
        return np.full(len(vector), NA, dtype=object)
    return np.asarray(vector)


def _from_objects(objects: NDArray[Any]) -> NDArray[Any]:
    items = objects.ravel().tolist()
    kinds = set(map(type, items))
    if kinds == {str}:
        return objects
    if kinds <= {float}:
        return objects.astype(np.float64)
    missing = pd.isna(objects)
    present = objects[~missing].tolist()
    kinds = set(map(type, present))
    result = np.full(objects.shape, None, dtype=object)
    if all(issubclass(kind, bool | np.bool_) for kind in kinds):
        result[~missing] = np.array(present, dtype=bool)
        return result if missing.any() else result.astype(bool)
    if all(issubclass(kind, int | np.integer | np.bool_) for kind in kinds) and _fit_64_bits(present):
        result[~missing] = np.array(present, dtype=np.int64)
        return result if missing.any() else result.astype(np.int64)
    if all(issubclass(kind, Real | Decimal | np.bool_) for kind in kinds):
        numbers = [_as_float(x) if isinstance(x, Real | Decimal | np.bool_) else NA for x in items]
        return np.array(numbers).reshape(objects.shape)
    if all(issubclass(kind, Complex) for kind in kinds) and not missing.any():
        return objects.astype(np.complex128)
    result[~missing] = [label_text(x) for x in present]
    return result


def _fit_64_bits(integers: list[Any]) -> bool:
    return min(integers) >= -(2**63) and max(integers) < 2**63


def _as_float(number: Any) -> float:
    try:
        return float(number)
    except OverflowError:
        return np.inf if number > 0 else -np.inf


def numbers_with_na(values: NDArray[Any]) -> NDArray[Any]:
    """Logicals or integers that hold None as floats that hold NA; any other array as it is.

    >>> numbers_with_na(np.array([True, None]))
    array([ 1., nan])
    """
    if values.dtype != object:
        return values
    values = _from_objects(values)
    if values.dtype != object or mode(values) == "character":
        return values
    return np.where(pd.isna(values), NA, values).astype(np.float64)


def common_type(arrays: list[NDArray[Any]]) -> list[NDArray[Any]]:
    """Arrays in the one type of R's that can hold them all: text if any is text.

    >>> common_type([np.array([1.5]), np.array(["a"])])
    [array(['1.5'], dtype=object), array(['a'], dtype=object)]
    """
    modes = {mode(array) for array in arrays}
    if "character" in modes:
        return [_as_text(array) for array in arrays]
    return arrays if len(modes) == 1 else [numbers_with_na(array) for array in arrays]


def _as_text(values: NDArray[Any]) -> NDArray[Any]:
    texts = [None if x is None or x != x else label_text(x) for x in values.ravel().tolist()]
    return np.array(texts, dtype=object).reshape(values.shape)


def as_matrix(value: Any) -> Matrix:
    """A two-dimensional array, a list of rows or a data frame as R's matrix, and a vector as one column.

    >>> as_matrix(pd.DataFrame({"x": [1, 2], "y": [0.5, 1]}))
         x   y
    [1,] 1 0.5
    [2,] 2 1.0
    """
    if isinstance(value, Matrix):
        return value
    value = from_other_library(value)
    if isinstance(value, pd.DataFrame):
        columns = common_type([column_array(column) for _, column in value.items()])
        values = np.column_stack(columns) if columns else np.empty(value.shape)
        rownames = None if is_numbered(value.index) else RowLabels(value.index)
        return Matrix(values, rownames, index_text(value.columns))
    if hasattr(value, "as_matrix"):
        return value.as_matrix()
    if isinstance(value, Mapping) or np.ndim(value) < 2:
        vector = as_vector(value)
        return Matrix(np.asarray(vector)[:, None], vector.names)
    if np.ndim(value) > 2:
        raise PylmError(f"a matrix has two dimensions, and this array has {np.ndim(value)}")
    return Matrix(atomic_array(value))
