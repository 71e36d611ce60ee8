"""Expand the right side of a formula into terms (Wilkinson and Rogers 1973)."""

import itertools
import math
from collections.abc import Iterable
from functools import cache
from typing import Any

from pylm.errors import PylmError
from pylm.language.deparse import deparse
from pylm.language.syntax import Chain, Expr, Number, Paren, String, Unary, Verbatim, map_children

MAX_TERMS = 20_000
_MAX_PRODUCTS = 100_000  # in one crossing, before its duplicates are removed
FORMULA_OPERATORS = frozenset(("+", "-", "*", "/", ":", "^", "%in%"))

Term = tuple[int, ...]  # the numbers of its variables, rising
TermSet = dict[Term, None]  # a set that keeps its order


def is_operation(expr: Expr) -> bool:
    """Say whether `expr` combines terms, rather than being a variable."""
    if isinstance(expr, Chain):
        return FORMULA_OPERATORS.issuperset(expr.operators)
    return isinstance(expr, Paren) or (isinstance(expr, Unary) and expr.operator in "+-")


def without_integer_marks(expr: Expr) -> Expr:
    """Return `expr` with 2 for each 2L, as R writes the label of a term."""
    if isinstance(expr, Number):
        return Number(expr.value)
    return map_children(expr, without_integer_marks)


class Expansion:
    """Numbers the variables as it meets them, and notes what is said of the intercept."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.variables: list[Expr] = []
        self.has_intercept = True
        self.removed: set[Term] = set()

    def number(self, variable: Expr) -> int:
        """Return the number of a variable; two are the same if they print the same."""
        number = self.numbers.setdefault(deparse(without_integer_marks(variable)), len(self.variables))
        if number == len(self.variables):
            self.variables.append(variable)
        return number

    def terms(self, expr: Expr, is_added: bool = True) -> TermSet:
        """Return the terms of `expr`, which stands under an even number of minus signs if `is_added`."""
        match expr:
            case Paren(inner) | Unary("+", inner):
                return self.terms(inner, is_added)
            case Unary("-", inner):
                self.removed.update(self.terms(inner, not is_added))
                return {}
            case Chain((base, exponent), ("^",)):
                return _power(self.terms(base, is_added), exponent)
            case Chain() if is_operation(expr):
                return self._chain(expr, is_added)
            case Number(0 | 1) | Verbatim("TRUE" | "FALSE"):
                self.has_intercept = is_added == (deparse(expr) in ("1", "1L", "1e+00", "TRUE"))
                return {}
            case Verbatim("NULL"):
                return {}
            case Number() | String() | Verbatim():
                way_out = (
                    "write a name between backticks" if isinstance(expr, String) else "put arithmetic in I()"
                )
                raise PylmError(f"invalid model formula: {deparse(expr)} is not a term; {way_out}")
        return {(self.number(expr),): None}

    def _chain(self, chain: Chain, is_added: bool) -> TermSet:
        terms = self.terms(chain.operands[0], is_added)
        steps, preview = itertools.tee(
            (operator, self.terms(operand, is_added != (operator == "-")))
            for operator, operand in zip(chain.operators, chain.operands[1:])
        )
        _check_size(_foreseen_size(terms, preview), MAX_TERMS)
        for operator, others in steps:
            if operator == "+":
                terms.update(others)
            elif operator == "-":
                self.removed.update(others)
                for term in others:
                    terms.pop(term, None)
            else:
                terms = _cross(operator, terms, others)
            _check_size(len(terms), MAX_TERMS)
        return terms


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise PylmError(
            f"the formula expands to too many terms (the limit is {MAX_TERMS:,}): "
            "lower the power, or cross fewer variables"
        )


def _foreseen_size(first: TermSet, steps: Iterable[tuple[str, TermSet]]) -> int:
    """Count, without making them, the terms of a crossing for as long as its sides share no variable."""
    size, seen = len(first), set().union(*first)
    for operator, others in steps:
        variables = set().union(*others)
        if operator not in (":", "*") or size > MAX_TERMS or not seen.isdisjoint(variables):
            break
        size = size * len(others) + (operator == "*" and size and size + len(others))
        seen |= variables
    return size


def _power(base: TermSet, exponent: Expr) -> TermSet:
    if not isinstance(exponent, Number) or exponent.value < 2:
        raise PylmError(
            f"invalid power in formula: ^{deparse(exponent)} crosses terms, and needs a whole number "
            "from 2 up; for an arithmetic power write I(x^p)"
        )
    power = int(min(exponent.value, len(base)))
    if all(len(term) == 1 for term in base):
        _check_size(sum(math.comb(len(base), k + 1) for k in range(min(power, 15))), MAX_TERMS)
    terms = base
    for _ in range(power - 1):
        terms = _cross(":", base, terms)
        _check_size(len(terms), MAX_TERMS)
    return terms


def _cross(operator: str, left: TermSet, right: TermSet) -> TermSet:
    """Apply `:`, `*`, `/` or `%in%` through formulaic, corrected where R differs."""
    if not left:
        return {}
    if operator == "%in%":  # unlike formulaic's, R's leaves out the terms on its right
        operator, right = ":", {tuple(sorted(set().union(*right))): None}
    _check_size(len(left) * len(right), _MAX_PRODUCTS)
    types, operators = _formulaic()
    factors = {number: types.Factor(str(number)) for term in (*left, *right) for number in term}
    sides = (types.OrderedSet(types.Term(map(factors.get, term)) for term in side) for side in (left, right))
    crossed = operators[operator].to_terms(*sides)
    return {tuple(sorted(int(factor.expr) for factor in term.factors)): None for term in crossed}


@cache
def _formulaic() -> tuple[Any, dict[str, Any]]:
    """Importing formulaic takes longer than importing all of pylm, and a plain sum can do without it."""
    from formulaic.parser import DefaultOperatorResolver, types

    return types, {operator.symbol: operator for operator in DefaultOperatorResolver().operators}
