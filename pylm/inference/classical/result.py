"""The result of a hypothesis test, printed as R prints an "htest"."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pylm.printing.numbers import format_number, format_numbers, format_pvalue
from pylm.printing.text import strwrap
from pylm.printing.vectors import format_vector
from pylm.settings import checked_digits
from pylm.values.record import Record
from pylm.values.vector import Vector

RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}


class HypothesisTest(Record):
    """A test's components under R's names, in the order given.

    It needs "method" and "data.name", and prints whichever it has of "statistic", "parameter",
    "p.value", "alternative", "null.value", "conf.int" and "estimate". A component given as a dict
    becomes a named vector.

    >>> HypothesisTest({"statistic": {"z": 2.0}, "p.value": 0.0455, "method": "Z test", "data.name": "x"})
    <BLANKLINE>
        Z test
    <BLANKLINE>
    data:  x
    z = 2, p-value = 0.0455
    <BLANKLINE>
    """

    def __init__(self, components: Mapping[str, Any]) -> None:
        super().__init__({name: _as_component(value) for name, value in components.items()})

    def format(self, digits: int | None = None, prefix: str = "\t") -> str:
        """Return R's printed text; `prefix` stands before the name of the method."""
        digits, parts = checked_digits(digits), dict(self.items())
        lines = ["", *strwrap(parts["method"], prefix=prefix), "", f"data:  {parts['data.name']}"]
        lines += strwrap(", ".join(_figures(parts, digits)))
        if parts.get("alternative") is not None:
            lines += _hypothesis(parts["alternative"], parts.get("null.value"), digits)
        if (interval := parts.get("conf.int")) is not None:
            lines.append(f"{format_number(100 * interval.attrs['conf.level'])} percent confidence interval:")
            lines.append(" " + " ".join(format_numbers(interval, digits)))
        if (estimate := parts.get("estimate")) is not None:
            lines += ["sample estimates:", format_vector(estimate, estimate.names, digits=digits)]
        return "\n".join([*lines, ""])


def _as_component(value: Any) -> Any:
    return Vector(np.array(list(value.values())), list(value)) if isinstance(value, dict) else value


def confidence_interval(lower: float, upper: float, level: float) -> Vector:
    """Return the "conf.int" component of a test.

    >>> confidence_interval(1, 2, 0.95).attrs
    {'conf.level': 0.95}
    """
    interval = Vector(np.array([lower, upper], dtype=float))
    interval.attrs = {"conf.level": level}
    return interval


def _figures(parts: Mapping[str, Any], digits: int) -> list[str]:
    figures = []
    for values in (parts.get("statistic"), parts.get("parameter")):
        if values is not None:
            texts = (
                values.tolist() if values.dtype.kind in "iu" else format_numbers(values, max(1, digits - 2))
            )
            figures += [f"{name} = {text}" for name, text in zip(values.names, texts)]
    if parts.get("p.value") is not None:
        text = format_pvalue(np.asarray(parts["p.value"]).item(), max(1, digits - 3))
        figures.append(f"p-value {text}" if text.startswith("<") else f"p-value = {text}")
    return figures


def _hypothesis(alternative: str, null: Vector | None, digits: int) -> list[str]:
    if null is None:
        return [f"alternative hypothesis: {alternative}"]
    if len(null) > 1:
        return [
            f"alternative hypothesis: {alternative}",
            "null values:",
            format_vector(null, null.names, digits=digits),
        ]
    claim = f"{(null.names or [''])[0]} is {RELATIONS[alternative]} {format_number(null.item())}"
    return [f"alternative hypothesis: true {claim}"]
