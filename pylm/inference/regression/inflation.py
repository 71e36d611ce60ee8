"""Variance inflation factors, and their generalisation to sets of columns (Fox and Monette 1992)."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pylm.errors import PylmError, match_choice, warn
from pylm.inference.regression.fits import aliased_error, aliased_names, linear_fit, note
from pylm.language.syntax import variable_names
from pylm.linalg.triangle import householder
from pylm.linear.model import LinearModel
from pylm.values.matrix import Matrix
from pylm.values.table import Table
from pylm.values.vector import Vector

_COLUMNS = ("GVIF", "Df", "GVIF^(1/(2*Df))")
_NONE = "--  "


def vif(mod: Any, type: str = "terms") -> Vector | Matrix | Table:
    """Return how much collinearity inflates the variance of each term's coefficients.

    If a term has several columns the result is a matrix of generalised factors. `type="predictor"` takes each
    predictor together with its interactions, and with the predictors in those.

    >>> from pylm import lm, vif
    >>> from pylm.datasets import mtcars
    >>> vif(lm("mpg ~ wt + hp + qsec", data=mtcars))
          wt       hp     qsec
    2.530443 4.921956 2.873804
    >>> vif(lm("mpg ~ wt + factor(cyl)", data=mtcars))
                    GVIF Df GVIF^(1/(2*Df))
    wt          2.580096  1        1.606268
    factor(cyl) 2.580096  2        1.267386
    """
    fit, type = linear_fit("vif", mod), match_choice("type", type, ("terms", "predictor"))
    terms = fit.frame.terms
    if aliased := aliased_names(fit):
        raise aliased_error(aliased, "their variance is infinite; see alias(), and leave them out")
    if not terms.has_intercept:
        warn("No intercept: vifs may not be sensible.")
    if len(terms.terms) < 2:
        raise PylmError("model contains fewer than 2 terms: collinearity is between terms")
    if type == "predictor":
        if fit.frame.weights is None:
            return _by_predictor(fit)
        warn("type = 'predictor' is available only for unweighted linear models; type = 'terms' will be used")
    elif len(terms.terms[-1]) > 1:
        note("there are higher-order terms (interactions) in this model\nconsider setting type = 'predictor'")
    table = _factors(fit, [[place] for place in range(len(terms.terms))])
    if (table[:, 1] == 1).all():
        return Vector(table[:, 0], list(terms.term_labels))
    return Matrix(table, list(terms.term_labels), _COLUMNS)


def _factors(fit: LinearModel, sets: Sequence[Sequence[int]]) -> np.ndarray:
    """Return a row of `_COLUMNS` for each set of terms.

    Without its intercept, R is the factor of the centred columns. With C = R'R, the factor of a set S is
    det(C[S, S]) det(inverse(C)[S, S]): the squared volumes of R's columns and of its inverse's rows.
    """
    start, assign = int(fit.frame.terms.has_intercept), fit.design.plan.assign
    bounds = np.searchsorted(assign, np.arange(1, len(fit.frame.terms.terms) + 2)).tolist()
    r, inverse = fit.triangle.r[start:], fit.inverse.T
    rows = []
    for places in sets:
        columns = [column for place in places for column in range(bounds[place], bounds[place + 1])]
        sides = householder(r[:, columns])[0].diagonal() * householder(inverse[:, columns])[0].diagonal()
        rows.append((np.log(np.abs(sides)).sum(), len(columns)))
    logs, df = np.array(rows).T
    with np.errstate(over="ignore"):
        return np.column_stack((np.exp(2 * logs), df, np.exp(logs / df)))


def _by_predictor(fit: LinearModel) -> Vector | Table:
    terms = fit.frame.terms
    inputs = {number: list(variable_names(terms.expressions[number])) for number in terms.used}
    predictors = list(dict.fromkeys(name for names in inputs.values() for name in names))
    of_term = [{name for number in term for name in inputs[number]} for term in terms.terms]
    sets, partners, others = [], [], []
    for predictor in predictors:
        own = [place for place, names in enumerate(of_term) if predictor in names]
        related = set().union(*(of_term[place] for place in own))
        sets.append([place for place, names in enumerate(of_term) if names and names <= related])
        variables = list(dict.fromkeys(number for place in own for number in terms.terms[place]))
        variables.remove(next(number for number in variables if predictor in inputs[number]))
        partners.append(", ".join(terms.labels[number] for number in variables) or _NONE)
        others.append(", ".join(name for name in predictors if name not in related) or _NONE)
    if not predictors:
        raise PylmError("the terms name no predictors: use type='terms'")
    table = _factors(fit, sets)
    if (table[:, 1] == 1).all():
        note("VIFs computed for predictors")
        return Vector(table[:, 0])
    note("GVIFs computed for predictors")
    columns = dict(zip(_COLUMNS, table.T)) | {"Interacts With": partners, "Other Predictors": others}
    return Table(columns, predictors)
