"""Making matrices, and the algebra that scripts do with them by hand."""

import math
from typing import Any

import numpy as np
from scipy.linalg import lapack

from pylm.base.coding import as_labels
from pylm.base.inputs import as_array, as_count, as_number, as_numbers, dimnames_of
from pylm.base.limits import check_length
from pylm.errors import PylmError, warn
from pylm.values.matrix import Matrix
from pylm.values.missing import NA
from pylm.values.vector import Vector


def _extent(value: Any, argument: str) -> int:
    count = as_count(value, argument)
    if count < 0:
        raise PylmError(f"invalid '{argument}' value (< 0)")
    return count


def matrix(
    data: Any = NA,
    nrow: int | None = None,
    ncol: int | None = None,
    byrow: bool = False,
    dimnames: Any = None,
) -> Matrix:
    """Fill a matrix with `data`, column by column unless `byrow`; `dimnames` is [row names, column names].

    >>> from pylm import matrix
    >>> matrix([1, 2, 3, 4], 2, dimnames=[None, ["a", "b"]])
         a b
    [1,] 1 3
    [2,] 2 4
    """
    values = as_array(data).ravel(order="F")
    size = len(values)
    columns = 1 if ncol is None else _extent(ncol, "ncol")
    rows = math.ceil(size / max(columns, 1)) if nrow is None else _extent(nrow, "nrow")
    if ncol is None and nrow is not None:
        columns = math.ceil(size / max(rows, 1))
    check_length(rows * columns, "matrix()")
    if size > 1 and not rows * columns:
        raise PylmError("data is too long for a matrix with no rows or no columns")
    if size > 1 and rows * columns % size:
        warn(f"data length [{size}] does not fit a {rows} x {columns} matrix a whole number of times")
    filled = np.tile(values if size else NA, math.ceil(rows * columns / max(size, 1)))[: rows * columns]
    shaped = filled.reshape((rows, columns), order="C" if byrow else "F")
    return Matrix(shaped, *_checked_dimnames(dimnames, shaped.shape))


def _checked_dimnames(dimnames: Any, shape: tuple[int, ...]) -> list[Any]:
    if not isinstance(dimnames, list | tuple | dict | None):
        raise PylmError("'dimnames' must be a list: [row names, column names], with None for either")
    given = list(dimnames.values() if isinstance(dimnames, dict) else dimnames or ())
    if len(given) > 2:
        raise PylmError(f"length of 'dimnames' [{len(given)}] must match that of 'dims' [2]")
    labels = [None if names is None else as_labels(names) or None for names in given]
    for axis, names in enumerate(labels):
        if names is not None and len(names) != shape[axis]:
            raise PylmError(f"length of 'dimnames' [{axis + 1}] not equal to array extent, {shape[axis]}")
    return labels


def _as_columns(values: np.ndarray) -> np.ndarray:
    return values[:, None] if values.ndim == 1 else values


def as_matrix(x: Any) -> Matrix:
    """Return a data frame as a matrix, or a vector as one column.

    >>> from pylm import as_matrix
    >>> as_matrix({"a": [1, 2], "b": [3, 4.5]})
         a   b
    [1,] 1 3.0
    [2,] 2 4.5
    """
    return Matrix(_as_columns(as_array(x)).copy(order="K"), *dimnames_of(x))


def t(x: Any) -> Matrix:
    """Return the transpose; a vector becomes one row.

    >>> from pylm import t
    >>> t([1, 2])
         [,1] [,2]
    [1,]    1    2
    """
    return Matrix(_as_columns(as_array(x)).T.copy(order="K"), *dimnames_of(x)[::-1])


def diag(x: Any = None, nrow: int | None = None, ncol: int | None = None, names: bool = True) -> Any:
    """Return the diagonal of a matrix, the matrix with a vector on its diagonal, or an identity of size `x`.

    >>> from pylm import diag
    >>> diag(2)
         [,1] [,2]
    [1,]    1    0
    [2,]    0    1
    """
    values = as_array(1.0 if x is None else x)
    if values.ndim == 2:
        if nrow is not None or ncol is not None:
            raise PylmError("'nrow' or 'ncol' cannot be specified when 'x' is a matrix")
        size = min(values.shape)
        above, beside = (None if labels is None else list(labels[:size]) for labels in dimnames_of(x))
        return Vector(values.diagonal().copy(), above if names and above == beside else None)
    entries = as_numbers(values)
    if nrow is None and ncol is None and len(entries) == 1:
        nrow, entries = _extent(entries, "nrow"), np.ones(1)
    rows = len(entries) if nrow is None else _extent(nrow, "nrow")
    columns = rows if ncol is None else _extent(ncol, "ncol")
    check_length(rows * columns, "diag()")
    if rows * columns and not len(entries):
        raise PylmError("'x' must have positive length")
    result = np.zeros((rows, columns))
    np.fill_diagonal(result, entries)
    return Matrix(result)


def crossprod(x: Any, y: Any = None) -> Matrix:
    """Return `t(x) @ y`, where `y` is `x` by default.

    >>> from pylm import crossprod
    >>> crossprod([1, 2], [3, 4])
         [,1]
    [1,]   11
    """
    left = _as_columns(as_numbers(x))
    right = left if y is None else _as_columns(as_numbers(y, "y"))
    if len(left) != len(right):
        raise PylmError(f"non-conformable arguments: 'x' has {len(left)} rows and 'y' has {len(right)}")
    with np.errstate(all="ignore"):
        return Matrix(left.T @ right, dimnames_of(x)[1], dimnames_of(x if y is None else y)[1])


def solve(a: Any, b: Any = None, tol: float = 2.220446049250313e-16) -> Any:
    """Solve `a @ x = b` for x, or invert `a`; refuse if its reciprocal condition number is under `tol`.

    >>> from pylm import solve
    >>> solve([[2, 0], [1, 1]], [2, 3])
    [1] 1 2
    """
    square = _as_columns(as_numbers(a, "a"))
    size = len(square)
    if square.shape[1] != size or not size:
        raise PylmError(f"'a' ({size} x {square.shape[1]}) must be square, and not empty")
    sides = np.eye(size) if b is None else as_numbers(b, "b")
    if len(sides) != size or not sides.size:
        rows, columns = _as_columns(sides).shape
        raise PylmError(f"'b' ({rows} x {columns}) must be compatible with 'a' ({size} x {size})")
    factors, _, solution, zero = lapack.dgesv(square, sides)
    if zero > 0:
        raise PylmError(f"Lapack routine dgesv: system is exactly singular: U[{zero},{zero}] = 0")
    norm = lapack.dlange("1", square)
    if math.isfinite(norm) and (rcond := lapack.dgecon(factors, norm)[0]) < as_number(tol, "tol"):
        raise PylmError(f"system is computationally singular: reciprocal condition number = {rcond:g}")
    rownames, colnames = dimnames_of(a)
    if sides.ndim == 1:
        return Vector(solution, colnames)
    return Matrix(solution, colnames, rownames if b is None else dimnames_of(b)[1])
