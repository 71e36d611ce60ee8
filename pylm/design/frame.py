"""The model frame: the variables of a formula, evaluated, on the rows that the model uses."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from pylm.base.positions import Position
from pylm.design.rows import Rows, na_action_name
from pylm.design.terms import Terms
from pylm.errors import PylmError
from pylm.language import kinds
from pylm.language.data import Data
from pylm.language.environment import Environment
from pylm.language.evaluate import Trace, evaluate
from pylm.language.kinds import Value
from pylm.language.parser import parse
from pylm.language.replay import freeze, is_rowwise, new_environment, same_values
from pylm.language.syntax import Expr, Name, variable_names
from pylm.values.factor import Factor
from pylm.values.labels import RowLabels
from pylm.values.table import Table
from pylm.values.vector import Vector

WEIGHTS, OFFSET = "(weights)", "(offset)"


def as_expression(argument: str, given: Any, environment: Environment) -> Expr | None:
    """Return `subset`, `weights` or `offset` as an expression. An array becomes an input of its own."""
    if given is None or isinstance(given, Expr):
        return given
    if isinstance(given, str):
        return parse(given)
    name = f"({argument})"
    value = environment.take_in(name, given)
    if not kinds.is_vector(value):
        raise PylmError(f"invalid '{argument}': give an R expression in a string, or an array")
    is_position = argument == "subset" and kinds.kind_name(value) == "numeric"
    if is_position and not isinstance(
        given, Vector | Position
    ):  # pylm's own vectors, from sample(), count as R does
        if (value < 0).any():
            raise PylmError(
                "negative positions in 'subset' are ambiguous: to leave rows out, pass a mask, "
                'or R text such as subset="-c(1, 5)"'
            )
        environment.inputs[name] = value + 1
    return Name(name)


class ModelFrame:
    """Holds each variable whole, and beside them the `rows` in use, so that leaving rows out copies nothing.

    `values` has the variables of `terms`, then the weights and the offset if they were given;
    `names` labels them. `inputs` holds what the expressions read.
    """

    def __init__(
        self,
        terms: Terms,
        environment: Environment,
        subset: Expr | None = None,
        weights: Expr | None = None,
        offset: Expr | None = None,
        na_action: Any = None,
    ) -> None:
        self.terms = terms
        self.names, expressions = list(terms.column_names), list(terms.expressions)
        self.values: list[Value] = []
        trace: Trace = {}
        for name, expr in zip(self.names, expressions):
            self.values.append(_checked(evaluate(expr, environment, trace), name, expr, environment))
        for name, extra in ((WEIGHTS, weights), (OFFSET, offset)):
            if extra is not None and (value := evaluate(extra, environment, trace)) is not None:
                self.names.append(name)
                expressions.append(extra)
                self.values.append(_checked(value, name, extra, environment))
        total = _common_length(self.names, self.values, environment.data.length or 0)
        self.replays = [e if type(e) is Name else freeze(e, environment, trace, total) for e in expressions]
        self.rows = Rows(
            dict(zip(self.names, self.values)),
            _row_labels(terms, environment, total),
            None if subset is None else _chosen(subset, environment, total),
            na_action_name(na_action),
        )
        self.inputs, self.functions = environment.inputs, environment.functions
        self.input_labels, self.lenders = environment.labels, environment.lenders
        self.data_names, self.data_index = environment.data.names, environment.data.index
        self.weights = self._weights() if WEIGHTS in self.names else None
        self.offset_places = [*terms.offsets, *[len(self.names) - 1] * (OFFSET in self.names)]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"lenders": []}  # a pickle has its own copy of what was borrowed

    def variable(self, place: int) -> Value:
        """Return the used rows of one variable."""
        return self.rows.take(self.values[place])

    def numbers(self, place: int, role: str) -> np.ndarray:
        """Return the used rows of a variable that must be numeric, in float64."""
        if isinstance(self.values[place], Factor):
            raise PylmError(
                f"{role} must be numeric, but '{self.names[place]}' is of type "
                f"'{kinds.kind_name(self.values[place])}': convert it to numbers"
            )
        return np.asarray(self.variable(place), dtype=np.float64)

    def _weights(self) -> np.ndarray:
        weights = self.numbers(self.names.index(WEIGHTS), "'weights'")
        if weights.size != len(weights):
            raise PylmError("'weights' must be a numeric vector, not a matrix")
        weights = weights.ravel()
        if not (is_valid := (weights >= 0) & (weights < np.inf)).all():
            row = int(np.argmin(is_valid))
            raise PylmError(
                f"missing or negative weights not allowed: 'weights' is {weights[row]:g} in row "
                f"{self.rows.labels[row]}; they must be finite, and 0 or more"
            )
        return weights.copy() if self.lenders else weights

    @cached_property
    def offset(self) -> np.ndarray | None:
        """The sum of the offsets, on the used rows."""
        return total_offset([self.numbers(place, "an offset") for place in self.offset_places])

    def replay(self, newdata: Data, places: Sequence[int]) -> tuple[dict[int, Value], Sequence[str]]:
        """Evaluate some of the variables on new rows, as in training; return the rows' labels too."""
        exprs = [self.replays[place] for place in places]
        environment = new_environment(newdata, exprs, self.inputs)
        for place in places:
            self._check_replayable(place, environment)
        values = [evaluate(expr, environment) for expr in exprs]
        names = [self.names[place] for place in places]
        length = newdata.length
        if length is None and not values:
            length = np.size(newdata.column(newdata.names[0])) if newdata.names else self.rows.count
        if length is None and values:  # in a dict, a single value stands for a column of it
            length = max(map(len, values))
            values = [kinds.take(v, np.zeros(length, np.intp)) if len(v) == 1 else v for v in values]
        count = _common_length(names, values, length or 0)
        return dict(zip(places, values)), RowLabels(count if newdata.index is None else newdata.index)

    def _check_replayable(self, place: int, environment: Environment) -> None:
        expr, verdicts = self.replays[place], vars(self).setdefault("_is_rowwise", {})
        if type(expr) is Name:
            return
        if place not in verdicts:
            verdicts[place] = is_rowwise(expr, self.inputs, self.values[place])
        names = variable_names(expr)
        if verdicts[place] or (
            names and all(same_values(environment.inputs[n], self.inputs[n]) for n in names)
        ):
            return
        raise PylmError(
            f"cannot predict from {self.names[place]}: its value in one row depends on the other rows, or on "
            "no column of newdata. Make it a column of the data, and fit that"
        )

    def table(self) -> Table:
        """Return R's model frame: a column for each variable, or for each column of a matrix."""
        columns: dict[str, Any] = {}
        for place, name in enumerate(self.names):
            value = self.variable(place)
            if isinstance(value, Factor) or value.ndim == 1:
                columns[name] = _for_table(value)
            else:
                parts = getattr(value, "colnames", None) or range(1, value.shape[1] + 1)
                labels = [f"{name}.{part}" for part in parts] if len(parts) > 1 else [name]
                columns.update(zip(labels, np.array(value).T))
        return Table(columns, self.rows.labels)


def _for_table(value: Value) -> Any:
    if isinstance(value, Factor) and not isinstance(value, kinds.Text):
        return without_unused(value)
    return kinds.to_python(value).copy()


def without_unused(factor: Factor, rows: np.ndarray | None = None) -> Factor:
    """Return `factor` less the levels that do not occur in `rows`, or in any row."""
    occurs = np.zeros(len(factor.levels) + 1, dtype=bool)
    occurs[factor.codes if rows is None else factor.codes[rows]] = True
    if occurs[:-1].all():
        return factor
    occurs[-1] = False
    levels = tuple(level for level, is_kept in zip(factor.levels, occurs.tolist()) if is_kept)
    return Factor(np.where(occurs, np.cumsum(occurs) - 1, -1)[factor.codes], levels, factor.ordered)


def total_offset(parts: Sequence[np.ndarray]) -> np.ndarray | None:
    """Return the sum of some offsets as a matrix, or None if there are none."""
    return (
        sum((part if part.ndim == 2 else part[:, None] for part in parts), np.zeros((1, 1)))
        if parts
        else None
    )


def _checked(value: Value, name: str, expr: Expr, environment: Environment) -> Value:
    if isinstance(value, np.ndarray | Factor):
        return value
    if callable(value) and isinstance(expr, Name):
        raise environment.not_found(expr.name)
    raise PylmError(
        f"invalid type ({kinds.kind_name(value)}) for variable '{name}': it must be a vector or a matrix"
    )


def _chosen(subset: Expr, environment: Environment, total: int) -> Value:
    """Evaluate `subset`. A literal pattern, such as c(TRUE, TRUE, FALSE), repeats to any length."""
    value = evaluate(subset, environment)
    is_pattern = {"T", "F"}.issuperset(variable_names(subset)) and kinds.is_logical(value)
    return (
        kinds.take(value, np.arange(total) % len(value)) if is_pattern and 0 < len(value) < total else value
    )


def _common_length(names: Sequence[str], values: Sequence[Value], default: int) -> int:
    total = len(values[0]) if values else default
    for name, value in zip(names, values):
        if len(value) != total:
            raise PylmError(
                f"variable lengths differ (found for '{name}'): it has {len(value)} "
                f"value{'s' * (len(value) != 1)}, and '{names[0]}' has {total}"
            )
    return total


def _row_labels(terms: Terms, environment: Environment, total: int) -> Sequence[str]:
    """Label the rows as the data do, or else as the response does."""
    data = environment.data
    if data.index is not None and data.length == total:
        return RowLabels(data.index)
    if terms.has_response and environment.labels:
        for name in (terms.column_names[0], *variable_names(terms.expressions[0])):
            if name in environment.inputs and len(labels := environment.labels.get(name, ())) == total:
                return labels
    return RowLabels(total)
