"""Evaluate an R expression by walking its tree. No text ever reaches Python's `eval`."""

from typing import Any, NamedTuple

import numpy as np

from pylm.errors import PylmError
from pylm.language import indexing, kinds
from pylm.language.builtins import flag
from pylm.language.calling import Names
from pylm.language.deparse import deparse, plain_text
from pylm.language.environment import Environment
from pylm.language.functions import CONTRAST_WORDS, RFunction
from pylm.language.kinds import Value
from pylm.language.operators import apply_binary, apply_unary
from pylm.language.reading import is_table
from pylm.language.syntax import (
    Call,
    Chain,
    Constant,
    Expr,
    Index,
    Member,
    Name,
    Number,
    Paren,
    String,
    Unary,
    Verbatim,
)

_TABLE_FUNCTIONS = ("nrow", "NROW", "interaction", "complete.cases")
_KEYWORD_VALUES = {
    "TRUE": lambda: np.array([True]),
    "FALSE": lambda: np.array([False]),
    "NULL": lambda: None,
    "Inf": lambda: np.array([np.inf]),
    "NA": lambda: np.array([np.nan]).view(kinds.Maybe),
    "NA_character_": lambda: kinds.Text(np.array([-1]), ()),
    **dict.fromkeys(("NaN", "NA_real_", "NA_integer_"), lambda: np.array([np.nan])),
}


class Step(NamedTuple):
    """What one call or subscript gave, and from what."""

    result: Value
    function: Any = None
    names: Names = ()
    values: tuple[Value, ...] = ()


Trace = dict[int, Step]  # by the id of the node


def evaluate(expr: Expr, environment: Environment, trace: Trace | None = None) -> Value:
    """Return the value of `expr`. `trace`, if given, receives the steps that `replay` needs."""
    if type(expr) is Name:
        value = environment.variable(expr.name)
        return (
            value
            if type(value) is np.ndarray or not is_table(value)
            else environment.as_matrix(expr.name, value)
        )
    with np.errstate(all="ignore"):
        return _Evaluation(environment, {} if trace is None else trace).operand(expr)


class _Evaluation:
    def __init__(self, environment: Environment, trace: Trace) -> None:
        self.environment = environment
        self.trace = trace

    def value(self, expr: Expr) -> Value:
        match expr:
            case Name(name):
                return self.environment.variable(name)
            case Number(number, is_integer):
                return np.array([int(number) if is_integer else number])
            case Call():
                return self.call(expr)
            case Chain(operands, operators):
                result = self.operand(operands[0])
                for operator, operand in zip(operators, operands[1:]):
                    result = apply_binary(operator, result, self.operand(operand))
                return result
            case Paren(inner):
                return self.value(inner)
            case Unary(operator, operand) if operator != "~":
                return apply_unary(operator, self.operand(operand))
            case String(text):
                return kinds.text(text)
            case Constant(constant):
                return constant
            case Verbatim(word) if word in _KEYWORD_VALUES:
                return _KEYWORD_VALUES[word]()
            case Member() | Index():
                self.trace[id(expr)] = step = Step(self.part(expr))
                return step.result
        raise PylmError(f"{deparse(expr)} has no value here")

    def container(self, expr: Expr) -> Value:
        """Evaluate something that must be data: `t` or `df` is then a missing column, not pylm's function."""
        value = self.value(expr)
        if isinstance(expr, Name) and callable(value) and not is_table(value):
            raise self.environment.not_found(expr.name)
        return value

    def operand(self, expr: Expr) -> Value:
        """Evaluate something that must be a vector or a matrix, for which a table of numbers may stand."""
        value = self.container(expr)
        if kinds.is_vector(value) or not is_table(value):
            return value
        matrix = self.environment.as_matrix(plain_text(expr), value)
        if step := self.trace.get(id(expr)):
            self.trace[id(expr)] = step._replace(result=matrix)
        return matrix

    def call(self, expr: Call) -> Value:
        function = expr.implementation or self.environment.function(expr.function)
        is_own = isinstance(function, RFunction)
        first = self.operand if is_own and function.name not in _TABLE_FUNCTIONS else self.container
        names, values = tuple(name for name, _ in expr.arguments), []
        for place, (name, argument) in enumerate(expr.arguments):
            if argument is None:
                raise PylmError(f"argument {place + 1} of {expr.function}() is empty")
            if (
                expr.function == "C"
                and place
                and isinstance(argument, Name)
                and argument.name in CONTRAST_WORDS
            ):
                argument = String(argument.name)
            values.append(self.value(argument) if place or name else first(argument))
        if is_own and function.name == "cbind":  # it names a column after its variable
            names = tuple(
                name or (value.name if isinstance(value, Name) else None) for name, value in expr.arguments
            )
        result = function(names, values)
        self.trace[id(expr)] = Step(result, function, names, tuple(values))
        return result

    def part(self, expr: Member | Index) -> Value:
        """Evaluate a subscript. A column taken out of a container counts as an input, under its own text."""
        environment, label = self.environment, deparse(expr)
        if environment.knows(label):
            return environment.variable(label)
        target = self.container(expr.target)
        if isinstance(expr, Member):
            column = environment.take_in(label, indexing.member(target, expr.name, label))
            environment.labels.pop(label, None)  # in R a column has no names
            return column
        drop = all(flag(self.value(value)) for name, value in expr.arguments if name == "drop" and value)
        subscripts = [value and self.operand(value) for name, value in expr.arguments if name != "drop"]
        result = indexing.index(target, subscripts, label, drop)
        return result if kinds.is_vector(target) else environment.take_in(label, result, copy=False)
