"""Analysis of variance of types II and III, from the triangular factor alone (Fox and Weisberg 2019, 5.3)."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from pylm.errors import PylmError, match_choice, warn
from pylm.inference.regression.estimates import Estimates, either_vcov, estimates_of
from pylm.inference.regression.fits import aliased_error, aliased_names, check_residuals, linear_fit, note
from pylm.inference.regression.hypothesis import wald_columns
from pylm.inference.regression.multivariate import manova_table, unscaled_estimates
from pylm.inference.regression.robust import white_covariance
from pylm.language.deparse import deparse
from pylm.language.echo import Caller
from pylm.linalg.triangle import factorize, norm
from pylm.linear.manova import MANOVA_TESTS, multivariate_test
from pylm.linear.model import LinearModel
from pylm.linear.multivariate import MultivariateModel
from pylm.values.anova_table import AnovaTable
from pylm.values.missing import NA

_TYPES = {"II": "II", "III": "III", "2": "II", "3": "III"}


class _Term(NamedTuple):
    """The columns of a term, and those of the terms that its test ignores."""

    label: str
    columns: list[int]
    ignored: list[int]


def Anova(
    mod: Any,
    error: Any = None,
    type: str | int = "II",
    white_adjust: bool | str = False,
    vcov_: Any = None,
    singular_ok: bool | None = None,
    *,
    test_statistic: str | None = None,
    vcov: Any = None,
) -> AnovaTable:
    """Test each term of a linear model after all others (type III), or all that do not contain it (type II).

    `error` is another fit whose residuals to test against. `vcov_`, a matrix or a function of the model, or
    `white_adjust`, a type of `hccm`, makes the tests Wald tests under that covariance. Type III takes aliased
    coefficients only with `singular_ok`, and its main effects depend on the contrasts. For several responses
    `test_statistic` is "Pillai", "Wilks", "Hotelling-Lawley" or "Roy".

    >>> from pylm import Anova, lm
    >>> from pylm.datasets import mtcars
    >>> Anova(lm("mpg ~ factor(cyl) * factor(am)", data=mtcars))
    Anova Table (Type II tests)
    <BLANKLINE>
    Response: mpg
                           Sum Sq Df F value    Pr(>F)
    factor(cyl)            456.40  2 24.8190 9.355e-07 ***
    factor(am)              36.77  1  3.9988   0.05608 .
    factor(cyl):factor(am)  25.44  2  1.3832   0.26861
    Residuals              239.06 26
    ---
    Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
    """
    fit, supplied = linear_fit("Anova", mod, several_responses=True), either_vcov(vcov_, vcov)
    type = _checked_type(fit, type)
    aliased = aliased_names(fit)
    if aliased and not (type == "II" if singular_ok is None else singular_ok):
        raise aliased_error(aliased, "use type II tests, or pass singular_ok=True")
    if isinstance(fit, MultivariateModel):
        if error is not None or white_adjust or supplied is not None:
            raise PylmError("'error', 'white_adjust' and 'vcov_' go with a model of one response")
        return _multivariate(fit, type, test_statistic or "Pillai")
    match_choice("test_statistic", test_statistic or "F", ("F",))
    if not white_adjust and supplied is None:
        return _sums_of_squares(fit, type, fit if error is None else linear_fit("Anova", error))
    if aliased:
        raise aliased_error(aliased, "a non-standard covariance matrix may not be used; leave them out")
    if error is not None:
        raise PylmError("'error' and another covariance matrix exclude each other: give one of them")
    if white_adjust:
        source, supplied = "hccm()", white_covariance(fit, white_adjust)
    else:
        source = deparse(Caller("Anova").argument(4, "vcov" if vcov_ is None else "vcov_", supplied))
    note(f"Coefficient covariances computed by {source}")
    return _wald_tests(fit, type, estimates_of(fit, supplied))


def _checked_type(fit: LinearModel, type: Any) -> str:
    type = _TYPES[match_choice("type", str(int(type)) if type in (2, 3) else type, tuple(_TYPES))]
    if not fit.triangle.rank:
        raise PylmError("the model has no coefficients to test: give it a term or an intercept")
    if type == "II" and not fit.frame.terms.terms:
        warn("the model contains only an intercept: Type III test substituted")
        return "III"
    return type


def _terms(fit: LinearModel, type: str) -> Iterator[_Term]:
    terms = fit.frame.terms
    bounds = np.searchsorted(fit.design.plan.assign, np.arange(1, len(terms.terms) + 2)).tolist()
    spans = list(map(range, bounds, bounds[1:]))
    interactions = [(set(term), span) for term, span in zip(terms.terms, spans) if len(term) > 1]
    if type == "III" and terms.has_intercept:
        yield _Term("(Intercept)", [0], [])
    for label, variables, own in zip(terms.term_labels, map(set, terms.terms), spans):
        relatives = [span for other, span in interactions if variables < other] if type == "II" else []
        yield _Term(label, list(own), [column for span in relatives for column in span])


def _scores(estimates: Estimates, term: _Term) -> np.ndarray:
    """Return the effects of a term. Conditioning on coefficients of 0 is leaving their columns out."""
    return estimates.part(term.ignored + term.columns).whitened()[len(term.ignored) :]


def _effects(fit: LinearModel, terms: list[_Term]) -> list[np.ndarray]:
    """Return, for each term, a row of effects for each degree of freedom: their squares add up to its sum."""
    width = len(fit.estimates)
    if fit.triangle.rank == width:
        estimates = unscaled_estimates(fit)
        return [_scores(estimates, term) for term in terms]
    note("Note: model has aliased coefficients\n      sums of squares computed by model comparison")
    rows, effects = fit.triangle.stand_in(), []
    for term in terms:
        others = np.delete(np.arange(width), term.ignored + term.columns)
        order = [*others, *term.columns, *range(width, rows.shape[1])]
        triangle = factorize(rows[:, order], len(others) + len(term.columns), fit.request.arguments["tol"])
        effects.append(triangle.effects[triangle.kept >= len(others)])
    return effects


def _sums_of_squares(fit: LinearModel, type: str, error: LinearModel) -> AnovaTable:
    check_residuals(error)
    has_aliases = fit.triangle.rank < len(fit.estimates)
    terms = list(_terms(fit, type))[has_aliases and type == "III" and fit.frame.terms.has_intercept :]
    effects = _effects(fit, terms)
    df = np.array([*map(len, effects), error.df_residual], dtype=float)
    untested = 0.0 if type == "III" else NA
    norms = [
        *(norm(each[:, 0]) if len(each) else untested for each in effects),
        error.triangle.residual_norm(),
    ]
    with np.errstate(over="ignore"):
        squares, chi_squares = np.square(norms), np.square(np.divide(norms, error.scale()))
    chi_squares[df == 0] = chi_squares[-1] = NA
    statistics, p_values = wald_columns("F", chi_squares, df, error.df_residual).values()
    name = "F values" if has_aliases and type == "III" else "F value"
    columns = {"Sum Sq": squares, "Df": df, name: statistics, "Pr(>F)": p_values}
    return _table(fit, columns, terms, f"Anova Table (Type {type} tests)\n")


def _wald_tests(fit: LinearModel, type: str, estimates: Estimates) -> AnovaTable:
    check_residuals(fit)
    terms = list(_terms(fit, type))
    df = np.array([*(len(term.columns) for term in terms), fit.df_residual], dtype=float)
    chi_squares = np.array([*(norm(_scores(estimates, term)) ** 2 for term in terms), NA])
    columns = {"Df": df} | wald_columns("F", chi_squares, df, fit.df_residual)
    return _table(fit, columns, terms, f"Analysis of Deviance Table (Type {type} tests)\n")


def _table(fit: LinearModel, columns: dict[str, np.ndarray], terms: list[_Term], title: str) -> AnovaTable:
    labels = [*(term.label for term in terms), "Residuals"]
    return AnovaTable(columns, labels, [title, f"Response: {fit.frame.names[0]}"])


def _multivariate(fit: MultivariateModel, type: str, test: str) -> AnovaTable:
    test, terms = match_choice("test_statistic", test, MANOVA_TESTS), list(_terms(fit, type))
    errors = fit.triangle.remainder, fit.df_residual
    rows = [
        [len(each), *(multivariate_test(test, each.T @ each, len(each), *errors) if len(each) else [NA] * 5)]
        for each in _effects(fit, terms)
    ]
    heading = f"\nType {type} MANOVA Tests: {test} test statistic"
    return manova_table(rows, [term.label for term in terms], heading)
