"""The elementwise operations that a tape can hold, each with its derivatives.

A differential is R text for what a change `d` in one operand does to the `value`. The operands are `x`, `y`
and `z`. It is empty where the operation is flat in that operand.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from pylm.language.mathematics import ELEMENTWISE
from pylm.language.operators import COMPARISONS


class Operation(NamedTuple):
    function: Callable[..., Any]
    differentials: tuple[str, ...]


def _test(truth: Callable[[Any, Any], Any]) -> Operation:
    return Operation(lambda x, y: np.where(np.isnan(x) | np.isnan(y), np.nan, truth(x, y)), ("", ""))


def _ifelse(test: Any, yes: Any, no: Any) -> Any:
    return np.where(np.isnan(test), np.nan, np.where(test != 0, yes, no))


_OF_ONE_ARGUMENT = {
    "exp": "d * value", "expm1": "d * exp(x)", "sqrt": "d / (2 * value)", "abs": "d * sign(x)",
    "log": "d / x", "log1p": "d / (1 + x)", "log2": "d / (x * log(2))", "log10": "d / (x * log(10))",
    "sin": "d * cos(x)", "cos": "-d * sin(x)", "tan": "d / cos(x)^2",
    "asin": "d / sqrt(1 - x^2)", "acos": "-d / sqrt(1 - x^2)", "atan": "d / (1 + x^2)",
    "sinh": "d * cosh(x)", "cosh": "d * sinh(x)", "tanh": "d / cosh(x)^2",
    "asinh": "d / sqrt(x^2 + 1)", "acosh": "d / sqrt(x^2 - 1)", "atanh": "d / (1 - x^2)",
    "sinpi": "d * acos(-1) * cospi(x)", "cospi": "-d * acos(-1) * sinpi(x)",
    "tanpi": "d * acos(-1) / cospi(x)^2",
    "gamma": "d * value * digamma(x)", "lgamma": "d * digamma(x)", "digamma": "d * trigamma(x)",
    "factorial": "d * value * digamma(x + 1)", "lfactorial": "d * digamma(x + 1)",
    "sign": "", "floor": "", "ceiling": "", "trunc": "",
}  # fmt: skip

# What R text can reach, by operator or by a call with as many unnamed arguments.
R_OPERATIONS = {
    **{name: Operation(ELEMENTWISE[name], (rule,)) for name, rule in _OF_ONE_ARGUMENT.items()},
    **{name: _test(compare) for name, compare in COMPARISONS.items()},
    "+": Operation(np.add, ("d", "d")),
    "-": Operation(np.subtract, ("d", "-d")),
    "*": Operation(np.multiply, ("d * y", "x * d")),
    "/": Operation(np.divide, ("d / y", "-(value / y * d)")),
    "^": Operation(np.power, ("d * y * x^(y - 1)", "d * value * log_of_base(x)")),
    "&": _test(np.logical_and),
    "|": _test(np.logical_or),
    "!": Operation(lambda x: _ifelse(x, 0.0, 1.0), ("",)),
    "ifelse": Operation(_ifelse, ("", "ifelse(x, d, 0)", "ifelse(x, 0, d)")),
    "pmin": Operation(np.minimum, ("ifelse(x <= y, d, 0)", "ifelse(x <= y, 0, d)")),
    "pmax": Operation(np.maximum, ("ifelse(x >= y, d, 0)", "ifelse(x >= y, 0, d)")),
    "atan2": Operation(np.arctan2, ("d * y / (x^2 + y^2)", "-d * x / (x^2 + y^2)")),
    "plogis": Operation(special.expit, ("d * value * plogis(-x)",)),
    "qlogis": Operation(special.logit, ("d / (x * (1 - x))",)),
    "pnorm": Operation(special.ndtr, ("d * dnorm(x)",)),
    "qnorm": Operation(special.ndtri, ("d / dnorm(value)",)),
    "dnorm": Operation(lambda x: np.exp(-0.5 * x * x) / np.sqrt(2 * np.pi), ("-d * x * value",)),
}
OPERATIONS = R_OPERATIONS | {
    "trigamma": Operation(ELEMENTWISE["trigamma"], ()),
    "negative": Operation(np.negative, ("-d",)),
    "square": Operation(np.square, ("2 * d * x",)),
    # 0^y is flat in y, which log(0) would turn into NaN.
    "log_of_base": Operation(lambda x: np.log(x + (x == 0)), ()),
}
