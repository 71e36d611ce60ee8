"""A fitted model on other rows: with the levels, centres and knots that the fit used."""

import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from pylm.errors import PylmError
from pylm.language import kinds
from pylm.language.data import Data
from pylm.language.evaluate import Trace, evaluate
from pylm.language.kinds import Value
from pylm.language.replay import freeze, new_environment, same_values
from pylm.language.syntax import Constant, Expr, Name, variable_names
from pylm.nonlinear.curves.curve import Curve, known_values
from pylm.nonlinear.curves.reading import Observations
from pylm.nonlinear.curves.variables import environment_of
from pylm.values.labels import RowLabels

_TESTED_ROWS = 100


class Replay:
    """Evaluates `curve`, which was fitted to `seen` and gave the `means`, on other rows."""

    def __init__(self, curve: Curve, seen: Observations, estimates: np.ndarray, means: np.ndarray) -> None:
        self.curve, self.seen, self.estimates, self.means = curve, seen, estimates, means
        self.frozen = {key: self._frozen(key, expr) for key, expr in curve.plan.known.items()}
        self.names = list(
            dict.fromkeys(name for expr in self.frozen.values() for name in variable_names(expr))
        )

    def _frozen(self, key: str, expr: Expr) -> Expr:
        value, seen = self.curve.known[key], self.seen
        if not kinds.is_vector(value) or len(value) != seen.count:
            return Constant(value)
        if key in seen.inputs:
            return Name(key)
        environment, trace = environment_of(seen.inputs, seen.functions), Trace()
        with warnings.catch_warnings(action="ignore"):
            evaluate(expr, environment, trace)
        return freeze(expr, environment, trace, seen.count)

    def on(self, newdata: Data) -> tuple[Curve, Sequence[str], dict[str, Value]]:
        """Return the model on the rows of `newdata`, their labels, and the columns that it reads."""
        columns = new_environment(newdata, list(self.frozen.values()), self.seen.inputs).inputs
        count = newdata.length
        if count is None:  # in a dict, a single value stands for a column of it
            count = max(map(np.size, map(newdata.column, newdata.names)), default=self.seen.count)
            count = max(map(len, columns.values()), default=count)
        for name, value in columns.items():
            if len(value) not in (1, count):
                raise PylmError(
                    f"variable lengths differ (found for '{name}'): it has {len(value)} values, not {count}"
                )
            if len(value) != count:
                columns[name] = kinds.take(value, np.zeros(count, np.intp))
        return (
            self._curve(columns, count),
            RowLabels(count if newdata.index is None else newdata.index),
            columns,
        )

    def _curve(self, columns: Mapping[str, Value], count: int) -> Curve:
        curve = self.curve
        known = known_values(self.frozen, columns, curve.functions)
        return Curve(curve.plan, known, curve.functions, count, curve.levels)

    def is_training(self, columns: Mapping[str, Value]) -> bool:
        """Say whether `columns` are those of the fit."""
        return all(same_values(value, self.seen.inputs[name]) for name, value in columns.items())

    @cached_property
    def _is_plain(self) -> bool:
        return not self.curve.parts and all(
            isinstance(each, Name | Constant) for each in self.frozen.values()
        )

    @cached_property
    def is_rowwise(self) -> bool:
        """Whether some fitted rows keep their values when the others are left out.

        They stay in order, which a function that integrates over time may need.
        """
        return self._is_plain or all(map(self._reproduces, self._halves()))

    def _halves(self) -> tuple[np.ndarray, ...]:
        middle, count = self.seen.count // 2, self.seen.count
        return np.arange(middle, count)[:_TESTED_ROWS], np.arange(count - middle)[:_TESTED_ROWS]

    def check_functions(self) -> None:
        """Refuse if one of the user's functions no longer gives what it gave in the fit."""
        if self._is_plain or not self.curve.functions or self._reproduces(self._halves()[0]):
            return
        if not self._reproduces(np.arange(self.seen.count)):
            raise PylmError(
                f"the model no longer gives its fitted values: {', '.join(self.curve.functions)} is random, "
                "or reads a variable that has changed since the fit. Fit the model again"
            )

    def _reproduces(self, rows: np.ndarray) -> bool:
        columns = {name: kinds.take(self.seen.inputs[name], rows) for name in self.names}
        try:
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                again = self._curve(columns, len(rows)).values(self.estimates)
        except Exception:  # the user's function may fail in any way on so few rows
            return False
        return same_values(again, self.means[rows], tolerance=1e-6)
