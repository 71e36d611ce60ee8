"""The parameters of a model: their names and sizes, their starting values and their bounds."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pylm.errors import PylmError, suggestion
from pylm.minimize.objective import as_numbers
from pylm.values.vector import Vector

MOST_PARAMETERS = 2000


class Parameter(NamedTuple):
    """One name in `start`: a number or a vector."""

    name: str
    size: int = 1
    element_names: tuple[str, ...] | None = None


class Layout:
    """Where each parameter lies in the flat vector of coefficients, which is called a point."""

    def __init__(self, parameters: tuple[Parameter, ...]) -> None:
        self.parameters = {parameter.name: parameter for parameter in parameters}
        self.spans: dict[str, slice] = {}
        self.size = 0
        for name, size, _ in parameters:
            self.spans[name] = slice(self.size, self.size + size)
            self.size += size

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The name of each coefficient: `a1`, `a2` for the elements of a vector `a`."""
        return tuple(
            f"{name}{place + 1 if size > 1 else ''}"
            for name, size, _ in self.parameters.values()
            for place in range(size)
        )

    def named(self, point: np.ndarray, count: int) -> dict[str, Any]:
        """Return the first `count` parameters as a `start`: a number, or a copy of a vector, for each."""
        return {
            name: point.item(self.spans[name].start)
            if size == 1 and names is None
            else Vector(point[self.spans[name]].copy(), names)
            for name, size, names in list(self.parameters.values())[:count]
        }


class Bounds(NamedTuple):
    lower: np.ndarray
    upper: np.ndarray


def named_values(given: Any) -> Mapping[Any, Any] | None:
    """Return a dict, a Series, a named vector or a list of R's as a mapping; None if `given` has no names."""
    if isinstance(given, Mapping):
        return given
    if isinstance(given, pd.Series):
        return dict(given.items()) if given.index.inferred_type == "string" else None
    names = given.keys() if hasattr(given, "keys") else getattr(given, "names", None)
    if names is None:
        return None
    if len(set(names)) < len(names):
        raise PylmError(f"the names of the parameters must differ, and these are {', '.join(names)}")
    return {name: given[name] for name in names}


def read_start(start: Any) -> tuple[tuple[Parameter, ...], np.ndarray]:
    """Return the parameters that `start` names, and the point that it gives."""
    named = named_values(start)
    if not named:
        raise PylmError(
            f'\'start\' must name each parameter, as in start={{"a": 1, "b": 0.5}}, not be {start!r:.60}'
        )
    parameters, point = [], list[float]()
    for name, given in named.items():
        is_plain = type(given) is float or type(given) is int
        numbers = [given] if is_plain else as_numbers(given, f"the starting value of '{name}'").tolist()
        if not numbers or not all(map(math.isfinite, numbers)):
            raise PylmError(f"the starting value of '{name}' must be finite, not {given!r:.60}")
        elements = None if is_plain else _element_names(given)
        parameters.append(Parameter(str(name), len(numbers), elements))
        point += numbers
    if len(point) > MOST_PARAMETERS:
        raise PylmError(f"'start' has {len(point):,} values, and a model may have {MOST_PARAMETERS:,}")
    return tuple(parameters), np.array(point, dtype=np.float64)


def _element_names(given: Any) -> tuple[str, ...] | None:
    names = given.keys() if hasattr(given, "keys") else getattr(given, "names", None)
    return None if names is None else tuple(map(str, names))


def read_bounds(lower: Any, upper: Any, layout: Layout) -> Bounds | None:
    """Return the bounds of each coefficient, or None if none is finite."""
    if lower is None and upper is None:
        return None
    bounds = Bounds(_side("lower", lower, -np.inf, layout), _side("upper", upper, np.inf, layout))
    for label, low, high in zip(layout.labels, *bounds):
        if not low <= high:
            raise PylmError(f"inconsistent bounds: '{label}' must lie from {low:g} up to {high:g}")
    return bounds if (bounds.lower > -np.inf).any() or (bounds.upper < np.inf).any() else None


def _side(argument: str, given: Any, default: float, layout: Layout) -> np.ndarray:
    side, named = np.full(layout.size, default), named_values(given)
    if named is None:
        return side if given is None else _repeated(given, f"'{argument}'", layout.size)
    spans = {label: slice(place, place + 1) for place, label in enumerate(layout.labels)} | layout.spans
    for name, value in named.items():
        if name not in spans:
            hint = suggestion(str(name), spans)
            raise PylmError(f"'{argument}' names '{name}', which is not a parameter.{hint}")
        side[spans[name]] = _repeated(value, f"'{argument}' of '{name}'", len(side[spans[name]]))
    return side


def _repeated(given: Any, what: str, size: int) -> np.ndarray:
    numbers = as_numbers(given, what)
    if not len(numbers) or size % len(numbers):
        raise PylmError(
            f"{what} has {len(numbers)} values for {size} parameters: give one, one for each, or a dict"
        )
    return np.resize(numbers, size)
