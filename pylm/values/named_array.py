"""What vectors and matrices share: how numpy may treat an array that carries names.

A new array has no names unless code here or in a subclass gives it some. So an operation of numpy's that
this file does not know can lose names, but never leave them on the wrong elements.
"""

from collections.abc import Callable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pylm.errors import PylmError
from pylm.printing.rounding import round_numbers
from pylm.values.export import Exportable
from pylm.values.printable import Printable

# numpy's functions that do their work through a method or an operator that looks after the names.
THROUGH_METHODS = frozenset(
    {np.round, np.around, np.clip, np.sort, np.take, np.transpose, np.squeeze, np.diff, np.flip}
    | {np.cumsum, np.cumprod}
)


def _bare(value: Any) -> Any:
    if isinstance(value, NamedArray):
        return value.view(np.ndarray)
    return type(value)(map(_bare, value)) if type(value) in (list, tuple) else value


def _plain_number(result: Any) -> Any:
    # A numpy bool stays one, so that ~ still negates it.
    return result.item() if isinstance(result, np.number) else result


def _without_names(name: str) -> Callable[..., Any]:
    """The ndarray method `name`, on the bare array. pandas and numpy.ma rely on its numpy scalars."""
    method = getattr(np.ndarray, name)

    def call(self: "NamedArray", /, *args: Any, **kwargs: Any) -> Any:
        return method(self.view(np.ndarray), *args, **kwargs)

    call.__name__, call.__doc__ = name, f"As `numpy.ndarray.{name}`; the result has no names."
    return call


class NamedArray(Printable, Exportable, np.ndarray):
    """The base of `Vector` and `Matrix`. `attrs` holds R's other attributes, which print after the values."""

    attrs: dict[str, Any] | None = None

    # Above a Series and below a DataFrame: `series + vector` is ours to compute, by position.
    __pandas_priority__ = 3500

    def like(self, values: NDArray[Any]) -> Self:
        """`values`, which have this array's shape, with its names and attributes."""
        result = values.view(type(self))
        result.__dict__.update(self.__dict__)
        return result

    def _combine(self, ufunc: np.ufunc, other: Any, reflected: bool) -> Any:
        """Apply a binary operator in the cases that are not worth a fast path."""
        from pylm.values.arithmetic import combine

        return combine(ufunc, other, self) if reflected else combine(ufunc, self, other)

    def __matmul__(self, other: Any) -> Any:
        return self._combine(np.matmul, other, False)

    def __rmatmul__(self, other: Any) -> Any:
        return self._combine(np.matmul, other, True)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Keep the names through elementwise functions, and only through those."""
        if array is self:
            return self
        if context is None or context[0].signature or array.shape != self.shape:
            return array[()] if return_scalar else array.view(np.ndarray)
        return self.like(array)

    def __array_function__(self, func: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if func in THROUGH_METHODS:
            return super().__array_function__(func, types, args, kwargs)
        kwargs = {name: _bare(value) for name, value in kwargs.items()}
        implementation = getattr(func, "_implementation", func)
        return _plain_number(implementation(*_bare(args), **kwargs))

    def __abs__(self) -> Any:
        return self.like(np.absolute(self, subok=False))

    def __iter__(self) -> Iterator[Any]:
        return iter(self.tolist()) if self.ndim == 1 else (self[i] for i in range(len(self)))

    def __contains__(self, value: object) -> bool:
        return value in self.view(np.ndarray)

    def __float__(self) -> float:
        return float(self._only_element())

    def __int__(self) -> int:
        return int(self._only_element())

    def _only_element(self) -> Any:
        if self.size != 1:
            raise TypeError(f"only an array of one element is a number, and this has {self.size}")
        return self.item()

    def __format__(self, specification: str) -> str:
        return format(self._only_element(), specification) if specification else str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), self.view(np.ndarray), self._state())

    def _state(self) -> dict[str, Any]:
        """The names and attributes, for pickling."""
        return vars(self)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return self.__reduce__()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Self:
        return self.copy()

    def copy(self, order: Any = "C") -> Self:
        """A copy that can be written to, with the same names."""
        return self.like(self.view(np.ndarray).copy(order))

    def astype(self, *args: Any, **kwargs: Any) -> Any:
        """The values in another type, with the same names."""
        return self.like(self.view(np.ndarray).astype(*args, **kwargs))

    def round(self, decimals: Any = 0, out: Any = None) -> Any:
        """Round as R's `round` does, keeping the names."""
        if self.dtype != np.float64 or out is not None:
            return self.like(self.view(np.ndarray).round(decimals, out))
        return self.like(round_numbers(self, decimals))

    def __round__(self, ndigits: int = 0) -> Any:
        return self.round(ndigits)

    def sort(self, *args: Any, **kwargs: Any) -> None:
        """Sort in place. The names no longer fit, and are dropped."""
        self.view(np.ndarray).sort(*args, **kwargs)
        self.__dict__.clear()

    def partition(self, *args: Any, **kwargs: Any) -> None:
        """Partition in place. The names no longer fit, and are dropped."""
        self.view(np.ndarray).partition(*args, **kwargs)
        self.__dict__.clear()

    def resize(self, *args: Any, **kwargs: Any) -> None:
        """Refuse, as the names would no longer fit."""
        raise PylmError("an array with names cannot be resized in place: use np.resize")

    sum = _without_names("sum")
    prod = _without_names("prod")
    mean = _without_names("mean")
    var = _without_names("var")
    std = _without_names("std")
    min = _without_names("min")
    max = _without_names("max")
    any = _without_names("any")
    all = _without_names("all")
    argmin = _without_names("argmin")
    argmax = _without_names("argmax")
    argsort = _without_names("argsort")
    dot = _without_names("dot")
    trace = _without_names("trace")
    diagonal = _without_names("diagonal")
    reshape = _without_names("reshape")
    ravel = _without_names("ravel")
    flatten = _without_names("flatten")


def _restore(kind: type[NamedArray], values: NDArray[Any], state: dict[str, Any]) -> NamedArray:
    result = values.view(kind)
    for name, value in state.items():
        setattr(result, name, value)
    return result


ARITHMETIC: dict[str, np.ufunc] = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "truediv": np.divide,
    "floordiv": np.floor_divide,
    "mod": np.remainder,
    "pow": np.power,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
}
COMPARISONS: dict[str, np.ufunc] = {
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
    "eq": np.equal,
    "ne": np.not_equal,
}


def _in_place(name: str) -> Callable[[NamedArray, Any], Any]:
    """`x += y` writes into `x` where it can, and otherwise (`x` is read-only, say) makes a new array."""

    def operator(self: NamedArray, other: Any) -> Any:
        result = getattr(self, name)(other)
        if result is NotImplemented or not self.flags.writeable:
            return result
        if result.shape != self.shape or result.dtype != self.dtype:
            return result
        self.view(np.ndarray)[...] = result
        return self

    return operator


def define_operators(kind: type[NamedArray], make: Callable[[np.ufunc, bool], Callable[..., Any]]) -> None:
    """Give `kind` every binary operator, each built by `make(ufunc, reflected)`."""
    for name, ufunc in (ARITHMETIC | COMPARISONS).items():
        setattr(kind, f"__{name}__", make(ufunc, False))
    for name, ufunc in ARITHMETIC.items():
        setattr(kind, f"__r{name}__", make(ufunc, True))
        setattr(kind, f"__i{name}__", _in_place(f"__{name}__"))
