"""Evaluate an expression on new rows as it was evaluated on the training rows.

Whatever does not vary by row, such as `mean(x)` or the knots of a spline, is frozen at its value
in training. So a row gets the same value whichever other rows come with it.
"""

import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from pylm.errors import PylmError, suggestion
from pylm.language import kinds
from pylm.language.calling import Names
from pylm.language.data import Data
from pylm.language.deparse import deparse
from pylm.language.environment import Environment
from pylm.language.evaluate import Trace, evaluate
from pylm.language.functions import FACTOR_MAKERS, RFunction
from pylm.language.kinds import Dates, Text, Value
from pylm.language.scope import Scope
from pylm.language.syntax import Argument, Call, Constant, Expr, Name, map_children, variable_names
from pylm.values.factor import Factor

_TESTED_ROWS = 100


def has_rows(value: Value, count: int) -> bool:
    """Say whether `value` has one element or row for each of `count` observations."""
    return kinds.is_vector(value) and len(value) == count


def freeze(expr: Expr, environment: Environment, trace: Trace, count: int) -> Expr:
    """Return `expr`, just evaluated on `count` rows with `trace`, in the form that replays it.

    The names left in it are inputs with a value for each row. Names that the evaluation found no
    input for, such as the parameters of a nonlinear model, are the caller's to replace.
    """
    step = trace.get(id(expr))
    if isinstance(expr, Name) or (step and not step.function and deparse(expr) in environment.inputs):
        name = expr.name if isinstance(expr, Name) else deparse(expr)
        if not environment.has_variable(name):
            return Constant(None)  # a function, as in C(f, contr.sum), whose work is done
        value = environment.variable(name)
        return Name(name) if has_rows(value, count) else Constant(value)
    if step and not has_rows(step.result, count):
        return Constant(step.result)
    frozen = map_children(expr, lambda child: freeze(child, environment, trace, count))
    if not step or not isinstance(frozen, Call):
        return frozen
    function, arguments = step.function, frozen.arguments
    if isinstance(function, RFunction):
        if function.name in FACTOR_MAKERS:
            first = step.names.index(None) if None in step.names else 0
            function = _LevelMap(deparse(expr), step.values[first], step.result)
            arguments = (Argument(None, arguments[first].value),)
        else:
            function = function.trained(step.names, step.values, step.result)
    if isinstance(step.result, Factor) and not isinstance(step.result, Text) and function is step.function:
        return Call(
            "factor",
            (Argument(None, Call(frozen.function, arguments, function)),),
            _LevelMap(deparse(expr), step.result, step.result),
        )
    return Call(frozen.function, arguments, function)


def with_levels(value: Value, levels: tuple[str, ...], label: str) -> np.ndarray:
    """Return the codes of `value` among `levels`; refuse a value that is not one of them."""
    found = kinds.factor_of(value)
    if found.levels == levels:
        return found.codes
    place = {level: code for code, level in enumerate(levels)}
    codes = np.array([*(place.get(level, -2) for level in found.levels), -1])[found.codes]
    if (codes == -2).any():
        new = [found.levels[code] for code in np.unique(found.codes[codes == -2])]
        raise PylmError(
            f"factor {label} has new level{'s' * (len(new) > 1)} {_listed(new)}: the fit knows "
            f"{_listed(levels)}. Drop or recode those rows"
        )
    return codes


def _listed(levels: Sequence[str]) -> str:
    return ", ".join(levels[:10]) + ", ..." * (len(levels) > 10)


class _LevelMap:
    """Gives each value the level that it got in training."""

    def __init__(self, label: str, given: Value, made: Factor) -> None:
        self.label, self.given, self.made = label, given, made

    @cached_property
    def _table(self) -> tuple[tuple[str, ...], np.ndarray]:
        given = kinds.factor_of(self.given)
        table = np.full(len(given.levels) + 1, -1)
        if self.given is self.made:
            table[:-1] = np.arange(len(given.levels))
        table[given.codes] = self.made.codes
        seen = np.flatnonzero(np.bincount(given.codes + 1, minlength=len(table))[1:] | (table[:-1] >= 0))
        return tuple(given.levels[code] for code in seen), table[[*seen, -1]]

    def __call__(self, names: Names, values: Sequence[Value]) -> Factor:
        levels, table = self._table
        return Factor(table[with_levels(values[0], levels, self.label)], self.made.levels, self.made.ordered)


def conform(new: Value, old: Value, name: str) -> Value:
    """Return a column of new data coded as the training column `old` was: same levels, unit and type."""
    if isinstance(new, Factor):
        if isinstance(old, Dates):
            return kinds.as_dates(new, type(old))
        if isinstance(old, Factor) and not isinstance(old, Text):
            return Factor(with_levels(new, old.levels, name), old.levels, old.ordered)
        return kinds.as_character(new)
    if isinstance(new, Dates) and isinstance(old, Dates):
        return kinds.as_dates(new, type(old))
    if kinds.kind_name(new) == kinds.kind_name(old) == "numeric":
        # 100000 and 1e+05 are one level.
        is_whole = old.dtype.kind in "iu" and (np.abs(new) < 2**53).all() and (new % 1 == 0).all()
        return new.astype(np.int64 if is_whole else np.float64, copy=False)
    return new


def new_environment(newdata: Data, exprs: Sequence[Expr], inputs: Mapping[str, Value]) -> Environment:
    """Return the environment in which frozen `exprs` see the rows of `newdata`, coded as `inputs` were."""
    environment = Environment(newdata, Scope(None))
    for name in dict.fromkeys(name for expr in exprs for name in variable_names(expr)):
        if name not in newdata:
            raise _missing_column(name, newdata)
        environment.inputs[name] = conform(environment.variable(name), inputs[name], name)
    return environment


def _missing_column(name: str, newdata: Data) -> PylmError:
    hint = suggestion(name, newdata.names).replace("Did you mean", "Is it misspelt as")
    if "$" in name or "[" in name:
        hint = ' Refit with plain names and data=, as in lm("y ~ x", data=d).'
    if name == "(offset)":
        hint = ' The offset was given as an array: refit with its expression, as in offset="log(n)".'
    return PylmError(f"object '{name}' not found in newdata, which needs a column for each predictor.{hint}")


def is_rowwise(frozen: Expr, inputs: Mapping[str, Value], value: Value) -> bool:
    """Test whether `frozen` gives a training row its `value` when most of the other rows are left out.

    `rank(x)`, `cumsum(x)`, `x[-1]` and a function that centres its argument do not.
    """
    names, count = variable_names(frozen), len(value)
    if not names or not all(has_rows(inputs[name], count) for name in names):
        return False
    for rows in (
        np.arange(count - 1, max(count // 2, count - _TESTED_ROWS) - 1, -1),
        np.array([count // 2] * 2),
    ):
        environment = Environment(Data(), Scope(None))
        environment.inputs.update({name: kinds.take(inputs[name], rows) for name in names})
        try:
            with warnings.catch_warnings(action="ignore"):
                again = evaluate(frozen, environment)
        except Exception:  # the user's function may fail in any way on so few rows
            return False
        if not same_values(again, kinds.take(value, rows), tolerance=1e-7):
            return False
    return True


def same_values(left: Value, right: Value, tolerance: float = 0.0) -> bool:
    """Say whether two vectors hold the same labels, or numbers that agree to `tolerance` of the largest."""
    if not kinds.is_vector(left) or not has_rows(right, len(left)):
        return False
    if isinstance(left, Factor) != isinstance(right, Factor):
        return False
    if isinstance(left, Factor):
        if left.levels == right.levels:
            return np.array_equal(left.codes, right.codes)
        return np.array_equal(kinds.strings(left), kinds.strings(right))
    a, b = kinds.numbers(left), kinds.numbers(right)
    if not tolerance or a.shape != b.shape:
        return np.array_equal(a, b) or np.array_equal(a, b, equal_nan=True)
    with np.errstate(invalid="ignore"):
        slack = tolerance * np.abs(b[np.isfinite(b)]).max(initial=0)
        return bool(((a == b) | (np.abs(a - b) <= slack) | (np.isnan(a) & np.isnan(b))).all())
