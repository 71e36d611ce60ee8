"""From a formula and data to a least-squares problem."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from pylm.errors import PylmError
from pylm.language import kinds
from pylm.language.deparse import plain_text
from pylm.language.environment import Environment
from pylm.language.evaluate import evaluate
from pylm.language.formula import Formula
from pylm.language.syntax import Call, Index, Member, Name, Number, walk
from pylm.nonlinear.curves.curve import Curve, known_values
from pylm.nonlinear.curves.opaque import as_column
from pylm.nonlinear.curves.parameters import Parameter
from pylm.nonlinear.curves.plan import Plan, plan_of
from pylm.nonlinear.curves.variables import environment_of, read_variables, sources_of


@lru_cache(maxsize=256)
def two_sided(formula: Formula) -> Formula:
    """Return `~ residual` as `0 ~ residual`, and any other formula as it is."""
    return Formula(Number(0.0), formula.right) if formula.left is None else formula


@lru_cache(maxsize=256)
def functions_called(formula: Formula) -> tuple[str, ...]:
    """Return the name of each function that `formula` calls."""
    return tuple(dict.fromkeys(node.function for node in walk(formula.expr) if isinstance(node, Call)))


class Observations:
    """The variables of a two-sided `formula`, on the rows that `subset` and `na_action` leave."""

    def __init__(
        self,
        formula: Formula,
        parameters: Collection[str],
        environment: Environment,
        arguments: Mapping[str, Any],
    ) -> None:
        for source in sources_of(formula):
            if source.is_on_left and source.key in parameters:
                raise PylmError(
                    f"the response holds the parameter '{source.key}': move it to the right side, "
                    'or write the residual as a one-sided formula, "~ left - right"'
                )
        for name in functions_called(formula):
            environment.function(name)
        self.formula, self.functions = formula, environment.functions
        self.frame, self.inputs = read_variables(formula, parameters, environment, arguments)
        self.count = self.frame.rows.count
        self.response = self._response()

    def _response(self) -> np.ndarray:
        left = self.formula.left
        assert left is not None
        text = plain_text(left)
        value = self.inputs[text] if type(left) is Name else self.evaluate(left)
        if type(value) is not np.ndarray or value.dtype != np.float64:
            if not isinstance(value, np.ndarray):
                raise PylmError(
                    f"the response must be numeric, but '{text}' is of type '{kinds.kind_name(value)}': "
                    "convert it to numbers"
                )
            value = np.asarray(value, dtype=np.float64)
        if value.shape == (self.count,):
            return value
        if value.size > len(value):
            raise PylmError(f"the response '{text}' is a matrix: fit its columns one at a time")
        return np.resize(as_column(value, self.count, text), self.count)

    def evaluate(self, expr: Any) -> Any:
        """Return the value of an expression that is free of parameters."""
        return evaluate(expr, environment_of(self.inputs, self.functions))

    def plan(self, parameters: tuple[Parameter, ...], formula: Formula | None = None) -> Plan:
        """Return the plan of the model, or of another `formula` in the same variables."""
        return plan_of(formula or self.formula, parameters, tuple(self.functions))

    def curve(self, parameters: tuple[Parameter, ...], formula: Formula | None = None) -> Curve:
        """Return the model, or another `formula` in the same variables, as a function of `parameters`."""
        plan = self.plan(parameters, formula)
        return Curve(plan, known_values(plan.known, self.inputs, self.functions), self.functions, self.count)

    def predictors(self) -> list[str]:
        """Return the variables on the right side that have a value for each row."""
        on_right = {
            plain_text(node) for node in walk(self.formula.right) if isinstance(node, Name | Member | Index)
        }
        return [name for name in self.frame.terms.column_names if name in on_right]
