"""A plan with its data: the model's values, and their derivatives, as functions of the parameters.

Callers silence numpy's warnings: a trial step may overflow, and that shows as NaN or Inf in the result.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np

from pylm.design.frame import without_unused
from pylm.errors import PylmError
from pylm.language import kinds
from pylm.language.evaluate import evaluate
from pylm.language.indexing import positions
from pylm.language.kinds import Text, Value
from pylm.language.replay import with_levels
from pylm.language.syntax import Expr
from pylm.nonlinear.curves.opaque import CENTRAL_STEP, OpaquePart, as_column, central_slope
from pylm.nonlinear.curves.parameters import Bounds
from pylm.nonlinear.curves.plan import Lookup, Plan
from pylm.nonlinear.curves.tape import Program
from pylm.nonlinear.curves.variables import environment_of
from pylm.values.factor import Factor

BLOCK_ROWS = 8192  # the steps of a block stay in cache
_MOST_CELLS = 2**20  # in all the steps, for all the points that are evaluated at once
_FORWARD_STEP = np.finfo(float).eps ** (1 / 2)
_EVERY_ROW = slice(None)


class Curve:
    """The model on `count` rows, given the values of the plan's `known` parts.

    `levels` has, for each lookup by text, the text that picks each element. New rows take the fit's.
    """

    def __init__(
        self,
        plan: Plan,
        known: Mapping[str, Value],
        functions: Mapping[str, Any],
        count: int,
        levels: Mapping[int, tuple[str, ...]] | None = None,
    ) -> None:
        self.plan, self.known, self.functions, self.count = plan, known, functions, count
        self.levels = dict(levels or {})
        self._columns = [(slot, self._column(key)) for slot, key in plan.columns.items()]
        self._lookups = [(slot, self._picks(lookup)) for slot, lookup in plan.lookups.items()]
        self.parts = [OpaquePart(each, plan.layout, known, functions) for each in plan.opaques.values()]

    def __reduce__(self) -> tuple[Any, ...]:
        return Curve, (self.plan, self.known, self.functions, self.count, self.levels)

    def _column(self, key: str) -> np.ndarray:
        value = self.known[key]
        if type(value) is not np.ndarray or value.dtype != np.float64:
            value = kinds.numbers(value, f"arithmetic on '{key}'")
        return value if value.shape == (self.count,) else as_column(value, self.count, key)

    def _picks(self, lookup: Lookup) -> np.ndarray:
        """Return the position in the point that each row reads; -1 for NA."""
        name, size, element_names = self.plan.layout.parameters[lookup.parameter]
        subscript, text = self.known[lookup.subscript], f"{name}[{lookup.subscript}]"
        if isinstance(subscript, Text):  # by name, as in R; or else as the factor that text stands for
            levels = without_unused(subscript).levels
            is_by_name = element_names is not None and set(levels) <= set(element_names)
            levels = self.levels.setdefault(lookup.slot, element_names or () if is_by_name else levels)
            subscript = Factor(with_levels(without_unused(subscript), levels, lookup.subscript), levels)
        places = positions(kinds.vector(subscript, text), size)
        if (places < 0).sum() > kinds.is_missing(subscript).sum():
            needed = len(subscript.levels) if isinstance(subscript, Factor) else np.nanmax(subscript)
            raise PylmError(
                f"subscript out of bounds: {text} needs {needed:g} values of '{name}', not {size}"
            )
        places = as_column(places, self.count, text)
        return np.where(places < 0, -1, places + self.plan.layout.spans[name].start)

    def spans(self) -> list[slice]:
        """Cut the rows into blocks."""
        if self.count <= BLOCK_ROWS:
            return [_EVERY_ROW]
        return [slice(start, start + BLOCK_ROWS) for start in range(0, self.count, BLOCK_ROWS)]

    def _inputs(
        self, program: Program, point: np.ndarray, opaque: list[np.ndarray], span: slice
    ) -> list[Any]:
        """`point` may have a column for each of several points. Values then have a row for each."""
        slots = list(program.slots)
        for slot, column in self._columns:
            slots[slot] = column if span is _EVERY_ROW else _within(column, span)
        for slot, position in self.plan.scalars.items():
            slots[slot] = point[position, ..., None]
        for slot, picks in self._lookups:
            picks = _within(picks, span)
            slots[slot] = np.where(picks < 0, np.nan, point[picks].T)
        for slot, values in zip(self.plan.opaques, opaque):
            slots[slot] = _within(values, span)
        return slots

    def _value(self, point: np.ndarray, opaque: list[np.ndarray], span: slice) -> np.ndarray:
        program = self.plan.value
        program.run(slots := self._inputs(program, point, opaque, span))
        return slots[program.outputs[0]]

    def values(self, point: np.ndarray) -> np.ndarray:
        """Return the model's value in each row."""
        result = np.empty(self.count)
        opaque = [part.column(point, self.count) for part in self.parts]
        for span in self.spans():
            result[span] = self._value(point, opaque, span)
        return result

    def at_each(self, points: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
        """Yield each block of rows with its values, which have a row for each column of `points`."""
        opaque = [part.at_each(points, self.count) for part in self.parts]
        width = points.shape[1]
        for span in self.spans():
            shape = (width, self._rows_in(span))
            batch = _MOST_CELLS // (len(self.plan.value.slots) * max(shape[1], 1)) + 1
            if batch >= width:
                values = self._value(points, opaque, span)
            else:
                values = np.empty(shape)
                for some in (slice(first, first + batch) for first in range(0, width, batch)):
                    values[some] = self._value(points[:, some], [each[some] for each in opaque], span)
            yield span, values if values.shape == shape else np.broadcast_to(values, shape)

    def _rows_in(self, span: slice) -> int:
        return self.count if span is _EVERY_ROW else min(span.stop, self.count) - span.start

    def differences(self, point: np.ndarray, is_central: bool) -> Iterator[tuple[slice, np.ndarray]]:
        """Yield blocks with a row for each derivative, then the values. The differences are R's."""
        points, steps = difference_points(point, is_central)
        size = len(point)
        for span, values in self.at_each(points):
            block = values[size:].copy() if is_central else np.empty_like(values)
            np.subtract(values[:size], block[:size] if is_central else values[-1], block[:size])
            block[:size] /= steps
            block[size] = values[-1]
            yield span, block

    def slopes(self, point: np.ndarray, bounds: Bounds | None = None) -> Iterator[tuple[slice, np.ndarray]]:
        """Yield blocks with a row for each derivative, then the values. Opaque parts need differences."""
        plan, program, size = self.plan, self.plan.slopes, len(point)
        opaque = [part.column(point, self.count) for part in self.parts]
        inner = [list(p.slopes(point, v, self.count, bounds)) for p, v in zip(self.parts, opaque)]
        allocate = np.empty if len(plan.scalars) == size else np.zeros
        rows = (size, *plan.scalars.values())
        for span in self.spans():
            slots, block = (
                self._inputs(program, point, opaque, span),
                allocate((size + 1, self._rows_in(span))),
            )
            homes = [(slot, block[row]) for slot, row in zip(program.outputs, rows)]
            program.run(slots, dict(homes))
            for slot, home in homes:
                if slots[slot] is not home:
                    home[:] = slots[slot]
            outputs = iter(program.outputs[len(rows) :])
            for _, picks in self._lookups:
                block[_within(picks, span), np.arange(block.shape[1])] += slots[next(outputs)]
            for derivatives in inner:
                outer = slots[next(outputs)]
                for position, derivative in derivatives:
                    block[position] += outer * _within(derivative, span)
            yield span, block

    def sound_slopes(
        self, point: np.ndarray, bounds: Bounds | None = None
    ) -> Iterator[tuple[slice, np.ndarray]]:
        """Yield `slopes`, with a difference where a rule gives NaN, as for sqrt(a * x) at x = 0."""

        @cache
        def difference(position: int) -> np.ndarray:
            return central_slope(self.values, point, self.values(point), position, bounds)

        for span, block in self.slopes(point, bounds):
            is_broken = ~np.isfinite(block[:-1]) & np.isfinite(block[-1])
            for position in np.flatnonzero(is_broken.any(axis=1)).tolist():
                np.copyto(block[position], difference(position)[span], where=is_broken[position])
            yield span, block

    def gradient(self, point: np.ndarray, bounds: Bounds | None = None) -> np.ndarray:
        """Return the derivatives, rows by parameters."""
        return np.hstack([block[:-1] for _, block in self.sound_slopes(point, bounds)]).T


def _within(values: np.ndarray, span: slice) -> np.ndarray:
    return values if values.shape[-1] == 1 else values[..., span]


def difference_points(point: np.ndarray, is_central: bool) -> tuple[np.ndarray, np.ndarray]:
    """Return R's points as columns (forward, backward if central, then `point`), and the divisors."""
    size, unit = len(point), CENTRAL_STEP if is_central else _FORWARD_STEP
    points = point.repeat(width := size * (1 + is_central) + 1)
    steps = np.array([abs(value) * unit or unit for value in point.tolist()])
    points[:: width + 1] += steps
    if is_central:
        points[size :: width + 1] -= steps
        steps *= 2
    return points.reshape(size, width), steps[:, None]


def known_values(
    known: Mapping[str, Expr], inputs: Mapping[str, Value], functions: Mapping[str, Any]
) -> dict[str, Value]:
    """Evaluate the parts of a plan that are free of parameters."""
    return {
        key: inputs[key] if key in inputs else evaluate(expr, environment_of(inputs, functions))
        for key, expr in known.items()
    }
