"""The border with the user's function: what it is handed, what it may return, and its arithmetic."""

import math
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError, warn
from pylm.values.matrix import Matrix
from pylm.values.vector import Vector

LARGEST = sys.float_info.max
EPSILON = sys.float_info.epsilon
MOST_PARAMETERS = 10_000
_WARNS_OF_NAN = ("log", "sqrt", "sin", "cos", "tan", "arc")


class Scalar(np.float64):
    """A lone parameter: a number to `math`, which also answers `p[0]` as R's answers `p[1]`."""

    def __getitem__(self, position: Any) -> Any:
        return np.array([self])[position]

    def __repr__(self) -> str:
        return repr(float(self))


class Start:
    """The user's starting values, and the form in which points go back to the user."""

    __slots__ = ("_given", "is_scalar", "names", "values")

    def __init__(self, given: Any, argument: str) -> None:
        self._given = given
        self.names = _names_of(given)
        if isinstance(given, Mapping):
            given = [as_number(given[name], f"'{argument}[{name!r}]'") for name in given]
        self.values = as_numbers(given, f"'{argument}'")
        self.is_scalar = np.ndim(given) == 0

    def bind(self, function: Any, argument: str, args: tuple, kwargs: dict) -> Callable[[np.ndarray], Any]:
        """Return `function` as a function of a bare array alone, which it may keep or change."""
        bound, names = with_arguments(function, argument, args, kwargs), self.names
        if names is not None:
            return lambda point: bound(Vector(point, names))
        if self.is_scalar:
            return lambda point: bound(Scalar(point[0]))
        return bound

    def unnamed(self, point: np.ndarray) -> Vector | float:
        """Return one number for each parameter, without names."""
        return float(point[0]) if self.is_scalar else Vector(point)

    def like(self, point: np.ndarray) -> Vector | Matrix | float:
        """Return `point` with the names and shape of the starting values."""
        given = self._given
        if isinstance(given, np.ndarray) and given.ndim == 2:
            labels = (given.rownames, given.colnames) if isinstance(given, Matrix) else (None, None)
            return Matrix(point.reshape(given.shape, order="F"), *labels)
        return self.unnamed(point) if self.names is None else Vector(point, self.names)


def _names_of(given: Any) -> Sequence[str] | None:
    if isinstance(given, Mapping):
        return tuple(map(str, given))
    if isinstance(given, pd.Series):
        return None if pd.api.types.is_integer_dtype(given.index) else tuple(map(str, given.index))
    return given.names if isinstance(given, Vector) else None


def with_arguments(function: Any, argument: str, args: tuple, kwargs: dict) -> Callable[[Any], Any]:
    """Return `function` with the further arguments filled in, as R's `...` passes them."""
    if not callable(function):
        raise PylmError(f"'{argument}' is not a function but {type(function).__name__}")
    if args or kwargs:
        return lambda point: function(point, *args, **kwargs)
    return function


def as_numbers(given: Any, what: str) -> np.ndarray:
    """Return a fresh flat array of the numbers in `given`, a matrix column by column."""
    if given is None:
        raise PylmError(f"{what} must be numeric, not None")
    if isinstance(given, Mapping):
        given = list(given.values())
    try:
        array = np.asarray(given)
        if array.dtype.kind == "O":
            array = np.where(pd.isna(array), math.nan, array).astype(float)
    except (TypeError, ValueError):
        array = None
    if array is None or array.dtype.kind not in "fiub":
        raise PylmError(f"{what} must be numeric, not {given!r:.60}")
    return array.astype(float).ravel(order="F")


def as_number(given: Any, what: str) -> float:
    """Return the one number that `given` is or holds."""
    if isinstance(given, float):
        return float(given)
    numbers = as_numbers(given, what)
    if numbers.size != 1:
        raise PylmError(f"{what} evaluates to length {numbers.size} not 1: it must be a single number")
    return numbers.item()


def require_room_for_square(size: int, method: str) -> None:
    """Refuse a number of parameters whose square matrices would exhaust memory."""
    if size > MOST_PARAMETERS:
        raise PylmError(
            f"{method} keeps a {size} x {size} matrix, too large to hold: "
            'use optim\'s method "L-BFGS-B" or "CG", without a Hessian'
        )


def finite_stand_in(value: float) -> float:
    """Return the finite number that `optimize` and `nlm` put for a value that is not, with R's warning."""
    if value == -math.inf:
        warn("-Inf replaced by maximally negative value")
        return -LARGEST
    warn(f"{'Inf' if value == math.inf else 'NA/NaN'} replaced by maximum positive value")
    return LARGEST


class _NaNReporter:
    """Receives numpy's reports of invalid operations, and passes on the first that R would warn of."""

    has_warned = False

    def write(self, report: str) -> None:
        if not self.has_warned and report.split()[-1].startswith(_WARNS_OF_NAN):
            self.has_warned = True
            warn("NaNs produced")


def r_arithmetic() -> np.errstate:
    """Return a context where numpy warns as R does: of `log(-1)`, but not of overflow or `1/0`.

    A search strays where the objective overflows as a matter of course. Whatever the user has
    told numpy to do other than warn stays in force.
    """
    modes = np.geterr()
    changes: dict[str, Any] = {kind: "ignore" for kind, mode in modes.items() if mode == "warn"}
    if "invalid" in changes and not {"call", "log"} & set(modes.values()):
        changes |= {"invalid": "log", "call": _NaNReporter()}
    return np.errstate(**changes)
