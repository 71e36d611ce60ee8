"""Functions that are defined by R text, so that a call can be written out and differentiated."""

import inspect
from collections.abc import Mapping, Sequence
from keyword import iskeyword
from typing import Any

from pylm.language.calling import match_own_arguments
from pylm.language.parser import parse
from pylm.language.syntax import Call, Expr, Name, Number, Paren, map_children


class Template:
    """A function `name` of some `formals`. Its `body` is None if it is not written in R."""

    def __init__(
        self,
        name: str,
        formals: Sequence[str],
        body: Expr | None,
        defaults: Mapping[str, float] | None = None,
    ) -> None:
        self.name, self.formals, self.body, self.defaults = name, tuple(formals), body, defaults or {}

    @property
    def __signature__(self) -> inspect.Signature:
        kind, empty = inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.empty
        return inspect.Signature(
            [inspect.Parameter(_keyword(f), kind, default=self.defaults.get(f, empty)) for f in self.formals]
        )

    def __call__(self, *args: object, **kwargs: object) -> Any:
        """Return the arguments by the names of the formals."""
        given = self.__signature__.bind(*args, **kwargs).arguments
        return {formal: given[_keyword(formal)] for formal in self.formals if _keyword(formal) in given}

    def matched(self, call: Call) -> dict[str, Expr]:
        """Return the expression that `call` gives for each formal."""
        keywords = match_own_arguments(self, call.function, tuple(name for name, _ in call.arguments))
        by_keyword = {_keyword(formal): formal for formal in self.formals}
        given = {
            by_keyword[keyword] if keyword else self.formals[place]: value
            for place, (keyword, (_, value)) in enumerate(zip(keywords, call.arguments))
            if value is not None
        }
        return {name: Number(value) for name, value in self.defaults.items()} | given

    def expanded(self, call: Call) -> Expr:
        """Return the body, with the arguments of `call` in the place of the formals."""
        assert self.body is not None
        return Paren(substituted(self.body, self.matched(call)))


def _keyword(formal: str) -> str:
    spelled = formal.replace(".", "_")
    return spelled + "_" * iskeyword(spelled)


def substituted(expr: Expr, replacements: Mapping[str, Expr]) -> Expr:
    """Return `expr` with some names replaced."""
    if isinstance(expr, Name):
        return replacements.get(expr.name, expr)
    return map_children(expr, lambda child: substituted(child, replacements))


_NORMAL, _LOGISTIC = {"mean": 0.0, "sd": 1.0}, {"location": 0.0, "scale": 1.0}
# R's functions, in terms of their standard forms.
R_TEMPLATES = {
    name: Template(name, (first, *defaults), parse(body), defaults)
    for name, first, defaults, body in (
        ("I", "x", {}, "x"),
        ("log", "x", {"base": 2.718281828459045}, "log(x)/log(base)"),
        ("dnorm", "x", _NORMAL, "dnorm((x - mean)/sd)/sqrt(sd)^2"),  # NaN for a negative sd, as in R
        ("pnorm", "q", _NORMAL, "pnorm((q - mean)/sqrt(sd)^2)"),
        ("qnorm", "p", _NORMAL, "mean + sqrt(sd)^2 * qnorm(p)"),
        ("plogis", "q", _LOGISTIC, "plogis((q - location)/scale)"),
        ("qlogis", "p", _LOGISTIC, "location + scale * qlogis(p)"),
    )
}
