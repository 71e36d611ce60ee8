"""What each term explains in its turn, and the means of that in the cells of a design."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from pylm.design.frame import without_unused
from pylm.errors import PylmError, warn
from pylm.linear.analysis import effects_by_term
from pylm.linear.checks import linear_model
from pylm.linear.model import LinearModel
from pylm.values.factor import Factor
from pylm.values.matrix import Matrix
from pylm.values.missing import NA


class Cells(NamedTuple):
    """A number for each combination of the levels of a term's factors; the first factor varies fastest."""

    levels: dict[str, Sequence[str]]
    values: np.ndarray
    sizes: np.ndarray  # the numbers of rows, or the sums of their weights


def term_name(fit: LinearModel, term: int) -> str:
    """Return the label of a term. They count from 1, after the intercept."""
    return fit.frame.terms.term_labels[term - 1] if term else "(Intercept)"


def _projected(fit: LinearModel, groups: Sequence[Collection[int]]) -> np.ndarray:
    """Return, for each row and each group of terms, what those terms add to the ones before them."""
    triangle = fit.triangle
    chosen = np.zeros((len(fit.frame.terms.terms) + 1, len(groups)))
    for column, group in enumerate(groups):
        chosen[list(group), column] = 1.0
    effects = chosen[fit.design.plan.assign[triangle.kept]] * triangle.effects
    return fit.columns().times(triangle.padded(triangle.solve(effects)))


def projections_of(fit: LinearModel) -> Matrix:
    """Return a column for each term and the residuals. With any offset they add up to the response."""
    terms = list(effects_by_term(linear_model(fit, "proj", one_response=True)))
    values = np.hstack((_projected(fit, [[term] for term in terms]), fit.errors))
    return Matrix(values, fit.frame.rows.labels, [*(term_name(fit, term) for term in terms), "Residuals"])


def factor_terms(fit: LinearModel) -> dict[str, int]:
    """Return the terms of factors alone that are not wholly aliased. Warn of other variables."""
    terms, values = fit.frame.terms, fit.frame.values
    others = [place for place in terms.used if not isinstance(values[place], Factor)]
    names = ", ".join(terms.labels[place] for place in others[:8])
    found = [term for term in effects_by_term(fit) if term and set(terms.terms[term - 1]).isdisjoint(others)]
    if not found:
        advice = (
            f"; to treat numbers or logicals as groups, write factor({terms.labels[others[0]]})"
            if others
            else ""
        )
        raise PylmError(f"no factors in the fitted model{advice}")
    if others:
        warn(f"non-factors ignored: {names}. The means are adjusted only for terms earlier in the formula")
    return {term_name(fit, term): term for term in found}


def cell_count(fit: LinearModel, term: int) -> int:
    """Return the number of combinations of the levels of a term's factors."""
    return math.prod(len(fit.design.shapes[place].suffixes) for place in fit.frame.terms.terms[term - 1])


def cell_means(fit: LinearModel, term: int, with_margins: bool = True) -> Cells:
    """Return the means of a term's projection: its effects. With those of its margins, they are its means.

    In an unbalanced design these depend on the order of the terms, as the sums of squares do.
    """
    frame, terms = fit.frame, fit.frame.terms
    places = terms.terms[term - 1]
    margins = [number for number, each in enumerate([(), *terms.terms]) if set(each).issubset(places)]
    values = _projected(fit, [margins if with_margins else [term]])[:, 0]
    factors = {terms.column_names[place]: without_unused(frame.variable(place)) for place in places}
    cells, count = np.zeros(len(values), np.intp), 1
    for factor in factors.values():
        cells, count = cells + factor.codes.astype(np.intp) * count, count * len(factor.levels)
    sizes = np.bincount(cells, frame.weights, count)
    values /= np.where(sizes > 0, sizes, 1)[cells]  # before the sum, which could overflow
    means = np.bincount(cells, values if frame.weights is None else values * frame.weights, count)
    levels: dict[str, Sequence[str]] = {name: factor.levels for name, factor in factors.items()}
    return Cells(levels, np.where(sizes > 0, means, NA), sizes)
