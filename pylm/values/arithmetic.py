"""Binary operators on vectors and matrices: R's pairing of elements, and R's choice of names."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pylm.errors import PylmError
from pylm.values.conversion import as_matrix, as_vector, numbers_with_na
from pylm.values.factor import Factor
from pylm.values.matrix import Matrix
from pylm.values.named_array import COMPARISONS, NamedArray
from pylm.values.vector import Vector

RELATIONS = frozenset(COMPARISONS.values())
LOGICAL = frozenset({np.bitwise_and, np.bitwise_or, np.bitwise_xor})
ARRAY_LIKE = (np.ndarray, np.generic, int, float, complex, str, list, tuple, range, dict)


def combine(ufunc: np.ufunc, left: Any, right: Any) -> Any:
    """Apply a binary operator by position. The first operand that has names gives them to the result.

    >>> combine(np.add, pd.Series([1, 2], index=[7, 3]), Vector([10, 20], ["a", "b"]))
     a  b
    11 22
    """
    first, second = _operand(left), _operand(right)
    if first is None or second is None:
        if ufunc in (np.equal, np.not_equal) and (left is None or right is None):
            return ufunc(np.asarray(left), np.asarray(right))
        return NotImplemented
    if ufunc is np.matmul:
        return _matrix_product(first, second)
    a, b = _paired(np.asarray(first), np.asarray(second))
    values = _apply(ufunc, a, b)
    named = [one for one in (first, second) if isinstance(one, NamedArray) and one.shape == values.shape]
    attrs = {}
    if ufunc not in RELATIONS:
        attrs = {name: value for one in reversed(named) for name, value in (one.attrs or {}).items()}
    if values.ndim == 1:
        names = (one.names for one in named if isinstance(one, Vector) and one.names is not None)
        return Vector(values, next(names, None), attrs)
    if values.ndim != 2:
        return values
    for one in named:
        if isinstance(one, Matrix) and (one.rownames is not None or one.colnames is not None):
            return Matrix(values, one.rownames, one.colnames, attrs, one.titles)
    return Matrix(values, attrs=attrs)


def _operand(value: Any) -> Any:
    """An operand as an array or a number, or None if its own type should do the arithmetic."""
    if isinstance(value, pd.DataFrame):
        return as_matrix(value)
    if isinstance(value, pd.Series | pd.Index | dict | pd.api.extensions.ExtensionArray):
        vector = as_vector(value)
        return None if isinstance(vector, Factor) else vector
    if isinstance(value, ARRAY_LIKE):
        return value
    return np.asarray(value) if type(value).__name__ == "Series" else None


def _paired(a: NDArray[Any], b: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Shape two operands so that numpy pairs their elements as R does."""
    if a.shape == b.shape or not a.ndim or not b.ndim or max(a.ndim, b.ndim) > 2:
        return a, b
    if a.ndim == b.ndim == 2:
        if all(m == n or 1 in (m, n) for m, n in zip(a.shape, b.shape)):
            return a, b
        raise PylmError(f"non-conformable arrays: their shapes are {a.shape} and {b.shape}")
    if (a.ndim, a.size) < (b.ndim, b.size):
        return _paired(b, a)[::-1]
    if b.size == 1:
        return a, b
    if a.size == 1:
        return a.reshape(()), b
    if a.ndim == 2 and len(b) in a.shape:
        return a, b[:, None] if len(b) == len(a) else b
    if not b.size:
        return b, b
    if a.size % b.size or b.size > a.size:
        raise PylmError(
            f"longer object length is not a multiple of shorter object length: {a.size} and {b.size}. "
            'If a fit dropped rows with missing values, na_action="na.exclude" pads its results.'
        )
    return a, np.tile(b, a.size // b.size).reshape(a.shape, order="F")


def _apply(ufunc: np.ufunc, a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    a, b = numbers_with_na(a), numbers_with_na(b)
    if ufunc in RELATIONS:
        if (a.dtype.kind in "UT") != (b.dtype.kind in "UT"):
            a, b = a.astype(object), b.astype(object)
    elif {a.dtype.kind, b.dtype.kind} & set("UT"):
        raise PylmError("non-numeric argument to binary operator")
    elif ufunc is np.power and b.dtype.kind != "f":
        b = b.astype(np.float64)
    elif ufunc not in LOGICAL and a.dtype == b.dtype == bool:
        a = a.astype(np.int64)
    with np.errstate(all="ignore"):
        return ufunc(a, b)


def _matrix_product(first: Any, second: Any) -> Any:
    """R's `%*%`: a vector becomes the column or the row that fits. Two vectors give their inner product."""
    a, b = numbers_with_na(np.asarray(first)), numbers_with_na(np.asarray(second))
    if max(a.ndim, b.ndim) > 2:
        return a @ b
    if a.ndim < 2 and b.ndim < 2:
        a, b = a.reshape(1, -1), b.reshape(-1, 1)
    elif a.ndim < 2:
        a = a.reshape((1, -1) if a.size == len(b) else (-1, 1))
    elif b.ndim < 2:
        b = b.reshape((-1, 1) if b.size == a.shape[1] else (1, -1))
    if a.shape[1] != len(b):
        raise PylmError(f"non-conformable arguments: shapes {np.shape(first)} and {np.shape(second)}")
    product = (a.astype(np.float64) if a.dtype == bool else a) @ b
    if np.ndim(first) < 2 and np.ndim(second) < 2:
        return product.item()
    return Matrix(product, getattr(first, "rownames", None), getattr(second, "colnames", None))
