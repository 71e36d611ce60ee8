"""R's vector: a one-dimensional numpy array with optional names."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError
from pylm.printing.vectors import format_vector
from pylm.values.labels import Labels, locate, pandas_index, select
from pylm.values.named_array import COMPARISONS, NamedArray, define_operators

NUMBERS = frozenset({float, int, np.float64, np.int64})
LOGICAL, DOUBLE = np.dtype(bool), np.dtype(np.float64)
MOST_COMPLETIONS = 10_000
MINUS_ONE = np.array(-1.0)
SIMPLE_POWERS: dict[float, np.ufunc] = {2: np.square, 0.5: np.sqrt}


class Vector(NamedArray):
    """A numpy array that carries names and prints as in R. Arithmetic pairs elements by position.

    Neither the values nor the names are copied. An array of objects stands for logicals, integers or
    text with None for NA.

    >>> x = Vector([1.5, 2.0], ["a", "b"])
    >>> x * 2
    a b
    3 4
    >>> x["b"], x[0]
    (2.0, 1.5)
    """

    __slots__ = ("names",)  # a dict for each intermediate result would cost as much as the arithmetic
    names: Labels

    def __array_finalize__(self, parent: Any) -> None:
        self.names = None

    def __new__(cls, values: Any, names: Labels = None, attrs: dict[str, Any] | None = None) -> "Vector":
        vector = np.asarray(values).view(cls)
        if vector.ndim != 1:
            if vector.ndim:
                raise PylmError(f"a vector has one dimension, and these values have {vector.ndim}")
            vector = vector.reshape(1).view(cls)
        if names is not None:
            if len(names) != len(vector):
                raise PylmError(
                    f"'names' attribute [{len(names)}] must be the same length as the vector [{len(vector)}]"
                )
            vector.names = names
        if attrs:
            vector.attrs = attrs
        return vector

    def __getitem__(self, key: Any) -> Any:
        if type(key) is int and self.ndim == 1:
            return self.item(key)
        values = self.view(np.ndarray)
        if values.ndim != 1:
            return values[key]
        if type(key) is tuple:
            if len(key) != 1:
                return values[key]
            (key,) = key
        key = slice(None) if key is Ellipsis else locate(self.names, key)
        part = values[key]
        if not isinstance(part, np.ndarray):
            return part.item() if isinstance(part, np.generic) else part
        return Vector(part, select(self.names, key)) if part.ndim == 1 else part

    def like(self, values: Any) -> Any:
        """`values`, which have this vector's length, with its names and attributes."""
        result = values.view(Vector)
        result.names = self.names
        if self.attrs:
            result.attrs = self.attrs
        return result

    def __setitem__(self, key: Any, value: Any) -> None:
        self.view(np.ndarray)[key if type(key) is tuple else locate(self.names, key)] = value

    def _ipython_key_completions_(self) -> list[str]:
        return [] if self.names is None else list(self.names[:MOST_COMPLETIONS])

    def __neg__(self) -> Any:
        if self.dtype is not DOUBLE:
            return self * -1
        # Unlike negation, a product leaves the sign of a missing value alone, and so it still prints as NA.
        return self.like(np.multiply(self, MINUS_ONE, subok=False))

    def __matmul__(self, other: Any) -> Any:
        is_alike = type(other) in (Vector, np.ndarray) and other.ndim == 1 and self.shape == other.shape
        if is_alike and self.dtype is other.dtype is DOUBLE:
            return float(np.matmul(self, other, subok=False))
        return super().__matmul__(other)

    def take(self, indices: Any, axis: Any = None, out: Any = None, mode: Any = "raise") -> Any:
        """The elements at `indices`, with their names."""
        if mode == "raise" and out is None and self.ndim == 1 and np.asarray(indices).dtype != bool:
            return self[indices]
        return self.view(np.ndarray).take(indices, axis, out, mode)

    def sort(self, *args: Any, **kwargs: Any) -> None:
        """Sort in place; each name moves with its element."""
        names = None if self.names is None else select(self.names, self.argsort(kind="stable"))
        super().sort(*args, **kwargs)
        self.names = names

    def partition(self, *args: Any, **kwargs: Any) -> None:
        """Partition in place. The names no longer fit, and are dropped."""
        super().partition(*args, **kwargs)
        self.names = None

    def _state(self) -> dict[str, Any]:
        return {**vars(self), "names": self.names}

    def cumsum(self, *args: Any, **kwargs: Any) -> Any:
        """The running sums, with the names."""
        return Vector(self.view(np.ndarray).cumsum(*args, **kwargs), self.names)

    def cumprod(self, *args: Any, **kwargs: Any) -> Any:
        """The running products, with the names."""
        return Vector(self.view(np.ndarray).cumprod(*args, **kwargs), self.names)

    def transpose(self, *axes: Any) -> Any:
        """The vector itself, as in numpy. R's `t` makes a row of it."""
        return self if self.ndim == 1 else self.view(np.ndarray).transpose(*axes)

    T = property(transpose)

    def to_pandas(self) -> pd.Series:
        """A Series of a copy of the values. A result for each row of the data gets the data's index."""
        return pd.Series(np.array(self), index=pandas_index(self.names), copy=False)

    def format(self, digits: int | None = None, **arguments: Any) -> str:
        """R's printed text. The arguments are `quote`, `na_print`, `print_gap`, `right`, `max`, `width`."""
        if self.ndim == 1 and not self.attrs:
            return format_vector(self, self.names, digits=digits, **arguments)
        from pylm.values.display import format_value, with_attributes

        values = Vector(self, self.names) if self.ndim == 1 else self.view(np.ndarray)
        return with_attributes(format_value(values, digits, **arguments), self.attrs, digits, **arguments)

    def _export_table(self, digits: int | None) -> Any:
        from pylm.values.table import Table

        return Table({"x": self}, self.names)._export_table(digits)


def _operator(ufunc: np.ufunc, reflected: bool) -> Callable[[Vector, Any], Any]:
    """A binary operator with a short path for a number or a vector: optimisers call these in their loops."""
    counts_logicals, is_power = ufunc is np.add, ufunc is np.power and not reflected
    ndarray = np.ndarray

    def operator(self: Vector, other: Any) -> Any:
        kind, names = type(other), self.names
        if kind is Vector:
            if names is None:
                names = other.names
            if other.attrs or len(self) != len(other):
                return self._combine(ufunc, other, reflected)
        elif kind is ndarray:
            if other.ndim != 1 or len(self) != len(other):
                return self._combine(ufunc, other, reflected)
        elif kind not in NUMBERS:
            return self._combine(ufunc, other, reflected)
        try:
            if is_power and kind in NUMBERS and other in SIMPLE_POWERS:
                values = SIMPLE_POWERS[other](self, subok=False)
            else:
                values = ufunc(other, self, subok=False) if reflected else ufunc(self, other, subok=False)
        except (TypeError, ValueError):
            return self._combine(ufunc, other, reflected)
        if counts_logicals and values.dtype is LOGICAL:
            return self._combine(ufunc, other, reflected)
        result = values.view(Vector)
        result.names = names
        if self.attrs and ufunc not in COMPARISONS.values():
            result.attrs = self.attrs
        return result

    return operator


define_operators(Vector, _operator)
