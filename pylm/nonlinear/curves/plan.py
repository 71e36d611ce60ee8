"""Split the right side of a formula into what the tape computes and what is fed to it.

A plan depends on the formula and the shape of `start` alone, so it serves every fit of that model.
"""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from pylm.errors import PylmError
from pylm.language.deparse import plain_text
from pylm.language.formula import Formula
from pylm.language.parser import check_depth
from pylm.language.syntax import (
    Call,
    Chain,
    Expr,
    Index,
    Name,
    Number,
    Paren,
    String,
    Unary,
    Verbatim,
    map_children,
    variable_names,
    walk,
)
from pylm.nonlinear.curves.operations import R_OPERATIONS
from pylm.nonlinear.curves.parameters import Layout, Parameter
from pylm.nonlinear.curves.tape import Program, Tape
from pylm.nonlinear.curves.templates import R_TEMPLATES


class Lookup(NamedTuple):
    """`parameter[subscript]`, where the subscript is free of parameters."""

    slot: int
    parameter: str
    subscript: str  # its key in `Plan.known`


class Opaque(NamedTuple):
    """A part that holds parameters and that the tape cannot take apart, such as a call of the user's."""

    slot: int
    expr: Expr  # its names are parameters, or keys in `Plan.known`
    text: str
    parameters: tuple[str, ...]


class Plan:
    """The parts of `formula`'s right side. `foreign` names the functions in it that are the user's.

    `known` has the largest parts that are free of parameters, to be evaluated once. `columns`, `scalars`,
    `lookups` and `opaques` feed the tape: known parts, lone parameters, and the two kinds above.
    """

    def __init__(self, formula: Formula, parameters: tuple[Parameter, ...], foreign: tuple[str, ...]) -> None:
        self.key = formula, parameters, foreign
        self.layout = Layout(parameters)
        self.known: dict[str, Expr] = {}
        self.columns: dict[int, str] = {}
        self.scalars: dict[int, int] = {}
        self.lookups: dict[int, Lookup] = {}
        self.opaques: dict[int, Opaque] = {}
        self._foreign, self._tape, right = foreign, Tape(), formula.right
        check_depth(right)
        self.unused = set(self.layout.spans).difference(variable_names(right))
        self.value = self._tape.program([self._tape.record(right, self._leaf)])

    def __reduce__(self) -> tuple[Any, ...]:
        return plan_of, self.key

    @cached_property
    def slopes(self) -> Program:
        """Gives the value, then its derivatives with respect to the scalars, the lookups and the opaques."""
        (output,) = self.value.outputs
        inputs = [*self.scalars, *self.lookups, *self.opaques]
        return self._tape.program([output, *self._tape.derivatives(output, inputs)])

    def _parameters_in(self, expr: Expr) -> tuple[str, ...]:
        return tuple(name for name in variable_names(expr) if name in self.layout.spans)

    def _is_known(self, expr: Expr) -> bool:
        return not any(type(node) is Name and node.name in self.layout.spans for node in walk(expr))

    def _learn(self, expr: Expr) -> str:
        while isinstance(expr, Paren):
            expr = expr.inner
        key = plain_text(expr)
        self.known[key] = expr
        return key

    def _leaf(self, expr: Expr) -> int | None:
        if self._is_known(expr):
            if _is_negative_number(expr):
                return None
            slot = self._tape.input(("known", key := self._learn(expr)))
            self.columns[slot] = key
            return slot
        match expr:
            case Name(name) if self.layout.parameters[name].size == 1:
                return self._scalar(self.layout.spans[name].start)
            case Index(Name(name), ((None, Number(place)),)) if place in range(1, self._size(name) + 1):
                return self._scalar(self.layout.spans[name].start + int(place) - 1)
            case Index(Name(name), ((None, Expr() as subscript),)) if self._is_known(subscript):
                slot = self._tape.input(expr)
                self.lookups[slot] = Lookup(slot, name, self._learn(subscript))
                return slot
            case Paren() | Unary("+" | "-" | "!"):
                return None
            case Chain(_, operators) if all(operator in R_OPERATIONS for operator in operators):
                return None
            case Call(function) if function not in self._foreign:
                if _is_operation(expr):
                    return None
                if (standard := _standard_form(expr)) is not None:
                    return self._tape.record(standard, self._leaf)
        slot = self._tape.input(expr)
        self.opaques[slot] = Opaque(slot, self._with_keys(expr), plain_text(expr), self._parameters_in(expr))
        return slot

    def _size(self, name: str) -> int:
        return self.layout.parameters[name].size if name in self.layout.parameters else 0

    def _scalar(self, position: int) -> int:
        slot = self._tape.input(position)
        self.scalars[slot] = position
        return slot

    def _with_keys(self, expr: Expr) -> Expr:
        if isinstance(expr, Number | String | Verbatim):
            return expr
        return Name(self._learn(expr)) if self._is_known(expr) else map_children(expr, self._with_keys)


@lru_cache(maxsize=256)
def plan_of(formula: Formula, parameters: tuple[Parameter, ...], foreign: tuple[str, ...]) -> Plan:
    """Return the plan of a model."""
    return Plan(formula, parameters, foreign)


def _is_negative_number(expr: Expr) -> bool:
    return isinstance(expr, Unary) and expr.operator == "-" and isinstance(expr.operand, Number)


def _is_operation(call: Call) -> bool:
    operation = R_OPERATIONS.get(call.function)
    return (
        operation is not None
        and len(call.arguments) == len(operation.differentials)
        and all(name is None and value is not None for name, value in call.arguments)
    )


def _standard_form(call: Call) -> Expr | None:
    if call.function not in R_TEMPLATES:
        return None
    try:
        return R_TEMPLATES[call.function].expanded(call)
    except PylmError:  # further arguments, such as lower.tail: the evaluator takes or refuses them
        return None
