"""Building blocks for formulas that serve one number as quickly as a whole array."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np


def polynomial(coefficients: Sequence[float], x: Any) -> Any:
    """Horner's rule, highest power first, on a number or an array; it makes one temporary only."""
    total = coefficients[0] * x
    for coefficient in coefficients[1:-1]:
        total += coefficient
        total *= x
    total += coefficients[-1]
    return total


def branch(condition: Any, if_true: Any, if_false: Any, *arguments: Any) -> Any:
    """`if_true(*arguments) if condition else if_false(*arguments)`, element by element for arrays.

    Each function sees only the elements that are its own. A constant may stand for either function.
    """
    if not isinstance(condition, np.ndarray):
        chosen = if_true if condition else if_false
        return chosen(*arguments) if callable(chosen) else chosen
    parts: list[tuple[Any, Any]] = []
    for chosen, mask in ((if_true, condition), (if_false, ~condition)):
        if callable(chosen):
            rows = mask.nonzero()[0]
            parts.append((rows, chosen(*[argument.take(rows) for argument in arguments])))
        else:
            parts.insert(0, (slice(None), chosen))
    result = np.empty(len(condition), np.result_type(parts[0][1], parts[1][1]))
    for rows, values in parts:
        result[rows] = values
    return result


def choose(condition: Any, if_true: Any, if_false: Any) -> Any:
    """`np.where`, without its cost on single numbers."""
    if isinstance(condition, np.ndarray):
        return np.where(condition, if_true, if_false)
    return if_true if condition else if_false


def value_if(condition: Any, value: Any) -> Any:
    """`value` where the condition holds, and NaN elsewhere."""
    return choose(condition, value, math.nan)
