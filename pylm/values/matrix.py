"""R's matrix: a two-dimensional numpy array with optional row and column names."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError
from pylm.printing.matrices import format_matrix
from pylm.values.labels import Labels, locate, pandas_index, select
from pylm.values.named_array import NamedArray, define_operators
from pylm.values.vector import Vector


class Matrix(NamedArray):
    """A numpy array that carries row and column names and prints as in R.

    Neither the values nor the names are copied. `titles` names the two dimensions. In arithmetic, a vector
    with one element for each row runs down the columns, as in R, even if the matrix is square.

    >>> m = Matrix([[1.0, 2.0], [3.0, 4.0]], ["a", "b"], ["x", "y"])
    >>> m.T @ m
       x  y
    x 10 14
    y 14 20
    >>> m["b", "x"]
    3.0
    """

    rownames: Labels = None
    colnames: Labels = None
    titles: tuple[str, str] | None = None

    def __new__(
        cls,
        values: Any,
        rownames: Labels = None,
        colnames: Labels = None,
        attrs: dict[str, Any] | None = None,
        titles: tuple[str, str] | None = None,
    ) -> "Matrix":
        matrix = np.asarray(values).view(cls)
        if matrix.ndim != 2:
            raise PylmError(f"a matrix has two dimensions, and these values have {matrix.ndim}")
        n_rows, n_columns = matrix.shape
        if rownames is not None and len(rownames) != n_rows:
            raise _wrong_extent(1, len(rownames), f"{n_rows} rows")
        if colnames is not None and len(colnames) != n_columns:
            raise _wrong_extent(2, len(colnames), f"{n_columns} columns")
        matrix.rownames, matrix.colnames = rownames, colnames
        if attrs or titles:
            matrix.attrs, matrix.titles = attrs, titles
        return matrix

    def _locate(self, key: Any) -> tuple[Any, Any] | None:
        """An index as its rows and its columns, or None if only numpy gives it a meaning."""
        if self.ndim != 2:
            return None
        if type(key) is not tuple:
            is_column = isinstance(key, str) and key not in (() if self.rownames is None else self.rownames)
            key = (slice(None), key) if is_column and self.colnames is not None else (key, slice(None))
        if len(key) != 2 or any(part is None or part is Ellipsis for part in key):
            return None
        rows, columns = locate(self.rownames, key[0]), locate(self.colnames, key[1])
        return None if getattr(rows, "ndim", 0) > 1 or getattr(columns, "ndim", 0) > 1 else (rows, columns)

    def __getitem__(self, key: Any) -> Any:
        values, place = self.view(np.ndarray), self._locate(key)
        if place is None:
            return values[key]
        rows, columns = place
        part = values[_crossed(rows, columns)]
        if not isinstance(part, np.ndarray):
            return part.item() if isinstance(part, np.generic) else part
        if part.ndim == 2:
            names = select(self.rownames, rows), select(self.colnames, columns)
            return Matrix(part, *names, titles=self.titles)
        if isinstance(rows, slice) or np.ndim(rows):
            return Vector(part, select(self.rownames, rows))
        return Vector(part, select(self.colnames, columns))

    def __setitem__(self, key: Any, value: Any) -> None:
        place = self._locate(key)
        self.view(np.ndarray)[key if place is None else _crossed(*place)] = value

    def __neg__(self) -> Any:
        return self * -1

    def __array_function__(self, func: Any, types: Any, args: Any, kwargs: Any) -> Any:
        result = super().__array_function__(func, types, args, kwargs)
        if len(args) != 1 or kwargs or self.ndim != 2 or args[0] is not self:
            return result
        if func is np.linalg.inv:
            return Matrix(result, self.colnames, self.rownames)
        return self.diagonal() if func is np.diag or func is np.diagonal else result

    def diagonal(self, *args: Any, **kwargs: Any) -> Any:
        """The diagonal, named if the rows and the columns have the same names."""
        values = self.view(np.ndarray).diagonal(*args, **kwargs)
        if args or kwargs or self.rownames is None or self.colnames is None:
            return values
        names = list(self.rownames[: len(values)])
        return Vector(values, names if names == list(self.colnames[: len(values)]) else None)

    def transpose(self, *axes: Any) -> Any:
        """The transpose, with the names."""
        if self.ndim != 2 or axes not in ((), (None,), (1, 0), ((1, 0),)):
            return self.view(np.ndarray).transpose(*axes)
        titles = self.titles and (self.titles[1], self.titles[0])
        return Matrix(self.view(np.ndarray).T, self.colnames, self.rownames, self.attrs, titles)

    T = property(transpose)

    def squeeze(self, axis: Any = None) -> Any:
        """R's `drop`: a single row or column as a vector, with its names."""
        if axis is None and self.ndim == 2 and self.size > 1:
            return self[:, 0] if self.shape[1] == 1 else self[0] if len(self) == 1 else self
        return self.view(np.ndarray).squeeze(axis)

    def to_pandas(self) -> pd.DataFrame:
        """A DataFrame of a copy of the values. A result for each row of the data gets the data's index."""
        return pd.DataFrame(
            np.array(self), pandas_index(self.rownames), pandas_index(self.colnames), copy=False
        )

    def format(self, digits: int | None = None, **arguments: Any) -> str:
        """R's printed text. The arguments are `quote`, `na_print`, `print_gap`, `right`, `max`, `width`."""
        from pylm.values.display import format_value, with_attributes

        if self.ndim != 2:
            return format_value(self.view(np.ndarray), digits, **arguments)
        text = format_matrix(self, self.rownames, self.colnames, self.titles, digits=digits, **arguments)
        return with_attributes(text, self.attrs, digits, **arguments)

    def _export_table(self, digits: int | None) -> Any:
        from pylm.values.table import Table

        values = self.view(np.ndarray)
        table = Table({str(j): column for j, column in enumerate(values.T)}, self.rownames)
        colnames = [""] * values.shape[1] if self.colnames is None else list(self.colnames)
        return table._export_table(digits)._replace(colnames=colnames)


def _wrong_extent(axis: int, length: int, extent: str) -> PylmError:
    return PylmError(f"length of 'dimnames' [{axis}] not equal to array extent: {length} names for {extent}")


def _crossed(rows: Any, columns: Any) -> Any:
    """Two lists select every pair of a row and a column, as in R; numpy would pair them off."""
    if getattr(rows, "ndim", 0) and getattr(columns, "ndim", 0):
        return np.ix_(rows, columns)
    return rows, columns


def _operator(ufunc: np.ufunc, reflected: bool) -> Callable[[Matrix, Any], Any]:
    return lambda self, other: self._combine(ufunc, other, reflected)


define_operators(Matrix, _operator)
