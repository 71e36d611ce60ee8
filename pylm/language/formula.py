"""A model formula as a value."""

import re
from functools import cached_property, lru_cache
from typing import Any

from pylm.errors import PylmError
from pylm.language.deparse import deparse, deparse_lines
from pylm.language.parser import parse
from pylm.language.syntax import Chain, Expr, Unary, binary
from pylm.printing.text import backquote
from pylm.values.printable import Printable


class Formula(Printable):
    """`response ~ predictors`, parsed. Every function that takes a formula takes one of these, or text.

    >>> from pylm import as_formula
    >>> as_formula("y~x**2+I( z/2 )")
    y ~ x^2 + I(z/2)
    """

    def __init__(self, left: Expr | None, right: Expr) -> None:
        self.left = left
        self.right = right

    @property
    def expr(self) -> Expr:
        """The whole formula as one expression."""
        return Unary("~", self.right) if self.left is None else binary(self.left, "~", self.right)

    def format(self, digits: int | None = None) -> str:
        """Return the formula as R prints it."""
        return "\n".join(deparse_lines(self.expr))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self.expr == other.expr

    @cached_property
    def _hash(self) -> int:
        return hash(self.expr)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Formula, (self.left, self.right)  # without the hash, which differs between processes


def is_formula(x: Any) -> bool:
    """Say whether `x` is a formula, in any of the forms that `as_formula` takes."""
    return isinstance(x, str | Formula) or type(x).__module__.startswith("formulaic.")


def as_formula(object: Any) -> Formula:
    """Return the formula in a string, a `formulaic.Formula` or a fitted model.

    >>> from pylm import as_formula
    >>> as_formula("log(y) ~ " + " + ".join(["a", "b"]))
    log(y) ~ a + b
    """
    if isinstance(object, str):
        return _read(object)
    if isinstance(object, Formula):
        return object
    if type(object).__module__.startswith("formulaic."):
        return _read(_formulaic_text(object))
    if callable(getattr(type(object), "formula", None)):
        return object.formula()
    raise PylmError(
        f'invalid formula: got a {type(object).__name__}; put the formula first, in a string such as "y ~ x"'
    )


def reformulate(termlabels: Any, response: str | None = None, intercept: bool = True) -> Formula:
    """Build a formula from the labels of its terms.

    >>> from pylm import reformulate
    >>> reformulate(["wt", "log(hp)"], response="mpg")
    mpg ~ wt + log(hp)
    """
    labels = [termlabels] if isinstance(termlabels, str) else list(termlabels)
    return _read(f"{response or ''} ~ {' + '.join(labels) or '1'}{'' if intercept else ' - 1'}")


@lru_cache(maxsize=512)
def _read(text: str) -> Formula:
    match expr := parse(text):
        case Unary("~", right):
            return Formula(None, right)
        case Chain((left, right), ("~",)):
            return Formula(left, right)
    raise PylmError(f"invalid formula {deparse(expr)[:200]!r}: it needs exactly one '~', as in \"y ~ x\"")


def _formulaic_text(formula: Any) -> str:
    """Write formulaic's expanded terms as R text."""

    def factor_text(factor: Any) -> str:
        if factor.eval_method.value == "lookup":
            return backquote(factor.expr)
        is_one_call = re.fullmatch(r"[\w.]+\(.*\)", factor.expr) and not isinstance(parse(factor.expr), Chain)
        return factor.expr if is_one_call else f"I({factor.expr})"

    def labels(terms: Any) -> list[str]:
        if not hasattr(terms, "__iter__") or not all(hasattr(term, "factors") for term in terms):
            raise PylmError("invalid formula: a formulaic.Formula must have one response and one right side")
        return [":".join(map(factor_text, term.factors)) for term in terms if term.degree]

    right = getattr(formula, "rhs", formula)
    responses = labels(formula.lhs) if hasattr(formula, "lhs") else []
    left = f"cbind({', '.join(responses)})" if len(responses) > 1 else "".join(responses)
    predictors = " + ".join(labels(right)) or "1"
    return f"{left} ~ {predictors}{'' if any(not term.degree for term in right) else ' - 1'}"
