"""A formula's variables and terms, in R's order and with R's labels."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from operator import and_
from typing import Any

import numpy as np

from pylm.design.algebra import Expansion, Term, is_operation, without_integer_marks
from pylm.errors import PylmError
from pylm.language.deparse import deparse_lines, plain_text
from pylm.language.formula import Formula
from pylm.language.parser import check_depth
from pylm.language.syntax import (
    Call,
    Chain,
    Expr,
    Name,
    Number,
    Paren,
    Unary,
    call,
    map_children,
    variable_names,
)
from pylm.settings import current
from pylm.values.display import with_attributes
from pylm.values.matrix import Matrix
from pylm.values.printable import Printable
from pylm.values.record import Record
from pylm.values.vector import Vector

DOT = Name(".")


class Code(Printable):
    """An R expression as a result, such as a fit's `call`."""

    def __init__(self, expr: Expr) -> None:
        self.expr = expr

    def format(self, digits: int | None = None) -> str:
        """Return the expression as R prints it."""
        return "\n".join(deparse_lines(self.expr))


class Terms(Record):
    """What R's `terms` gives. Its components are R's attributes, such as `["term.labels"]`.

    The response, if there is one, is variable 0. A term lists the numbers of its variables.
    """

    def __init__(self, formula: Formula) -> None:
        expansion = Expansion()
        if formula.left is not None:
            expansion.number(formula.left)
        found = expansion.terms(formula.right)
        self.source = formula
        self.has_response = formula.left is not None
        self.has_intercept = expansion.has_intercept
        self.expressions = tuple(expansion.variables)
        self.labels = tuple(expansion.numbers)  # with backticks, as in the names of coefficients
        self.column_names = tuple(map(plain_text, self.expressions))
        offsets = {
            i
            for i, each in enumerate(self.expressions)
            if isinstance(each, Call) and each.function == "offset"
        }
        if subtracted := [i for i in offsets if (i,) in expansion.removed and (i,) not in found]:
            raise PylmError(
                f"- {self.labels[subtracted[0]]} is ambiguous, and R would add it all the same: write "
                "+ offset(-z) to subtract z, or write the formula again without the offset"
            )
        self.offsets = tuple(sorted(offsets))
        self.repeats_response = self.has_response and (0,) in found
        kept = (
            term for term in found if offsets.isdisjoint(term) and not (self.has_response and term == (0,))
        )
        self.terms: tuple[Term, ...] = tuple(sorted(kept, key=len))
        self.used = tuple(sorted({number for term in self.terms for number in term}))
        self.removed = sorted(set(range(self.has_response, len(self.labels))).difference(self.used, offsets))

    def formula(self) -> Formula:
        """Return the formula, with its `.` written out."""
        return self.source

    @cached_property
    def term_labels(self) -> list[str]:
        """The label of each term, such as "wt:hp"."""
        return [":".join(self.labels[number] for number in term) for term in self.terms]

    @cached_property
    def needs_dummies(self) -> list[set[int]]:
        """For each term, the variables that a factor would code by dummies rather than contrasts.

        Contrasts will do if an earlier term holds the rest of this one (Chambers and Hastie 1992, 2.4.1).
        """
        holders = [0] * len(self.expressions)  # for each variable, a bit for each earlier term that has it
        needs = []
        for place, term in enumerate(self.terms):
            margins = {number: [holders[other] for other in term if other != number] for number in term}
            needs.append({number for number, rest in margins.items() if rest and not reduce(and_, rest)})
            for number in term:
                holders[number] |= 1 << place
        return needs

    def term_expression(self, term: Term) -> Expr:
        """Return a term as an expression."""
        parts = [without_integer_marks(self.expressions[number]) for number in term]
        if len(parts) > 1 or not any("|" in self.labels[number] for number in term):
            parts = [Paren(part) if isinstance(part, Chain | Unary) else part for part in parts]
        # R sets apart whatever might be a grouping bar.
        return Paren(join(":", parts)) if any("|" in self.labels[n] for n in term) else join(":", parts)

    def simplified(self) -> Formula:
        """Return the formula as a plain sum of its terms, as R's `update` writes it."""
        offsets = [self.expressions[number] for number in self.offsets]
        right = join("+", [*map(self.term_expression, self.terms), *offsets] or [Number(1)])
        if not self.has_intercept:
            is_sum = isinstance(right, Chain) and right.operators[0] == "+"
            operands = right.operands if isinstance(right, Chain) and is_sum else (right,)
            right = Chain((*operands, Number(1)), ("+",) * (len(operands) - 1) + ("-",))
        return Formula(self.source.left, right)

    @property
    def _components(self) -> dict[str, Any]:  # type: ignore[override]
        codes = np.zeros((len(self.labels), len(self.terms)), dtype=int)
        for column, (term, dummies) in enumerate(zip(self.terms, self.needs_dummies)):
            codes[list(term), column] = [1 + (number in dummies) for number in term]
        return {
            "variables": Code(call("list", *self.expressions)),
            **({"offset": Vector(np.array(self.offsets) + 1)} if self.offsets else {}),
            "factors": Matrix(codes, self.labels, self.term_labels) if self.terms else Vector(codes.ravel()),
            "term.labels": Vector(np.array(self.term_labels, dtype=str).astype(object)),
            "order": Vector(np.array([len(term) for term in self.terms], dtype=int)),
            "intercept": int(self.has_intercept),
            "response": int(self.has_response),
        }

    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        """Return the formula and its attributes as R prints them."""
        environment = 'attr(,".Environment")\n<environment: R_GlobalEnv>'
        return f"{with_attributes(self.source.format(), self._components)}\n{environment}"


def join(operator: str, operands: Sequence[Expr]) -> Expr:
    """Return the operands with `operator` between them."""
    return operands[0] if len(operands) == 1 else Chain(tuple(operands), (operator,) * (len(operands) - 1))


def terms_of(formula: Formula, columns: tuple[str, ...] = ()) -> Terms:
    """Return the terms of `formula`, in which `.` stands for the `columns` that the response does not use."""
    return _terms_of(formula, columns if _has_dot(formula) else (), current.scipen)


@lru_cache(maxsize=512)
def _has_dot(formula: Formula) -> bool:
    return "." in variable_names(formula.right)


@lru_cache(maxsize=256)
def _terms_of(formula: Formula, columns: tuple[str, ...], scipen: int) -> Terms:
    """`scipen` decides how the numbers in labels are written."""
    if not _has_dot(formula):
        return Terms(formula)
    if not columns:
        raise PylmError("'.' in formula and no 'data' argument: pass data=, or name the predictors")
    taken = set() if formula.left is None else set(variable_names(formula.left))
    if isinstance(formula.left, Expr) and "$" in plain_text(formula.left):
        taken.add(plain_text(formula.left).rpartition("$")[2].strip("`)"))
    others = join("+", [Name(column) for column in columns if column not in taken] or [Number(1)])
    return Terms(Formula(formula.left, _with_columns(formula.right, others, is_operand=False)))


def _with_columns(expr: Expr, columns: Expr, is_operand: bool) -> Expr:
    if expr == DOT:
        return Paren(columns) if is_operand and isinstance(columns, Chain) else columns
    if not is_operation(expr):
        return expr
    return map_children(expr, lambda child: _with_columns(child, columns, not isinstance(expr, Paren)))


def update_formula(old: Formula, new: Formula) -> Formula:
    """Return `new`, with each `.` standing for that side of `old`, as a plain sum of terms."""
    return Terms(with_dots_replaced(old, new)).simplified()


def with_dots_replaced(old: Formula, new: Formula) -> Formula:
    """Return `new`, with each `.` standing for that side of `old`."""
    left = (
        old.left
        if new.left is None or (old.left is None and new.left == DOT)
        else _with_side(new.left, old.left or DOT)
    )
    updated = Formula(left, _with_side(new.right, old.right))
    check_depth(updated.expr)
    return updated


def _with_side(expr: Expr, side: Expr) -> Expr:
    return side if expr == DOT else map_children(expr, lambda child: _with_side(child, side))


def sum_of(labels: Iterable[Expr]) -> Formula:
    """Return the one-sided formula that adds up some variables."""
    return Formula(None, join("+", list(labels) or [Number(1)]))
