"""The tree of an R expression, and the operator table that the parser and the deparser share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

# Binding strengths, as listed on R's `Syntax` help page.
BINARY_PRECEDENCE = {
    "~": 1,
    **dict.fromkeys(("|", "||"), 2),
    **dict.fromkeys(("&", "&&"), 3),
    **dict.fromkeys(("<", ">", "<=", ">=", "==", "!="), 5),
    **dict.fromkeys(("+", "-"), 6),
    **dict.fromkeys(("*", "/"), 7),
    ":": 9,
    "^": 11,
}
UNARY_PRECEDENCE = {"~": 1, "!": 4, "+": 10, "-": 10}
COMPARISON, PERCENT_OPERATOR, POWER, POSTFIX = 5, 8, 11, 12
KEYWORDS = frozenset(
    ("TRUE", "FALSE", "NULL", "NA", "NA_real_", "NA_integer_", "NA_character_", "Inf", "NaN")
)
CONTROL_WORDS = frozenset(("if", "else", "repeat", "while", "function", "for", "in", "next", "break"))


def precedence(operator: str) -> int:
    """Return how tightly a binary operator binds; all of the `%op%` kind bind alike."""
    return BINARY_PRECEDENCE.get(operator, PERCENT_OPERATOR)


class Expr:
    """A node of the tree."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Name(Expr):
    name: str


@dataclass(frozen=True, slots=True)
class Number(Expr):
    value: float
    is_integer: bool = False


@dataclass(frozen=True, slots=True)
class String(Expr):
    text: str


@dataclass(frozen=True, slots=True)
class Verbatim(Expr):
    """Text that prints as it stands: one of R's `KEYWORDS`, or Python that has no R spelling."""

    text: str


@dataclass(frozen=True, slots=True, eq=False)
class Constant(Expr):
    """A value worked out earlier, in the place of the expression that gave it."""

    value: Any


@dataclass(frozen=True, slots=True)
class Paren(Expr):
    inner: Expr


@dataclass(frozen=True, slots=True)
class Unary(Expr):
    operator: str
    operand: Expr


@dataclass(frozen=True, slots=True)
class Chain(Expr):
    """Operands joined, left to right, by operators that bind alike: `a + b - c`.

    A chain is flat because formulas reach thousands of terms. That of `^` has two operands.
    """

    operands: tuple[Expr, ...]
    operators: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Member(Expr):
    """`target$name`."""

    target: Expr
    name: str


class Argument(NamedTuple):
    name: str | None
    value: Expr | None  # None where it is left empty, as in `x[, 2]`


@dataclass(frozen=True, slots=True)
class Call(Expr):
    """`function(arguments)`. The name may hold a package, as in `splines::ns`."""

    function: str
    arguments: tuple[Argument, ...]
    implementation: Any = field(default=None, compare=False)  # set where the name is not to be looked up


@dataclass(frozen=True, slots=True)
class Index(Expr):
    """`target[arguments]`, or `target[[arguments]]` if `double`."""

    target: Expr
    arguments: tuple[Argument, ...]
    double: bool = False


def binary(left: Expr, operator: str, right: Expr) -> Chain:
    """Return `left operator right`."""
    return Chain((left, right), (operator,))


def call(function: str, *values: Expr) -> Call:
    """Return a call whose arguments have no names."""
    return Call(function, tuple(Argument(None, value) for value in values))


def children(expr: Expr) -> tuple[Expr, ...]:
    """Return the expressions directly inside `expr`, in reading order."""
    match expr:
        case Chain(operands):
            return operands
        case Paren(inner) | Unary(_, inner) | Member(inner):
            return (inner,)
        case Call(_, arguments):
            return tuple(value for _, value in arguments if value is not None)
        case Index(target, arguments):
            return (target, *(value for _, value in arguments if value is not None))
    return ()


def map_children(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """Return `expr` with `change` applied to each expression directly inside it."""

    def changed(arguments: tuple[Argument, ...]) -> tuple[Argument, ...]:
        return tuple(Argument(name, value and change(value)) for name, value in arguments)

    match expr:
        case Chain(operands, operators):
            return Chain(tuple(map(change, operands)), operators)
        case Paren(inner):
            return Paren(change(inner))
        case Unary(operator, operand):
            return Unary(operator, change(operand))
        case Member(target, name):
            return Member(change(target), name)
        case Call(function, arguments, implementation):
            return Call(function, changed(arguments), implementation)
        case Index(target, arguments):
            return replace(expr, target=change(target), arguments=changed(arguments))
    return expr


def walk(expr: Expr) -> Iterator[Expr]:
    """Yield `expr` and everything inside it, in reading order."""
    pending = [expr]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(children(node)))


def variable_names(expr: Expr) -> list[str]:
    """Return the names that `expr` uses as values, each once, in reading order."""
    return list(dict.fromkeys(node.name for node in walk(expr) if isinstance(node, Name)))
