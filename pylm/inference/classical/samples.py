"""The samples that a test is given, directly or through a formula, and the text that names them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pylm.base.factors import factor
from pylm.base.inputs import as_array, as_numbers
from pylm.errors import PylmError
from pylm.language import kinds
from pylm.language.data import Data
from pylm.language.deparse import deparse, plain_text
from pylm.language.echo import Caller
from pylm.language.environment import Environment
from pylm.language.evaluate import evaluate
from pylm.language.formula import Formula, as_formula, is_formula
from pylm.language.parser import parse
from pylm.language.scope import Scope, user_frame
from pylm.language.syntax import Argument, Call, Chain, Constant, Expr, Index, Number


class Samples(NamedTuple):
    """One or two vectors of floats, which may hold NA. `groups` are the levels that told them apart."""

    x: np.ndarray
    y: np.ndarray | None
    name: str
    groups: tuple[str, ...] | None = None
    is_paired: bool = False


class FormulaCall(NamedTuple):
    """The arguments of a test's formula form."""

    formula: Formula
    data: Any
    subset: Any


def typed_names(function_name: str, *values: Any) -> str:
    """Return what the user typed for the arguments `x` and, if given, `y`, as the `data:` line shows it."""
    caller = Caller(function_name)
    return " and ".join(deparse(caller.argument(at, "xy"[at], value)) for at, value in enumerate(values))


def formula_call(x: Any, y: Any, formula: Any, data: Any, subset: Any) -> FormulaCall | None:
    """Return the formula, data and subset of a call that has a formula, whose data may come second."""
    if formula is None and is_formula(x):
        formula, x = x, None
    if formula is None:
        if x is None:
            raise PylmError('argument "x" is missing: give a vector or a formula')
        if data is not None or subset is not None:
            raise PylmError("'data' and 'subset' go with a formula, such as \"y ~ group\", not with vectors")
        return None
    tables = [table for table in (x, y, data) if table is not None]
    if len(tables) > 1:
        raise PylmError("a formula takes its variables from 'data' alone: drop the other vector")
    return FormulaCall(as_formula(formula), tables[0] if tables else None, subset)


def given_samples(function_name: str, x: Any, y: Any) -> Samples:
    """Return the samples of a call with one or two vectors."""
    first = as_numbers(x).ravel(order="F")
    if y is None:
        return Samples(first, None, typed_names(function_name, x))
    return Samples(first, as_numbers(y, "y").ravel(order="F"), typed_names(function_name, x, y))


def grouped_samples(call: FormulaCall) -> Samples:
    """Return the samples of `response ~ group`, `response ~ 1` or `Pair(x, y) ~ 1`."""
    left, right = call.formula.left, call.formula.right
    if left is None or (isinstance(right, Chain) and right.operators[0] in ("+", "-", "*", "/", ":")):
        raise PylmError("'formula' missing or incorrect: write it as \"response ~ group\"")
    if right == Number(1):
        if isinstance(left, Call) and left.function == "Pair" and len(left.arguments) == 2:
            pair = _numeric_samples([argument.value or Number(1) for argument in left.arguments], call)
            return pair._replace(name=plain_text(left), is_paired=True)
        return _numeric_samples([left], call)
    response, grouping = _variables([left, right], call)
    values, groups = _numbers(response, left), kinds.factor_of(grouping)
    known = (values == values) & (groups.codes >= 0)
    values, groups = values[known], factor(kinds.take(groups, known))
    if len(groups.levels) != 2:
        raise PylmError(
            f"grouping factor must have exactly 2 levels: '{plain_text(right)}' has {len(groups.levels)}"
        )
    name = f"{plain_text(left)} by {plain_text(right)}"
    return Samples(values[groups.codes == 0], values[groups.codes == 1], name, groups.levels)


def paired_samples(call: FormulaCall) -> Samples:
    """Return the samples of `~ x + y`."""
    right = call.formula.right
    if call.formula.left is not None or not (isinstance(right, Chain) and right.operators == ("+",)):
        raise PylmError("'formula' missing or invalid: write it as \"~ x + y\"")
    return _numeric_samples(right.operands, call)


def _numeric_samples(expressions: Sequence[Expr], call: FormulaCall) -> Samples:
    x, *others = map(_numbers, _variables(expressions, call), expressions)
    return Samples(x, others[0] if others else None, " and ".join(map(plain_text, expressions)))


def _numbers(value: Any, expression: Expr) -> np.ndarray:
    return as_numbers(value, plain_text(expression)).ravel(order="F")


def _variables(expressions: Sequence[Expr], call: FormulaCall) -> list[Any]:
    """Return the values of the expressions, on the rows of the subset."""
    environment = Environment(Data(call.data), Scope(user_frame()))
    values = [kinds.vector(evaluate(each, environment), plain_text(each)) for each in expressions]
    for expression, value in zip(expressions, values):
        if len(value) != len(values[0]) or (np.ndim(value) > 1 and value.shape[1] > 1):
            raise PylmError(f"variable lengths differ (found for '{plain_text(expression)}')")
    if call.subset is None:
        return values
    rows = _subset_rows(call.subset, len(values[0]), environment)
    return [kinds.take(value, rows) for value in values]


def _subset_rows(subset: Any, length: int, environment: Environment) -> np.ndarray:
    """Return the rows chosen by R text, by a mask, or by positions that count from 0."""
    rows = np.arange(length)
    if not isinstance(subset, str) and (given := as_array(subset)).dtype.kind in "iu":
        if given.size and not -length <= given.min() <= given.max() < length:
            raise PylmError(f"'subset' is out of bounds: there are {length} rows, counted from 0")
        return rows[given]
    choice = parse(subset) if isinstance(subset, str) else Constant(environment.take_in("subset", subset))
    chosen = as_numbers(evaluate(Index(Constant(rows), (Argument(None, choice),)), environment))
    return chosen[chosen == chosen].astype(np.intp)


def complete_pairs(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the pairs in which neither value is NA."""
    if len(x) != len(y):
        raise PylmError(f"'x' and 'y' must have the same length, not {len(x)} and {len(y)}")
    known = (x == x) & (y == y)
    return (x, y) if known.all() else (x[known], y[known])
