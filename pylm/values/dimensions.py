"""R's functions for the names and the shape of a value."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError
from pylm.values.conversion import as_matrix, as_vector, from_other_library, is_scalar
from pylm.values.factor import Factor
from pylm.values.labels import Labels, RowLabels, index_text, label_text
from pylm.values.matrix import Matrix
from pylm.values.record import Record
from pylm.values.table import Table
from pylm.values.vector import Vector


def _text(labels: Labels) -> Vector | None:
    return None if labels is None else Vector(np.array(list(labels), dtype=object))


def _shape(x: Any) -> tuple[int, ...] | None:
    """The extents of a matrix, array or data frame; a vector has none."""
    if isinstance(x, list | tuple) and x and all(isinstance(row, list | tuple) for row in x):
        return (len(x), len(x[0])) if len(set(map(len, x))) == 1 else None
    shape = getattr(x, "shape", ())
    return shape if len(shape) > 1 else None


def _dimnames(x: Any) -> tuple[Labels, Labels]:
    x = from_other_library(x)
    if isinstance(x, pd.DataFrame):
        return RowLabels(x.index), index_text(x.columns)
    return getattr(x, "rownames", None), getattr(x, "colnames", None)


def names(x: Any) -> Vector | None:
    """The names of a vector's elements, a result's components or a table's columns; None if there are none.

    >>> names({"a": 1, "b": 2})
    [1] "a" "b"
    """
    x = from_other_library(x)
    if isinstance(x, pd.DataFrame):
        return colnames(x)
    if isinstance(x, Record | Mapping):
        return _text(list(map(label_text, x)))
    return _text(as_vector(x).names) if isinstance(x, Vector | Factor | pd.Series) else None


def rownames(x: Any) -> Vector | None:
    """The row names of a matrix or a data frame; None if there are none.

    >>> rownames(pd.DataFrame({"x": [5, 6]}))
    [1] "1" "2"
    """
    return _text(_dimnames(x)[0])


def colnames(x: Any) -> Vector | None:
    """The column names of a matrix or a data frame; None if there are none.

    >>> colnames(pd.DataFrame({"x": [5, 6]}))
    [1] "x"
    """
    return _text(_dimnames(x)[1])


def dim(x: Any) -> Vector | None:
    """The numbers of rows and columns; None for a vector.

    >>> dim(np.zeros((3, 2)))
    [1] 3 2
    """
    shape = _shape(x)
    return None if shape is None else Vector(shape)


def nrow(x: Any) -> int | None:
    """The number of rows; None for a vector.

    >>> nrow(np.zeros((3, 2)))
    3
    """
    shape = _shape(x)
    return None if shape is None else shape[0]


def ncol(x: Any) -> int | None:
    """The number of columns; None for a vector.

    >>> ncol(np.zeros((3, 2)))
    2
    """
    shape = _shape(x)
    return None if shape is None else shape[1]


def _renamed(x: Any, labels: Labels) -> Vector | Factor:
    vector = as_vector(x)
    if isinstance(vector, Factor):
        return Factor(vector.codes, vector.levels, vector.ordered, labels)
    return Vector(np.array(vector), labels, vector.attrs)


def _is_list(x: Any) -> bool:
    return isinstance(x, Record) or (isinstance(x, Mapping) and not all(map(is_scalar, x.values())))


def unname(obj: Any) -> Any:
    """A copy of a vector, matrix or list without its names.

    >>> unname({"a": 1.5, "b": 2.5})
    [1] 1.5 2.5
    """
    if obj is None or is_scalar(obj):
        return obj
    if _shape(obj):
        return Matrix(np.array(as_matrix(obj)), attrs=obj.attrs if isinstance(obj, Matrix) else None)
    return [value for _, value in obj.items()] if _is_list(obj) else _renamed(obj, None)


def setNames(object: Any = None, nm: Any = None) -> Any:
    """A copy of a vector or list with the names `nm`, or of a data frame with those column names.

    >>> setNames([1.5, 2.5], ["a", "b"])
      a   b
    1.5 2.5
    """
    if nm is None:
        return unname(object)
    labels: list[Any] = [None if one is None else label_text(one) for one in as_vector(nm)]
    x = from_other_library(nm if object is None else object)
    if isinstance(x, list | tuple) and not all(one is None or is_scalar(one) for one in x):
        x = Record({str(position): value for position, value in enumerate(x)})
    if _shape(x) and not isinstance(x, pd.DataFrame | Table):
        raise PylmError("setNames() names a vector, a list or the columns of a data frame, not a matrix")
    length = x.shape[1] if isinstance(x, pd.DataFrame) else len(x if _is_list(x) else as_vector(x))
    if len(labels) > length:
        raise PylmError(f"'names' attribute [{len(labels)}] must be the same length as the vector [{length}]")
    labels += [None] * (length - len(labels))
    if isinstance(x, pd.DataFrame):
        return x.set_axis(labels, axis="columns")
    if not _is_list(x):
        return _renamed(x, labels)
    if len(set(labels)) < length or None in labels:
        raise PylmError("each component of a list or a table needs a name of its own")
    components = {label: value for label, (_, value) in zip(labels, x.items())}
    return x.with_columns(components) if isinstance(x, Table) else Record(components)
