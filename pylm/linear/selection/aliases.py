"""`alias`: how the columns that a fit left out depend on those that it kept."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from pylm.language.formula import Formula
from pylm.linear.abbreviation import abbreviate
from pylm.linear.checks import linear_model
from pylm.linear.fit import lm
from pylm.linear.model import LinearModel
from pylm.models.model import method_of
from pylm.printing.matrices import format_matrix
from pylm.printing.numbers import format_number, number_text
from pylm.printing.rounding import signif
from pylm.printing.text import pad
from pylm.values.display import format_value
from pylm.values.matrix import Matrix
from pylm.values.record import Record

_MOST_STEPS, _LARGEST_STEP = 10, 2000  # of a continued fraction
_NEGLIGIBLE = 1e-7  # a kept column's share of an aliased one
_UNCORRELATED = 1e-6


class Fractions(Matrix):
    """A matrix that prints each number as a nearby fraction."""

    def format(self, digits: int | None = None, **arguments: Any) -> str:
        """Return R's printed text."""
        if self.ndim != 2 or self.dtype.kind != "f":
            return super().format(digits, **arguments)
        cells = pad([_fraction(x) for x in np.asarray(self).ravel().tolist()], right=True)
        return _format_text(self, cells, **arguments)


class Pattern(Matrix):
    """A matrix that prints to two digits, with blanks for 0."""

    def format(self, digits: int | None = None, **arguments: Any) -> str:
        """Return R's printed text."""
        if self.ndim != 2 or self.dtype.kind != "f":
            return super().format(digits, **arguments)
        cells = [number_text(x) if x else "" for x in signif(np.asarray(self).ravel(), 2).tolist()]
        return _format_text(self, cells, **arguments)


def _format_text(matrix: Matrix, cells: list[str], **arguments: Any) -> str:
    table = np.array(cells, dtype=object).reshape(matrix.shape)
    return format_matrix(table, matrix.rownames, matrix.colnames, **{"quote": False, **arguments})


def _fraction(x: float) -> str:
    """Write a convergent of the continued fraction of `x`; or `x` itself, where that would be a false 0."""
    if not math.isfinite(x):
        return format_number(x)
    steps, rest = [math.floor(x)], x - math.floor(x)
    while len(steps) <= _MOST_STEPS and rest > 1 / _LARGEST_STEP:
        steps.append(math.floor(1 / rest))
        rest = 1 / rest - steps[-1]
    value = Fraction(steps.pop())
    for step in reversed(steps):
        value = step + 1 / value
    if not value:
        return format_number(x)
    return number_text(float(value.numerator)) + f"/{number_text(float(value.denominator))}" * (
        value.denominator > 1
    )


class Aliases(Record):
    """What `alias` returns. As in R, `Complete` and `Partial` are None where there is nothing to show."""

    def __getitem__(self, key: Any) -> Any:
        is_absent = isinstance(key, str) and key in ("Complete", "Partial") and key not in self
        return None if is_absent else super().__getitem__(key)

    def __getattr__(self, attribute: str) -> Any:
        return self[attribute] if attribute in ("Complete", "Partial") else super().__getattr__(attribute)

    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        """Return R's printed text."""
        return "\n".join(f"{name} :\n{format_value(part, digits)}\n" for name, part in self.items())


@method_of(LinearModel)
def alias(object: Any, *args: Any, **arguments: Any) -> Aliases:
    """Write each aliased column of a model as a combination of the kept ones, in the rows of `Complete`.

    The further arguments are `complete=True`, `partial=False` and `partial_pattern=False`: `partial` adds the
    correlations of the estimates. In place of a model, give a formula and then its `data`.

    >>> from pylm import alias, lm
    >>> from pylm.datasets import cars
    >>> alias(lm("dist ~ speed + I(2 - speed / 3)", data=cars))["Complete"]
                   (Intercept) speed
    I(2 - speed/3)    2        -1/3
    """
    if isinstance(object, str | Formula):
        of_fit = {name: arguments.pop(name) for name in list(arguments) if name not in _OWN_ARGUMENTS}
        object, args = lm(object, *args[:1], **of_fit), args[1:]
    return _aliases(linear_model(object, "alias"), *args, **arguments)


_OWN_ARGUMENTS = ("complete", "partial", "partial_pattern")


def _aliases(
    fit: LinearModel, complete: bool = True, partial: bool = False, partial_pattern: bool = False
) -> Aliases:
    triangle, names = fit.triangle, fit.design.plan.names
    components: dict[str, Any] = {"Model": fit.formula()}
    kept = [names[column] for column in triangle.kept]
    if complete and len(kept) < len(names):
        aliased = [names[column] for column in triangle.pivot[len(kept) :]]
        # R does not name a lone kept column.
        components["Complete"] = Fractions(_dependence(fit), aliased, kept if len(kept) > 1 else None)
    if partial and (correlations := _correlations(fit)).any():
        components["Partial"] = (
            Pattern(correlations, kept, abbreviate(kept, 3))
            if partial_pattern
            else Matrix(correlations, kept, kept)
        )
    return Aliases(components)


def _dependence(fit: LinearModel) -> np.ndarray:
    """Return the multiples of the kept columns that make each aliased one, with 0 for rounding error."""
    r, rank = fit.triangle.r, fit.triangle.rank
    multiples, norms = fit.triangle.solve(r[:, rank:]).T, np.hypot.reduce(r, axis=0, initial=0.0)
    return np.where(np.abs(multiples) * norms[:rank] > _NEGLIGIBLE * norms[rank:, None], multiples, 0.0)


def _correlations(fit: LinearModel) -> np.ndarray:
    """Return the correlations of the estimates above the diagonal, and 0 elsewhere."""
    rows = fit.inverse / np.hypot.reduce(fit.inverse, axis=1, initial=0.0)[:, None]
    correlations = np.triu(rows @ rows.T, 1)
    return np.where(np.abs(correlations) < _UNCORRELATED, 0.0, correlations)
