"""Evaluate, and differentiate by differences, the parts of a model that the tape cannot take apart."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from pylm.errors import PylmError
from pylm.language import kinds
from pylm.language.calling import match_arguments, split_arguments
from pylm.language.environment import Environment
from pylm.language.evaluate import evaluate
from pylm.language.functions import UserFunction, _handed_over
from pylm.language.kinds import Value
from pylm.language.reading import read_value
from pylm.language.syntax import Call, Expr, Name
from pylm.linalg.triangle import norm
from pylm.nonlinear.curves.parameters import Bounds, Layout
from pylm.nonlinear.curves.plan import Opaque
from pylm.nonlinear.curves.variables import environment_of
from pylm.values.vector import Vector

CENTRAL_STEP = np.finfo(float).eps ** (1 / 3)
_WELL_SIZED = (1e-8, 1e-3)  # for the relative change that a central difference brings


class OpaquePart:
    """An `Opaque` with its data: a function of the point."""

    def __init__(
        self, opaque: Opaque, layout: Layout, known: Mapping[str, Value], functions: Mapping[str, Any]
    ) -> None:
        self.opaque, self.layout, self.known, self.functions = opaque, layout, known, functions
        spans = [layout.spans[name] for name in opaque.parameters]
        self.positions = [position for span in spans for position in range(span.start, span.stop)]
        expr = opaque.expr
        if isinstance(expr, Call) and expr.function in functions:
            self._compute = self._direct_call(expr)
        else:
            self._compute = self._general(expr)

    def _environment(self, point: np.ndarray) -> Environment:
        environment = environment_of(self.known, self.functions)
        for name in self.opaque.parameters:
            values, names = point[self.layout.spans[name]], self.layout.parameters[name].element_names
            environment.inputs[name] = values if names is None else Vector(values, names)
        return environment

    def _general(self, expr: Expr) -> Callable[[np.ndarray], Value]:
        return lambda point: evaluate(expr, self._environment(point))

    def _direct_call(self, call: Call) -> Callable[[np.ndarray], Value]:
        """Match the arguments once. Hand over numpy's scalars, which give NaN or Inf where floats raise."""
        user: UserFunction = self.functions[call.function]
        if any(value is None for _, value in call.arguments):
            return self._general(call)
        names = tuple(name for name, _ in call.arguments)
        keywords = match_arguments(user.function, user.name, names) if any(names) else None
        getters = [self._getter(value) for _, value in call.arguments if value]

        def compute(point: np.ndarray) -> Value:
            values = [getter(point) for getter in getters]
            args, kwargs = split_arguments(keywords, values) if keywords else (values, {})
            return read_value(user.function(*args, **kwargs), user.name + "()")

        return compute

    def _getter(self, argument: Expr) -> Callable[[np.ndarray], Any]:
        name = argument.name if isinstance(argument, Name) else None
        if name in self.opaque.parameters and self.layout.parameters[name].size == 1:
            position = self.layout.spans[name].start
            return lambda point: point[position]
        if name and name in self.known and type(column := _handed_over(self.known[name])) is np.ndarray:
            return lambda point: column.copy()
        compute = self._general(argument)

        def handed_over(point: np.ndarray) -> Any:
            value = _handed_over(compute(point))
            return np.float64(value) if type(value) is float else value

        return handed_over

    def value(self, point: np.ndarray) -> Value:
        """Return the value at `point`, with whatever names it has."""
        return self._compute(point)

    def numbers(self, point: np.ndarray) -> np.ndarray:
        """Return the value at `point`: a vector or a matrix."""
        return kinds.numbers(self._compute(point), f"the model, in {self.opaque.text}")

    def column(self, point: np.ndarray, count: int) -> np.ndarray:
        """Return the value at `point`: one number, or one for each of `count` rows."""
        values = self.numbers(point)
        if values.shape == (count,) or values.shape == (1,):
            return values
        if isinstance(self.opaque.expr, Name) and not count % len(values):
            return np.resize(values, count)
        return as_column(values, count, self.opaque.text)

    def at_each(self, points: np.ndarray, count: int) -> np.ndarray:
        """Return a row of values for each column of `points`, evaluating none twice as the last."""
        rows = points.T
        last = self.column(rows[-1], count)
        values = np.empty((len(rows), len(last)))
        own = rows[:, self.positions].tolist()
        for place, row in enumerate(own):
            values[place] = last if row == own[-1] else self.column(rows[place], count)
        return values

    def slopes(
        self, point: np.ndarray, centre: np.ndarray, count: int, bounds: Bounds | None
    ) -> Iterator[tuple[int, np.ndarray]]:
        """Yield each position that this part reads, with the derivative. `centre` is the value at `point`."""
        for position in self.positions:
            yield position, central_slope(lambda at: self.column(at, count), point, centre, position, bounds)


def central_slope(
    function: Callable[[np.ndarray], np.ndarray],
    point: np.ndarray,
    centre: np.ndarray,
    position: int,
    bounds: Bounds | None,
) -> np.ndarray:
    """Return a central difference, or a one-sided one at a bound or at the edge of the domain.

    The size of a parameter says little of its scale if it is near 0 or has a large offset. So the step is
    taken again where it changes the function by much more or much less than it should.
    """
    here, size = point[position], norm(centre)
    low, high = (-np.inf, np.inf) if bounds is None else (bounds.lower[position], bounds.upper[position])
    step, longest = CENTRAL_STEP * (abs(here) or 1), CENTRAL_STEP * max(abs(here), 1)

    def side(there: float) -> tuple[float, np.ndarray]:
        moved = point.copy()
        moved[position] = there
        values = centre if there == here else function(moved)
        return (there, values) if np.isfinite(values).sum() >= np.isfinite(centre).sum() else (here, centre)

    if low == high:  # a fixed parameter still has a standard error
        low, high = -np.inf, np.inf
    for _ in range(3):
        (right, above), (left, below) = side(min(here + step, high)), side(max(here - step, low))
        rise = above - below
        change = norm(rise) / size if size else CENTRAL_STEP
        better = min(step * CENTRAL_STEP / change, longest) if change > 0 else longest
        if not (change < _WELL_SIZED[0] or change > _WELL_SIZED[1]) or better == step:
            break
        step = max(better, 1e-13 * abs(here))
    return rise / (right - left)


def as_column(values: np.ndarray, count: int, text: str) -> np.ndarray:
    """Return `values` as a vector that has one number, or one for each of `count` rows; or refuse."""
    if values.ndim == 2 and 1 not in values.shape:
        raise PylmError(
            f"the model must give one value for each row, but {text} has {values.shape[1]} columns: "
            'for a coefficient on each column, use algorithm="plinear"'
        )
    if values.size not in (1, count):
        raise PylmError(
            f"variable lengths differ (found for '{text}'): it has {values.size} values, "
            f"and the model has {count} rows"
        )
    return values.ravel()
