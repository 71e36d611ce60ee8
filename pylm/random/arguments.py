"""What R's generators share: the number of draws, recycled parameters, and draws that are not random."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from pylm.base.inputs import as_numbers
from pylm.base.limits import MAX_LENGTH, check_length
from pylm.errors import PylmError, warn
from pylm.random.indices import LARGEST_INTEGER
from pylm.values.missing import NA, NAN
from pylm.values.vector import Vector


class Family(NamedTuple):
    """A distribution. Its functions take each parameter as a number, or as an array of one a draw."""

    parameters: tuple[str, ...]
    is_random: Callable[..., Any]
    """Where the parameters call for a draw. Elsewhere the stream is left alone."""
    otherwise: Callable[..., Any]
    """The value there: the limit of the distribution, or NaN if the parameters are invalid."""
    draw: Callable[..., Any]
    """From the count and the parameters to an array, or to a number if the count is 1."""
    whole: bool = False


def generate(family: Family, n: Any, *given: Any) -> Any:
    """What R's generator for `family` returns: a plain number for one draw, and otherwise a Vector."""
    count = n if type(n) is int and 0 <= n <= MAX_LENGTH else draw_count(n)
    parameters: Any = given
    for value in given:
        if type(value) is not float and type(value) is not int:
            parameters = [_recycled(value, name, count) for value, name in zip(given, family.parameters)]
            if any(value is None for value in parameters):
                return _result(_invalid(np.full(count, NA), NA), family)
            break
    if count == 1 and family.is_random(*parameters):
        value = family.draw(1, *parameters)
        if value == value:
            return int(value) if family.whole else float(value)
        return _result(_invalid(np.array([NAN]), NAN), family)
    with np.errstate(all="ignore"):
        return _result(_draw_where_random(family, count, parameters), family)


def draw_count(n: Any) -> int:
    """The number of draws that `n` asks for: itself, or its length if it is a vector."""
    if hasattr(n, "__len__") and not isinstance(n, str) and (length := np.size(n)) != 1:
        return length
    return whole_count(n, "n", "invalid arguments")


def whole_count(value: Any, name: str, complaint: str) -> int:
    """One number, zero or more, rounded down as R rounds sizes."""
    numbers = np.empty(0) if value is None else as_numbers(value, name)
    if numbers.size != 1 or not 0 <= numbers.item() < math.inf:
        shown = repr(numbers.item()) if numbers.size == 1 else f"{numbers.size} numbers"
        raise PylmError(f"{complaint}: '{name}' must be one number, zero or more, not {shown}")
    check_length(numbers.item(), f"'{name}'")
    return int(numbers.item())


def parameter(value: Any, name: str) -> Any:
    """A parameter as a number if it is one, and otherwise as a flat array."""
    if type(value) is float or type(value) is int:
        return value
    if value is None:
        raise PylmError(f"invalid arguments: '{name}' must be numeric, not None")
    numbers = as_numbers(value, name).ravel(order="F")
    return numbers.item() if len(numbers) == 1 else numbers


def _recycled(value: Any, name: str, count: int) -> Any:
    """One value for each draw; a number if they are all the same, and None if there are none."""
    values = parameter(value, name)
    if not isinstance(values, np.ndarray):
        return values
    if not len(values):
        return None
    first, values = values.item(0), values[:count]
    if count <= 1 or (first == values[-1] and (values == first).all()):
        return first
    return values if len(values) == count else np.tile(values, -(-count // len(values)))[:count]


def _draw_where_random(family: Family, count: int, parameters: Any) -> np.ndarray:
    random = family.is_random(*parameters)
    if count and (random.all() if isinstance(random, np.ndarray) else random):
        values = family.draw(count, *parameters)
        return values if family.whole or not math.isnan(values.min()) else _invalid(values, NAN)
    values = np.full(count, family.otherwise(*parameters), float)
    if isinstance(random, np.ndarray) and (rows := random.nonzero()[0]).size:
        chosen = rows if len(rows) > 1 else rows[0]
        own = [value[chosen] if isinstance(value, np.ndarray) else value for value in parameters]
        values[rows] = family.draw(len(rows), *own)
    return _invalid(values, NA if family.whole else NAN)


def _invalid(values: np.ndarray, mark: float) -> np.ndarray:
    """Warn of any draw without a value, and mark it as R would print it."""
    missing = np.isnan(values)
    if missing.any():
        warn("NAs produced")
        values[missing] = mark
    return values


def _result(values: np.ndarray, family: Family) -> Any:
    if family.whole and values.max(initial=0) <= LARGEST_INTEGER:
        values = values.astype(np.int64)
    return values.item() if len(values) == 1 else Vector(values)
